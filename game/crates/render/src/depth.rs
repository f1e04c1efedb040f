//! How far ahead each pixel is, for plugins that ask. It is written in the same order as the colours.

use pilaster_api::plugin::SKY_DEPTH;
use raster::{Column, Strip, TEXEL};

use crate::lighting::UNLIT;
use crate::view::View;

const END_OF_LIST: u32 = u32::MAX;

pub type Depths<'a> = Strip<'a, u16>;

/// In whole map units.
#[inline]
pub fn stored(depth: f64) -> u16 {
    ((depth + 0.5) as u16).min(SKY_DEPTH - 1)
}

/// A texel of a wall is one unit high, so its step tells its depth. Only sky and void are unlit.
#[inline]
pub fn of_wall(view: &View, column: &Column) -> u16 {
    if column.light == UNLIT { SKY_DEPTH } else { stored(f64::from(column.step) * (view.focal[1] / TEXEL)) }
}

/// Where a column begins.
struct Change {
    x: u16,
    depth: u16,
    /// The next change in the same row.
    next: u32,
}

/// Writes columns' depths a row at a time: each row is the one above, but where a column begins.
#[derive(Default)]
pub struct ColumnDepths {
    first_change: Vec<u32>,
    changes: Vec<Change>,
    row: Vec<u16>,
}

impl ColumnDepths {
    /// Pixels that no column covers are spoilt, so planes come after.
    pub fn write<'a>(&mut self, view: &View, columns: impl Iterator<Item = &'a Column>, depths: &mut Depths<'_>) {
        self.first_change.clear();
        self.first_change.resize(view.height, END_OF_LIST);
        self.changes.clear();
        let (mut top, mut bottom) = (u16::MAX, 0);
        for column in columns.filter(|column| column.top < column.bottom) {
            (top, bottom) = (top.min(column.top), bottom.max(column.bottom));
            let next = std::mem::replace(&mut self.first_change[usize::from(column.top)], self.changes.len() as u32);
            self.changes.push(Change { x: column.x, depth: of_wall(view, column), next });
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
