//! Whole rows of a finished frame, put through tables.

use std::ops::Range;

use super::Isa;
use super::memory::{lit, load, store};
use crate::texture::Light;
use crate::{Expansion, Table, scalar};

#[inline(always)]
pub fn recolour<I: Isa>(isa: I, row: &mut [u8], table: &Table) {
    let mut vectors = row.chunks_exact_mut(I::WIDTH);
    for pixels in &mut vectors {
        store(isa, pixels, lit(isa, Light::whole(table), load(isa, pixels)));
    }
    scalar::recolour(vectors.into_remainder(), table);
}

/// Neighbours are mostly at much the same depth, so a vector seldom needs more than one table.
#[inline(always)]
pub fn recolour_by_depth<I: Isa>(isa: I, row: &mut [u8], depths: &[u16], tables: &[Table], scale: u16) {
    let (mut vectors, mut depths) = (row.chunks_exact_mut(I::WIDTH), depths.chunks_exact(I::WIDTH));
    for (pixels, depths) in (&mut vectors).zip(&mut depths) {
        let (mut nearest, mut farthest) = (u16::MAX, 0);
        for &depth in depths {
            (nearest, farthest) = (nearest.min(depth), farthest.max(depth));
        }
        let band = scalar::band(nearest, scale, tables);
        if band == scalar::band(farthest, scale, tables) {
            store(isa, pixels, lit(isa, Light::whole(&tables[band]), load(isa, pixels)));
        } else {
            scalar::recolour_by_depth(pixels, depths, tables, scale);
        }
    }
    scalar::recolour_by_depth(vectors.into_remainder(), depths.remainder(), tables, scale);
}

/// A store that straddles two cache lines costs as much as two. So the first and last vectors overlap the others, which
/// begin where `out` is aligned.
#[inline(always)]
pub fn expand<I: Isa>(isa: I, row: &[u8], expansion: &Expansion, out: &mut [u8]) {
    let Some(last) = row.len().checked_sub(I::WIDTH) else { return scalar::expand(row, expansion, out) };
    let aligned = out.as_ptr().addr().wrapping_neg() % I::WIDTH / 4;
    for Range { start, end } in [0..I::WIDTH, aligned..row.len(), last..row.len()] {
        isa.expand(&row[start..end], expansion, &mut out[4 * start..]);
    }
}
