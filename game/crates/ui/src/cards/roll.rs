//! Text that rolls up the screen, as credits do.

use std::time::Duration;

use pilaster_api::{Frame, Overlay, OverlayContext};

use super::prompt::Prompt;
use crate::canvas::{GOLD, UiCanvas};
use crate::heading::{HeadingFont, Tint};
use crate::label::TEXT_COLOUR;
use crate::lettering::{Font, MAX_LINES};
use crate::theme::Style;

const TEXT_SIZE: f64 = 2.0;
/// How many lines pass in a second.
const LINES_PER_SECOND: f64 = 1.1;
/// The first line begins, and the last line stops, this far down the screen.
const RESTING_HEIGHT: f64 = 0.45;
const MARGIN: f64 = 24.0;

pub struct RollCard<'a> {
    pub style: Style<'a>,
    pub heading: &'a str,
    /// A line that begins with `#` is a heading.
    pub text: &'a str,
    pub age: Duration,
}

impl Overlay for RollCard<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let world = context.world();
        let mut canvas = UiCanvas::for_world(frame, world);
        let Style { theme, text_size } = self.style;
        let max_width = canvas.size[0] - 2.0 * MARGIN;
        let heading_font = HeadingFont::new(theme, world, text_size, max_width);
        let font = Font::of(world);
        let size = TEXT_SIZE * text_size;
        let heading = if self.heading.is_empty() { String::new() } else { format!("# {}\n\n", self.heading) };
        let mut text = String::new();
        for line in heading.lines().chain(self.text.lines()).take(MAX_LINES) {
            // A heading is made smaller to fit, and is not wrapped.
            text += &if line.starts_with('#') { line.to_owned() } else { font.wrap(&canvas, line, size, max_width) };
            text.push('\n');
        }

        let line_height = font.line_height(&canvas, size) * 1.15;
        let height_of = |line: &str| if line.starts_with('#') { heading_font.height() * 1.5 } else { line_height };
        let last_top: f64 = text.lines().rev().skip(1).map(height_of).sum();
        let rolled = (self.age.as_secs_f64() * LINES_PER_SECOND * line_height).min(last_top);
        let middle = canvas.size[0] / 2.0;
        let bottom = canvas.size[1] - Prompt::room(&canvas, text_size);
        let mut top = RESTING_HEIGHT * canvas.size[1] - rolled;
        for line in text.lines() {
            let height = height_of(line);
            if top + height > 0.0 && top + height < bottom {
                if let Some(words) = line.strip_prefix('#') {
                    let heading = heading_font.heading(&canvas, words.trim());
                    heading.draw_centred(&mut canvas, [middle, top + 0.4 * height], Tint::plain(GOLD));
                } else {
                    font.write(&mut canvas, [middle, top], line, size, TEXT_COLOUR);
                }
            }
            top += height;
        }
    }
}
