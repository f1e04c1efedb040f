//! Helpers for working on a block of neighbouring columns at once. Each column of a block is one *lane*.

use std::ops::Range;

use raster::{BLOCK_WIDTH, ColumnBlock, Lanes, each_lane, lanes_where};

use crate::view::Columns;

/// Returns the indices of the blocks that hold some of `columns`.
#[inline(always)]
pub fn blocks_of(columns: &Columns) -> Range<usize> {
    columns.start / BLOCK_WIDTH..columns.end.div_ceil(BLOCK_WIDTH)
}

/// Returns one bit for each lane of a block that is among `columns`.
#[inline(always)]
pub fn lanes_among(block: usize, columns: &Columns) -> u16 {
    let lanes_before = |x: usize| (1_u32 << x.saturating_sub(block * BLOCK_WIDTH).min(BLOCK_WIDTH)) - 1;
    (lanes_before(columns.end) & !lanes_before(columns.start)) as u16
}

/// The rows `top..bottom` of each column of a block.
#[derive(Clone, Copy)]
pub struct BlockRows<'a> {
    pub top: &'a Lanes<i32>,
    pub bottom: &'a Lanes<i32>,
    /// One bit for each lane that is to be drawn. Such a lane has at least one row.
    pub used_lanes: u16,
}

impl<'a> BlockRows<'a> {
    #[inline(always)]
    pub fn new(top: &'a Lanes<i32>, bottom: &'a Lanes<i32>) -> Self {
        Self { top, bottom, used_lanes: lanes_where(|lane| top[lane] < bottom[lane]) }
    }

    /// Leaves out the lanes that are not among `columns`.
    #[inline(always)]
    pub fn among(self, block: usize, columns: &Columns) -> Self {
        Self { used_lanes: self.used_lanes & lanes_among(block, columns), ..self }
    }

    /// Returns a block of columns with these rows. Their other fields are zero.
    #[inline(always)]
    pub fn to_columns(self, block: usize, texture: u32) -> ColumnBlock {
        ColumnBlock {
            top: each_lane(|lane| self.top[lane] as u16),
            bottom: each_lane(|lane| self.bottom[lane] as u16),
            used_lanes: self.used_lanes,
            ..ColumnBlock::empty(block * BLOCK_WIDTH, texture)
        }
    }
}
