//! SIMD columns. Lighting is applied to the texels before they are stretched, because there are fewer texels than
//! pixels. Neighbouring columns can often reuse the same lit texels.

use super::isa::{Isa, LaneStarts};
use super::memory::{apply_table, load, store, with_lookup_size};
use super::ramp::{ONE_TEXEL, OffsetRamp, PixelGroups, reach};
use crate::columns::{Column, ColumnBlock};
use crate::lanes::{BLOCK_WIDTH, Lanes};
use crate::scalar;
use crate::texture::LANE;
use crate::tile::{ColumnSource, ColumnTile};

#[inline(always)]
pub fn columns<I: Isa>(
    isa: I,
    tile: &mut ColumnTile,
    block: &ColumnBlock,
    source: ColumnSource<'_>,
    scratch: &mut [u8],
) {
    if isa.own_columns(tile, block, source) {
        return;
    }
    // All texels are lit before any are read, because a CPU is slow to load a vector that overlaps recent stores.
    let starts = match source.lights {
        None => light_texels(isa, block, source, scratch),
        Some(lights) => with_lookup_size!(I, lights.count, |count| {
            light_texels(isa, block, source.with_lights(lights.with_count(count)), scratch)
        }),
    };
    let whole_vector = PixelGroups::new(isa, I::WIDTH);
    let lanes = PixelGroups::new(isa, LANE);
    let mut tile = tile.block(block);
    for column in block.columns() {
        let out = tile.pixels(&column);
        let step = i64::from(column.step);
        let start = starts[column.x % BLOCK_WIDTH];
        if step >= ONE_TEXEL {
            scalar::column(out, &{ column }, &{ source });
        } else if reach(step, I::WIDTH) < I::WINDOW {
            stretch(isa, &whole_vector, out, &column, &scratch[start..]);
        } else {
            stretch(isa, &lanes, out, &column, &scratch[start..]);
        }
    }
}

/// Copies the lit texels of each magnified column to `out`, repeating the texture as often as needed. Returns where each
/// column's texels start.
#[inline(always)]
fn light_texels<I: Isa>(isa: I, block: &ColumnBlock, source: ColumnSource<'_>, out: &mut [u8]) -> Lanes<usize> {
    let vector_step = source.height.wrap(I::WIDTH as i64 * ONE_TEXEL);
    let mut starts = Lanes::default();
    let mut copied_column = None;
    let mut copied_rows = 0..0;
    let mut end = 0;
    for column in block.columns().filter(|column| i64::from(column.step) < ONE_TEXEL) {
        let first = column.v as usize >> 16;
        let last = (column.v as usize + column.step as usize * (column.rows().len() - 1)) >> 16;
        if copied_column != Some((column.u, column.light)) || first < copied_rows.start || last >= copied_rows.end {
            let count = (last + 1 - first).next_multiple_of(I::WIDTH);
            let light = source.lights.map(|lights| lights.get(column.light));
            let mut v = column.v;
            for out in out[end..][..count].chunks_exact_mut(I::WIDTH) {
                let texels = load(isa, source.texels_from(column.u, v));
                store(isa, out, if let Some(light) = light { apply_table(isa, light, texels) } else { texels });
                v = source.height.advance(v, vector_step);
            }
            copied_column = Some((column.u, column.light));
            copied_rows = first..first + count;
            end += count;
        }
        starts[column.x % BLOCK_WIDTH] = end - (copied_rows.end - first);
    }
    starts
}

/// Draws one column in whole vectors, so the last vector reaches below the column. Each group of pixels shares one
/// window of `texels`.
#[inline(always)]
fn stretch<I: Isa>(isa: I, groups: &PixelGroups<I>, out: &mut [u8], column: &Column, texels: &[u8]) {
    let group = groups.size;
    let step = column.step as usize;
    let vectors = column.rows().len().div_ceil(I::WIDTH);
    let mut position = column.v as usize % ONE_TEXEL as usize;
    let texels = &texels[..((position + vectors * I::WIDTH * step) >> 16) + I::WINDOW];
    let mut ramp = OffsetRamp::new(isa, groups, position as i64, step as i64);
    for out in out[..vectors * I::WIDTH].chunks_exact_mut(I::WIDTH) {
        let mut starts = LaneStarts::default();
        for start in &mut starts[..I::WIDTH / group] {
            *start = texels.as_ptr().wrapping_add(position >> 16);
            position += group * step;
        }
        let offsets = ramp.next(isa);
        // SAFETY: `texels` was cut to include a whole window at the last position.
        let pixels = unsafe {
            if group == I::WIDTH {
                isa.shuffle_window(starts[0], offsets)
            } else {
                isa.shuffle(isa.read_lanes(starts, 0), offsets)
            }
        };
        store(isa, out, pixels);
    }
}
