//! Makes a sky picture tall enough for looking up and down.

use world::{Picture, SKY_HORIZON_ROW};

use crate::Mapper;

/// The row of a sky picture that lies on the horizon.
const HORIZON: usize = 100;
/// Above its top, the picture is mirrored and fades to one colour over this many rows.
const FADE_ROWS: usize = 24;

pub fn extended(sky: &Picture, mapper: &mut Mapper) -> Picture {
    let colours = *mapper.palette().colours();
    let colour_at =
        |x: usize, y: usize| colours[usize::from(sky.indices[y % sky.height * sky.width + x])].map(usize::from);
    let zenith: [usize; 3] =
        std::array::from_fn(|channel| (0..sky.width).map(|x| colour_at(x, 0)[channel]).sum::<usize>() / sky.width);
    let added = SKY_HORIZON_ROW - HORIZON;
    Picture::from_fn(sky.width, 2 * SKY_HORIZON_ROW, |x, y| match y.checked_sub(added) {
        Some(row) => sky.indices[row % sky.height * sky.width + x],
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
