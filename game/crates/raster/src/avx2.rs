//! AVX2 operations, for 32 pixels at a time. AVX2's shuffle works within one lane, so a window is 16 bytes.

use std::arch::x86_64::*;

use crate::expansion::Expansion;
use crate::vector::{Isa, LaneStarts, operations, store};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let has_all =
            is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2");
        has_all.then_some(Self(()))
    }

    operations! {
        fn join(pairs: [i64; 4]) -> __m256i { _mm256_setr_epi64x(pairs[0], pairs[1], pairs[2], pairs[3]) }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2")]
fn with_avx2<Output>(kernel: impl FnOnce() -> Output) -> Output {
    kernel()
}

impl Isa for Avx2 {
    type Vector = __m256i;
    /// The top bit of each byte of a mask is set for true.
    type Mask = __m256i;
    const WIDTH: usize = 32;
    const WINDOW: usize = 16;

    operations! {
        fn run<Output>(kernel: impl FnOnce() -> Output) -> Output { with_avx2(kernel) }

        unsafe fn read(bytes: *const u8) -> __m256i { _mm256_loadu_si256(bytes.cast()) }
        unsafe fn read_lanes(starts: LaneStarts, offset: usize) -> __m256i {
            _mm256_loadu2_m128i(starts[1].add(offset).cast(), starts[0].add(offset).cast())
        }
        unsafe fn shuffle_window(window: *const u8, offsets: __m256i) -> __m256i {
            _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(window.cast())), offsets)
        }
        unsafe fn write(bytes: *mut u8, vector: __m256i) { _mm256_storeu_si256(bytes.cast(), vector) }

        fn shuffle(windows: __m256i, offsets: __m256i) -> __m256i { _mm256_shuffle_epi8(windows, offsets) }
        fn interleave(a: __m256i, b: __m256i) -> [__m256i; 2] {
            [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)]
        }
        fn splat(byte: u8) -> __m256i { _mm256_set1_epi8(byte as i8) }
        fn add(a: __m256i, b: __m256i) -> __m256i { _mm256_add_epi8(a, b) }
        fn subtract(a: __m256i, b: __m256i) -> __m256i { _mm256_sub_epi8(a, b) }
        fn and(a: __m256i, b: __m256i) -> __m256i { _mm256_and_si256(a, b) }

        fn is_equal(a: __m256i, b: __m256i) -> __m256i { _mm256_cmpeq_epi8(a, b) }
        fn and_not(yes: __m256i, no: __m256i) -> __m256i { _mm256_andnot_si256(no, yes) }
        fn select(mask: __m256i, yes: __m256i, no: __m256i) -> __m256i { _mm256_blendv_epi8(no, yes, mask) }

        fn splat_word(word: u16) -> __m256i { _mm256_set1_epi16(word as i16) }
        fn add_words(a: __m256i, b: __m256i) -> __m256i { _mm256_add_epi16(a, b) }
        fn subtract_words(a: __m256i, b: __m256i) -> __m256i { _mm256_subs_epi16(a, b) }
        fn multiply_words(a: __m256i, b: __m256i) -> [__m256i; 2] {
            [_mm256_mullo_epi16(a, b), _mm256_mulhi_epu16(a, b)]
        }
        fn narrow(words: [__m256i; 2]) -> __m256i { _mm256_packs_epi16(words[0], words[1]) }
    }

    #[inline(always)]
    fn is_negative(self, bytes: __m256i) -> __m256i {
        bytes
    }

    /// Looking up three full 256-entry tables would take 48 shuffles. Ordinary loads of two pixels each are faster.
    #[inline(always)]
    fn expand(self, indices: &[u8], expansion: &Expansion, out: &mut [u8]) {
        let pairs = &*expansion.pairs;
        for (out, indices) in out.chunks_exact_mut(Self::WIDTH).zip(indices.as_chunks().0) {
            let indices = u64::from_le_bytes(*indices);
            let pair = |index: u32| i64::from_ne_bytes(pairs[usize::from((indices >> (16 * index)) as u16)]);
            store(self, out, self.join([pair(0), pair(1), pair(2), pair(3)]));
        }
    }
}
