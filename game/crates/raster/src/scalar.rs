//! The reference kernels: plain integer code, for any CPU.

use std::ops::Range;

use crate::brush::Layer;
use crate::texture::Lines;
use crate::tile::{TILE_WIDTH, Tile};
use crate::{Column, Light, Paints, Span, Strip, Texture};

pub fn columns(tile: &mut Tile, columns: &[Column], layer: Layer, paints: &Paints, _lit_texels: &mut [u8]) {
    for job in columns {
        column(&mut tile.below_top(job)[..job.length()], job, layer.of(job, paints));
    }
}

#[inline]
pub fn column(out: &mut [u8], column: &Column, source: Option<(&Lines, Option<&Light>)>) {
    match source {
        Some((lines, Some(light))) => sample(out, column, lines, |texel| light.table[usize::from(texel)]),
        Some((lines, None)) => sample(out, column, lines, |texel| texel),
        None => out.fill(255),
    }
}

#[inline]
fn sample(out: &mut [u8], column: &Column, lines: &Lines, shade: impl Fn(u8) -> u8) {
    let (texels, height) = (lines.line(column.u.into()), lines.along);
    let (mut v, step) = (column.v, height.wrap(column.step.into()));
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

#[inline]
pub fn span(row: &mut [u8], span: &Span, texture: &Texture, light: &Light) {
    let Lines { texels, stride, along: width, across: height } = &texture.rows;
    let (mut u, u_step) = (width.wrap(span.start[0]), width.wrap(span.step[0]));
    let (mut v, v_step) = (height.wrap(span.start[1]), height.wrap(span.step[1]));
    let (out, shade) =
        (&mut row[..span.right - span.left], |x: usize, y: usize| light.table[usize::from(texels[y * stride + x])]);
    if let (Some(x_mask), Some(y_mask)) = (width.texel_mask(), height.texel_mask()) {
        for pixel in out {
            *pixel = shade((u >> 16) as usize & x_mask, (v >> 16) as usize & y_mask);
            (u, v) = (u.wrapping_add(u_step), v.wrapping_add(v_step));
        }
    } else {
        for pixel in out {
            *pixel = shade((u >> 16) as usize, (v >> 16) as usize);
            (u, v) = (width.advance(u, u_step), height.advance(v, v_step));
        }
    }
}

pub fn transpose(tile: &Tile, strip: &mut Strip<'_>, left: usize, rows: Range<usize>) {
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

/// Eight rows of eight pixels. Swapping the off-diagonal quarters of ever smaller squares transposes them.
#[inline]
fn transposed_block(tile: &Tile, left: usize, top: usize) -> [u64; 8] {
    let mut words: [u64; 8] = std::array::from_fn(|x| {
        u64::from_le_bytes(tile.pixels[(left + x) * tile.stride + top..][..8].as_chunks().0[0])
    });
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

pub fn transpose_masked(colour: &Tile, opacity: &Tile, strip: &mut Strip<'_>, left: usize, rows: Range<usize>) {
    for y in rows.start..rows.end.min(strip.height()) {
        for (x, pixel) in strip.row_from(left, y).iter_mut().take(TILE_WIDTH).enumerate() {
            if opacity.pixels[x * opacity.stride + y] != 0 {
                *pixel = colour.pixels[x * colour.stride + y];
            }
        }
    }
}

/// A magnified texel covers a run of pixels, which share one table.
#[inline(never)]
pub fn veil<'v>(
    row: &mut [u8],
    texels: &[u8; TILE_WIDTH],
    mask: &[u8; TILE_WIDTH],
    veil: &impl Fn(u8) -> &'v [u8; 256],
) {
    let (mut held, mut table) = (u16::MAX, &[0; 256]);
    for ((pixel, &texel), &opacity) in row.iter_mut().zip(texels).zip(mask) {
        if opacity != 0 {
            if held != u16::from(texel) {
                (held, table) = (texel.into(), veil(texel));
            }
            *pixel = table[usize::from(*pixel)];
        }
    }
}

pub fn expand(row: &[u8], colours: &[u32; 256], out: &mut [[u8; 4]]) {
    for (out, &index) in out.iter_mut().zip(row) {
        *out = colours[usize::from(index)].to_ne_bytes();
    }
}

pub fn recolour(row: &mut [u8], table: &Light) {
    row.iter_mut().for_each(|pixel| *pixel = table.table[usize::from(*pixel)]);
}

pub fn recolour_by_depth(row: &mut [u8], depths: &[u16], tables: &[Light], scale: u16) {
    for (pixel, &depth) in row.iter_mut().zip(depths) {
        *pixel = tables[band(depth, scale, tables)].table[usize::from(*pixel)];
    }
}

#[inline]
pub fn band(depth: u16, scale: u16, tables: &[Light]) -> usize {
    ((usize::from(depth) * usize::from(scale)) >> 16).min(tables.len() - 1)
}
