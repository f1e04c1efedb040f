//! The queue of solid wall and sky columns.

use raster::{Column, FrameStrip, Rasterizer, TILE_WIDTH, Texture};

use crate::view::Columns;

/// Solid columns that are waiting to be drawn, grouped by tile.
pub struct SolidColumns {
    left: usize,
    tiles: Vec<Vec<Column>>,
}

impl SolidColumns {
    pub fn new(columns: Columns) -> Self {
        let left = columns.start;
        let tiles = columns.step_by(TILE_WIDTH).map(|_| Vec::with_capacity(64 * TILE_WIDTH)).collect();
        Self { left, tiles }
    }

    #[inline]
    pub fn push(&mut self, column: Column) {
        self.tiles[(usize::from(column.x) - self.left) / TILE_WIDTH].push(column);
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &Column> {
        self.tiles.iter().flatten()
    }

    /// Draws all the columns, and empties the queue.
    #[inline]
    pub fn draw(&mut self, rasterizer: &mut Rasterizer, strip: &mut FrameStrip<'_>, textures: &[Texture]) {
        for tile in &mut self.tiles {
            rasterizer.draw_columns(strip, textures, tile);
            tile.clear();
        }
    }
}
