//! The column-major scratch buffer that columns are drawn into. The buffer is small enough to stay in the CPU cache.

use std::ops::Range;

use crate::primitives::Column;
use crate::texture::{ColourLookup, TexelLines, Texture};
use crate::vector_size::WIDEST_VECTOR;

pub const TILE_WIDTH: usize = 64;
/// Rows are transposed in blocks of this many.
pub(crate) const BLOCK_HEIGHT: usize = 16;

pub(crate) struct ColumnTile {
    bytes: Vec<u8>,
    /// The offset in `bytes` of the first column, chosen so that the column starts on a cache line.
    start: usize,
    pub stride: usize,
}

impl ColumnTile {
    pub fn new(height: usize) -> Self {
        // The stride is an odd number of cache lines, so that the columns do not compete for a few cache sets.
        let stride = height.next_multiple_of(WIDEST_VECTOR) | WIDEST_VECTOR;
        let bytes = vec![0; stride * TILE_WIDTH + WIDEST_VECTOR];
        Self { start: bytes.as_ptr().addr().wrapping_neg() % WIDEST_VECTOR, bytes, stride }
    }

    /// Returns the pixels from the top of the tile's column `x` to the end of the buffer.
    #[inline]
    pub fn pixels_from(&self, x: usize) -> &[u8] {
        &self.bytes[self.start + x * self.stride..]
    }

    /// Returns all rows of frame column `x`, with padding up to a whole number of SIMD vectors.
    #[inline]
    pub fn column(&mut self, x: usize) -> &mut [u8] {
        &mut self.bytes[self.start + x % TILE_WIDTH * self.stride..][..self.stride]
    }

    pub fn fill(&mut self, rows: Range<usize>, value: u8) {
        for x in 0..TILE_WIDTH {
            self.column(x)[rows.clone()].fill(value);
        }
    }
}

/// Which part of a texture is drawn into a tile: the colours or the opacity mask.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TileLayer {
    Colour,
    Mask,
}

impl TileLayer {
    /// Returns the texels to draw a column from, and the light table to apply to them. Returns `None` for the mask of a
    /// texture that has no holes.
    #[inline]
    pub fn source<'a>(
        self,
        column: &Column,
        textures: &'a [Texture],
    ) -> Option<(&'a TexelLines, Option<ColourLookup<'a>>)> {
        let texture = &textures[column.texture as usize];
        match self {
            Self::Colour => Some((&texture.texels.columns, Some(texture.light(column.light)))),
            Self::Mask => Some((&texture.opacity_mask()?.columns, None)),
        }
    }
}
