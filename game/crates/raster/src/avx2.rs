//! AVX2 kernels: 32 pixels at a time, as two lanes of 16.
//!
//! At high resolutions a texel usually covers several pixels. Then the 16 pixels of a lane come from
//! at most 16 neighbouring texels, and one load and one byte shuffle fetch them all. A floor runs
//! slantwise through its texture, so it takes one such window from each line that it crosses.
//! Where texels are smaller than pixels, the scalar loops do the work.

use std::arch::x86_64::*;
use std::ops::Range;

use crate::brush::Layer;
use crate::texture::{Lines, Period};
use crate::tile::{BLOCK_HEIGHT, TILE_WIDTH, Tile};
use crate::{Column, Light, Paints, Span, Strip, Texture, scalar};

const ONE_TEXEL: i64 = 1 << 16;

#[inline]
#[target_feature(enable = "avx2")]
fn load(bytes: &[u8]) -> __m256i {
    // SAFETY: the slice is checked to hold the 32 bytes read.
    unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn load_lanes(low: &[u8], high: &[u8]) -> __m256i {
    // SAFETY: each slice is checked to hold the 16 bytes read.
    unsafe { _mm256_loadu2_m128i(high[..16].as_ptr().cast(), low[..16].as_ptr().cast()) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn store(bytes: &mut [u8], vector: __m256i) {
    // SAFETY: the slice is checked to hold the 32 bytes written.
    unsafe { _mm256_storeu_si256(bytes[..32].as_mut_ptr().cast(), vector) }
}

/// Stores the bytes that `mask` picks, of as many as `out` has room for.
#[inline]
#[target_feature(enable = "avx2")]
fn store_masked(out: &mut [u8], vector: __m256i, mask: __m256i) {
    if out.len() >= 32 {
        return store(out, _mm256_blendv_epi8(load(out), vector, mask));
    }
    let (mut bytes, mut picked) = ([0; 32], [0; 32]);
    store(&mut bytes, vector);
    store(&mut picked, mask);
    for (index, pixel) in out.iter_mut().enumerate() {
        *pixel = if picked[index] == 0 { *pixel } else { bytes[index] };
    }
}

/// Writes `count` pixels from successive vectors, and leaves the rest of `out` as it was.
#[inline]
#[target_feature(enable = "avx2")]
fn write(out: &mut [u8], count: usize, mut next: impl FnMut() -> __m256i) {
    const PLACES: [u8; 32] = *b"\x00\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e\x0f\
                               \x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1a\x1b\x1c\x1d\x1e\x1f";
    let mut done = 0;
    while done < count {
        let vector = next();
        if done + 32 <= count {
            store(&mut out[done..], vector);
        } else {
            let first_few = _mm256_cmpgt_epi8(_mm256_set1_epi8((count - done) as i8), load(&PLACES));
            store_masked(&mut out[done..], vector, first_few);
        }
        done += 32;
    }
}

/// Looks 32 indices up in a 256-entry table, with shuffles that hold 16 entries each.
///
/// A shuffle gives zero for a negative index. Taking 16 off before each one therefore applies the
/// runs up to the index's own and no more, and their XORed differences add up to the entry. Both
/// halves of the table are looked up so, and the index's top bit picks one.
#[inline]
#[target_feature(enable = "avx2")]
fn lit(texels: __m256i, light: &Light) -> __m256i {
    let mut indices = _mm256_and_si256(texels, _mm256_set1_epi8(127));
    let mut halves = [_mm256_setzero_si256(); 2];
    for run in 0..8 {
        for (entries, run) in halves.iter_mut().zip([run, run + 8].map(|run| &light.differences[run])) {
            *entries = _mm256_xor_si256(*entries, _mm256_shuffle_epi8(load_lanes(run, run), indices));
        }
        indices = _mm256_sub_epi8(indices, _mm256_set1_epi8(16));
    }
    _mm256_blendv_epi8(halves[0], halves[1], texels)
}

/// For each pixel, its texel's place in its lane's window, along one axis of a texture.
///
/// Pixel `k` lies `fraction + k * step` past its lane's first texel. The whole part of `k * step` is
/// the same in every lane, so all that varies is whether the two fractions carry: one comparison.
struct Ramp {
    whole: __m256i,
    carries_above: [__m256i; 2],
    fractions: __m256i,
    fraction_step: __m256i,
}

impl Ramp {
    /// How many texels beyond its first a lane can reach. The step must be under one texel.
    #[inline]
    fn reach(step: i64) -> i64 {
        (15 * step.abs() + ONE_TEXEL - 1) >> 16
    }

    /// Going backwards, a window begins `reach` texels before its lane's first.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn new(start: i64, step: i64) -> Self {
        let fraction_step = _mm256_set1_epi16(step as i16);
        let first = _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7);
        let second = _mm256_add_epi16(first, _mm256_set1_epi16(8));
        let mut whole =
            _mm256_packus_epi16(_mm256_mulhi_epu16(first, fraction_step), _mm256_mulhi_epu16(second, fraction_step));
        if step < 0 {
            let reach = _mm256_set1_epi8(Self::reach(step) as i8);
            whole = _mm256_add_epi8(whole, _mm256_sub_epi8(reach, _mm256_packus_epi16(first, second)));
        }
        // Fractions are kept with their top bit flipped, as AVX2 compares only signed numbers.
        let room =
            |pixels: __m256i| _mm256_xor_si256(_mm256_mullo_epi16(pixels, fraction_step), _mm256_set1_epi16(0x7fff));
        let fraction = |position: i64| _mm_set1_epi16(position as i16 ^ i16::MIN);
        Self {
            whole,
            carries_above: [room(first), room(second)],
            fractions: _mm256_set_m128i(fraction(start + 16 * step), fraction(start)),
            fraction_step: _mm256_slli_epi16::<5>(fraction_step),
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn next(&mut self) -> __m256i {
        let carries = _mm256_packs_epi16(
            _mm256_cmpgt_epi16(self.fractions, self.carries_above[0]),
            _mm256_cmpgt_epi16(self.fractions, self.carries_above[1]),
        );
        self.fractions = _mm256_add_epi16(self.fractions, self.fraction_step);
        _mm256_sub_epi8(self.whole, carries)
    }
}

/// Where the two lanes' windows begin, along one axis of a texture that wraps.
struct Windows {
    lanes: [u32; 2],
    step: u32,
    period: Period,
}

impl Windows {
    #[inline]
    fn new(start: i64, step: i64, period: Period) -> Self {
        let start = if step < 0 { start - (Ramp::reach(step) << 16) } else { start };
        Self { lanes: [period.wrap(start), period.wrap(start + 16 * step)], step: period.wrap(32 * step), period }
    }

    #[inline]
    fn next(&mut self) -> [usize; 2] {
        let [low, high] = self.lanes;
        self.lanes = [self.period.advance(low, self.step), self.period.advance(high, self.step)];
        [(low >> 16) as usize, (high >> 16) as usize]
    }
}

/// Each column's texels are lit once, unwrapped, into `lit_texels`, which its neighbours often reuse.
#[target_feature(enable = "avx2")]
pub fn columns(tile: &mut Tile, columns: &[Column], layer: Layer, paints: &Paints, lit_texels: &mut [u8]) {
    let (mut held_column, mut held_rows) = (None, 0..0);
    for column in columns {
        let (out, step) = (tile.below_top(column), i64::from(column.step));
        let source = layer.of(column, paints);
        let Some((lines, light)) = source.filter(|_| step < ONE_TEXEL) else {
            scalar::column(&mut out[..column.length()], column, source);
            continue;
        };
        let first = (column.v >> 16) as usize;
        let last = (column.v as usize + column.step as usize * column.length().saturating_sub(1)) >> 16;
        let wanted = Some((column.texture, column.u, column.light));
        if wanted != held_column || first < held_rows.start || last >= held_rows.end {
            let count = (last + 1 - first).next_multiple_of(32);
            unwrap_column(&mut lit_texels[..count], lines, column, light);
            (held_column, held_rows) = (wanted, first..first + count);
        }
        let mut position = column.v as usize - (held_rows.start << 16);
        let mut ramp = Ramp::new(column.v.into(), step);
        write(out, column.length(), || {
            let low = position >> 16;
            let high = (position + 16 * column.step as usize) >> 16;
            position += 32 * column.step as usize;
            _mm256_shuffle_epi8(load_lanes(&lit_texels[low..], &lit_texels[high..]), ramp.next())
        });
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn unwrap_column(out: &mut [u8], lines: &Lines, column: &Column, light: Option<&Light>) {
    let (texels, step) = (lines.line(column.u.into()), lines.along.wrap(32 * ONE_TEXEL));
    let mut v = column.v;
    for out in out.chunks_exact_mut(32) {
        let vector = load(&texels[(v >> 16) as usize..]);
        store(out, light.map_or(vector, |light| lit(vector, light)));
        v = lines.along.advance(v, step);
    }
}

#[target_feature(enable = "avx2")]
pub fn span(row: &mut [u8], span: &Span, texture: &Texture, light: &Light) {
    // Reading along the steeper axis crosses the fewest lines.
    let (lines, along, across) =
        if span.step[0].abs() >= span.step[1].abs() { (&texture.rows, 0, 1) } else { (&texture.columns, 1, 0) };
    if span.step[along].abs() >= ONE_TEXEL {
        return scalar::span(row, span, texture, light);
    }
    let mut texel_ramp = Ramp::new(span.start[along], span.step[along]);
    let mut line_ramp = Ramp::new(span.start[across], span.step[across]);
    let mut first_texels = Windows::new(span.start[along], span.step[along], lines.along);
    let mut first_lines = Windows::new(span.start[across], span.step[across], lines.across);
    let last_line = Ramp::reach(span.step[across]) as usize * lines.stride;
    write(row, span.right - span.left, || {
        let (texel, line) = (first_texels.next(), first_lines.next());
        let low = &lines.texels[line[0] * lines.stride + texel[0]..][..last_line + 16];
        let high = &lines.texels[line[1] * lines.stride + texel[1]..][..last_line + 16];
        let (places, mut lines_to_go) = (texel_ramp.next(), line_ramp.next());
        let mut texels = _mm256_shuffle_epi8(load_lanes(low, high), places);
        let mut offset = lines.stride;
        while offset <= last_line {
            // SAFETY: both slices reach 16 bytes beyond `last_line`, which `offset` does not pass.
            let window =
                unsafe { _mm256_loadu2_m128i(high.as_ptr().add(offset).cast(), low.as_ptr().add(offset).cast()) };
            // A pixel keeps its texel once its count of lines has gone negative.
            lines_to_go = _mm256_sub_epi8(lines_to_go, _mm256_set1_epi8(1));
            texels = _mm256_blendv_epi8(_mm256_shuffle_epi8(window, places), texels, lines_to_go);
            offset += lines.stride;
        }
        lit(texels, light)
    });
}

/// Sixteen rows of a tile, from `top` down. Interleaving four times over transposes each lane.
#[inline]
#[target_feature(enable = "avx2")]
fn transposed_block(tile: &Tile, top: usize) -> [__m256i; BLOCK_HEIGHT] {
    let (pixels, stride) = (&tile.pixels[top..][..(TILE_WIDTH - 1) * tile.stride + BLOCK_HEIGHT], tile.stride);
    let mut vectors = [_mm256_setzero_si256(); BLOCK_HEIGHT];
    for (x, vector) in vectors.iter_mut().enumerate() {
        // SAFETY: `pixels` reaches 16 bytes into the last of the 32 columns read.
        *vector = unsafe {
            _mm256_loadu2_m128i(pixels.as_ptr().add((x + 16) * stride).cast(), pixels.as_ptr().add(x * stride).cast())
        };
    }
    for _ in 0..4 {
        let before = vectors;
        for index in 0..8 {
            vectors[2 * index] = _mm256_unpacklo_epi8(before[index], before[index + 8]);
            vectors[2 * index + 1] = _mm256_unpackhi_epi8(before[index], before[index + 8]);
        }
    }
    vectors
}

#[target_feature(enable = "avx2")]
pub fn transpose(tile: &Tile, strip: &mut Strip<'_>, left: usize, rows: Range<usize>) {
    if left + TILE_WIDTH > strip.columns().end {
        return scalar::transpose(tile, strip, left, rows);
    }
    for top in rows.step_by(BLOCK_HEIGHT) {
        for (y, &vector) in (top..strip.height()).zip(&transposed_block(tile, top)) {
            store(strip.row_from(left, y), vector);
        }
    }
}

#[target_feature(enable = "avx2")]
pub fn transpose_masked(colour: &Tile, opacity: &Tile, strip: &mut Strip<'_>, left: usize, rows: Range<usize>) {
    for top in rows.step_by(BLOCK_HEIGHT) {
        let (colours, masks) = (transposed_block(colour, top), transposed_block(opacity, top));
        for (y, (&vector, &mask)) in (top..strip.height()).zip(colours.iter().zip(&masks)) {
            store_masked(strip.row_from(left, y), vector, mask);
        }
    }
}

#[target_feature(enable = "avx2")]
pub fn recolour(row: &mut [u8], table: &Light) {
    let (vectors, rest) = row.as_chunks_mut::<32>();
    for pixels in vectors {
        let recoloured = lit(load(pixels), table);
        store(pixels, recoloured);
    }
    scalar::recolour(rest, table);
}

/// Neighbours are mostly at much the same depth, so 32 pixels seldom need more than one table.
#[target_feature(enable = "avx2")]
pub fn recolour_by_depth(row: &mut [u8], depths: &[u16], tables: &[Light], scale: u16) {
    let ((vectors, rest), (depths, rest_depths)) = (row.as_chunks_mut::<32>(), depths.as_chunks::<32>());
    // If the compiler sees that every lane is the same, it multiplies them as 32-bit numbers.
    let scales = std::hint::black_box(_mm256_set1_epi16(scale as i16));
    let last = _mm256_set1_epi16(tables.len() as i16 - 1);
    for (pixels, depths) in vectors.iter_mut().zip(depths) {
        let [low, high] = [0, 16].map(|first| {
            // SAFETY: there are 16 depths from either start.
            let depths = unsafe { _mm256_loadu_si256(depths[first..].as_ptr().cast()) };
            _mm256_min_epu16(_mm256_mulhi_epu16(depths, scales), last)
        });
        let bands = _mm256_packus_epi16(low, high);
        let first = _mm256_broadcastb_epi8(_mm256_castsi256_si128(bands));
        if _mm256_movemask_epi8(_mm256_cmpeq_epi8(bands, first)) == -1 {
            let recoloured = lit(load(pixels), &tables[scalar::band(depths[0], scale, tables)]);
            store(pixels, recoloured);
        } else {
            // Packing has interleaved the two halves by quarters.
            recolour_by_band(pixels, _mm256_permute4x64_epi64::<0b11_01_10_00>(bands), tables);
        }
    }
    scalar::recolour_by_depth(rest, rest_depths, tables, scale);
}

#[cold]
#[target_feature(enable = "avx2")]
fn recolour_by_band(pixels: &mut [u8; 32], bands: __m256i, tables: &[Light]) {
    let mut each = [0; 32];
    store(&mut each, bands);
    for (pixel, band) in pixels.iter_mut().zip(each) {
        *pixel = tables[usize::from(band)].table[usize::from(*pixel)];
    }
}
