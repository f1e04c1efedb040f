//! Floyd-Steinberg dithering. The code uses integers, so that every machine produces the same picture.
//!
//! Rows are scanned alternately rightwards and leftwards. Each pixel's colour error is shared out in sixteenths:
//!
//! ```text
//!     * 7
//!   3 5 1
//! ```

use world::Picture;

use super::{PaletteMapper, RgbaFrame, opaque_colour};

/// A frame's original colours, and the palette indices chosen for them.
struct DitheredFrame {
    pixels: Vec<Option<[u8; 3]>>,
    indices: Vec<u8>,
}

/// Dithers the frames of one file, which must be given in order.
#[derive(Default)]
pub struct Ditherer {
    first: Option<DitheredFrame>,
    latest: Option<DitheredFrame>,
}

impl Ditherer {
    pub fn picture(&mut self, frame: RgbaFrame<'_>, mapper: &mut PaletteMapper) -> Picture {
        let [width, height] = frame.size;
        let pixels = Vec::from_iter(frame.pixels.map(opaque_colour));
        let mut picture = mapper.blank(frame.size);
        // The error rows have a spare column at each end.
        let mut errors = vec![[0_i32; 3]; width + 2];
        let mut errors_below = vec![[0; 3]; width + 2];
        for y in 0..height {
            for step in 0..width {
                let x = if y % 2 == 0 { step } else { width - 1 - step };
                let at = y * width + x;
                let own = x + 1;
                let Some(colour) = pixels[at] else { continue };
                picture.opaque[at] = true;
                if let Some(index) = self.unchanged_index(at, colour) {
                    picture.indices[at] = index;
                    continue;
                }
                let wanted: [u8; 3] = std::array::from_fn(|channel| {
                    (i32::from(colour[channel]) + ((errors[own][channel] + 8) >> 4)).clamp(0, 255) as u8
                });
                picture.indices[at] = mapper.index(wanted);
                let given = mapper.palette().colours()[usize::from(picture.indices[at])];
                let [behind, ahead] = if y % 2 == 0 { [own - 1, own + 1] } else { [own + 1, own - 1] };
                for channel in 0..3 {
                    let error = i32::from(wanted[channel]) - i32::from(given[channel]);
                    errors[ahead][channel] += 7 * error;
                    for (column, share) in [(behind, 3), (own, 5), (ahead, 1)] {
                        errors_below[column][channel] += share * error;
                    }
                }
            }
            std::mem::swap(&mut errors, &mut errors_below);
            errors_below.fill([0; 3]);
        }
        let slot = if self.first.is_none() { &mut self.first } else { &mut self.latest };
        *slot = Some(DitheredFrame { pixels, indices: picture.indices.clone() });
        picture
    }

    /// Returns the earlier index of a pixel whose colour has not changed. Reusing the index stops the pixel from
    /// shimmering. The first frame is checked too, because the animation loops back to it.
    fn unchanged_index(&self, at: usize, colour: [u8; 3]) -> Option<u8> {
        self.first.iter().chain(&self.latest).find(|done| done.pixels[at] == Some(colour)).map(|done| done.indices[at])
    }
}
