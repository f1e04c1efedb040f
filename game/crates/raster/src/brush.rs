//! What a strip can be painted with: solid columns, spans, and columns with holes, solid or not.

use std::ops::Range;

use crate::kernels::dispatch;
use crate::texture::{EXTRA_TEXELS, Lines};
use crate::tile::{BLOCK_HEIGHT, TILE_WIDTH, Tile, TileRows};
use crate::{Kernels, Light, Strip, Texture, scalar};

/// What columns and spans refer to by index.
#[derive(Debug, Default)]
pub struct Paints {
    pub textures: Vec<Texture>,
    pub lights: Vec<Light>,
}

/// Rows `top..bottom` of frame column `x`, from column `u` of a texture.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub x: u16,
    pub top: u16,
    pub bottom: u16,
    /// With `v`, as [`Texture::wrap`] gives them.
    pub u: u16,
    /// The texture row at `top`, in fixed point.
    pub v: u32,
    pub step: u32,
    pub texture: u32,
    pub light: u8,
}

impl Column {
    #[inline]
    pub(crate) fn length(&self) -> usize {
        usize::from(self.bottom - self.top)
    }
}

/// Columns `left..right` of frame row `y`, along any straight path through a texture.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub y: usize,
    pub left: usize,
    pub right: usize,
    /// Across and down the texture at `left`, in fixed point.
    pub start: [i64; 2],
    pub step: [i64; 2],
    pub texture: u32,
    pub light: u8,
}

/// Which of a texture's planes a batch of columns is read from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layer {
    Colour,
    Opacity,
}

impl Layer {
    /// The texels and the light to put them through; `None` for the opacity of a texture with no holes.
    #[inline]
    pub fn of<'a>(self, column: &Column, paints: &'a Paints) -> Option<(&'a Lines, Option<&'a Light>)> {
        let texture = &paints.textures[column.texture as usize];
        match self {
            Self::Colour => Some((&texture.columns, Some(&paints.lights[usize::from(column.light)]))),
            Self::Opacity => Some((texture.opacity.as_ref()?, None)),
        }
    }
}

/// Kernels with the scratch they need. One thread uses it at a time.
pub struct Brush {
    kernels: Kernels,
    colour: Tile,
    opacity: Tile,
    lit_texels: Vec<u8>,
    colour_rows: TileRows,
    opacity_rows: TileRows,
}

impl Brush {
    /// For strips of that height.
    pub fn new(kernels: Kernels, height: usize) -> Self {
        let (mut colour, mut opacity) = (Tile::default(), Tile::default());
        colour.fit(height);
        opacity.fit(height);
        Self {
            kernels,
            colour,
            opacity,
            lit_texels: vec![0; height + 4 * EXTRA_TEXELS],
            colour_rows: TileRows::new(height),
            opacity_rows: TileRows::new(height),
        }
    }

    /// Draws all the solid columns of one tile. Pixels around them are spoilt, so spans come after.
    pub fn columns(&mut self, strip: &mut Strip<'_>, paints: &Paints, columns: &[Column]) {
        let Some((left, rows)) = extent(columns) else { return };
        if cfg!(debug_assertions) {
            // Otherwise the last tile's pixels would hide a gap from tests that look for one.
            self.colour.fill(rows.clone(), strip.row_from(left, rows.start)[0]);
        }
        self.fill_tile(Layer::Colour, paints, columns);
        dispatch!(self.kernels, transpose(&self.colour, strip, left, rows));
    }

    #[inline]
    pub fn span(&self, strip: &mut Strip<'_>, paints: &Paints, span: &Span) {
        let (texture, light) = (&paints.textures[span.texture as usize], &paints.lights[usize::from(span.light)]);
        let row = strip.row_from(span.left, span.y);
        dispatch!(self.kernels, span(row, span, texture, light));
    }

