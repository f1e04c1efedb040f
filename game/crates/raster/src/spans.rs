//! Spans: the horizontal runs of pixels that floors and ceilings are made of.

use crate::lanes::{BLOCK_WIDTH, Lanes};
use crate::texture::TEXEL;

/// A horizontal run of pixels: columns `left..right` of frame row `y`, drawn from any straight path through a texture.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub y: usize,
    pub left: usize,
    pub right: usize,
    /// The texture position `[u, v]` at column `left`, in fixed point.
    pub start: [i64; 2],
    pub step: [i64; 2],
    pub light: u8,
}

impl Span {
    /// Returns whether the span moves by less than one texel per pixel, along both axes.
    #[inline]
    pub fn is_magnified(&self) -> bool {
        self.step[0].unsigned_abs().max(self.step[1].unsigned_abs()) < TEXEL as u64
    }
}

/// Up to [`BLOCK_WIDTH`] spans with one texture. Each array holds one field of [`Span`].
#[derive(Clone, Copy, Debug, Default)]
pub struct SpanBlock {
    pub start: [Lanes<u32>; 2],
    pub step: [Lanes<i32>; 2],
    pub y: Lanes<u16>,
    pub left: Lanes<u16>,
    pub right: Lanes<u16>,
    pub light: Lanes<u8>,
    /// The number of lanes that hold a span.
    pub count: usize,
}

impl SpanBlock {
    #[inline(always)]
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        (0..self.count.min(BLOCK_WIDTH)).map(
            #[inline(always)]
            |lane| Span {
                y: self.y[lane].into(),
                left: self.left[lane].into(),
                right: self.right[lane].into(),
                start: [self.start[0][lane].into(), self.start[1][lane].into()],
                step: [self.step[0][lane].into(), self.step[1][lane].into()],
                light: self.light[lane],
            },
        )
    }
}
