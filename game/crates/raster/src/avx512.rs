//! AVX-512 operations with VBMI, for 64 pixels at a time. The VBMI permute works across lanes, so a window is 64 bytes.

use std::arch::x86_64::*;

use crate::expansion::Expansion;
use crate::vector::{Isa, LaneStarts, load, operations, store};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi");
        has_all.then_some(Self(()))
    }

    operations! {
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

#[target_feature(enable = "avx512bw,avx512vl,avx512vbmi")]
fn with_avx512(kernel: impl FnOnce()) {
    kernel();
}

impl Isa for Avx512 {
    type Vector = __m512i;
    type Mask = __mmask64;
    const WIDTH: usize = 64;
    const WINDOW: usize = 64;

    operations! {
        fn run(kernel: impl FnOnce()) { with_avx512(kernel) }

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
