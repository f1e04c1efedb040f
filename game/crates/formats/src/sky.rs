//! Makes a sky picture tall enough for looking up and down.

use world::{Picture, SKY_COLUMNS_PER_TURN};

use crate::PaletteMapper;

/// The most frames that an animated sky may have. Each frame can grow to half a million pixels, however small it was.
pub const MAX_FRAMES: usize = 64;
/// The row of a sky picture that usually lies on the horizon. A level view shows this many rows above the horizon.
pub const HORIZON: usize = 100;
/// Above its top edge, the picture is mirrored and fades to one colour over this many rows.
const FADE_ROWS: usize = 24;

/// Cuts a WAD's texture to a width that repeats a whole number of times in a full turn, as Doom's ports do.
pub fn cropped_to_turn(sky: &Picture) -> Picture {
    let width = (1 << sky.width.ilog2()).min(SKY_COLUMNS_PER_TURN);
    Picture::from_fn(width, sky.height, |x, y| sky.indices[y * sky.width + x])
}

/// Returns a picture with `rows_each_way` rows above the horizon, and as many below. `horizon_row` is the row of `sky`
/// that lies on the horizon.
pub fn extended(sky: &Picture, horizon_row: i32, rows_each_way: usize, mapper: &mut PaletteMapper) -> Picture {
    let colours = *mapper.palette().colours();
    let width = sky.width.min(SKY_COLUMNS_PER_TURN);
    // A picture wider than a full turn is shrunk to fit, keeping its aspect ratio.
    let index_at =
        |x: usize, y: usize| sky.indices[y * sky.width / width % sky.height * sky.width + x * sky.width / width];
    let colour_at = |x: usize, y: usize| colours[usize::from(index_at(x, y))].map(usize::from);
    let zenith: [usize; 3] =
        std::array::from_fn(|channel| (0..width).map(|x| colour_at(x, 0)[channel]).sum::<usize>() / width);
    // The picture repeats upwards until it fills a level view.
    let height = (sky.height * width).div_ceil(sky.width);
    let horizon = HORIZON + (i64::from(horizon_row) - HORIZON as i64).rem_euclid(height as i64) as usize;
    Picture::from_fn(width, 2 * rows_each_way, |x, y| match (y + horizon).checked_sub(rows_each_way) {
        Some(row) => index_at(x, row),
        None => {
            let above = (rows_each_way - horizon - 1 - y).min(FADE_ROWS);
            let mirrored = colour_at(x, above);
            mapper.index(
                [0, 1, 2].map(|channel| {
                    ((mirrored[channel] * (FADE_ROWS - above) + zenith[channel] * above) / FADE_ROWS) as u8
                }),
            )
        }
    })
}
