//! SIMD columns. A magnified column's texels are lit before they are stretched, because there are fewer texels than
//! pixels. Neighbouring columns can often reuse the same lit texels. A minified column's pixels are lit last.

use super::isa::{Isa, LaneStarts};
use super::memory::{MAX_LOOKUP_SIZE, apply_table, load, look_up, store, with_lookup_size};
use super::ramp::{ONE_TEXEL, OffsetRamp, PixelGroups, reach};
use crate::alignment::WIDEST_VECTOR;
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
            shrink(isa, &whole_vector, out, &column, source);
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

/// Draws one minified column in whole vectors. Each vector is looked up among the texels that it crosses, or else in
/// the whole texture column. If both are too long for that, the scalar kernel draws the column.
#[inline(always)]
fn shrink<I: Isa>(isa: I, whole_vector: &PixelGroups<I>, out: &mut [u8], column: &Column, source: ColumnSource<'_>) {
    let step = i64::from(column.step);
    let pixel_count = column.rows().len();
    let height = source.height.0 as usize >> 16;
    let last_row = (column.v as usize + column.step as usize * (pixel_count - 1)) >> 16;
    let vector_reach = reach(step, pixel_count.min(I::WIDTH));
    // A texture column is followed by `WIDEST_VECTOR` texels that repeat it.
    let ends_in_padding = vector_reach <= WIDEST_VECTOR || last_row < height + WIDEST_VECTOR;
    let uses_whole_column = !ends_in_padding || vector_reach >= MAX_LOOKUP_SIZE;
    if uses_whole_column && !(height.is_power_of_two() && height <= MAX_LOOKUP_SIZE) {
        return scalar::column(out, &{ *column }, &{ source });
    }

    let light = source.lights.map(|lights| lights.get(column.light));
    let vector_step = source.height.wrap(I::WIDTH as i64 * step);
    // The ramp follows the fractional part of the step, and `whole_steps` adds the rest.
    let mut ramp = OffsetRamp::new(isa, whole_vector, column.v.into(), step % ONE_TEXEL);
    let whole_steps = whole_vector.numbers_times(isa, (step >> 16) as u16);
    let mut v = column.v;
    for out in out[..pixel_count.next_multiple_of(I::WIDTH)].chunks_exact_mut(I::WIDTH) {
        let offsets = isa.add(ramp.next(isa), whole_steps);
        let texels = if uses_whole_column {
            let rows = isa.and(isa.add(offsets, isa.splat((v >> 16) as u8)), isa.splat(height as u8 - 1));
            look_up(isa, source.texels_from(column.u, 0), height, rows)
        } else {
            look_up(isa, source.texels_from(column.u, v), vector_reach + 1, offsets)
        };
        store(isa, out, if let Some(light) = light { apply_table(isa, light, texels) } else { texels });
        v = source.height.advance(v, vector_step);
    }
}