    /// Draws over what is there, except at the textures' holes. Each column must have its own `x`.
    pub fn masked_columns(&mut self, strip: &mut Strip<'_>, paints: &Paints, columns: &[Column]) {
        for (columns, left, rows) in by_tile(columns) {
            self.fill_masked_tiles(paints, columns, rows.clone());
            dispatch!(self.kernels, transpose_masked(&self.colour, &self.opacity, strip, left, rows));
        }
    }

    /// The same, but each pixel is put through the table that `veil` gives for its texel.
    pub fn translucent_columns<'v>(
        &mut self,
        strip: &mut Strip<'_>,
        paints: &Paints,
        columns: &[Column],
        veil: impl Fn(u8) -> &'v [u8; 256],
    ) {
        for (columns, left, rows) in by_tile(columns) {
            self.fill_masked_tiles(paints, columns, rows.clone());
            let texels = self.colour_rows.transposed(self.kernels, &self.colour, &rows);
            let masks = self.opacity_rows.transposed(self.kernels, &self.opacity, &rows);
            for ((y, texels), mask) in rows.zip(texels).zip(masks).filter(|(_, mask)| **mask != [0; TILE_WIDTH]) {
                scalar::veil(strip.row_from(left, y), texels, mask, &veil);
            }
        }
    }

    /// Sets the depth of the pixels that [`masked_columns`](Self::masked_columns) would draw.
    pub fn masked_depths(
        &mut self,
        depths: &mut Strip<'_, u16>,
        paints: &Paints,
        columns: &[Column],
        depth_of: impl Fn(&Column) -> u16,
    ) {
        for (columns, left, rows) in by_tile(columns) {
            self.opacity.fill(rows.clone(), 0);
            self.fill_tile(Layer::Opacity, paints, columns);
            let masks = self.opacity_rows.transposed(self.kernels, &self.opacity, &rows);
            let mut own = [0; TILE_WIDTH];
            columns.iter().for_each(|column| own[usize::from(column.x) - left] = depth_of(column));
            for (y, mask) in rows.zip(masks) {
                for ((depth, &opacity), &own) in depths.row_from(left, y).iter_mut().zip(mask).zip(&own) {
                    // With no branch, so that it vectorises.
                    *depth ^= (*depth ^ own) & opacity as i8 as u16;
                }
            }
        }
    }

    fn fill_masked_tiles(&mut self, paints: &Paints, columns: &[Column], rows: Range<usize>) {
        self.opacity.fill(rows, 0);
        self.fill_tile(Layer::Colour, paints, columns);
        self.fill_tile(Layer::Opacity, paints, columns);
    }

    fn fill_tile(&mut self, layer: Layer, paints: &Paints, columns: &[Column]) {
        let tile = if layer == Layer::Colour { &mut self.colour } else { &mut self.opacity };
        dispatch!(self.kernels, columns(tile, columns, layer, paints, &mut self.lit_texels));
    }
}

/// Each run of columns that share a tile, with its extent.
fn by_tile(columns: &[Column]) -> impl Iterator<Item = (&[Column], usize, Range<usize>)> {
    let runs = columns.chunk_by(|a, b| usize::from(a.x ^ b.x) < TILE_WIDTH);
    runs.filter_map(|columns| extent(columns).map(|(left, rows)| (columns, left, rows)))
}

/// The tile's left edge, and the whole blocks of rows that these columns reach.
fn extent(columns: &[Column]) -> Option<(usize, Range<usize>)> {
    let left = usize::from(columns.first()?.x) / TILE_WIDTH * TILE_WIDTH;
    let (top, bottom) =
        columns.iter().fold((u16::MAX, 0), |(top, bottom), column| (top.min(column.top), bottom.max(column.bottom)));
    let first = usize::from(top) / BLOCK_HEIGHT * BLOCK_HEIGHT;
    Some((left, first..usize::from(bottom).next_multiple_of(BLOCK_HEIGHT)))
}
