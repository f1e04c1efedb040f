//! The column-major scratch buffer that columns are drawn into. The buffer is small enough to stay in the CPU cache.

use std::ops::Range;

use crate::alignment::{AlignedBytes, WIDEST_VECTOR};
use crate::columns::{Column, ColumnBlock};
use crate::lanes::BLOCK_WIDTH;
use crate::texture::{TexelLines, Texture, TextureLights, WrapPeriod};

pub const TILE_WIDTH: usize = 64;
/// Rows are transposed in groups of this many.
pub(crate) const TRANSPOSED_ROWS: usize = 16;

pub(crate) struct ColumnTile {
    bytes: AlignedBytes,
    pub stride: usize,
}

impl ColumnTile {
    pub fn new(height: usize) -> Self {
        // The stride is an odd number of cache lines, so that the columns do not compete for a few cache sets.
        let stride = (height + WIDEST_VECTOR).next_multiple_of(WIDEST_VECTOR) | WIDEST_VECTOR;
        Self { bytes: AlignedBytes::zeroed(stride * TILE_WIDTH), stride }
    }

    /// Returns the pixels from the top of the tile's column `x` to the end of the buffer.
    #[inline]
    pub fn pixels_from(&self, x: usize) -> &[u8] {
        &self.bytes[x * self.stride..]
    }

    /// Returns all rows of frame column `x`, followed by at least one SIMD vector of padding.
    #[inline]
    pub fn column(&mut self, x: usize) -> &mut [u8] {
        &mut self.bytes[x % TILE_WIDTH * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn block(&mut self, block: &ColumnBlock) -> TileBlock<'_> {
        let start = usize::from(block.left) % TILE_WIDTH * self.stride;
        TileBlock { bytes: &mut self.bytes[start..], stride: self.stride }
    }

    pub fn fill(&mut self, columns: Range<usize>, rows: Range<usize>, value: u8) {
        for x in columns {
            self.column(x)[rows.clone()].fill(value);
        }
    }
}

/// The columns of a tile that belong to one block.
pub(crate) struct TileBlock<'a> {
    bytes: &'a mut [u8],
    stride: usize,
}

impl TileBlock<'_> {
    /// Returns a column's pixels, followed by one SIMD vector that may be overwritten.
    #[inline(always)]
    pub fn pixels(&mut self, column: &Column) -> &mut [u8] {
        let start = column.x % BLOCK_WIDTH * self.stride;
        &mut self.bytes[start + usize::from(column.top)..start + usize::from(column.bottom) + WIDEST_VECTOR]
    }
}

/// The texels that a block of columns is drawn from. This holds copies of a texture's fields, so that a kernel can keep
/// them in registers.
#[derive(Clone, Copy)]
pub(crate) struct ColumnSource<'a> {
    texels: &'a [u8],
    stride: usize,
    pub height: WrapPeriod,
    /// The tables that are applied to the texels. With `None`, the texels are copied as they are.
    pub lights: Option<TextureLights<'a>>,
}

impl<'a> ColumnSource<'a> {
    #[inline]
    pub fn lit(texture: &'a Texture) -> Self {
        Self { lights: Some(texture.light_tables()), ..Self::unlit(&texture.texels.columns) }
    }

    #[inline]
    pub fn unlit(lines: &'a TexelLines) -> Self {
        Self { texels: &lines.texels, stride: lines.stride, height: lines.along, lights: None }
    }

    #[inline(always)]
    pub fn with_lights(self, lights: TextureLights<'a>) -> Self {
        Self { lights: Some(lights), ..self }
    }

    /// Returns the texels of texture column `u`, from the fixed-point row `v` to the end of the buffer.
    #[inline(always)]
    pub fn texels_from(&self, u: u32, v: u32) -> &'a [u8] {
        &self.texels[u as usize * self.stride + (v as usize >> 16)..]
    }
}
