//! Generates placeholder pictures for missing textures and sprites.

use world::Picture;

use crate::{PaletteMapper, fold_name};

/// The colours of plain placeholders: stone, clay, moss, slate, sand and rust.
const TINTS: [[u32; 3]; 6] =
    [[150, 146, 138], [160, 116, 84], [112, 132, 96], [108, 120, 140], [176, 156, 112], [140, 92, 76]];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PlaceholderStyle {
    Bricks,
    Tiles,
    /// A grille, for a see-through texture.
    Lattice,
    /// A diamond, for a thing's sprite.
    Marker,
}

/// Makes a magenta and black placeholder. The picture is meant to stand out, because it marks a mistake.
pub fn chequered(mapper: &mut PaletteMapper) -> Picture {
    let squares = [[255, 0, 255], [0; 3]].map(|colour| mapper.index(colour));
    Picture::from_fn(32, 32, |x, y| squares[(x / 16 + y / 16) % 2])
}

/// Makes a placeholder in muted colours, for a map that lacks all its art. The colour depends on `name`, so that the
/// player can tell surfaces apart.
pub fn plain(name: &str, style: PlaceholderStyle, mapper: &mut PaletteMapper) -> Picture {
    let seed = fold_name(name).bytes().fold(0_usize, |seed, byte| (seed * 31 + usize::from(byte)) % 7919);
    let [width, height] = if style == PlaceholderStyle::Marker { [17, 32] } else { [64, 64] };
    // The brightness is a percentage, or `None` for a transparent pixel.
    let brightness = |x: usize, y: usize| match style {
        PlaceholderStyle::Bricks | PlaceholderStyle::Tiles => {
            let (course, shift) = if style == PlaceholderStyle::Bricks { (16, y / 16 % 2 * 16) } else { (32, 0) };
            let block = ((x + shift) / 32 % 2 * 3 + y / course * 5 + seed) % 4;
            Some(if (x + shift).is_multiple_of(32) || y.is_multiple_of(course) { 62 } else { 88 + 6 * block as u32 })
        }
        PlaceholderStyle::Lattice => (x % 16 < 2 || y % 16 < 2).then_some(70),
        PlaceholderStyle::Marker => (2 * x.abs_diff(8) + y.abs_diff(16) <= 16).then_some(if x < 8 { 145 } else { 110 }),
    };
    let tint = TINTS[seed % TINTS.len()];
    let mut picture = Picture::from_fn(width, height, |x, y| {
        mapper.index(tint.map(|channel| (channel * brightness(x, y).unwrap_or(100) / 100).min(255) as u8))
    });
    picture.opaque = (0..width * height).map(|at| brightness(at % width, at / width).is_some()).collect();
    picture
}
