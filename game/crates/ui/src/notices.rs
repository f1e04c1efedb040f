//! Messages at the foot of the frame, which go away by themselves.

use std::collections::VecDeque;
use std::time::Duration;

use pilaster_api::{Frame, Overlay, OverlayContext, text_size};

use crate::label;

const MOST_NOTICES: usize = 4;
const MOST_LINES: usize = 5;
const FAULT: [u8; 3] = [255, 150, 70];
const FAULT_LASTS: Duration = Duration::from_secs(12);
const NEWS_LASTS: Duration = Duration::from_secs(3);

struct Notice {
    topic: String,
    text: String,
    is_fault: bool,
    /// `None` until its first frame, since the frame that brought it may have been a long one.
    left: Option<Duration>,
}

/// Newest first.
#[derive(Default)]
pub struct Notices(VecDeque<Notice>);

impl Notices {
    /// Good news takes away all that was said on its topic before.
    pub fn add(&mut self, topic: String, text: String, is_fault: bool) {
        self.0.retain(|notice| notice.topic != topic || (is_fault && notice.text != text));
        self.0.truncate(MOST_NOTICES - 1);
        self.0.push_front(Notice { topic, text, is_fault, left: None });
    }

    pub fn withdraw(&mut self, topic: &str) {
        self.0.retain(|notice| notice.topic != topic);
    }

    /// Whether any has come or gone.
    pub fn age(&mut self, elapsed: Duration) -> bool {
        let mut has_changed = false;
        for notice in &mut self.0 {
            let whole = if notice.is_fault { FAULT_LASTS } else { NEWS_LASTS };
            let left = notice.left.map_or(whole, |left| left.saturating_sub(elapsed));
            has_changed |= notice.left.replace(left).is_none() || left.is_zero();
        }
        self.0.retain(|notice| notice.left != Some(Duration::ZERO));
        has_changed
    }
}

impl Overlay for Notices {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let columns = (frame.width() / text_size(" ", label::scale(frame))[0] as usize).max(2) - 1;
        let mut top = frame.height() as i32;
        for notice in &self.0 {
            let text = label::wrapped(&notice.text, columns, MOST_LINES);
            top -= label::size(frame, &text)[1] as i32;
            label::draw(frame, top, &text, if notice.is_fault { FAULT } else { label::PLAIN }, context.palette());
        }
    }
}
