//! Columns: the vertical runs of pixels that walls and the sky are made of.

use std::ops::Range;

use crate::lanes::{BLOCK_WIDTH, Lanes, set_lanes};

/// A vertical run of pixels: rows `top..bottom` of frame column `x`, drawn from column `u` of a texture.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub x: usize,
    pub top: u16,
    pub bottom: u16,
    /// The texture column. It must be less than the texture's width.
    pub u: u32,
    /// The texture row at `top`, in fixed point. It must be less than the texture's height.
    pub v: u32,
    pub step: u32,
    pub light: u8,
}

impl Column {
    #[inline]
    pub fn rows(&self) -> Range<usize> {
        self.top.into()..self.bottom.into()
    }
}

/// Up to [`BLOCK_WIDTH`] neighbouring columns with one texture. Each array holds one field of [`Column`].
#[derive(Clone, Copy, Debug, Default)]
pub struct ColumnBlock {
    pub u: Lanes<u32>,
    pub v: Lanes<u32>,
    pub step: Lanes<u32>,
    pub top: Lanes<u16>,
    pub bottom: Lanes<u16>,
    pub light: Lanes<u8>,
    /// An index into the slice of textures that is passed with the block.
    pub texture: u32,
    /// The frame column of the first lane. It must be a multiple of [`BLOCK_WIDTH`].
    pub left: u16,
    /// One bit for each lane that holds a column. Such a column must have at least one row.
    pub used_lanes: u16,
}

impl ColumnBlock {
    /// Creates a block with no columns, in the place that includes frame column `x`.
    #[inline]
    pub fn empty(x: usize, texture: u32) -> Self {
        Self { left: (x / BLOCK_WIDTH * BLOCK_WIDTH) as u16, texture, ..Self::default() }
    }

    /// Adds a column, which must be within this block's frame columns.
    #[inline]
    pub fn insert(&mut self, column: Column) {
        let lane = column.x - usize::from(self.left);
        self.u[lane] = column.u;
        self.v[lane] = column.v;
        self.step[lane] = column.step;
        self.top[lane] = column.top;
        self.bottom[lane] = column.bottom;
        self.light[lane] = column.light;
        self.used_lanes |= 1 << lane;
    }

    /// Yields the block's columns from left to right.
    #[inline(always)]
    pub fn columns(&self) -> impl Iterator<Item = Column> {
        set_lanes(self.used_lanes).map(
            #[inline(always)]
            |lane| Column {
                x: usize::from(self.left) / BLOCK_WIDTH * BLOCK_WIDTH + lane,
                top: self.top[lane],
                bottom: self.bottom[lane],
                u: self.u[lane],
                v: self.v[lane],
                step: self.step[lane],
                light: self.light[lane],
            },
        )
    }
}
