//! A card with a heading and some text: a story, a page of the ending, or the words after a death.

use std::time::Duration;

use pilaster_api::{Frame, Overlay, OverlayContext};

use super::prompt::Prompt;
use crate::canvas::{GOLD, UiCanvas};
use crate::heading::{HeadingFont, Tint};
use crate::label::TEXT_COLOUR;
use crate::lettering::Font;
use crate::panel::{self, PixelBox};
use crate::theme::Style;

const TEXT_SIZE: f64 = 2.0;
/// Text that does not fit is tried again, smaller by this factor.
const SHRINK: f64 = 0.9;
const HEADING_FACTOR: f64 = 1.5;
/// The widest that text is at the usual text size, in dots.
const TEXT_WIDTH: f64 = 680.0;
const MARGIN: f64 = 12.0;
/// Text that is too long even at its smallest stands for a while, and then scrolls a line at a time.
const SCROLL_DELAY: Duration = Duration::from_secs(8);
const SCROLL_PERIOD: Duration = Duration::from_secs(2);

pub struct PageCard<'a> {
    pub style: Style<'a>,
    pub heading: &'a str,
    pub text: &'a str,
    /// Whether the text stands at the bottom, in a shadow, so that a picture can be seen above it.
    pub is_over_picture: bool,
    pub age: Duration,
}

impl Overlay for PageCard<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        if self.heading.is_empty() && self.text.is_empty() {
            return;
        }
        let world = context.world();
        let mut canvas = UiCanvas::for_world(frame, world);
        let Style { theme, text_size } = self.style;
        let max_width = (TEXT_WIDTH * text_size).min(canvas.size[0] - MARGIN);
        let heading_font = HeadingFont::new(theme, world, HEADING_FACTOR * text_size, max_width);
        let heading = heading_font.heading(&canvas, self.heading);
        let heading_height = if self.heading.is_empty() { 0.0 } else { heading.size[1] + MARGIN };
        let bottom = canvas.size[1] - Prompt::room(&canvas, text_size);

        let font = Font::of(world);
        let text_room = bottom - heading_height - 1.5 * MARGIN;
        let (text, size) = fit(&canvas, font, self.text, TEXT_SIZE * text_size, [max_width, text_room]);
        let line_height = font.line_height(&canvas, size);
        let lines = self.lines_in_view(&text, ((text_room / line_height) as usize).max(1));

        let widest = lines.iter().map(|line| font.width(&canvas, line, size)).fold(heading.size[0], f64::max);
        let height = heading_height + lines.len() as f64 * line_height + 1.5 * MARGIN;
        let top = if self.is_over_picture { bottom - height } else { (bottom - height) / 2.0 };
        let middle = canvas.size[0] / 2.0;
        let area = PixelBox::around(&canvas, [middle, top + height / 2.0], [widest + 2.5 * MARGIN, height]);
        if self.is_over_picture {
            panel::draw_shadow(canvas.frame, world, area);
        }
        heading.draw_centred(&mut canvas, [middle, top + MARGIN + heading.size[1] / 2.0], Tint::plain(GOLD));
        let mut y = top + MARGIN + heading_height;
        for line in lines {
            font.write(&mut canvas, [middle, y], line, size, TEXT_COLOUR);
            y += line_height;
        }
    }
}

impl PageCard<'_> {
    fn lines_in_view<'t>(&self, text: &'t str, room: usize) -> Vec<&'t str> {
        let hidden = text.lines().count().saturating_sub(room);
        let scrolled = self.age.saturating_sub(SCROLL_DELAY).div_duration_f64(SCROLL_PERIOD) as usize;
        text.lines().skip(scrolled.min(hidden)).take(room).collect()
    }
}

/// Wraps text at the largest size, up to `wanted`, at which it fits in `room`. Returns the text and that size.
fn fit(canvas: &UiCanvas<'_, '_>, font: Font<'_>, text: &str, wanted: f64, room: [f64; 2]) -> (String, f64) {
    // At this size, each of the font's pixels is one of the frame's.
    let smallest = (1.0 / canvas.pixels_per_dot[0]).max(1.0);
    let mut size = wanted.max(smallest);
    loop {
        let wrapped = font.wrap(canvas, text, size, room[0]);
        let height = wrapped.lines().count() as f64 * font.line_height(canvas, size);
        if height <= room[1] || size <= smallest {
            return (wrapped, size);
        }
        size = (size * SHRINK).max(smallest);
    }
}
