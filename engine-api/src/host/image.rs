//! A plugin's pictures, and drawing one flat on the frame.

use super::{Colours, LIGHT_LEVELS, SOLID};
use crate::Frame;

const MAX_SIDE: u32 = 8192;

/// Where a picture file is.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Folder { path: &'a str },
    Memory { name: &'a str, bytes: &'a [u8] },
}

/// One frame of a picture, row by row.
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub indices: Vec<u8>,
    pub opaque: Vec<bool>,
    /// When it gives way to the next, in milliseconds from the start of the loop. At least 1.
    pub ends: u64,
}

/// A sprite with nothing left open, and every number finite.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// Among the instance's images.
    pub image: usize,
    pub scale: [f32; 2],
    /// The pixel of the image that goes on the point given.
    pub anchor: [f32; 2],
    pub light: u8,
    /// From 1 to [`SOLID`].
    pub opacity: u8,
}

pub fn check_picture_size(width: u32, height: u32) -> Result<(), String> {
    let fits = [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side));
    let refusal = || format!("a picture cannot be {width}x{height}; the limits are 1x1 and {MAX_SIDE}x{MAX_SIDE}");
    fits.then_some(()).ok_or_else(refusal)
}

impl Image {
    /// Each pixel shows the texel under its middle.
    pub(crate) fn draw(&self, frame: &mut Frame<'_>, look: &Look, at: [f32; 2], colours: &Colours) {
        if look.opacity < SOLID {
            let veil = colours.veils(look.opacity);
            self.draw_mixed(frame, look, at, colours, |front, behind| veil(front)[usize::from(behind)]);
        } else {
            self.draw_mixed(frame, look, at, colours, |front, _| front);
        }
    }

    fn draw_mixed(
        &self,
        frame: &mut Frame<'_>,
        look: &Look,
        at: [f32; 2],
        colours: &Colours,
        mix: impl Fn(u8, u8) -> u8,
    ) {
        const ONE_TEXEL: f64 = (1_u64 << 32) as f64;
        let [(left, width, columns), (top, height, rows)] =
            [(0, self.width, frame.width()), (1, self.height, frame.height())].map(|(axis, texels, pixels)| {
                let scale = f64::from(look.scale[axis]);
                let edge = f64::from(at[axis]) - f64::from(look.anchor[axis]) * scale - 0.5;
                let [first, end] =
                    [edge, edge + texels as f64 * scale].map(|edge| edge.ceil().clamp(0.0, pixels as f64));
                let (start, step) = (((first - edge) / scale * ONE_TEXEL) as u64, (ONE_TEXEL / scale).ceil() as u64);
                let texel = move |pixel: usize| (((start + pixel as u64 * step) >> 32) as usize).min(texels - 1);
                (first as i64, (end - first) as i64, texel)
            });
        let light = &colours.light[usize::from(!look.light) * LIGHT_LEVELS / 256];
        for (y, row) in frame.rows_within([left, top], [width, height]).filter(|row| !row.is_empty()).enumerate() {
            let first = rows(y) * self.width;
            for (x, pixel) in row.iter_mut().enumerate() {
                let texel = first + columns(x);
                if self.opaque[texel] {
                    *pixel = mix(light[usize::from(self.indices[texel])], *pixel);
                }
            }
        }
    }
}
