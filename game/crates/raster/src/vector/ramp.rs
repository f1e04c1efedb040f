//! Computes the shuffle offsets for pixels that step evenly through a texture, by less than one texel per pixel.

use super::isa::Isa;
use super::memory::byte_indices;

pub const ONE_TEXEL: i64 = 1 << 16;

/// Generates shuffle offsets, one vector at a time. The pixels of a vector are split into groups, and each group has
/// its own window.
///
/// Pixel `k` of a group is `fraction + k * step` past the group's first texel. The integer part of `k * step` is the
/// same for every group. The only difference is whether the sum of the two fractional parts carries, and one comparison
/// finds that out.
pub struct OffsetRamp<I: Isa> {
    /// Each pixel's offset without a carry, and with a carry.
    offsets: [I::Vector; 2],
    /// For each pixel, the largest fraction that does not carry. All fractions are stored with the top bit flipped, so
    /// that they can be compared as signed words.
    carries_above: [I::Vector; 2],
    fractions: I::Vector,
    fraction_step: I::Vector,
}

/// Returns how many texels beyond its first texel a group of `group` pixels can reach.
#[inline(always)]
pub fn reach(step: i64, group: usize) -> usize {
    (((group as i64 - 1) * step.abs() + ONE_TEXEL - 1) >> 16) as usize
}

/// How the pixels of a vector are split into groups. Many ramps can share one value.
#[derive(Clone, Copy)]
pub struct PixelGroups<I: Isa> {
    /// The number of pixels in a group: a lane, or the whole vector.
    pub size: usize,
    /// Each pixel's number within its group, as bytes and as words.
    numbers: I::Vector,
    number_words: [I::Vector; 2],
    /// The number of each group's first pixel, as words.
    start_words: I::Vector,
}

impl<I: Isa> PixelGroups<I> {
    #[inline(always)]
    pub fn new(isa: I, size: usize) -> Self {
        // The compiler makes slow code for multiplications by these numbers if it can see them.
        let pixels = std::hint::black_box(byte_indices(isa));
        let zeros = isa.splat(0);
        let numbers = isa.and(pixels, isa.splat(size as u8 - 1));
        let [start_words, _] = isa.interleave(isa.subtract(pixels, numbers), zeros);
        Self { size, numbers, number_words: isa.interleave(numbers, zeros), start_words }
    }

    /// Returns each pixel's number times `factor`, modulo 128.
    #[inline(always)]
    pub fn numbers_times(&self, isa: I, factor: u16) -> I::Vector {
        let factors = isa.splat_word(factor);
        let low_bits = isa.splat_word(127);
        let [low, high] = self.number_words;
        let [low_products, _] = isa.multiply_words(low, factors);
        let [high_products, _] = isa.multiply_words(high, factors);
        isa.narrow([isa.and(low_products, low_bits), isa.and(high_products, low_bits)])
    }
}

impl<I: Isa> OffsetRamp<I> {
    /// If `step` is negative, a group's window starts [`reach`] texels before the group's first texel.
    #[inline(always)]
    pub fn new(isa: I, groups: &PixelGroups<I>, start: i64, step: i64) -> Self {
        let steps = isa.splat_word(step as u16);
        let [low, high] = groups.number_words;
        let [low_fractions, low_integers] = isa.multiply_words(low, steps);
        let [high_fractions, high_integers] = isa.multiply_words(high, steps);
        let mut offsets = isa.narrow([low_integers, high_integers]);
        if step < 0 {
            // A negative step that is cast to an unsigned word is one texel too large. Correct for that.
            offsets = isa.subtract(offsets, isa.subtract(groups.numbers, isa.splat(reach(step, groups.size) as u8)));
        }
        let flip = isa.splat_word(0x8000);
        let ones = isa.splat(255);
        Self {
            offsets: [offsets, isa.subtract(offsets, ones)],
            carries_above: [
                isa.add_words(isa.subtract(ones, low_fractions), flip),
                isa.add_words(isa.subtract(ones, high_fractions), flip),
            ],
            fractions: isa
                .add_words(isa.multiply_words(groups.start_words, steps)[0], isa.splat_word(start as u16 ^ 0x8000)),
            fraction_step: isa.splat_word((step * I::WIDTH as i64) as u16),
        }
    }

    #[inline(always)]
    pub fn next(&mut self, isa: I) -> I::Vector {
        let [low, high] = self.carries_above;
        let room = isa.narrow([isa.subtract_words(low, self.fractions), isa.subtract_words(high, self.fractions)]);
        self.fractions = isa.add_words(self.fractions, self.fraction_step);
        isa.select(isa.is_negative(room), self.offsets[1], self.offsets[0])
    }
}
