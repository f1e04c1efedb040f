//! What can be drawn: columns, spans and blits.

use std::ops::Range;

use crate::Texture;

/// One texel, in the fixed point that columns and spans step in.
pub const TEXEL: f64 = 65536.0;

/// Rows `top..bottom` of frame column `x`, from column `u` of a texture.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub x: u16,
    pub top: u16,
    pub bottom: u16,
    /// With `v`, as [`Texture::wrap`] gives them.
    pub u: u16,
    /// The texture row at `top`, in fixed point.
    pub v: u32,
    pub step: u32,
    /// An index into the textures that it is drawn with.
    pub texture: u32,
    pub light: u8,
}

impl Column {
    #[inline]
    pub(crate) fn rows(&self) -> Range<usize> {
        self.top.into()..self.bottom.into()
    }
}

/// Columns `left..right` of frame row `y`, along any straight path through a texture.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub y: usize,
    pub left: usize,
    pub right: usize,
    /// Across and down the texture at `left`, in fixed point.
    pub start: [i64; 2],
    pub step: [i64; 2],
    pub light: u8,
}

/// One side of a picture, laid along the frame's columns or its rows.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    /// In 32.32 fixed point, at pixel zero. It may have wrapped round.
    at_zero: u64,
    step: u64,
    last: usize,
}

impl Stretch {
    const ONE: f64 = (1_u64 << 32) as f64;

    /// Pixel `first`, which is the first to be drawn, shows the place `start` texels into the `count` that there are.
    #[inline]
    pub fn new(first: usize, start: f64, texels_a_pixel: f64, count: u32) -> Self {
        let [start, step] =
            [start, texels_a_pixel].map(|texels| (texels.clamp(0.0, count.into()) * Self::ONE) as i64 as u64);
        Self { at_zero: start.wrapping_sub(first as u64 * step), step, last: count as usize - 1 }
    }

    #[inline]
    pub fn texel(&self, pixel: usize) -> usize {
        ((self.at_zero.wrapping_add(pixel as u64 * self.step) >> 32) as usize).min(self.last)
    }

    /// How many neighbouring pixels, up to `most`, are sure to lie within `texels` neighbouring texels.
    #[inline]
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    pub(crate) fn pixels_within(&self, texels: usize, most: usize) -> usize {
        let room = (texels as u64 - 1) << 32;
        if self.last < texels || self.step * most as u64 <= room {
            most
        } else {
            most.min((room / self.step) as usize + 1)
        }
    }
}

/// A whole texture, upright and at any size, but for its holes.
#[derive(Clone, Debug)]
pub struct Blit<'a> {
    pub texture: &'a Texture,
    pub light: u8,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    pub across: Stretch,
    pub down: Stretch,
    /// By frame column, the only rows that may be drawn on; `None` if nothing is in the way.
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
