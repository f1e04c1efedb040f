//! Draws columns, spans and blits into a strip of the frame.

use std::ops::Range;

use crate::kernels::{Kernels, dispatch};
use crate::primitives::{Blit, Column, Span};
use crate::strip::FrameStrip;
use crate::texture::{ColourTable, HOLE, Texture};
use crate::tile::{BLOCK_HEIGHT, ColumnTile, TILE_WIDTH, TileLayer};
use crate::vector_size::WIDEST_VECTOR;

/// A set of kernels and the scratch buffers that they need. Only one thread uses a rasterizer at a time.
pub struct Rasterizer {
    kernels: Kernels,
    colour_tile: ColumnTile,
    mask_tile: ColumnTile,
    lit_texels: Vec<u8>,
}

impl Rasterizer {
    /// Creates a rasterizer for strips that are `height` rows high.
    pub fn new(kernels: Kernels, height: usize) -> Self {
        let lit_texels = vec![0; height + 4 * WIDEST_VECTOR];
        Self { kernels, colour_tile: ColumnTile::new(height), mask_tile: ColumnTile::new(height), lit_texels }
    }

    /// Draws all the solid columns of one tile. Pixels around the columns are overwritten with garbage, so spans must
    /// be drawn afterwards.
    pub fn draw_columns(&mut self, strip: &mut FrameStrip<'_>, textures: &[Texture], columns: &[Column]) {
        let Some(TileArea { x_range, rows }) = bounding_area(columns) else { return };
        if cfg!(debug_assertions) {
            // Clear the tile, or pixels left from the previous tile would hide a gap from the tests that look for gaps.
            self.colour_tile.fill(rows.clone(), strip.row_from(x_range.start, rows.start)[0]);
        }
        self.fill_tile(TileLayer::Colour, textures, columns);
        dispatch!(self.kernels, transpose(&self.colour_tile, strip, x_range, rows));
    }

    /// Draws columns over the frame, skipping the textures' holes. No two columns may have the same `x`.
    pub fn draw_masked_columns(&mut self, strip: &mut FrameStrip<'_>, textures: &[Texture], columns: &[Column]) {
        for (columns, TileArea { x_range, rows }) in by_tile(columns) {
            self.mask_tile.fill(rows.clone(), HOLE);
            self.fill_tile(TileLayer::Colour, textures, columns);
            self.fill_tile(TileLayer::Mask, textures, columns);
            dispatch!(self.kernels, transpose_masked(&self.colour_tile, &self.mask_tile, strip, x_range, rows));
        }
    }

    /// Sets the depth of the pixels that [`draw_masked_columns`](Self::draw_masked_columns) would draw.
    pub fn write_masked_depths(
        &mut self,
        depths: &mut FrameStrip<'_, u16>,
        textures: &[Texture],
        columns: &[Column],
        depth_of: impl Fn(&Column) -> u16,
    ) {
        for (columns, TileArea { x_range, rows }) in by_tile(columns) {
            self.mask_tile.fill(rows.clone(), HOLE);
            self.fill_tile(TileLayer::Mask, textures, columns);
            let mut column_depths = [0; TILE_WIDTH];
            for column in columns {
                column_depths[usize::from(column.x) % TILE_WIDTH] = depth_of(column);
            }
            dispatch!(self.kernels, transpose_depths(&column_depths, &self.mask_tile, depths, x_range, rows));
        }
    }

    fn fill_tile(&mut self, layer: TileLayer, textures: &[Texture], columns: &[Column]) {
        let tile = if layer == TileLayer::Colour { &mut self.colour_tile } else { &mut self.mask_tile };
        dispatch!(self.kernels, columns(tile, columns, layer, textures, &mut self.lit_texels));
    }

    pub fn draw_spans(&self, strip: &mut FrameStrip<'_>, texture: &Texture, spans: &[Span]) {
        dispatch!(self.kernels, spans(strip, spans, texture));
    }

    pub fn draw_blit(&self, strip: &mut FrameStrip<'_>, blit: &Blit<'_>) {
        dispatch!(self.kernels, blit(strip, blit));
    }

    /// Blends a blit with the frame. `blend_table` receives the lit texel in front, and returns the table that
    /// recolours the pixel behind it.
    pub fn draw_translucent_blit<'v>(
        &self,
        strip: &mut FrameStrip<'_>,
        blit: &Blit<'_>,
        blend_table: impl Fn(u8) -> &'v ColourTable,
    ) {
        dispatch!(self.kernels, translucent_blit(strip, blit, &blend_table));
    }

    /// Sets the depth of the pixels that the blit covers.
    pub fn write_blit_depth(&self, depths: &mut FrameStrip<'_, u16>, blit: &Blit<'_>, depth: u16) {
        dispatch!(self.kernels, blit_depth(depths, blit, depth));
    }
}

/// The rectangle of the frame that is copied from a tile.
struct TileArea {
    x_range: Range<usize>,
    /// The frame rows, extended at both ends to multiples of `BLOCK_HEIGHT`.
    rows: Range<usize>,
}

/// Splits the columns into runs that are in the same tile, and returns each run with its bounding area.
fn by_tile(columns: &[Column]) -> impl Iterator<Item = (&[Column], TileArea)> {
    let runs = columns.chunk_by(|a, b| usize::from(a.x ^ b.x) < TILE_WIDTH);
    runs.filter_map(|columns| bounding_area(columns).map(|area| (columns, area)))
}

/// Returns the area that contains all the columns, or `None` if there are no columns.
fn bounding_area(columns: &[Column]) -> Option<TileArea> {
    let corners = columns.iter().map(|column| [column.x, column.x, column.top, column.bottom]);
    let union = |a: [u16; 4], b: [u16; 4]| [a[0].min(b[0]), a[1].max(b[1]), a[2].min(b[2]), a[3].max(b[3])];
    let [left, right, top, bottom] = corners.reduce(union)?.map(usize::from);
    Some(TileArea {
        x_range: left..right + 1,
        rows: top / BLOCK_HEIGHT * BLOCK_HEIGHT..bottom.next_multiple_of(BLOCK_HEIGHT),
    })
}
