//! The reference kernels: integer code without SIMD, which runs on any CPU.

use std::ops::Range;

use crate::blits::Blit;
use crate::columns::{Column, ColumnBlock};
use crate::decorated::DecoratedPlane;
use crate::expansion::Expansion;
use crate::spans::{Span, SpanBlock};
use crate::strip::FrameStrip;
use crate::texture::{ColourLookup, ColourTable, HOLE, TexelLines, Texture};
use crate::tile::{ColumnSource, ColumnTile, TILE_WIDTH};

pub fn columns(tile: &mut ColumnTile, block: &ColumnBlock, source: ColumnSource<'_>, _scratch: &mut [u8]) {
    let mut tile = tile.block(block);
    for job in block.columns() {
        column(tile.pixels(&job), &job, &source);
    }
}

/// Draws one column at the start of `out`.
#[inline(never)]
pub fn column(out: &mut [u8], column: &Column, source: &ColumnSource<'_>) {
    let out = &mut out[..column.rows().len()];
    match source.lights.map(|lights| lights.get(column.light)) {
        Some(light) => sample(out, column, source, |texel| light.table[usize::from(texel)]),
        None => sample(out, column, source, |texel| texel),
    }
}

#[inline]
fn sample(out: &mut [u8], column: &Column, source: &ColumnSource<'_>, shade: impl Fn(u8) -> u8) {
    let texels = source.texels_from(column.u, 0);
    let height = source.height;
    let mut v = column.v;
    let step = height.wrap(column.step.into());
    match height.texel_mask() {
        Some(mask) => {
            let texels = &texels[..=mask];
            for pixel in out {
                *pixel = shade(texels[(v >> 16) as usize & mask]);
                v = v.wrapping_add(step);
            }
        }
        None => {
            for pixel in out {
                *pixel = shade(texels[(v >> 16) as usize]);
                v = height.advance(v, step);
            }
        }
    }
}

pub fn spans(strip: &mut FrameStrip<'_>, spans: &SpanBlock, texture: &Texture) {
    for job in spans.spans() {
        span(strip, &job, texture);
    }
}

#[inline(never)]
pub fn span(strip: &mut FrameStrip<'_>, span: &Span, texture: &Texture) {
    let light = texture.light(span.light);
    for_each_in_span(strip, span, &texture.texels.rows, |pixel, texel| *pixel = light.table[usize::from(texel)]);
}

pub fn decorated_span(strip: &mut FrameStrip<'_>, span: &Span, plane: &DecoratedPlane) {
    for_each_in_span(strip, span, &plane.rows, |pixel, texel| {
        if texel != plane.hole {
            *pixel = texel;
        }
    });
}

/// Calls `paint` with each pixel of the span, and with the texel for that pixel.
#[inline]
fn for_each_in_span(strip: &mut FrameStrip<'_>, span: &Span, rows: &TexelLines, paint: impl Fn(&mut u8, u8)) {
    let TexelLines { texels, stride, along: width, across: height } = rows;
    let mut u = width.wrap(span.start[0]);
    let u_step = width.wrap(span.step[0]);
    let mut v = height.wrap(span.start[1]);
    let v_step = height.wrap(span.step[1]);
    let out = &mut strip.row_from(span.left, span.y)[..span.right - span.left];
    let texel = |x: usize, y: usize| texels[y * stride + x];
    if let (Some(x_mask), Some(y_mask)) = (width.texel_mask(), height.texel_mask()) {
        for pixel in out {
            paint(pixel, texel((u >> 16) as usize & x_mask, (v >> 16) as usize & y_mask));
            (u, v) = (u.wrapping_add(u_step), v.wrapping_add(v_step));
        }
    } else {
        for pixel in out {
            paint(pixel, texel((u >> 16) as usize, (v >> 16) as usize));
            (u, v) = (width.advance(u, u_step), height.advance(v, v_step));
        }
    }
}

pub fn transpose(tile: &ColumnTile, strip: &mut FrameStrip<'_>, columns: Range<usize>, rows: Range<usize>) {
    let left = columns.start / TILE_WIDTH * TILE_WIDTH;
    for top in rows.step_by(8) {
        let blocks: [[u64; 8]; TILE_WIDTH / 8] = std::array::from_fn(|block| transposed_block(tile, 8 * block, top));
        for (row, y) in (top..strip.height()).take(8).enumerate() {
            let (words, rest) = strip.row_from(left, y).as_chunks_mut::<8>();
            for (word, block) in words.iter_mut().zip(&blocks) {
                *word = block[row].to_le_bytes();
            }
            if let Some(block) = blocks.get(words.len()) {
                rest.copy_from_slice(&block[row].to_le_bytes()[..rest.len()]);
            }
        }
    }
}

