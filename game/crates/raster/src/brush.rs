//! Paints a strip with columns, spans and blits.

use std::ops::Range;

use crate::kernels::dispatch;
use crate::texture::HOLE;
use crate::tile::{BLOCK_HEIGHT, Layer, TILE_WIDTH, Tile};
use crate::{Blit, Column, Kernels, Span, Strip, Table, Texture, WIDEST_VECTOR};

/// Kernels with the scratch they need. One thread uses it at a time.
pub struct Brush {
    kernels: Kernels,
    colour: Tile,
    shape: Tile,
    lit_texels: Vec<u8>,
}

impl Brush {
    /// For strips of that height.
    pub fn new(kernels: Kernels, height: usize) -> Self {
        let lit_texels = vec![0; height + 4 * WIDEST_VECTOR];
        Self { kernels, colour: Tile::new(height), shape: Tile::new(height), lit_texels }
    }

    /// Draws all the solid columns of one tile. Pixels around them are spoilt, so spans come after.
    pub fn columns(&mut self, strip: &mut Strip<'_>, textures: &[Texture], columns: &[Column]) {
        let Some((reached, rows)) = extent(columns) else { return };
        if cfg!(debug_assertions) {
            // Otherwise the last tile's pixels would hide a gap from tests that look for one.
            self.colour.fill(rows.clone(), strip.row_from(reached.start, rows.start)[0]);
        }
        self.fill_tile(Layer::Colour, textures, columns);
        dispatch!(self.kernels, transpose(&self.colour, strip, reached, rows));
    }

    /// Draws over what is there, except at the textures' holes. Each column must have its own `x`.
    pub fn masked_columns(&mut self, strip: &mut Strip<'_>, textures: &[Texture], columns: &[Column]) {
        for (columns, reached, rows) in by_tile(columns) {
            self.shape.fill(rows.clone(), HOLE);
            self.fill_tile(Layer::Colour, textures, columns);
            self.fill_tile(Layer::Shape, textures, columns);
            dispatch!(self.kernels, transpose_masked(&self.colour, &self.shape, strip, reached, rows));
        }
    }

    /// Sets the depth of the pixels that [`masked_columns`](Self::masked_columns) would draw.
    pub fn masked_depths(
        &mut self,
        depths: &mut Strip<'_, u16>,
        textures: &[Texture],
        columns: &[Column],
        depth_of: impl Fn(&Column) -> u16,
    ) {
        for (columns, reached, rows) in by_tile(columns) {
            self.shape.fill(rows.clone(), HOLE);
            self.fill_tile(Layer::Shape, textures, columns);
            let mut own = [0; TILE_WIDTH];
            columns.iter().for_each(|column| own[usize::from(column.x) % TILE_WIDTH] = depth_of(column));
            dispatch!(self.kernels, transpose_depths(&own, &self.shape, depths, reached, rows));
        }
    }

    fn fill_tile(&mut self, layer: Layer, textures: &[Texture], columns: &[Column]) {
        let tile = if layer == Layer::Colour { &mut self.colour } else { &mut self.shape };
        dispatch!(self.kernels, columns(tile, columns, layer, textures, &mut self.lit_texels));
    }

    pub fn spans(&self, strip: &mut Strip<'_>, texture: &Texture, spans: &[Span]) {
        dispatch!(self.kernels, spans(strip, spans, texture));
    }

    pub fn blit(&self, strip: &mut Strip<'_>, blit: &Blit<'_>) {
        dispatch!(self.kernels, blit(strip, blit));
    }

    /// Puts each pixel that the blit covers through the table that `veil` gives for its lit texel.
    pub fn translucent_blit<'v>(&self, strip: &mut Strip<'_>, blit: &Blit<'_>, veil: impl Fn(u8) -> &'v Table) {
        dispatch!(self.kernels, translucent_blit(strip, blit, &veil));
    }

    /// Sets the depth of the pixels that the blit covers.
    pub fn blit_depth(&self, depths: &mut Strip<'_, u16>, blit: &Blit<'_>, depth: u16) {
        dispatch!(self.kernels, blit_depth(depths, blit, depth));
    }
}

/// Each run of columns that share a tile, with its extent.
fn by_tile(columns: &[Column]) -> impl Iterator<Item = (&[Column], Range<usize>, Range<usize>)> {
    let runs = columns.chunk_by(|a, b| usize::from(a.x ^ b.x) < TILE_WIDTH);
    runs.filter_map(|columns| extent(columns).map(|(reached, rows)| (columns, reached, rows)))
}

/// The frame columns that these reach, and the whole blocks of rows.
fn extent(columns: &[Column]) -> Option<(Range<usize>, Range<usize>)> {
    let corners = columns.iter().map(|column| [column.x, column.x, column.top, column.bottom]);
    let widest = |a: [u16; 4], b: [u16; 4]| [a[0].min(b[0]), a[1].max(b[1]), a[2].min(b[2]), a[3].max(b[3])];
    let [left, right, top, bottom] = corners.reduce(widest)?.map(usize::from);
    Some((left..right + 1, top / BLOCK_HEIGHT * BLOCK_HEIGHT..bottom.next_multiple_of(BLOCK_HEIGHT)))
}
