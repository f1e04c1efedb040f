//! Blits. They are drawn in upright bands, one vector wide, and every row of a band has the same places.

use std::ops::Range;

use super::Isa;
use super::memory::{MOST_PLACES, before, change, lit, load, look_up, store_depths, store_masked, to_bytes};
use crate::texture::{HOLE, Light};
use crate::{Blit, Strip, Table, WIDEST_VECTOR, scalar};

struct Band<I: Isa> {
    /// The frame column of its vector's first pixel.
    x: usize,
    /// The texture columns that it reads, and each pixel's place among them.
    texels: Range<usize>,
    places: I::Vector,
    /// The pixels that are drawn on any row.
    columns: I::Mask,
    /// The rows that any of those is drawn on, and that all are.
    rows: Range<usize>,
    whole_rows: Range<usize>,
}

impl<I: Isa> Band<I> {
    #[inline(always)]
    fn new(isa: I, blit: &Blit<'_>, columns: Range<usize>, strip: Range<usize>) -> Self {
        // At the strip's right edge the vector begins early, so as to stay inside.
        let x = columns.start.min(strip.end.saturating_sub(I::WIDTH)).max(strip.start);
        let texels = blit.across.texel(columns.start)..blit.across.texel(columns.end - 1) + 1;
        let mut places = [u8::MAX; WIDEST_VECTOR];
        for (column, place) in columns.clone().zip(&mut places[columns.start - x..]) {
            *place = (blit.across.texel(column) - texels.start) as u8;
        }
        let (mut rows, mut whole_rows) = (blit.rows.clone(), blit.rows.clone());
        if blit.windows.is_some() {
            rows = blit.rows.end..blit.rows.start;
            for (column, place) in columns.clone().zip(&mut places[columns.start - x..]) {
                let own = blit.rows_at(column);
                if own.is_empty() {
                    *place = u8::MAX;
                } else {
                    rows = rows.start.min(own.start)..rows.end.max(own.end);
                    whole_rows = whole_rows.start.max(own.start)..whole_rows.end.min(own.end);
                }
            }
        }
        let places = load(isa, &places);
        Self {
            x,
            texels,
            places,
            columns: isa.but_not(before(isa, I::WIDTH), isa.is_negative(places)),
            rows,
            whole_rows,
        }
    }

    /// The texels of one texture row, and the pixels that they cover.
    #[inline(always)]
    fn read(&self, isa: I, blit: &Blit<'_>, row: usize) -> (I::Vector, I::Mask) {
        let (own, Range { start, end }) = (&blit.texture.texels, self.texels.clone());
        let texels = look_up(isa, &own.rows.line(row)[start..], end - start, self.places);
        let shape = match blit.texture.shape() {
            None => return (texels, self.columns),
            Some(shape) if std::ptr::eq(shape, own) => texels,
            Some(shape) => look_up(isa, &shape.rows.line(row)[start..], end - start, self.places),
        };
        (texels, isa.but_not(self.columns, isa.is_equal(shape, isa.splat(HOLE))))
    }

    #[inline(always)]
    fn outside_windows(&self, isa: I, windows: &[[u16; 2]], y: u16) -> I::Mask {
        let mut outside = [0; WIDEST_VECTOR];
        for (outside, &[top, bottom]) in outside[..I::WIDTH].iter_mut().zip(&windows[self.x..]) {
            *outside = if (y < top) | (y >= bottom) { u8::MAX } else { 0 };
        }
        isa.is_negative(load(isa, &outside))
    }
}

