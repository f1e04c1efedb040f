//! The menus' frame. The engine cuts it in thirds each way, and repeats the edges and the centre.

use crate::paint::{FloatRgb, Image, scale};
use crate::palette::LAPIS;
use crate::sprites::sculpture::{BRONZE, GOLD, VERDIGRIS, hypot};

const SIZE: f32 = 72.0;
const BORDER: f32 = 12.0;
/// One repeat of a running Greek key, from the outside of the frame inwards. A cell is two pixels each way, so that
/// the key survives at half size.
const KEY: [&[u8; 6]; 4] = [b"#####.", b"#...#.", b"#.###.", b"#.#..."];

pub fn paint() -> Image {
    Image::paint(SIZE as usize, SIZE as usize, |x, y| Some(pixel(x, y))).undithered()
}

fn pixel(x: f32, y: f32) -> FloatRgb {
    let from_side = x.min(SIZE - x);
    let from_end = y.min(SIZE - y);
    if from_side < BORDER && from_end < BORDER {
        return corner(x % (SIZE - BORDER), y % (SIZE - BORDER));
    }
    let (inwards, along, across) = if from_end < from_side { (from_end, x, y) } else { (from_side, y, x) };
    // The light comes from the top left, so the first pixel of each pair is the brighter.
    let bevel = if across % 2.0 < 1.0 { 0.13 } else { -0.1 };
    match inwards {
        ..2.0 => BRONZE.shade(0.52 + bevel * 1.6),
        ..10.0 if is_key(along, inwards - 2.0) => BRONZE.shade(0.7 + bevel * 0.6),
        ..10.0 => BRONZE.shade(0.1),
        ..BORDER => BRONZE.shade(0.4 + bevel * 1.6),
        _ => scale(LAPIS, 0.11),
    }
}

fn is_key(along: f32, inwards: f32) -> bool {
    KEY[inwards as usize / 2][along as usize / 2 % 6] == b'#'
}

/// A square block with a gold stud. The coordinates are from the block's top left corner.
fn corner(x: f32, y: f32) -> FloatRgb {
    let right = x - BORDER / 2.0;
    let down = y - BORDER / 2.0;
    let from_centre = hypot(right, down * 1.1);
    if right.abs().max(down.abs()) > 4.0 {
        BRONZE.shade(if right + down < 0.0 { 0.88 } else { 0.56 })
    } else if from_centre < 3.2 {
        GOLD.shade(1.1 - 0.17 * hypot(right + 1.0, down + 1.0))
    } else {
        VERDIGRIS.shade(0.22)
    }
}
