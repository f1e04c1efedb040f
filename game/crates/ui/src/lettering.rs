//! Draws text in a game's own font, or else in the built-in font.

use pilaster_api::world::Picture;
use pilaster_api::{World, text_size};

use crate::canvas::UiCanvas;
use crate::label;

/// The width of a space, as a fraction of a letter's height.
const SPACE_WIDTH: f64 = 0.55;
const LINE_SPACING: f64 = 1.5;
/// The height of a letter at text size 1, in dots.
pub(crate) const LETTER_HEIGHT: f64 = 7.0;
/// A sample for measuring a font's usual letter.
const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyz ,.";
/// Text is cut off after this many lines.
pub(crate) const MAX_LINES: usize = 1000;
/// Characters that a WAD's font lacks, each group with the ASCII character that stands in for it.
#[rustfmt::skip]
const STAND_INS: [(&str, char); 12] = [
    ("àáâãäå", 'a'), ("ç", 'c'), ("èéêë", 'e'), ("ìíîï", 'i'), ("ñ", 'n'), ("òóôõöø", 'o'), ("ùúûü", 'u'), ("ýÿ", 'y'),
    ("\u{2018}\u{2019}", '\''), ("\u{201c}\u{201d}", '"'), ("\u{2013}\u{2014}", '-'), ("\u{2026}", '.'),
];

/// A game's own font. If that has no letter `A`, the built-in font is used.
#[derive(Clone, Copy)]
pub struct Font<'a> {
    world: World<'a>,
}

impl<'a> Font<'a> {
    pub fn of(world: World<'a>) -> Self {
        Self { world }
    }

    pub fn built_in() -> Self {
        Self { world: World::empty() }
    }

    /// A character's picture, or else that of a plainer character, such as `e` for `é`.
    fn picture(self, letter: char) -> Option<&'a Picture> {
        self.world.font_letter(letter).or_else(|| {
            let lower = letter.to_lowercase().next()?;
            let &(_, plain) = STAND_INS.iter().find(|(group, _)| group.contains(lower))?;
            self.world.font_letter(if letter.is_uppercase() { plain.to_ascii_uppercase() } else { plain })
        })
    }

    /// Returns the dots per font pixel, and the width of a space in font pixels. `None` means the built-in font.
    fn metrics(self, size: f64) -> Option<[f64; 2]> {
        let height = self.world.font_letter('A')?.height as f64;
        Some([size * LETTER_HEIGHT / height, SPACE_WIDTH * height])
    }

    /// Returns the width of a line of text, in dots.
    pub(crate) fn width(self, canvas: &UiCanvas<'_, '_>, line: &str, size: f64) -> f64 {
        match self.metrics(size) {
            Some([scale, space]) => line
                .chars()
                .map(|letter| self.picture(letter).map_or(space, |letter| letter.width as f64) * scale)
                .sum(),
            None => f64::from(text_size(line, canvas.text_scale(size))[0]) / canvas.pixels_per_dot[0],
        }
    }

    /// Breaks text into lines that are no wider than `max_width` dots.
    pub(crate) fn wrap(self, canvas: &UiCanvas<'_, '_>, text: &str, size: f64, max_width: f64) -> String {
        let letter_width = self.width(canvas, ALPHABET, size) / ALPHABET.len() as f64;
        let mut columns = (max_width / letter_width).max(1.0) as usize;
        loop {
            let wrapped = label::wrapped(text, columns, MAX_LINES);
            let widest = wrapped.lines().map(|line| self.width(canvas, line, size)).fold(0.0, f64::max);
            if widest <= max_width || columns == 1 {
                return wrapped;
            }
            columns = ((columns as f64 * max_width / widest) as usize).clamp(1, columns - 1);
        }
    }

    pub(crate) fn line_height(self, canvas: &UiCanvas<'_, '_>, size: f64) -> f64 {
        let built_in = || f64::from(text_size(" ", canvas.text_scale(size))[1]) / canvas.pixels_per_dot[1];
        self.metrics(size).map_or_else(built_in, |_| size * LETTER_HEIGHT * LINE_SPACING)
    }

    /// Draws centred text and returns its height, like [`UiCanvas::text`].
    pub(crate) fn write(
        self,
        canvas: &mut UiCanvas<'_, '_>,
        top: [f64; 2],
        text: &str,
        size: f64,
        colour: [u8; 3],
    ) -> f64 {
        let Some([scale, space]) = self.metrics(size) else { return canvas.text(top, text, size, colour) };
        let (mut y, step) = (top[1], self.line_height(canvas, size));
        for line in text.lines() {
            let mut x = top[0] - self.width(canvas, line, size) / 2.0;
            for picture in line.chars().map(|letter| self.picture(letter)) {
                if let Some(picture) = picture {
                    let corner = [x, y - f64::from(picture.anchor[1].min(0)) * scale];
                    canvas.picture(picture, 0..picture.width, corner, scale, None);
                }
                x += picture.map_or(space, |picture| picture.width as f64) * scale;
            }
            y += step;
        }
        y - top[1]
    }
}
