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

impl<I: Isa> OffsetRamp<I> {
    /// `group` is the size of a lane or of the whole vector. If `step` is negative, a group's window starts [`reach`]
    /// texels before the group's first texel.
    #[inline(always)]
    pub fn new(isa: I, group: usize, start: i64, step: i64) -> Self {
        let zeros = isa.splat(0);
        let steps = isa.splat_word(step as u16);
        let within_group = isa.and(byte_indices(isa), isa.splat(group as u8 - 1));
        let [low, high] = isa.interleave(within_group, zeros);
        let [low_fractions, low_integers] = isa.multiply_words(low, steps);
        let [high_fractions, high_integers] = isa.multiply_words(high, steps);
        let mut offsets = isa.narrow([low_integers, high_integers]);
        if step < 0 {
            // A negative step that is cast to an unsigned word is one texel too large. Correct for that.
            offsets = isa.subtract(offsets, isa.subtract(within_group, isa.splat(reach(step, group) as u8)));
        }
        let [group_starts, _] = isa.interleave(isa.subtract(byte_indices(isa), within_group), zeros);
        let flip = isa.splat_word(0x8000);
        let ones = isa.splat(255);
        Self {
            offsets: [offsets, isa.subtract(offsets, ones)],
            carries_above: [
                isa.add_words(isa.subtract(ones, low_fractions), flip),
                isa.add_words(isa.subtract(ones, high_fractions), flip),
            ],
            fractions: isa.add_words(isa.multiply_words(group_starts, steps)[0], isa.splat_word(start as u16 ^ 0x8000)),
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
