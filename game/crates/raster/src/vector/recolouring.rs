//! Whole rows of a finished frame, put through tables.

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

#[inline(always)]
pub fn expand<I: Isa>(isa: I, row: &[u8], expansion: &Expansion, out: &mut [u8]) {
    let (mut vectors, mut outs) = (row.chunks_exact(I::WIDTH), out.chunks_exact_mut(4 * I::WIDTH));
    for (indices, out) in (&mut vectors).zip(&mut outs) {
        isa.expand(indices, expansion, out);
    }
    scalar::expand(vectors.remainder(), expansion, outs.into_remainder());
}
