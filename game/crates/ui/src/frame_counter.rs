//! Shows the renderer, the frame rate and the worst frame.

use std::fmt::Write;
use std::time::Duration;

use pilaster_api::{Frame, Overlay, OverlayContext};

use crate::font;

/// Long enough to read the figures before they change.
const PERIOD: Duration = Duration::from_millis(500);

pub struct FrameCounter {
    frames: u32,
    total: Duration,
    worst: Duration,
    /// Frames a second and the worst frame, over the last whole period.
    shown: Option<(f64, Duration)>,
    text: String,
}

impl Default for FrameCounter {
    fn default() -> Self {
        Self { frames: 0, total: Duration::ZERO, worst: Duration::ZERO, shown: None, text: String::with_capacity(64) }
    }
}

impl FrameCounter {
    fn count(&mut self, context: &OverlayContext<'_>) {
        self.frames += u32::from(!context.frame_time().is_zero());
        self.total += context.frame_time();
        self.worst = self.worst.max(context.frame_time());
        if self.total >= PERIOD {
            self.shown = Some((f64::from(self.frames) / self.total.as_secs_f64(), self.worst));
            (self.frames, self.total, self.worst) = (0, Duration::ZERO, Duration::ZERO);
        }
        self.text.clear();
        self.text.push_str(context.renderer());
        match self.shown {
            Some((rate, worst)) => write!(self.text, "  {rate:.0} fps  worst {:.1} ms", worst.as_secs_f64() * 1000.0),
            None => write!(self.text, "  -- fps"),
        }
        .expect("a string accepts any text");
    }
}

impl Overlay for FrameCounter {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        self.count(context);
        let scale = (frame.height() as u32 / 340).max(1);
        let (width, height) = (self.text.len() as u32 * font::ADVANCE + 3, font::HEIGHT + 4);
        frame.fill_rect(0, 0, width * scale, height * scale, context.palette().nearest([0; 3]));
        font::draw(frame, &self.text, [2 * scale; 2], scale, context.palette().nearest([240, 230, 200]));
    }
}

#[cfg(test)]
mod tests {
    use pilaster_api::Palette;

    use super::*;

    #[test]
    fn one_slow_frame_is_shown_beside_the_mean() {
        let (palette, mut counter) = (Palette::new([[0; 3]; 256]), FrameCounter::default());
        for milliseconds in [0, 100].into_iter().chain([10; 40]) {
            let context = OverlayContext::new(&palette)
                .with_renderer("grid")
                .with_frame_time(Duration::from_millis(milliseconds));
            counter.draw(&mut Frame::new(&mut [0; 4], 2, 2, 2), &context);
        }
        assert_eq!(counter.text, "grid  82 fps  worst 100.0 ms");
    }
}
