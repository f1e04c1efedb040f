//! The logo on the title screen: the engine's name, with the game's name under it.

use super::heading_font::{self, GLYPHS};
use crate::paint::Image;
use crate::sprites::hud::{column, outlined, underline};
use crate::sprites::lettering::{Capital, capital, gilded};
use crate::sprites::sculpture::*;

const WIDTH: usize = 416;
const NAME_HEIGHT: usize = 104;
/// The size of the name, compared with the units of its letters and ornaments.
const ZOOM: f32 = 0.8;

pub fn paint() -> Image {
    let name = name();
    let subtitle = subtitle("THE SUNKEN TEMPLE");
    let left = ((WIDTH - subtitle.width) / 2) as f32;
    let pixel = |x: f32, y: f32| name.pixel(x, y).or(subtitle.pixel(x - left, y - NAME_HEIGHT as f32));
    Image::paint(WIDTH, NAME_HEIGHT + heading_font::HEIGHT, pixel).undithered()
}

fn name() -> Image {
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
    let word = gilded(WIDTH, NAME_HEIGHT, 3.6, depth, |y| 0.9 - y * 0.0042 + 0.06 * (y * 0.14 - 2.1).cos());
    // A column stands for the letter I.
    let column = column().at(RIGHT * ((left(1) + left(2)) / 2.0 - 261.0));
    let ornament = outlined(&render_orthographic(&column.and(underline()).scaled(ZOOM), WIDTH, NAME_HEIGHT, 0.0));
    Image::paint(WIDTH, NAME_HEIGHT, |x, y| word.pixel(x, y).or(ornament.pixel(x, y)))
}

/// Sets a line of widely spaced marble capitals.
fn subtitle(text: &str) -> Image {
    const LETTER_SPACING: usize = 4;
    const SPACE_WIDTH: usize = 10;
    let mut placed = Vec::new();
    let mut width = 0;
    for character in text.chars() {
        let Some((_, path)) = GLYPHS.iter().find(|(other, _)| *other == character) else {
            width += SPACE_WIDTH;
            continue;
        };
        let glyph = heading_font::paint(path, MARBLE);
        let left = width as f32;
        width += glyph.width + LETTER_SPACING;
        placed.push((left, glyph));
    }
    let pixel = |x: f32, y: f32| placed.iter().find_map(|(left, glyph)| glyph.pixel(x - left, y));
    Image::paint(width - LETTER_SPACING, heading_font::HEIGHT, pixel)
}
