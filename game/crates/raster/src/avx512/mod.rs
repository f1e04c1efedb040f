//! AVX-512 operations with VBMI, for 64 pixels at a time. The VBMI permute works across lanes, so a window is 64 bytes.

mod columns;
mod decorated;
mod flats;
mod positions;

use std::arch::x86_64::*;

use crate::columns::ColumnBlock;
use crate::decorated::DecoratedPlane;
use crate::expansion::Expansion;
use crate::spans::{Span, SpanBlock};
use crate::strip::FrameStrip;
use crate::texture::{ColourTable, Texture};
use crate::tile::{ColumnSource, ColumnTile};
use crate::vector::{Isa, LaneStarts, load, operations, store};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(());

/// A way to apply a texture's light tables, chosen once for many columns or spans.
#[derive(Clone, Copy)]
enum TableSize {
    OneVector,
    TwoVectors,
    FourVectors,
}

/// Runs `$draw` with `$size` as a constant [`TableSize`] for this many colours. Each size gets its own copy of the loop.
macro_rules! with_table_size {
    ($count:expr, |$size:ident| $draw:expr) => {
        match $count {
            ..=64 => {
                let $size = $crate::avx512::TableSize::OneVector;
                $draw
            }
            65..=128 => {
                let $size = $crate::avx512::TableSize::TwoVectors;
                $draw
            }
            _ => {
                let $size = $crate::avx512::TableSize::FourVectors;
                $draw
            }
        }
    };
}
use with_table_size;

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi");
        has_all.then_some(Self(()))
    }

    #[inline(always)]
    fn apply_light(self, size: TableSize, table: &ColourTable, texels: __m512i) -> __m512i {
        let quarters =
            [load(self, table), load(self, &table[64..]), load(self, &table[128..]), load(self, &table[192..])];
        match size {
            TableSize::OneVector => self.look_up_64(quarters[0], texels),
            TableSize::TwoVectors => self.look_up_128([quarters[0], quarters[1]], texels),
            TableSize::FourVectors => self.look_up_256(quarters, texels),
        }
    }

    /// Writes the vector's bytes that `mask` selects, as far as `out` has room.
    #[inline(always)]
    fn store_where(self, out: &mut [u8], mask: __mmask64, vector: __m512i) {
        let count = out.len().min(Self::WIDTH) as u32;
        // SAFETY: `self` exists only if the CPU has the instructions, and the mask is cut to the bytes of `out`.
        unsafe { _mm512_mask_storeu_epi8(out.as_mut_ptr().cast(), _bzhi_u64(mask, count), vector) }
    }

    operations! {
        fn look_up_64(table: __m512i, indices: __m512i) -> __m512i { _mm512_permutexvar_epi8(indices, table) }
        fn look_up_128(table: [__m512i; 2], indices: __m512i) -> __m512i {
            _mm512_permutex2var_epi8(table[0], indices, table[1])
        }
        fn look_up_256(table: [__m512i; 4], indices: __m512i) -> __m512i {
            let low = _mm512_permutex2var_epi8(table[0], indices, table[1]);
            let high = _mm512_permutex2var_epi8(table[2], indices, table[3]);
            _mm512_mask_blend_epi8(_mm512_movepi8_mask(indices), low, high)
        }
        fn transpose_dwords(bytes: __m512i) -> __m512i {
            _mm512_permutexvar_epi32(_mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15), bytes)
        }
    }
}

#[target_feature(enable = "avx512bw,avx512dq,avx512vl,avx512vbmi,bmi1,bmi2")]
fn with_avx512<Output>(kernel: impl FnOnce() -> Output) -> Output {
    kernel()
}

impl Isa for Avx512 {
    type Vector = __m512i;
    type Mask = __mmask64;
    const WIDTH: usize = 64;
    const WINDOW: usize = 64;

