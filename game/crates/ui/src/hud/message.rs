//! The message at the top of the frame.

use pilaster_api::World;

use crate::canvas::UiCanvas;
use crate::captions::CAPTION_BAND;
use crate::label::TEXT_COLOUR;
use crate::shapes::shade;
use crate::text::TextStyle;

const SIZE: f64 = 1.8;
/// A message that is too long is made smaller by this factor, again and again, down to the smallest size.
const SHRINK: f64 = 0.8;
const SMALLEST_SIZE: f64 = 1.0;
/// The share of a line's height that is above its letters.
const PADDING: f64 = 0.17;
/// The distance from the top of the frame to a message, in dots.
const TOP: f64 = 44.0;
/// The gap at a message's sides, and under the automap's banner, in dots.
const MARGIN: f64 = 8.0;
/// A message wraps at this width, in dots.
const MAX_WIDTH: f64 = 800.0;

/// Draws a message under whatever covers `covered_share` of the frame's height.
pub fn draw(canvas: &mut UiCanvas<'_, '_>, world: World<'_>, message: &str, covered_share: f64, text_size: f64) {
    if message.is_empty() {
        return;
    }
    let mut top = TOP.max(covered_share * canvas.size[1] + MARGIN);
    let bottom = CAPTION_BAND[0] * canvas.size[1];
    let max_width = MAX_WIDTH.min(canvas.size[0] - 2.0 * MARGIN);
    let mut size = SIZE * text_size;
    while size > SMALLEST_SIZE
        && !fits(canvas, TextStyle::of_game(canvas, world, size), message, [max_width, bottom - top])
    {
        size *= SHRINK;
    }

    let style = TextStyle::of_game(canvas, world, size);
    let line_height = style.line_height(canvas);
    let mut rest = message;
    while !rest.is_empty() && top + line_height <= bottom {
        let (line, later) = style.split_line(canvas, rest, max_width);
        let middle = canvas.size[0] / 2.0;
        if !line.is_empty() {
            let width = style.width(canvas, line) + line_height / 2.0;
            shade(canvas, world, [middle - width / 2.0, top], [width, line_height]);
        }
        style.write(canvas, [middle, top + PADDING * line_height], line, TEXT_COLOUR);
        top += line_height;
        rest = later;
    }
}

fn fits(canvas: &UiCanvas<'_, '_>, style: TextStyle<'_>, message: &str, [width, height]: [f64; 2]) -> bool {
    let mut rest = message;
    for _ in 0..(height / style.line_height(canvas)) as usize {
        rest = style.split_line(canvas, rest, width).1;
    }
    rest.is_empty()
}
