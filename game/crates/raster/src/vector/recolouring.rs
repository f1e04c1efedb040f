//! SIMD kernels that apply lookup tables to whole rows of a finished frame.

use std::ops::Range;

use super::isa::Isa;
use super::memory::{apply_table, load, store};
use crate::expansion::Expansion;
use crate::scalar;
use crate::texture::{ColourLookup, ColourTable};

#[inline(always)]
pub fn recolour<I: Isa>(isa: I, row: &mut [u8], table: ColourLookup<'_>) {
    let mut vectors = row.chunks_exact_mut(I::WIDTH);
    for pixels in &mut vectors {
        store(isa, pixels, apply_table(isa, table, load(isa, pixels)));
    }
    scalar::recolour(vectors.into_remainder(), table);
}

/// Neighbouring pixels usually have similar depths, so a vector rarely needs more than one table.
#[inline(always)]
pub fn recolour_by_depth<I: Isa>(isa: I, row: &mut [u8], depths: &[u16], tables: &[ColourTable], scale: u16) {
    let mut vectors = row.chunks_exact_mut(I::WIDTH);
    let mut depths = depths.chunks_exact(I::WIDTH);
    for (pixels, depths) in (&mut vectors).zip(&mut depths) {
        let mut nearest = u16::MAX;
        let mut farthest = 0;
        for &depth in depths {
            (nearest, farthest) = (nearest.min(depth), farthest.max(depth));
        }
        let band = scalar::depth_band(nearest, scale, tables);
        if band == scalar::depth_band(farthest, scale, tables) {
            store(isa, pixels, apply_table(isa, ColourLookup::full(&tables[band]), load(isa, pixels)));
        } else {
            scalar::recolour_by_depth(pixels, depths, tables, scale);
        }
    }
    scalar::recolour_by_depth(vectors.into_remainder(), depths.remainder(), tables, scale);
}

/// A store that crosses a cache line boundary costs as much as two stores. So the main run of vectors starts where
/// `out` is aligned. The first and last vectors are written separately, and overlap the main run.
#[inline(always)]
pub fn expand<I: Isa>(isa: I, row: &[u8], expansion: &Expansion, out: &mut [u8]) {
    let Some(last) = row.len().checked_sub(I::WIDTH) else { return scalar::expand(row, expansion, out) };
    let aligned = out.as_ptr().addr().wrapping_neg() % I::WIDTH / 4;
    for Range { start, end } in [0..I::WIDTH, aligned..row.len(), last..row.len()] {
        isa.expand(&row[start..end], expansion, &mut out[4 * start..]);
    }
}
