//! From a column-major tile to the row-major frame.

use std::ops::Range;

use super::Isa;
use super::isa::Starts;
use super::memory::{before, change, store_depths, store_masked};
use crate::Strip;
use crate::texture::{HOLE, LANE};
use crate::tile::{BLOCK_HEIGHT, TILE_WIDTH, Tile};

type Block<I> = [<I as Isa>::Vector; BLOCK_HEIGHT];

/// Sixteen rows, from frame column `x` on. Interleaving four times over transposes each lane.
#[inline(always)]
fn block<I: Isa>(isa: I, tile: &Tile, x: usize, top: usize) -> Block<I> {
    let pixels = &tile.pixels_from(x % TILE_WIDTH)[top..][..(I::WIDTH - 1) * tile.stride + BLOCK_HEIGHT];
    let mut starts = Starts::default();
    for (lane, start) in starts[..I::LANES].iter_mut().enumerate() {
        *start = pixels.as_ptr().wrapping_add(lane * LANE * tile.stride);
    }
    let mut vectors = [isa.splat(0); BLOCK_HEIGHT];
    for (column, vector) in vectors.iter_mut().enumerate() {
        // SAFETY: `pixels` reaches 16 bytes into the last of the columns read.
        *vector = unsafe { isa.read_lanes(starts, column * tile.stride) };
    }
    for _ in 0..4 {
        let before = vectors;
        for index in 0..8 {
            [vectors[2 * index], vectors[2 * index + 1]] = isa.interleave(before[index], before[index + 8]);
        }
    }
    vectors
}

/// Gives the left and top of each block that the columns and rows reach.
#[inline(always)]
fn for_each_block<I: Isa>(columns: Range<usize>, rows: Range<usize>, mut visit: impl FnMut(usize, usize)) {
    for top in rows.step_by(BLOCK_HEIGHT) {
        for vector in columns.start / I::WIDTH..columns.end.div_ceil(I::WIDTH) {
            visit(vector * I::WIDTH, top);
        }
    }
}

#[inline(always)]
fn is_solid<I: Isa>(isa: I, shape: I::Vector) -> I::Mask {
    isa.but_not(before(isa, I::WIDTH), isa.is_equal(shape, isa.splat(HOLE)))
}

#[inline(always)]
pub fn transpose<I: Isa>(isa: I, tile: &Tile, strip: &mut Strip<'_>, columns: Range<usize>, rows: Range<usize>) {
    for_each_block::<I>(
        columns,
        rows,
        #[inline(always)]
        |x, top| {
            let vectors = block(isa, tile, x, top);
            if let Some((corner, stride)) = strip.rectangle(x, top, [I::WIDTH, BLOCK_HEIGHT]) {
                for (row, &vector) in vectors.iter().enumerate() {
                    // SAFETY: the strip holds that many rows of that width.
                    unsafe { isa.write(corner.add(row * stride), vector) };
                }
            } else {
                for (y, &vector) in (top..strip.height()).zip(&block(isa, tile, x, top)) {
                    change(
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
    colour: &Tile,
    shape: &Tile,
    strip: &mut Strip<'_>,
    columns: Range<usize>,
    rows: Range<usize>,
) {
    for_each_block::<I>(
        columns,
        rows,
        #[inline(always)]
        |x, top| {
            let (colours, shapes) = (block(isa, colour, x, top), block(isa, shape, x, top));
            for (y, (&colour, &shape)) in (top..strip.height()).zip(colours.iter().zip(&shapes)) {
                store_masked(isa, strip.row_from(x, y), is_solid(isa, shape), colour);
            }
        },
    );
}

#[inline(always)]
pub fn transpose_depths<I: Isa>(
    isa: I,
    own: &[u16; TILE_WIDTH],
    shape: &Tile,
    depths: &mut Strip<'_, u16>,
    columns: Range<usize>,
    rows: Range<usize>,
) {
    for_each_block::<I>(
        columns,
        rows,
        #[inline(always)]
        |x, top| {
            for (y, &shape) in (top..depths.height()).zip(&block(isa, shape, x, top)) {
                store_depths(isa, depths.row_from(x, y), is_solid(isa, shape), &own[x % TILE_WIDTH..]);
            }
        },
    );
}
