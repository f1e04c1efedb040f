//! The column-major scratch that columns are drawn in. It is small enough to stay in cache.

use std::ops::Range;

use crate::texture::{Light, Lines};
use crate::{Column, Texture, WIDEST_VECTOR};

pub const TILE_WIDTH: usize = 64;
/// Rows are transposed in blocks of this many.
pub(crate) const BLOCK_HEIGHT: usize = 16;

pub(crate) struct Tile {
    bytes: Vec<u8>,
    /// Where the first column begins, on a cache line.
    start: usize,
    pub stride: usize,
}

impl Tile {
    pub fn new(height: usize) -> Self {
        // An odd number of cache lines, so that the columns do not fight over a few of the cache's sets.
        let stride = height.next_multiple_of(WIDEST_VECTOR) | WIDEST_VECTOR;
        let bytes = vec![0; stride * TILE_WIDTH + WIDEST_VECTOR];
        Self { start: bytes.as_ptr().addr().wrapping_neg() % WIDEST_VECTOR, bytes, stride }
    }

    /// From the top of the tile's column `x` on.
    #[inline]
    pub fn pixels_from(&self, x: usize) -> &[u8] {
        &self.bytes[self.start + x * self.stride..]
    }

    /// Every row of a frame column, and enough more to make whole vectors.
    #[inline]
    pub fn column(&mut self, x: usize) -> &mut [u8] {
        &mut self.bytes[self.start + x % TILE_WIDTH * self.stride..][..self.stride]
    }

    pub fn fill(&mut self, rows: Range<usize>, value: u8) {
        (0..TILE_WIDTH).for_each(|x| self.column(x)[rows.clone()].fill(value));
    }
}

/// What a tile holds of its columns' textures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layer {
    Colour,
    Shape,
}

impl Layer {
    /// The texels and the light to put them through; `None` for the shape of a texture with no holes.
    #[inline]
    pub fn of<'a>(self, column: &Column, textures: &'a [Texture]) -> Option<(&'a Lines, Option<Light<'a>>)> {
        let texture = &textures[column.texture as usize];
        match self {
            Self::Colour => Some((&texture.texels.columns, Some(texture.light(column.light)))),
            Self::Shape => Some((&texture.shape()?.columns, None)),
        }
    }
}
