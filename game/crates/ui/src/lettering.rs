//! Text in a game's own font, or else in ours.

use pilaster_api::text_size;
use world::Picture;

use crate::easel::Easel;

/// Of a letter's height.
const SPACE: f64 = 0.55;
const LEADING: f64 = 1.5;
/// Of text whose size is 1, in dots.
const LETTER_HEIGHT: f64 = 7.0;

/// A picture for each letter that it has. One that lacks `A` is no font.
#[derive(Clone, Copy)]
pub struct Font<'a>(pub &'a dyn Fn(char) -> Option<&'a Picture>);

impl<'a> Font<'a> {
    /// A font with no small letters may use their places for other signs.
    fn letter(self, letter: char) -> Option<&'a Picture> {
        self.0(if self.0('a').is_some() { letter } else { letter.to_ascii_uppercase() })
    }

    /// Dots for each of its pixels, and a space's width.
    fn measures(self, size: f64) -> Option<[f64; 2]> {
        let height = self.0('A')?.height as f64;
        Some([size * LETTER_HEIGHT / height, SPACE * height])
    }

    /// In dots.
    pub(crate) fn width(self, easel: &Easel<'_, '_>, line: &str, size: f64) -> f64 {
        match self.measures(size) {
            Some([scale, space]) => {
                line.chars().map(|letter| self.letter(letter).map_or(space, |letter| letter.width as f64) * scale).sum()
            }
            None => f64::from(text_size(line, easel.text_scale(size))[0]) / easel.dot[0],
        }
    }

    pub(crate) fn line_height(self, easel: &Easel<'_, '_>, size: f64) -> f64 {
        let own = || f64::from(text_size(" ", easel.text_scale(size))[1]) / easel.dot[1];
        self.measures(size).map_or_else(own, |_| size * LETTER_HEIGHT * LEADING)
    }

    /// As [`Easel::text`] does.
    pub(crate) fn write(self, easel: &mut Easel<'_, '_>, top: [f64; 2], text: &str, size: f64, colour: [u8; 3]) -> f64 {
        let Some([scale, space]) = self.measures(size) else { return easel.text(top, text, size, colour) };
        let (mut y, step) = (top[1], self.line_height(easel, size));
        for line in text.lines() {
            let mut x = top[0] - self.width(easel, line, size) / 2.0;
            for picture in line.chars().map(|letter| self.letter(letter)) {
                if let Some(picture) = picture {
                    let corner = [x, y - f64::from(picture.anchor[1].min(0)) * scale];
                    easel.picture(picture, 0..picture.width, corner, scale, None);
                }
                x += picture.map_or(space, |picture| picture.width as f64) * scale;
            }
            y += step;
        }
        y - top[1]
    }
}
