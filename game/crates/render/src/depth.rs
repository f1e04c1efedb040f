//! Writes the depth buffer, for plugins that ask for it. Depths are written in the same order as the colours.

use pilaster_api::plugin::SKY_DEPTH;
use raster::{Column, ColumnBlock, TEXEL};

use crate::context::{Depths, DrawContext};
use crate::lighting::UNLIT;
use crate::view::CameraView;

const END_OF_LIST: u32 = u32::MAX;

/// Converts a depth to the value in the depth buffer, which is in whole map units.
#[inline]
pub fn encode(depth: f64) -> u16 {
    ((depth + 0.5) as u16).min(SKY_DEPTH - 1)
}

/// Returns the depth buffer value for a wall column whose texture has `scale` texels per map unit of height. The column's
/// texture step gives its depth. Only the sky and the void are unlit, and they get `SKY_DEPTH`.
#[inline]
pub fn of_wall(view: &CameraView, column: &Column, scale: f64) -> u16 {
    if column.light == UNLIT { SKY_DEPTH } else { encode(f64::from(column.step) * (view.focal[1] / (TEXEL * scale))) }
}

/// The top of a column: from this row down, frame column `x` has a new depth.
struct DepthChange {
    x: u16,
    depth: u16,
    /// The index of the next change in the same row, or `END_OF_LIST`.
    next: u32,
}

/// Writes the depths of columns row by row. Each row is a copy of the row above, except where a column starts.
#[derive(Default)]
pub struct ColumnDepths {
    first_change: Vec<u32>,
    changes: Vec<DepthChange>,
    row: Vec<u16>,
}

impl ColumnDepths {
    /// Each block comes with its texels per map unit of height.
    ///
    /// Pixels that no column covers are overwritten with garbage, so floors and ceilings must be written afterwards.
    pub fn write<'a>(
        &mut self,
        context: &DrawContext<'_>,
        blocks: impl Iterator<Item = (&'a ColumnBlock, f64)>,
        depths: &mut Depths<'_>,
    ) {
        let view = &context.view;
        self.first_change.clear();
        self.first_change.resize(view.height, END_OF_LIST);
        self.changes.clear();
        let mut top = u16::MAX;
        let mut bottom = 0;
        for (block, scale) in blocks {
            for column in block.columns() {
                top = top.min(column.top);
                bottom = bottom.max(column.bottom);
                let first_change = &mut self.first_change[usize::from(column.top)];
                let next = std::mem::replace(first_change, self.changes.len() as u32);
                self.changes.push(DepthChange { x: column.x as u16, depth: of_wall(view, &column, scale), next });
            }
        }
        self.row.resize(view.width, 0);
        let strip = depths.columns();
        for (y, &first) in self.first_change.iter().enumerate().take(bottom.into()).skip(top.into()) {
            let mut index = first;
            while let Some(change) = self.changes.get(index as usize) {
                self.row[usize::from(change.x)] = change.depth;
                index = change.next;
            }
            depths.row_from(strip.start, y).copy_from_slice(&self.row[strip.clone()]);
        }
    }
}
