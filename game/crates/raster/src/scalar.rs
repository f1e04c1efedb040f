//! The reference kernels: one pixel at a time, on any CPU.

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
    let texels = lines.line(column.u.into());
    let (mut v, step) = (column.v, lines.along.wrap(column.step.into()));
    for pixel in out {
        *pixel = shade(texels[(v >> 16) as usize]);
        v = lines.along.advance(v, step);
    }
}

#[inline]
pub fn span(row: &mut [u8], span: &Span, texture: &Texture, light: &Light) {
    let Lines { texels, stride, along: width, across: height } = &texture.rows;
    let (mut u, u_step) = (width.wrap(span.start[0]), width.wrap(span.step[0]));
    let (mut v, v_step) = (height.wrap(span.start[1]), height.wrap(span.step[1]));
    for pixel in &mut row[..span.right - span.left] {
        *pixel = light.table[usize::from(texels[(v >> 16) as usize * stride + (u >> 16) as usize])];
        (u, v) = (width.advance(u, u_step), height.advance(v, v_step));
    }
}

pub fn transpose(tile: &Tile, strip: &mut Strip<'_>, left: usize, rows: Range<usize>) {
    for y in rows.start..rows.end.min(strip.height()) {
        for (x, pixel) in strip.row_from(left, y).iter_mut().take(TILE_WIDTH).enumerate() {
            *pixel = tile.pixels[x * tile.stride + y];
        }
    }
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

pub fn expand(row: &[u8], colours: &[u32; 256], out: &mut [[u8; 4]]) {
    for (out, &index) in out.iter_mut().zip(row) {
        *out = colours[usize::from(index)].to_ne_bytes();
    }
}
