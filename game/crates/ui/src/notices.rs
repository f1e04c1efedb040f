//! Messages at the bottom of the frame, which disappear after a few seconds.

use std::collections::VecDeque;
use std::time::Duration;

use pilaster_api::{Frame, Overlay, OverlayContext, text_size};

use crate::canvas::UiCanvas;
use crate::cards::Prompt;
use crate::label;
use crate::text::label_scale;

const MAX_NOTICES: usize = 4;
const MAX_LINES: usize = 5;
/// Notices grow only as far as a line still holds this many letters, so that an error keeps its fix.
const LEAST_COLUMNS: u32 = 50;
pub const ERROR_COLOUR: [u8; 3] = [255, 150, 70];
const ERROR_DURATION: Duration = Duration::from_secs(12);
const INFO_DURATION: Duration = Duration::from_secs(3);

struct Notice {
    topic: String,
    text: String,
    is_error: bool,
    /// The time left on screen. This is `None` until the notice's first frame, because the frame that added the notice
    /// may have been a long one.
    time_left: Option<Duration>,
}

pub struct Notices {
    /// The notices on screen, newest first.
    shown: VecDeque<Notice>,
    pub text_size: f64,
    /// Whether the notices must leave room for a card's prompt under them.
    pub is_over_prompt: bool,
}

impl Default for Notices {
    fn default() -> Self {
        Self { shown: VecDeque::new(), text_size: 1.0, is_over_prompt: false }
    }
}

impl Notices {
    /// Shows a notice, which replaces all earlier notices on the same topic.
    pub fn add_info(&mut self, topic: String, text: String) {
        self.remove_topic(&topic);
        self.push(Notice { topic, text, is_error: false, time_left: None });
    }

    /// Shows an error. Earlier notices on the same topic stay, unless they have the same text.
    pub fn add_error(&mut self, topic: String, text: String) {
        self.shown.retain(|notice| notice.topic != topic || notice.text != text);
        self.push(Notice { topic, text, is_error: true, time_left: None });
    }

    fn push(&mut self, notice: Notice) {
        self.shown.truncate(MAX_NOTICES - 1);
        self.shown.push_front(notice);
    }

    pub fn remove_topic(&mut self, topic: &str) {
        self.shown.retain(|notice| notice.topic != topic);
    }

    /// Advances the timers. Returns whether any notice has appeared or expired.
    pub fn update(&mut self, elapsed: Duration) -> bool {
        let mut has_changed = false;
        for notice in &mut self.shown {
            let duration = if notice.is_error { ERROR_DURATION } else { INFO_DURATION };
            let time_left = notice.time_left.map_or(duration, |time_left| time_left.saturating_sub(elapsed));
            has_changed |= notice.time_left.replace(time_left).is_none() || time_left.is_zero();
        }
        self.shown.retain(|notice| notice.time_left != Some(Duration::ZERO));
        has_changed
    }
}

impl Overlay for Notices {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let scale = label_scale(frame, self.text_size, LEAST_COLUMNS);
        let columns = (frame.width() / text_size(" ", scale)[0] as usize).max(2) - 1;
        let mut top = frame.height() as i32;
        if self.is_over_prompt {
            let canvas = UiCanvas::for_world(frame, context.world());
            top -= canvas.pixel([0.0, Prompt::room(&canvas, self.text_size)])[1];
        }
        for notice in &self.shown {
            let text = label::wrapped(&notice.text, columns, MAX_LINES);
            let colour = if notice.is_error { ERROR_COLOUR } else { label::TEXT_COLOUR };
            top -= label::size(&text, scale)[1] as i32;
            label::draw(frame, top, &text, scale, colour, context.palette());
        }
    }
}
