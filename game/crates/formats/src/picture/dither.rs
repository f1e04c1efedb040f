//! Floyd and Steinberg's error diffusion, in integers so that every machine gives the same picture.
//!
//! Rows run alternately right and left, and what a pixel's colour misses by is shared out in sixteenths:
//!
//! ```text
//!     * 7
//!   3 5 1
//! ```

use world::Picture;

use super::{Frame, Mapper, unless_hole};

/// A frame's own colours, and the indices that they were given.
struct Done {
    pixels: Vec<Option<[u8; 3]>>,
    indices: Vec<u8>,
}

/// Takes the frames of one file, in order.
#[derive(Default)]
pub struct Ditherer {
    first: Option<Done>,
    latest: Option<Done>,
}

impl Ditherer {
    pub fn picture(&mut self, frame: Frame<'_>, mapper: &mut Mapper) -> Picture {
        let ([width, height], pixels) = (frame.size, Vec::from_iter(frame.pixels.map(unless_hole)));
        let mut picture = mapper.blank(frame.size);
        // With a spare column at each end.
        let (mut owed, mut owed_below) = (vec![[0_i32; 3]; width + 2], vec![[0; 3]; width + 2]);
        for y in 0..height {
            for step in 0..width {
                let x = if y % 2 == 0 { step } else { width - 1 - step };
                let (at, own) = (y * width + x, x + 1);
                let Some(colour) = pixels[at] else { continue };
                picture.opaque[at] = true;
                if let Some(index) = self.settled(at, colour) {
                    picture.indices[at] = index;
                    continue;
                }
                let wanted: [u8; 3] = std::array::from_fn(|channel| {
                    (i32::from(colour[channel]) + ((owed[own][channel] + 8) >> 4)).clamp(0, 255) as u8
                });
                picture.indices[at] = mapper.index(wanted);
                let given = mapper.palette().colours()[usize::from(picture.indices[at])];
                let [behind, ahead] = if y % 2 == 0 { [own - 1, own + 1] } else { [own + 1, own - 1] };
                for channel in 0..3 {
                    let error = i32::from(wanted[channel]) - i32::from(given[channel]);
                    owed[ahead][channel] += 7 * error;
                    for (column, share) in [(behind, 3), (own, 5), (ahead, 1)] {
                        owed_below[column][channel] += share * error;
                    }
                }
            }
            std::mem::swap(&mut owed, &mut owed_below);
            owed_below.fill([0; 3]);
        }
        let slot = if self.first.is_none() { &mut self.first } else { &mut self.latest };
        *slot = Some(Done { pixels, indices: picture.indices.clone() });
        picture
    }

    /// An unchanged pixel keeps its index, or it would shimmer. The first frame counts, as the loop returns to it.
    fn settled(&self, at: usize, colour: [u8; 3]) -> Option<u8> {
        self.first.iter().chain(&self.latest).find(|done| done.pixels[at] == Some(colour)).map(|done| done.indices[at])
    }
}
