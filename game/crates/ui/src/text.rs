//! The sharp, wrapped text of the HUD and the automap. Nothing here allocates.

use pilaster_api::{Frame, World};

use crate::canvas::UiCanvas;
use crate::label;
use crate::lettering::{Font, LETTER_HEIGHT};

/// A font whose pixels would be smaller than this share of the frame's is a detailed one, and is simply scaled down.
const LEAST_SNAPPED_SCALE: f64 = 0.4;

/// The scale of a label's text for the player's text size. The label keeps room for `columns` letters across the frame.
pub fn label_scale(frame: &Frame<'_>, text_size: f64, columns: u32) -> u32 {
    let wanted = (f64::from(label::scale(frame)) * text_size).round() as u32;
    let widest = frame.width() as u32 / (columns * pilaster_api::text_size(" ", 1)[0]);
    wanted.min(widest).max(1)
}

/// A font at one size.
#[derive(Clone, Copy)]
pub struct TextStyle<'a> {
    font: Font<'a>,
    size: f64,
}

impl<'a> TextStyle<'a> {
    /// The game's own font, near `size`. Each of its pixels covers a whole number of the frame's columns.
    pub fn of_game(canvas: &UiCanvas<'_, '_>, world: World<'a>, size: f64) -> Self {
        let font = Font::of(world);
        let Some(letter) = world.font_letter('A') else { return Self { font, size } };
        let scale = size * LETTER_HEIGHT / letter.height as f64 * canvas.pixels_per_dot[0];
        let snapped = if scale < LEAST_SNAPPED_SCALE { scale } else { scale.round().max(1.0) };
        Self { font, size: size * snapped / scale }
    }

    /// The built-in font, which takes any colour and has every key's name.
    pub fn built_in(size: f64) -> Self {
        Self { font: Font::built_in(), size }
    }

    pub fn width(self, canvas: &UiCanvas<'_, '_>, line: &str) -> f64 {
        self.font.width(canvas, line, self.size)
    }

    /// The distance from one line to the next, with room for their outlines.
    pub fn line_height(self, canvas: &UiCanvas<'_, '_>) -> f64 {
        1.1 * self.font.line_height(canvas, self.size)
    }

    /// Draws one line, centred below `top`.
    pub fn write(self, canvas: &mut UiCanvas<'_, '_>, top: [f64; 2], line: &str, colour: [u8; 3]) {
        self.font.write(canvas, top, line, self.size, colour);
    }

    /// Draws one line from its top left corner, and returns its width.
    pub fn write_from(self, canvas: &mut UiCanvas<'_, '_>, [left, top]: [f64; 2], line: &str, colour: [u8; 3]) -> f64 {
        let width = self.width(canvas, line);
        self.write(canvas, [left + width / 2.0, top], line, colour);
        width
    }

    /// Splits off the first line of a text that is wrapped to `max_width` dots. Returns the line and the rest.
    pub fn split_line<'t>(self, canvas: &UiCanvas<'_, '_>, text: &'t str, max_width: f64) -> (&'t str, &'t str) {
        let mut width = 0.0;
        let mut last_space = None;
        for (at, letter) in text.char_indices() {
            let end = at + letter.len_utf8();
            match letter {
                '\n' => return (&text[..at], &text[end..]),
                ' ' => last_space = Some(at),
                _ => {}
            }
            width += self.width(canvas, &text[at..end]);
            if width > max_width && at > 0 {
                let (line, rest) = text.split_at(last_space.unwrap_or(at));
                return (line.trim_end(), rest.trim_start_matches(' '));
            }
        }
        (text, "")
    }
}
