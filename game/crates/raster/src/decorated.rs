//! Texels that are made during a frame, with lights and decals already applied. They are palette indices, so they are
//! drawn with no light table.

use crate::alignment::WIDEST_VECTOR;
use crate::lanes::{BLOCK_WIDTH, Lanes};
use crate::texture::{LANE, TexelLines};

/// The texels for one block of columns. Each column's `u` picks one of [`BLOCK_WIDTH`] lines.
pub struct DecoratedColumns(pub(crate) TexelLines);

impl DecoratedColumns {
    /// Creates lines that have room for `length` texels.
    pub fn new(length: usize) -> Self {
        Self(TexelLines::blank(length, BLOCK_WIDTH))
    }

    /// Returns one line, in groups of texels.
    #[inline]
    pub fn line_mut(&mut self, u: usize) -> &mut [Lanes<u8>] {
        self.0.texels[u * self.0.stride..][..self.0.stride].as_chunks_mut().0
    }
}

/// The texels for a floor or ceiling, in square cells. The picture repeats in both directions, so it can hold any part
/// of a plane. Spans are drawn fastest if they run more along its rows than across them.
pub struct DecoratedPlane {
    pub(crate) rows: TexelLines,
    /// Texels with this value are not drawn.
    pub(crate) hole: u8,
}

impl DecoratedPlane {
    /// The side of a cell, in texels.
    pub const CELL_SIZE: usize = LANE;
    /// The number of cells along the rows, and across them.
    pub const CELLS: [usize; 2] = [64, 32];
    pub(crate) const SIZE: [usize; 2] = [Self::CELLS[0] * Self::CELL_SIZE, Self::CELLS[1] * Self::CELL_SIZE];
    pub(crate) const STRIDE: usize = Self::SIZE[0] + WIDEST_VECTOR;

    pub fn new() -> Self {
        let [width, height] = Self::SIZE;
        Self { rows: TexelLines::blank(width, height), hole: 0 }
    }

    /// Sets the texel value that is not drawn.
    #[inline]
    pub fn set_hole(&mut self, hole: u8) {
        self.hole = hole;
    }

    /// Replaces the texels of one cell, which are given row by row. `column` and `row` must be less than
    /// [`Self::CELLS`].
    #[inline]
    pub fn set_cell(&mut self, [column, row]: [usize; 2], texels: &[[u8; Self::CELL_SIZE]; Self::CELL_SIZE]) {
        // The padding repeats the first columns and the first row of cells.
        let padded_column = (column < WIDEST_VECTOR / Self::CELL_SIZE).then_some(column + Self::CELLS[0]);
        let padded_row = (row == 0).then_some(Self::CELLS[1]);
        for row in std::iter::once(row).chain(padded_row) {
            for column in std::iter::once(column).chain(padded_column) {
                let corner = (row * Self::STRIDE + column) * Self::CELL_SIZE;
                let cell = &mut self.rows.texels[corner..][..(Self::CELL_SIZE - 1) * Self::STRIDE + Self::CELL_SIZE];
                for (index, line) in texels.iter().enumerate() {
                    cell[index * Self::STRIDE..][..Self::CELL_SIZE].copy_from_slice(line);
                }
            }
        }
    }
}

impl Default for DecoratedPlane {
    fn default() -> Self {
        Self::new()
    }
}
