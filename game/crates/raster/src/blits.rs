//! Blits: the scaled pictures that sprites are made of.

use std::ops::Range;

use crate::texture::{ColourLookup, Texture};

/// Maps pixels to texels along one axis of a blit, either horizontal or vertical.
#[derive(Clone, Copy, Debug)]
pub struct BlitAxis {
    /// The texture position at pixel zero, in 32.32 fixed point. The value may have wrapped around.
    at_zero: u64,
    step: u64,
    last_texel: usize,
}

impl BlitAxis {
    const ONE: f64 = (1_u64 << 32) as f64;

    /// `first` is the first pixel to be drawn, and `start` is the texture position that it shows, in texels. `count` is
    /// the size of the texture along this axis.
    #[inline]
    pub fn new(first: usize, start: f64, texels_per_pixel: f64, count: u32) -> Self {
        let [start, step] =
            [start, texels_per_pixel].map(|texels| (texels.clamp(0.0, count.into()) * Self::ONE) as i64 as u64);
        Self { at_zero: start.wrapping_sub(first as u64 * step), step, last_texel: count as usize - 1 }
    }

    #[inline]
    pub fn texel(&self, pixel: usize) -> usize {
        ((self.at_zero.wrapping_add(pixel as u64 * self.step) >> 32) as usize).min(self.last_texel)
    }

    /// Returns how many neighbouring pixels, up to `limit`, always fit within `texels` neighbouring texels.
    #[inline]
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    pub(crate) fn pixels_within(&self, texels: usize, limit: usize) -> usize {
        let room = (texels as u64 - 1) << 32;
        if self.last_texel < texels || self.step * limit as u64 <= room {
            limit
        } else {
            limit.min((room / self.step) as usize + 1)
        }
    }
}

/// A whole texture, drawn unrotated at any scale. Holes are not drawn.
#[derive(Clone, Debug)]
pub struct Blit<'a> {
    pub texture: &'a Texture,
    /// The palette index to draw for each of the texture's colours. [`Texture::light`] gives the usual tables.
    pub colours: ColourLookup<'a>,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    pub across: BlitAxis,
    pub down: BlitAxis,
    /// The clip window `[top, bottom]` of each frame column. Only rows inside the window are drawn. `None` means that
    /// nothing hides the blit.
    pub windows: Option<&'a [[u16; 2]]>,
}

impl Blit<'_> {
    #[inline]
    pub(crate) fn rows_at(&self, x: usize) -> Range<usize> {
        match self.windows {
            Some(windows) => self.rows.start.max(windows[x][0].into())..self.rows.end.min(windows[x][1].into()),
            None => self.rows.clone(),
        }
    }
}
