//! NEON operations, for 16 pixels at a time. NEON's table lookup reads up to four registers, so a window is 64 bytes.

use std::arch::aarch64::*;

use crate::expansion::Expansion;
use crate::texture::ColourLookup;
use crate::vector::{Isa, LaneStarts, apply_table, load, operations};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        cfg!(all(target_feature = "neon", target_endian = "little")).then_some(Self(()))
    }

    operations! {
        fn store_interleaved(out: &mut [u8], channels: uint8x16x4_t) { vst4q_u8(out[..64].as_mut_ptr(), channels) }
    }
}

impl Isa for Neon {
    type Vector = uint8x16_t;
    /// Each byte of a mask is all ones for true, or all zeros for false.
    type Mask = uint8x16_t;
    const WIDTH: usize = 16;
    const WINDOW: usize = 64;

    #[inline(always)]
    fn run<Output>(self, kernel: impl FnOnce() -> Output) -> Output {
        kernel()
    }

    operations! {
        unsafe fn read(bytes: *const u8) -> uint8x16_t { vld1q_u8(bytes) }
        unsafe fn read_lanes(starts: LaneStarts, offset: usize) -> uint8x16_t { vld1q_u8(starts[0].add(offset)) }
        unsafe fn shuffle_window(window: *const u8, offsets: uint8x16_t) -> uint8x16_t {
            vqtbl4q_u8(vld1q_u8_x4(window), offsets)
        }
        unsafe fn write(bytes: *mut u8, vector: uint8x16_t) { vst1q_u8(bytes, vector) }

        fn shuffle(windows: uint8x16_t, offsets: uint8x16_t) -> uint8x16_t { vqtbl1q_u8(windows, offsets) }
        fn interleave(a: uint8x16_t, b: uint8x16_t) -> [uint8x16_t; 2] { [vzip1q_u8(a, b), vzip2q_u8(a, b)] }
        fn splat(byte: u8) -> uint8x16_t { vdupq_n_u8(byte) }
        fn add(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t { vaddq_u8(a, b) }
        fn subtract(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t { vsubq_u8(a, b) }
        fn and(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t { vandq_u8(a, b) }

        fn is_negative(bytes: uint8x16_t) -> uint8x16_t { vcltzq_s8(vreinterpretq_s8_u8(bytes)) }
        fn is_equal(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t { vceqq_u8(a, b) }
        fn and_not(yes: uint8x16_t, no: uint8x16_t) -> uint8x16_t { vbicq_u8(yes, no) }
        fn select(mask: uint8x16_t, yes: uint8x16_t, no: uint8x16_t) -> uint8x16_t { vbslq_u8(mask, yes, no) }

        fn splat_word(word: u16) -> uint8x16_t { vreinterpretq_u8_u16(vdupq_n_u16(word)) }
        fn add_words(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
            vreinterpretq_u8_u16(vaddq_u16(vreinterpretq_u16_u8(a), vreinterpretq_u16_u8(b)))
        }
        fn subtract_words(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
            vreinterpretq_u8_s16(vqsubq_s16(vreinterpretq_s16_u8(a), vreinterpretq_s16_u8(b)))
        }
        fn multiply_words(a: uint8x16_t, b: uint8x16_t) -> [uint8x16_t; 2] {
            let a = vreinterpretq_u16_u8(a);
            let b = vreinterpretq_u16_u8(b);
            let first = vreinterpretq_u16_u32(vmull_u16(vget_low_u16(a), vget_low_u16(b)));
            let second = vreinterpretq_u16_u32(vmull_high_u16(a, b));
            [vreinterpretq_u8_u16(vmulq_u16(a, b)), vreinterpretq_u8_u16(vuzp2q_u16(first, second))]
        }
        fn narrow(words: [uint8x16_t; 2]) -> uint8x16_t {
            let first = vqmovn_s16(vreinterpretq_s16_u8(words[0]));
            vreinterpretq_u8_s8(vqmovn_high_s16(first, vreinterpretq_s16_u8(words[1])))
        }
    }

    #[inline(always)]
    fn expand(self, indices: &[u8], expansion: &Expansion, out: &mut [u8]) {
        for (indices, out) in indices.chunks_exact(Self::WIDTH).zip(out.chunks_exact_mut(4 * Self::WIDTH)) {
            let channel = |channel: usize| {
                apply_table(self, ColourLookup::full(&expansion.channels[channel]), load(self, indices))
            };
            self.store_interleaved(out, uint8x16x4_t(channel(0), channel(1), channel(2), self.splat(255)));
        }
    }
}
