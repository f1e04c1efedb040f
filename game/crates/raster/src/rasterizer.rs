//! Draws columns, spans and blits into a strip of the frame.

use std::ops::Range;

use crate::alignment::WIDEST_VECTOR;
use crate::blits::Blit;
use crate::columns::{Column, ColumnBlock};
use crate::decorated::{DecoratedColumns, DecoratedPlane};
use crate::kernels::{Kernels, dispatch};
use crate::lanes::{BLOCK_WIDTH, each_lane};
use crate::spans::{Span, SpanBlock};
use crate::strip::FrameStrip;
use crate::texture::{ColourTable, HOLE, Texture};
use crate::tile::{ColumnSource, ColumnTile, TILE_WIDTH, TRANSPOSED_ROWS};

/// A set of kernels and the scratch buffers that they need. Only one thread uses a rasterizer at a time.
///
/// Columns are drawn in two steps. First, [`draw_columns`](Self::draw_columns) puts the columns of one tile into a
/// scratch buffer. Then [`copy_tile`](Self::copy_tile) or [`copy_masked_tile`](Self::copy_masked_tile) copies them to
/// the frame.
pub struct Rasterizer {
    kernels: Kernels,
    colour_tile: ColumnTile,
    mask_tile: ColumnTile,
    /// Scratch buffer: the lit texels of one block of columns.
    lit_texels: Vec<u8>,
    /// Scratch buffers: the colour tile and the mask tile, row by row.
    tile_rows: [Vec<u8>; 2],
}

impl Rasterizer {
    /// Creates a rasterizer for strips that are `height` rows high.
    pub fn new(kernels: Kernels, height: usize) -> Self {
        let lit_texels = vec![0; BLOCK_WIDTH * (height + 2 * WIDEST_VECTOR)];
        let [colour_tile, mask_tile] = [(); 2].map(|()| ColumnTile::new(height));
        let tile_rows = [(); 2].map(|()| vec![0; TILE_WIDTH * height]);
        Self { kernels, colour_tile, mask_tile, lit_texels, tile_rows }
    }

    /// Draws a block into the tile. Up to 63 rows below each column are overwritten with garbage, so columns with the
    /// same `x` must be drawn from top to bottom.
    #[inline]
    pub fn draw_columns(&mut self, block: &ColumnBlock, texture: &Texture) {
        fill_tile(self.kernels, &mut self.colour_tile, block, ColumnSource::lit(texture), &mut self.lit_texels);
    }

    /// Works like [`draw_columns`](Self::draw_columns), but takes the texels from `texels` and applies no light.
    #[inline]
    pub fn draw_decorated_columns(&mut self, block: &ColumnBlock, texels: &DecoratedColumns) {
        fill_tile(self.kernels, &mut self.colour_tile, block, ColumnSource::unlit(&texels.0), &mut self.lit_texels);
    }

