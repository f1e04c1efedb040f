//! The fixed-point texture positions of 64 neighbouring pixels, along one axis.

use std::arch::x86_64::*;

use super::Avx512;
use crate::vector::{Isa, load, operations};

/// The positions in 32 bits each, with 16 pixels in each vector.
pub type Positions = [__m512i; 4];

/// Returns permute indices that pick `width` bytes out of each 32-bit number, starting at byte `first`.
const fn picking(first: u8, width: u8) -> [u8; 64] {
    let mut indices = [0; 64];
    let mut index = 0;
    while index < 64 {
        indices[index as usize] = (index / width * 4 + first + index % width) % 128;
        index += 1;
    }
    indices
}

impl Avx512 {
    operations! {
        pub fn positions(start: u32, step: u32) -> Positions {
            let pixels = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
            let step = _mm512_set1_epi32(step as i32);
            let first = _mm512_add_epi32(_mm512_set1_epi32(start as i32), _mm512_mullo_epi32(pixels, step));
            let step = _mm512_slli_epi32::<4>(step);
            let second = _mm512_add_epi32(first, step);
            let third = _mm512_add_epi32(second, step);
            [first, second, third, _mm512_add_epi32(third, step)]
        }

        pub fn advanced(positions: Positions, distance: u32) -> Positions {
            let distance = _mm512_set1_epi32(distance as i32);
            let [first, second, third, fourth] = positions;
            [
                _mm512_add_epi32(first, distance),
                _mm512_add_epi32(second, distance),
                _mm512_add_epi32(third, distance),
                _mm512_add_epi32(fourth, distance),
            ]
        }

        fn join_halves(low: __m512i, high: __m512i) -> __m512i { _mm512_mask_blend_epi64(0xf0, low, high) }
    }

    /// Returns the low byte of each position's integer part.
    #[inline(always)]
    pub(super) fn whole_texels(self, [first, second, third, fourth]: Positions) -> __m512i {
        let indices = load(self, &const { picking(2, 1) });
        self.join_halves(self.look_up_128([first, second], indices), self.look_up_128([third, fourth], indices))
    }

    /// Returns the middle two bytes of each position, with 32 pixels in each vector.
    #[inline(always)]
    pub(super) fn middle_words(self, [first, second, third, fourth]: Positions) -> [__m512i; 2] {
        let indices = load(self, &const { picking(1, 2) });
        [self.look_up_128([first, second], indices), self.look_up_128([third, fourth], indices)]
    }
}

/// Permute indices that pick the high byte of each word.
const HIGH_BYTES: [u8; 64] = {
    let mut indices = [0; 64];
    let mut index = 0;
    while index < 64 {
        indices[index] = 2 * index as u8 + 1;
        index += 1;
    }
    indices
};

/// The positions of 64 pixels along one axis, in 16 bits each: six for the texel, and ten for the fraction.
///
/// Moving on by 64 pixels never changes the lowest six bits of a 16.16 position, so leaving them out loses nothing.
pub struct AxisCursor {
    words: [__m512i; 2],
    step: __m512i,
}

impl AxisCursor {
    #[inline(always)]
    pub fn new(isa: Avx512, start: i32, step: i32) -> Self {
        let words = isa.middle_words(isa.positions((start << 2) as u32, (step << 2) as u32));
        Self { words, step: isa.splat_word(step as u16) }
    }

    /// Returns each pixel's texel in the top six bits of a byte, and moves on to the next 64 pixels.
    #[inline(always)]
    pub fn next(&mut self, isa: Avx512) -> __m512i {
        let texels = isa.look_up_128(self.words, load(isa, &HIGH_BYTES));
        self.words = [isa.add_words(self.words[0], self.step), isa.add_words(self.words[1], self.step)];
        texels
    }
}
