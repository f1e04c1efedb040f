//! SIMD blits. A blit is drawn in vertical bands that are one vector wide. All rows of a band use the same shuffle
//! offsets.

use std::ops::Range;

use super::isa::Isa;
use super::memory::{
    MAX_LOOKUP_SIZE, apply_table, load, look_up, mask_before, store_depths, store_masked, to_bytes, update_vector,
};
use crate::alignment::WIDEST_VECTOR;
use crate::blits::Blit;
use crate::scalar;
use crate::strip::FrameStrip;
use crate::texture::{ColourLookup, ColourTable, HOLE};

struct BlitBand<I: Isa> {
    /// The frame column of the first pixel in the band's vector.
    x: usize,
    /// The texture columns that the band reads.
    texels: Range<usize>,
    /// Each pixel's offset within `texels`.
    offsets: I::Vector,
    /// The pixels of the vector that are drawn on at least one row.
    columns: I::Mask,
    /// The rows on which at least one of `columns` is drawn.
    rows: Range<usize>,
    /// The rows on which all of `columns` are drawn.
    unclipped_rows: Range<usize>,
}

impl<I: Isa> BlitBand<I> {
    #[inline(always)]
    fn new(isa: I, blit: &Blit<'_>, columns: Range<usize>, strip: Range<usize>) -> Self {
        // Near the strip's right edge, the vector starts further left so that it stays inside the strip.
        let x = columns.start.min(strip.end.saturating_sub(I::WIDTH)).max(strip.start);
        let texels = blit.across.texel(columns.start)..blit.across.texel(columns.end - 1) + 1;
        let mut offsets = [u8::MAX; WIDEST_VECTOR];
        for (column, offset) in columns.clone().zip(&mut offsets[columns.start - x..]) {
            *offset = (blit.across.texel(column) - texels.start) as u8;
        }
        let mut rows = blit.rows.clone();
        let mut unclipped_rows = blit.rows.clone();
        if blit.windows.is_some() {
            rows = blit.rows.end..blit.rows.start;
            for (column, offset) in columns.clone().zip(&mut offsets[columns.start - x..]) {
                let column_rows = blit.rows_at(column);
                if column_rows.is_empty() {
                    *offset = u8::MAX;
                } else {
                    rows = rows.start.min(column_rows.start)..rows.end.max(column_rows.end);
                    unclipped_rows =
                        unclipped_rows.start.max(column_rows.start)..unclipped_rows.end.min(column_rows.end);
                }
            }
        }
        let offsets = load(isa, &offsets);
        Self {
            x,
            texels,
            offsets,
            columns: isa.and_not(mask_before(isa, I::WIDTH), isa.is_negative(offsets)),
            rows,
            unclipped_rows,
        }
    }

