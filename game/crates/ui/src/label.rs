//! Text on a dark box, at a size that suits the frame.

use pilaster_api::{Frame, Palette, text_size};

pub const TEXT_COLOUR: [u8; 3] = [240, 230, 200];
/// The margin around the text, in pixels before scaling.
const MARGIN: u32 = 2;

pub fn scale(frame: &Frame<'_>) -> u32 {
    (frame.height() as u32 / 340).max(1)
}

pub fn size(text: &str, scale: u32) -> [u32; 2] {
    text_size(text, scale).map(|side| side + (2 * MARGIN - 1) * scale)
}

/// Draws a label at the frame's left edge.
pub fn draw(frame: &mut Frame<'_>, top: i32, text: &str, scale: u32, colour: [u8; 3], palette: &Palette) {
    let ([width, height], margin) = (size(text, scale), (MARGIN * scale) as i32);
    frame.fill_rect(0, top, width, height, palette.nearest([0; 3]));
    frame.draw_text(margin, top + margin, text, scale, palette.nearest(colour));
}

/// Wraps text to `columns`, and returns at most the first `max_lines` lines.
pub fn wrapped(text: &str, columns: usize, max_lines: usize) -> String {
    let options = textwrap::Options::new(columns).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let lines = textwrap::wrap(&text[..text.floor_char_boundary(4 * max_lines * columns)], options);
    lines[..lines.len().min(max_lines)].join("\n")
}