/// Calls `prepare` with each band's texels in each texture row, and `paint` with each frame row that shows them.
#[inline(always)]
fn for_each_vector<I: Isa, Pixel: Send, Ink>(
    isa: I,
    strip: &mut Strip<'_, Pixel>,
    blit: &Blit<'_>,
    prepare: impl Fn(I::Vector, &[u8]) -> Ink,
    paint: impl Fn(&mut [Pixel], I::Mask, &Ink),
) {
    let width = blit.across.pixels_within(MOST_PLACES, I::WIDTH);
    let mut left = blit.columns.start;
    while left < blit.columns.end {
        let band = Band::new(isa, blit, left..blit.columns.end.min(left + width), strip.columns());
        let mut y = band.rows.start;
        while y < band.rows.end {
            let row = blit.down.texel(y);
            let (texels, covered) = band.read(isa, blit, row);
            let ink = prepare(texels, &blit.texture.texels.rows.line(row)[band.texels.clone()]);
            while y < band.rows.end && blit.down.texel(y) == row {
                let mask = match blit.windows {
                    Some(windows) if !band.whole_rows.contains(&y) => {
                        isa.but_not(covered, band.outside_windows(isa, windows, y as u16))
                    }
                    _ => covered,
                };
                paint(strip.row_from(band.x, y), mask, &ink);
                y += 1;
            }
        }
        left += width;
    }
}

#[inline(always)]
pub fn blit<I: Isa>(isa: I, strip: &mut Strip<'_>, blit: &Blit<'_>) {
    let light = blit.texture.light(blit.light);
    for_each_vector(
        isa,
        strip,
        blit,
        #[inline(always)]
        |texels, _| lit(isa, light, texels),
        #[inline(always)]
        |out, mask, &indices| store_masked(isa, out, mask, indices),
    );
}

#[inline(always)]
pub fn blit_depth<I: Isa>(isa: I, depths: &mut Strip<'_, u16>, blit: &Blit<'_>, depth: u16) {
    let own = [depth; WIDEST_VECTOR];
    for_each_vector(
        isa,
        depths,
        blit,
        |_, _| (),
        #[inline(always)]
        |out, mask, ()| store_depths(isa, out, mask, &own),
    );
}

/// One band's share of a texture row.
struct Veils<'v, I: Isa> {
    indices: I::Vector,
    /// Each run of one index in it, with its table, if there are few enough to look up one after another.
    runs: [Option<(u8, &'v Table)>; MOST_VEILS],
}

const MOST_VEILS: usize = 8;

/// Each index in front has its own table, so a vector takes a whole lookup for each index that it shows.
#[inline(always)]
pub fn translucent_blit<'v, I: Isa>(isa: I, strip: &mut Strip<'_>, blit: &Blit<'_>, veil: &impl Fn(u8) -> &'v Table) {
    // A window costs about half as much as a pixel looked up by itself.
    let most_runs = MOST_VEILS.min(2 * I::WIDTH / (size_of::<Table>() / I::WINDOW));
    let light = blit.texture.light(blit.light);
    for_each_vector(
        isa,
        strip,
        blit,
        #[inline(always)]
        |texels, source| {
            let mut runs = [None; MOST_VEILS];
            if source.len() <= MOST_VEILS && source.chunk_by(u8::eq).count() <= most_runs {
                for (run, texels) in runs.iter_mut().zip(source.chunk_by(u8::eq)) {
                    let index = light.table[usize::from(texels[0])];
                    *run = Some((index, veil(index)));
                }
            }
            Veils::<I> { indices: lit(isa, light, texels), runs }
        },
        #[inline(always)]
        |out, mask, Veils { indices, runs }| {
            if runs[0].is_none() {
                let covered = to_bytes(isa, isa.select(mask, isa.splat(1), isa.splat(0)));
                return scalar::veil(out, &to_bytes(isa, *indices)[..I::WIDTH], &covered, veil);
            }
            change(
                isa,
                out,
                #[inline(always)]
                |behind| {
                    let mut mixed = behind;
                    for &(index, table) in runs.iter().map_while(Option::as_ref) {
                        let is_its_own = isa.is_equal(*indices, isa.splat(index));
                        mixed = isa.select(is_its_own, lit(isa, Light::whole(table), behind), mixed);
                    }
                    isa.select(mask, mixed, behind)
                },
            );
        },
    );
}