    /// Returns the band's texels from one texture row, and the mask of the pixels that they cover.
    #[inline(always)]
    fn read(&self, isa: I, blit: &Blit<'_>, row: usize) -> (I::Vector, I::Mask) {
        let colours = &blit.texture.texels;
        let Range { start, end } = self.texels.clone();
        let texels = look_up(isa, &colours.rows.line(row)[start..], end - start, self.offsets);
        let opacity_mask = match blit.texture.opacity_mask() {
            None => return (texels, self.columns),
            Some(opacity_mask) if std::ptr::eq(opacity_mask, colours) => texels,
            Some(opacity_mask) => look_up(isa, &opacity_mask.rows.line(row)[start..], end - start, self.offsets),
        };
        (texels, isa.and_not(self.columns, isa.is_equal(opacity_mask, isa.splat(HOLE))))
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

/// Calls `prepare` once for each band and texture row, with the texels. Then calls `paint` with the result, once for
/// each frame row that shows this texture row.
#[inline(always)]
fn for_each_vector<I: Isa, Pixel: Send, Prepared>(
    isa: I,
    strip: &mut FrameStrip<'_, Pixel>,
    blit: &Blit<'_>,
    prepare: impl Fn(I::Vector, &[u8]) -> Prepared,
    paint: impl Fn(&mut [Pixel], I::Mask, &Prepared),
) {
    let width = blit.across.pixels_within(MAX_LOOKUP_SIZE, I::WIDTH);
    let mut left = blit.columns.start;
    while left < blit.columns.end {
        let band = BlitBand::new(isa, blit, left..blit.columns.end.min(left + width), strip.columns());
        let mut y = band.rows.start;
        while y < band.rows.end {
            let row = blit.down.texel(y);
            let (texels, covered) = band.read(isa, blit, row);
            let prepared = prepare(texels, &blit.texture.texels.rows.line(row)[band.texels.clone()]);
            while y < band.rows.end && blit.down.texel(y) == row {
                let mask = match blit.windows {
                    Some(windows) if !band.unclipped_rows.contains(&y) => {
                        isa.and_not(covered, band.outside_windows(isa, windows, y as u16))
                    }
                    _ => covered,
                };
                paint(strip.row_from(band.x, y), mask, &prepared);
                y += 1;
            }
        }
        left += width;
    }
}

#[inline(always)]
pub fn blit<I: Isa>(isa: I, strip: &mut FrameStrip<'_>, blit: &Blit<'_>) {
    let light = blit.colours;
    for_each_vector(
        isa,
        strip,
        blit,
        #[inline(always)]
        |texels, _| apply_table(isa, light, texels),
        #[inline(always)]
        |out, mask, &indices| store_masked(isa, out, mask, indices),
    );
}

#[inline(always)]
pub fn blit_depth<I: Isa>(isa: I, depths: &mut FrameStrip<'_, u16>, blit: &Blit<'_>, depth: u16) {
    let new_depths = [depth; WIDEST_VECTOR];
    for_each_vector(
        isa,
        depths,
        blit,
        |_, _| (),
        #[inline(always)]
        |out, mask, ()| store_depths(isa, out, mask, &new_depths),
    );
}

/// The part of one texture row that is in one band of a translucent blit.
struct BlendRuns<'v, I: Isa> {
    indices: I::Vector,
    /// The palette index and blend table of each run of equal texels. All entries are `None` if there are too many runs
    /// to look up one after another.
    runs: [Option<(u8, &'v ColourTable)>; MAX_BLEND_RUNS],
}

const MAX_BLEND_RUNS: usize = 8;

/// Each palette index of the blit has its own blend table, so a vector needs one full table lookup for each index that
/// it shows.
#[inline(always)]
pub fn translucent_blit<'v, I: Isa>(
    isa: I,
    strip: &mut FrameStrip<'_>,
    blit: &Blit<'_>,
    blend_table: &impl Fn(u8) -> &'v ColourTable,
) {
    // Looking up one window of a table costs about half as much as looking up one pixel with scalar code.
    let max_runs = MAX_BLEND_RUNS.min(2 * I::WIDTH / (size_of::<ColourTable>() / I::WINDOW));
    let light = blit.colours;
    for_each_vector(
        isa,
        strip,
        blit,
        #[inline(always)]
        |texels, source| {
            let mut runs = [None; MAX_BLEND_RUNS];
            if source.len() <= MAX_BLEND_RUNS && source.chunk_by(u8::eq).count() <= max_runs {
                for (run, texels) in runs.iter_mut().zip(source.chunk_by(u8::eq)) {
                    let index = light.table[usize::from(texels[0])];
                    *run = Some((index, blend_table(index)));
                }
            }
            BlendRuns::<I> { indices: apply_table(isa, light, texels), runs }
        },
        #[inline(always)]
        |out, mask, BlendRuns { indices, runs }| {
            if runs[0].is_none() {
                let covered = to_bytes(isa, isa.select(mask, isa.splat(1), isa.splat(0)));
                return scalar::blend_row(out, &to_bytes(isa, *indices)[..I::WIDTH], &covered, blend_table);
            }
            update_vector(
                isa,
                out,
                #[inline(always)]
                |behind| {
                    let mut mixed = behind;
                    for &(index, table) in runs.iter().map_while(Option::as_ref) {
                        let in_run = isa.is_equal(*indices, isa.splat(index));
                        mixed = isa.select(in_run, apply_table(isa, ColourLookup::full(table), behind), mixed);
                    }
                    isa.select(mask, mixed, behind)
                },
            );
        },
    );
}