    /// Copies the blocks of one tile to the frame. Pixels around the columns are overwritten with garbage, so spans
    /// must be drawn afterwards.
    pub fn copy_tile<'a>(&mut self, strip: &mut FrameStrip<'_>, blocks: impl IntoIterator<Item = &'a ColumnBlock>) {
        let Some(TileArea { x_range, rows }) = self.bounding_area(blocks) else { return };
        let blank = cfg!(debug_assertions).then(|| strip.row_from(x_range.start, rows.start)[0]);
        dispatch!(self.kernels, transpose(&self.colour_tile, strip, x_range, rows.clone()));
        if let Some(blank) = blank {
            // Pixels that are left from this tile would hide a gap in the next one from the tests that look for gaps.
            self.colour_tile.fill(0..TILE_WIDTH, rows, blank);
        }
    }

    /// Copies only the pixels of the blocks that are not holes. The blocks must be in one tile, and no two
    /// columns may have the same `x`.
    pub fn copy_masked_tile(&mut self, strip: &mut FrameStrip<'_>, textures: &[Texture], blocks: &[ColumnBlock]) {
        let Some(TileArea { x_range, rows }) = self.draw_mask(textures, blocks) else { return };
        dispatch!(self.kernels, transpose_masked(&self.colour_tile, &self.mask_tile, strip, x_range, rows));
    }

    /// Works like [`copy_masked_tile`](Self::copy_masked_tile), but blends the pixels with the frame. `tables` is
    /// indexed by the pixel in front, and then by the pixel behind.
    pub fn blend_masked_tile(
        &mut self,
        strip: &mut FrameStrip<'_>,
        textures: &[Texture],
        blocks: &[ColumnBlock],
        tables: &[ColourTable; 256],
    ) {
        let Some(TileArea { x_range, rows }) = self.draw_mask(textures, blocks) else { return };
        let first = x_range.start % TILE_WIDTH;
        let in_tile = first..first + x_range.len();
        for (tile, pixels) in [&self.colour_tile, &self.mask_tile].into_iter().zip(&mut self.tile_rows) {
            let mut scratch = FrameStrip::of_rows(pixels, TILE_WIDTH, TILE_WIDTH);
            dispatch!(self.kernels, transpose(tile, &mut scratch, in_tile.clone(), rows.clone()));
        }
        for y in rows.start..rows.end.min(strip.height()) {
            let [colours, mask] = self.tile_rows.each_ref().map(|pixels| &pixels[y * TILE_WIDTH..][in_tile.clone()]);
            crate::scalar::blend_row(strip.row_from(x_range.start, y), colours, mask, &|front| {
                &tables[usize::from(front)]
            });
        }
    }

    /// Sets the depth of the pixels that [`copy_masked_tile`](Self::copy_masked_tile) would copy.
    pub fn write_masked_depths(
        &mut self,
        depths: &mut FrameStrip<'_, u16>,
        textures: &[Texture],
        blocks: &[ColumnBlock],
        depth_of: impl Fn(&Column) -> u16,
    ) {
        let Some(TileArea { x_range, rows }) = self.draw_mask(textures, blocks) else { return };
        let mut column_depths = [0; TILE_WIDTH];
        for column in blocks.iter().flat_map(ColumnBlock::columns) {
            column_depths[column.x % TILE_WIDTH] = depth_of(&column);
        }
        dispatch!(self.kernels, transpose_depths(&column_depths, &self.mask_tile, depths, x_range, rows));
    }

    /// Draws the blocks' opacity into the mask tile, and returns the area that contains them.
    fn draw_mask(&mut self, textures: &[Texture], blocks: &[ColumnBlock]) -> Option<TileArea> {
        let area = self.bounding_area(blocks)?;
        self.mask_tile.fill(0..TILE_WIDTH, area.rows.clone(), HOLE);
        for block in blocks {
            let opacity_mask = textures[block.texture as usize].opacity_mask();
            if let Some(opacity_mask) = opacity_mask {
                let source = ColumnSource::unlit(&opacity_mask.columns);
                fill_tile(self.kernels, &mut self.mask_tile, block, source, &mut self.lit_texels);
            }
            for column in block.columns() {
                let pixels = self.mask_tile.column(column.x);
                match opacity_mask {
                    Some(_) => pixels[column.rows().end..][..WIDEST_VECTOR].fill(HOLE),
                    None => pixels[column.rows()].fill(!HOLE),
                }
            }
        }
        Some(area)
    }

    /// Returns the area that contains all the blocks' columns, or `None` if there are no columns.
    fn bounding_area<'a>(&self, blocks: impl IntoIterator<Item = &'a ColumnBlock>) -> Option<TileArea> {
        self.kernels.run(
            #[inline(always)]
            || {
                let bits = std::hint::black_box(each_lane(|lane| 1_u16 << lane));
                let mut tops = [u16::MAX; BLOCK_WIDTH];
                let mut bottoms = [0; BLOCK_WIDTH];
                let mut left = u16::MAX;
                let mut right = 0;
                for block in blocks.into_iter().filter(|block| block.used_lanes != 0) {
                    left = left.min(block.left + block.used_lanes.trailing_zeros() as u16);
                    right = right.max(block.left + (u16::BITS - block.used_lanes.leading_zeros()) as u16);
                    let unused = each_lane(|lane| if block.used_lanes & bits[lane] == 0 { u16::MAX } else { 0 });
                    tops = each_lane(|lane| tops[lane].min(block.top[lane] | unused[lane]));
                    bottoms = each_lane(|lane| bottoms[lane].max(block.bottom[lane] & !unused[lane]));
                }
                let top = usize::from(tops.into_iter().fold(u16::MAX, u16::min));
                let bottom = usize::from(bottoms.into_iter().fold(0, u16::max));
                (left < right).then(|| TileArea {
                    x_range: left.into()..right.into(),
                    rows: top / TRANSPOSED_ROWS * TRANSPOSED_ROWS..bottom.next_multiple_of(TRANSPOSED_ROWS),
                })
            },
        )
    }

    pub fn draw_spans(&self, strip: &mut FrameStrip<'_>, texture: &Texture, spans: &SpanBlock) {
        dispatch!(self.kernels, spans(strip, spans, texture));
    }

    /// Draws a span from `plane` over the frame, skipping the holes. The span's light is not used, and its steps must be
    /// smaller than one texel.
    pub fn draw_decorated_span(&self, strip: &mut FrameStrip<'_>, plane: &DecoratedPlane, span: &Span) {
        assert!(span.is_magnified());
        dispatch!(self.kernels, decorated_span(strip, span, plane));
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

fn fill_tile(
    kernels: Kernels,
    tile: &mut ColumnTile,
    block: &ColumnBlock,
    source: ColumnSource<'_>,
    scratch: &mut [u8],
) {
    dispatch!(kernels, columns(tile, block, source, scratch));
}

/// The rectangle of the frame that is copied from a tile.
struct TileArea {
    x_range: Range<usize>,
    /// The frame rows, extended at both ends to multiples of `TRANSPOSED_ROWS`.
    rows: Range<usize>,
}
