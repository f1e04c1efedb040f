//! The logo on the title screen.

use crate::paint::Image;
use crate::sprites::hud::{column, outlined, underline};
use crate::sprites::lettering::{Capital, capital, gilded};
use crate::sprites::sculpture::*;

const WIDTH: usize = 416;
const HEIGHT: usize = 104;
/// The size of the logo, compared with the units of its letters and ornaments.
const ZOOM: f32 = 0.8;

pub fn paint() -> Image {
    const TOP: f32 = 19.0;
    let letters = Vec::from_iter("PILASTER".chars().map(capital));
    let left = |index: usize| 14.0 + letters[..index].iter().map(|letter| letter.width).sum::<f32>();
    let depth = |x: f32, y: f32| {
        let letter_depth = |(index, Capital { glyph, width }): (usize, &Capital)| {
            let across = x / ZOOM - left(index);
            (-10.0..width + 10.0).contains(&across).then(|| glyph.depth(across, y / ZOOM - TOP) * ZOOM)
        };
        letters.iter().enumerate().filter_map(letter_depth).fold(-99.0, f32::max)
    };
    let word = gilded(WIDTH, HEIGHT, 3.6, depth, |y| 0.9 - y * 0.0042 + 0.06 * (y * 0.14 - 2.1).cos());
    // A column stands for the letter I.
    let column = column().at(RIGHT * ((left(1) + left(2)) / 2.0 - 261.0));
    let ornament = outlined(&render_orthographic(&column.and(underline()).scaled(ZOOM), WIDTH, HEIGHT, 0.0));
    Image::paint(WIDTH, HEIGHT, |x, y| word.pixel(x, y).or(ornament.pixel(x, y))).undithered()
}