/// Returns an 8x8 block of the tile as eight rows of eight pixels. The block is transposed by swapping the off-diagonal
/// quarters of smaller and smaller squares.
#[inline]
fn transposed_block(tile: &ColumnTile, left: usize, top: usize) -> [u64; 8] {
    let mut words: [u64; 8] =
        std::array::from_fn(|x| u64::from_le_bytes(tile.pixels_from(left + x)[top..][..8].as_chunks().0[0]));
    for (size, mask) in [(4, 0x0000_0000_ffff_ffff), (2, 0x0000_ffff_0000_ffff), (1, 0x00ff_00ff_00ff_00ff)] {
        for pair in 0..4 {
            let first = pair / size * 2 * size + pair % size;
            let difference = (words[first] >> (8 * size) ^ words[first + size]) & mask;
            words[first] ^= difference << (8 * size);
            words[first + size] ^= difference;
        }
    }
    words
}

pub fn transpose_masked(
    colour: &ColumnTile,
    mask_tile: &ColumnTile,
    strip: &mut FrameStrip<'_>,
    columns: Range<usize>,
    rows: Range<usize>,
) {
    set_masked_pixels(mask_tile, strip, columns, rows, |x, y| colour.pixels_from(x)[y]);
}

pub fn transpose_depths(
    column_depths: &[u16; TILE_WIDTH],
    mask_tile: &ColumnTile,
    depths: &mut FrameStrip<'_, u16>,
    columns: Range<usize>,
    rows: Range<usize>,
) {
    set_masked_pixels(mask_tile, depths, columns, rows, |x, _| column_depths[x]);
}

/// Sets each pixel that is not a hole in `mask_tile` to `value(x, y)`, where `x` and `y` are coordinates in the tile.
#[inline]
fn set_masked_pixels<Pixel: Send>(
    mask_tile: &ColumnTile,
    strip: &mut FrameStrip<'_, Pixel>,
    columns: Range<usize>,
    rows: Range<usize>,
    value: impl Fn(usize, usize) -> Pixel,
) {
    for y in rows.start..rows.end.min(strip.height()) {
        for (x, pixel) in columns.clone().zip(strip.row_from(columns.start, y)) {
            if mask_tile.pixels_from(x % TILE_WIDTH)[y] != HOLE {
                *pixel = value(x % TILE_WIDTH, y);
            }
        }
    }
}

pub fn blit(strip: &mut FrameStrip<'_>, blit: &Blit<'_>) {
    for_each_covered(strip, blit, |pixel, index| *pixel = index);
}

pub fn translucent_blit<'v>(strip: &mut FrameStrip<'_>, blit: &Blit<'_>, blend_table: &impl Fn(u8) -> &'v ColourTable) {
    for_each_covered(strip, blit, |pixel, index| *pixel = blend_table(index)[usize::from(*pixel)]);
}

/// Does the blending of [`translucent_blit`] for part of a row whose lit texels, `indices`, are already known.
#[inline]
pub fn blend_row<'v>(row: &mut [u8], indices: &[u8], covered: &[u8], blend_table: &impl Fn(u8) -> &'v ColourTable) {
    for ((pixel, &index), &covered) in row.iter_mut().zip(indices).zip(covered) {
        if covered != 0 {
            *pixel = blend_table(index)[usize::from(*pixel)];
        }
    }
}

pub fn blit_depth(depths: &mut FrameStrip<'_, u16>, blit: &Blit<'_>, depth: u16) {
    for_each_covered(depths, blit, |pixel, _| *pixel = depth);
}

/// Calls `paint` with each pixel that the blit covers, and with the lit texel for that pixel.
#[inline]
fn for_each_covered<Pixel: Send>(strip: &mut FrameStrip<'_, Pixel>, blit: &Blit<'_>, paint: impl Fn(&mut Pixel, u8)) {
    let light = blit.colours;
    for y in blit.rows.clone() {
        let row = blit.down.texel(y);
        let texels = blit.texture.texels.rows.line(row);
        let opacity_mask = blit.texture.opacity_mask().map(|opacity_mask| opacity_mask.rows.line(row));
        for (x, pixel) in blit.columns.clone().zip(strip.row_from(blit.columns.start, y)) {
            let column = blit.across.texel(x);
            if opacity_mask.is_none_or(|opacity_mask| opacity_mask[column] != HOLE) && blit.rows_at(x).contains(&y) {
                paint(pixel, light.table[usize::from(texels[column])]);
            }
        }
    }
}

#[inline]
pub fn expand(row: &[u8], expansion: &Expansion, out: &mut [u8]) {
    for (out, &index) in out.as_chunks_mut().0.iter_mut().zip(row) {
        *out = expansion.pixels[usize::from(index)];
    }
}

pub fn recolour(row: &mut [u8], table: ColourLookup<'_>) {
    for pixel in row {
        *pixel = table.get(*pixel);
    }
}

#[inline(never)]
pub fn recolour_by_depth(row: &mut [u8], depths: &[u16], tables: &[ColourTable], scale: u16) {
    for (pixel, &depth) in row.iter_mut().zip(depths) {
        *pixel = tables[depth_band(depth, scale, tables)][usize::from(*pixel)];
    }
}

/// Returns the index of the table for a depth: `depth * scale >> 16`, limited to the last table.
#[inline]
pub fn depth_band(depth: u16, scale: u16, tables: &[ColourTable]) -> usize {
    ((usize::from(depth) * usize::from(scale)) >> 16).min(tables.len() - 1)
}
