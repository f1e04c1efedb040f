//! SIMD kernels that transpose a column-major tile into the row-major frame.

use std::ops::Range;

use super::isa::{Isa, LaneStarts};
use super::memory::{mask_before, store_depths, store_masked, update_vector};
use crate::strip::FrameStrip;
use crate::texture::{HOLE, LANE};
use crate::tile::{ColumnTile, TILE_WIDTH, TRANSPOSED_ROWS};

type TransposedBlock<I> = [<I as Isa>::Vector; TRANSPOSED_ROWS];

/// Returns sixteen rows of the tile, starting at frame column `x`. Four rounds of interleaving transpose each lane.
#[inline(always)]
fn transposed_block<I: Isa>(isa: I, tile: &ColumnTile, x: usize, top: usize) -> TransposedBlock<I> {
    let pixels = &tile.pixels_from(x % TILE_WIDTH)[top..][..(I::WIDTH - 1) * tile.stride + TRANSPOSED_ROWS];
    let mut starts = LaneStarts::default();
    for (lane, start) in starts[..I::LANES].iter_mut().enumerate() {
        *start = pixels.as_ptr().wrapping_add(lane * LANE * tile.stride);
    }
    let mut vectors = [isa.splat(0); TRANSPOSED_ROWS];
    for (column, vector) in vectors.iter_mut().enumerate() {
        // SAFETY: `pixels` includes 16 bytes of the last column that is read.
        *vector = unsafe { isa.read_lanes(starts, column * tile.stride) };
    }
    for _ in 0..4 {
        let previous = vectors;
        for index in 0..8 {
            [vectors[2 * index], vectors[2 * index + 1]] = isa.interleave(previous[index], previous[index + 8]);
        }
    }
    vectors
}

/// Calls `visit` with the left column and top row of each block that overlaps `columns` and `rows`.
#[inline(always)]
fn for_each_block<I: Isa>(columns: Range<usize>, rows: Range<usize>, mut visit: impl FnMut(usize, usize)) {
    for top in rows.step_by(TRANSPOSED_ROWS) {
        for vector in columns.start / I::WIDTH..columns.end.div_ceil(I::WIDTH) {
            visit(vector * I::WIDTH, top);
        }
    }
}

#[inline(always)]
fn is_opaque<I: Isa>(isa: I, opacity: I::Vector) -> I::Mask {
    isa.and_not(mask_before(isa, I::WIDTH), isa.is_equal(opacity, isa.splat(HOLE)))
}

#[inline(always)]
pub fn transpose<I: Isa>(
    isa: I,
    tile: &ColumnTile,
    strip: &mut FrameStrip<'_>,
    columns: Range<usize>,
    rows: Range<usize>,
) {
    for_each_block::<I>(
        columns,
        rows,
        #[inline(always)]
        |x, top| {
            let vectors = transposed_block(isa, tile, x, top);
            if let Some((corner, stride)) = strip.rectangle(x, top, [I::WIDTH, TRANSPOSED_ROWS]) {
                for (row, &vector) in vectors.iter().enumerate() {
                    // SAFETY: `rectangle` checked that the strip contains `TRANSPOSED_ROWS` rows of `WIDTH` pixels here.
                    unsafe { isa.write(corner.add(row * stride), vector) };
                }
            } else {
                for (y, &vector) in (top..strip.height()).zip(&transposed_block(isa, tile, x, top)) {
                    update_vector(
                        isa,
                        strip.row_from(x, y),
                        #[inline(always)]
                        |_| vector,
                    );
                }
            }
        },
    );
}

#[inline(always)]
pub fn transpose_masked<I: Isa>(
    isa: I,
    colour: &ColumnTile,
    mask_tile: &ColumnTile,
    strip: &mut FrameStrip<'_>,
    columns: Range<usize>,
    rows: Range<usize>,
) {
    for_each_block::<I>(
        columns,
        rows,
        #[inline(always)]
        |x, top| {
            let colours = transposed_block(isa, colour, x, top);
            let opacities = transposed_block(isa, mask_tile, x, top);
            for (y, (&colour, &opacity)) in (top..strip.height()).zip(colours.iter().zip(&opacities)) {
                store_masked(isa, strip.row_from(x, y), is_opaque(isa, opacity), colour);
            }
        },
    );
}

#[inline(always)]
pub fn transpose_depths<I: Isa>(
    isa: I,
    column_depths: &[u16; TILE_WIDTH],
    mask_tile: &ColumnTile,
    depths: &mut FrameStrip<'_, u16>,
    columns: Range<usize>,
    rows: Range<usize>,
) {
    for_each_block::<I>(
        columns,
        rows,
        #[inline(always)]
        |x, top| {
            for (y, &opacity) in (top..depths.height()).zip(&transposed_block(isa, mask_tile, x, top)) {
                store_depths(isa, depths.row_from(x, y), is_opaque(isa, opacity), &column_depths[x % TILE_WIDTH..]);
            }
        },
    );
}
