//! Makes a sky picture tall enough for looking up and down.

use world::{Picture, SKY_COLUMNS_PER_TURN, SKY_HORIZON_ROW};

use crate::PaletteMapper;

/// The most frames that an animated sky may have. Each frame can grow to half a million pixels, however small it was.
pub const MAX_FRAMES: usize = 64;
/// The row of a sky picture that lies on the horizon.
const HORIZON: usize = 100;
/// Above its top edge, the picture is mirrored and fades to one colour over this many rows.
const FADE_ROWS: usize = 24;

pub fn extended(sky: &Picture, mapper: &mut PaletteMapper) -> Picture {
    let colours = *mapper.palette().colours();
    let width = sky.width.min(SKY_COLUMNS_PER_TURN);
    // A picture wider than a full turn is shrunk to fit, keeping its aspect ratio.
    let index_at =
        |x: usize, y: usize| sky.indices[y * sky.width / width % sky.height * sky.width + x * sky.width / width];
    let colour_at = |x: usize, y: usize| colours[usize::from(index_at(x, y))].map(usize::from);
    let zenith: [usize; 3] =
        std::array::from_fn(|channel| (0..width).map(|x| colour_at(x, 0)[channel]).sum::<usize>() / width);
    let added = SKY_HORIZON_ROW - HORIZON;
    Picture::from_fn(width, 2 * SKY_HORIZON_ROW, |x, y| match y.checked_sub(added) {
        Some(row) => index_at(x, row),
        None => {
            let above = (added - 1 - y).min(FADE_ROWS);
            let mirrored = colour_at(x, above);
            mapper.index(
                [0, 1, 2].map(|channel| {
                    ((mirrored[channel] * (FADE_ROWS - above) + zenith[channel] * above) / FADE_ROWS) as u8
                }),
            )
        }
    })
}