    operations! {
        fn run<Output>(kernel: impl FnOnce() -> Output) -> Output { with_avx512(kernel) }

        unsafe fn read(bytes: *const u8) -> __m512i { _mm512_loadu_si512(bytes.cast()) }
        unsafe fn read_lanes(starts: LaneStarts, offset: usize) -> __m512i {
            let lanes = _mm512_broadcast_i32x4(_mm_loadu_si128(starts[0].add(offset).cast()));
            let lanes = _mm512_inserti32x4::<1>(lanes, _mm_loadu_si128(starts[1].add(offset).cast()));
            let lanes = _mm512_inserti32x4::<2>(lanes, _mm_loadu_si128(starts[2].add(offset).cast()));
            _mm512_inserti32x4::<3>(lanes, _mm_loadu_si128(starts[3].add(offset).cast()))
        }
        unsafe fn shuffle_window(window: *const u8, offsets: __m512i) -> __m512i {
            _mm512_permutexvar_epi8(offsets, _mm512_loadu_si512(window.cast()))
        }
        unsafe fn write(bytes: *mut u8, vector: __m512i) { _mm512_storeu_si512(bytes.cast(), vector) }

        fn shuffle(windows: __m512i, offsets: __m512i) -> __m512i { _mm512_shuffle_epi8(windows, offsets) }
        fn interleave(a: __m512i, b: __m512i) -> [__m512i; 2] {
            [_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b)]
        }
        fn splat(byte: u8) -> __m512i { _mm512_set1_epi8(byte as i8) }
        fn add(a: __m512i, b: __m512i) -> __m512i { _mm512_add_epi8(a, b) }
        fn subtract(a: __m512i, b: __m512i) -> __m512i { _mm512_sub_epi8(a, b) }
        fn and(a: __m512i, b: __m512i) -> __m512i { _mm512_and_si512(a, b) }

        fn is_negative(bytes: __m512i) -> __mmask64 { _mm512_movepi8_mask(bytes) }
        fn is_equal(a: __m512i, b: __m512i) -> __mmask64 { _mm512_cmpeq_epi8_mask(a, b) }
        fn and_not(yes: __mmask64, no: __mmask64) -> __mmask64 { _kandn_mask64(no, yes) }
        fn select(mask: __mmask64, yes: __m512i, no: __m512i) -> __m512i { _mm512_mask_blend_epi8(mask, no, yes) }

        fn splat_word(word: u16) -> __m512i { _mm512_set1_epi16(word as i16) }
        fn add_words(a: __m512i, b: __m512i) -> __m512i { _mm512_add_epi16(a, b) }
        fn subtract_words(a: __m512i, b: __m512i) -> __m512i { _mm512_subs_epi16(a, b) }
        fn multiply_words(a: __m512i, b: __m512i) -> [__m512i; 2] {
            [_mm512_mullo_epi16(a, b), _mm512_mulhi_epu16(a, b)]
        }
        fn narrow(words: [__m512i; 2]) -> __m512i { _mm512_packs_epi16(words[0], words[1]) }
    }

    #[inline(always)]
    fn own_columns(self, tile: &mut ColumnTile, block: &ColumnBlock, source: ColumnSource<'_>) -> bool {
        self.columns(tile, block, source);
        true
    }

    #[inline(always)]
    fn own_spans(self, strip: &mut FrameStrip<'_>, spans: &SpanBlock, texture: &Texture) -> bool {
        let Some(flat) = &texture.flat else { return false };
        self.flat_spans(strip, spans, flat, texture.light_tables());
        true
    }

    #[inline(always)]
    fn own_decorated_span(self, strip: &mut FrameStrip<'_>, span: &Span, plane: &DecoratedPlane) -> bool {
        self.decorated_span(&mut strip.row_from(span.left, span.y)[..span.right - span.left], span, plane);
        true
    }

    /// Interleaving works within each lane, so the indices are first distributed over the lanes in groups of four.
    #[inline(always)]
    fn expand(self, indices: &[u8], expansion: &Expansion, out: &mut [u8]) {
        let mut tables = [[self.splat(0); 4]; 3];
        for (quarter, bytes) in
            tables.as_flattened_mut().iter_mut().zip(expansion.channels.as_flattened().chunks_exact(64))
        {
            *quarter = load(self, bytes);
        }
        let [blues, greens, reds] = tables;
        for (indices, out) in indices.chunks_exact(Self::WIDTH).zip(out.chunks_exact_mut(4 * Self::WIDTH)) {
            let indices = self.transpose_dwords(load(self, indices));
            let blue_red = self.interleave(self.look_up_256(blues, indices), self.look_up_256(reds, indices));
            let green_alpha = self.interleave(self.look_up_256(greens, indices), self.splat(255));
            for (half, out) in out.chunks_exact_mut(2 * Self::WIDTH).enumerate() {
                let [first, second] = self.interleave(blue_red[half], green_alpha[half]);
                store(self, out, first);
                store(self, &mut out[Self::WIDTH..], second);
            }
        }
    }
}
