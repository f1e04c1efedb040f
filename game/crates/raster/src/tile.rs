//! The column-major scratch that columns are drawn in. It is small enough to stay in cache.

use std::ops::Range;

use crate::kernels::dispatch;
use crate::{Column, Kernels, Strip};

pub const TILE_WIDTH: usize = 32;
/// Rows are transposed in blocks of this many.
pub(crate) const BLOCK_HEIGHT: usize = 16;
/// Room below the last row for one whole vector.
const SPARE_ROWS: usize = 32;

#[derive(Default)]
pub(crate) struct Tile {
    pub pixels: Vec<u8>,
    pub stride: usize,
}

impl Tile {
    pub fn fit(&mut self, height: usize) {
        self.stride = height.next_multiple_of(BLOCK_HEIGHT) + SPARE_ROWS;
        self.pixels.resize(self.stride * TILE_WIDTH, 0);
    }

    /// From the column's top pixel to the end of the spare rows.
    #[inline]
    pub fn below_top(&mut self, column: &Column) -> &mut [u8] {
        let start = usize::from(column.x) % TILE_WIDTH * self.stride;
        &mut self.pixels[start + usize::from(column.top)..start + self.stride]
    }

    pub fn fill(&mut self, rows: Range<usize>, value: u8) {
        self.pixels.chunks_exact_mut(self.stride).for_each(|column| column[rows.clone()].fill(value));
    }
}

/// Scratch for a tile's pixels, row by row.
pub(crate) struct TileRows(Vec<[u8; TILE_WIDTH]>);

impl TileRows {
    pub fn new(height: usize) -> Self {
        Self(vec![[0; TILE_WIDTH]; height])
    }

    /// From the first of `rows` on, of which only those are the tile's.
    pub fn transposed(&mut self, kernels: Kernels, tile: &Tile, rows: &Range<usize>) -> &[[u8; TILE_WIDTH]] {
        for mut strip in Strip::split_rows(self.0.as_flattened_mut(), TILE_WIDTH, TILE_WIDTH, 1) {
            dispatch!(kernels, transpose(tile, &mut strip, 0, rows.clone()));
        }
        &self.0[rows.start..]
    }
}
