//! The places of pixels that step evenly through a texture, by under one texel each.

use super::Isa;
use super::memory::counting;

pub const ONE_TEXEL: i64 = 1 << 16;

/// The pixels of a vector fall into groups, each with its own window.
///
/// Pixel `k` of a group lies `fraction + k * step` past the group's first texel. The whole part of `k * step` is the
/// same for every group, so all that varies is whether the two fractions carry: one comparison.
pub struct Ramp<I: Isa> {
    /// Each pixel's place if they do not, and if they do.
    places: [I::Vector; 2],
    /// Fractions have their top bit flipped, so as to be compared as signed words.
    carries_above: [I::Vector; 2],
    fractions: I::Vector,
    fraction_step: I::Vector,
}

/// How many texels beyond its first a group of so many pixels can reach.
#[inline(always)]
pub fn reach(step: i64, group: usize) -> usize {
    (((group as i64 - 1) * step.abs() + ONE_TEXEL - 1) >> 16) as usize
}

impl<I: Isa> Ramp<I> {
    /// A group is a lane or the whole vector. Going backwards, its window begins [`reach`] texels before its first.
    #[inline(always)]
    pub fn new(isa: I, group: usize, start: i64, step: i64) -> Self {
        let (zeros, steps) = (isa.splat(0), isa.splat_word(step as u16));
        let within_group = isa.and(counting(isa), isa.splat(group as u8 - 1));
        let [early, late] = isa.interleave(within_group, zeros);
        let ([early_fractions, early_wholes], [late_fractions, late_wholes]) =
            (isa.multiply_words(early, steps), isa.multiply_words(late, steps));
        let mut places = isa.narrow([early_wholes, late_wholes]);
        if step < 0 {
            // As a word, the step is one texel too long.
            places = isa.subtract(places, isa.subtract(within_group, isa.splat(reach(step, group) as u8)));
        }
        let [group_starts, _] = isa.interleave(isa.subtract(counting(isa), within_group), zeros);
        let (flip, ones) = (isa.splat_word(0x8000), isa.splat(255));
        Self {
            places: [places, isa.subtract(places, ones)],
            carries_above: [
                isa.add_words(isa.subtract(ones, early_fractions), flip),
                isa.add_words(isa.subtract(ones, late_fractions), flip),
            ],
            fractions: isa.add_words(isa.multiply_words(group_starts, steps)[0], isa.splat_word(start as u16 ^ 0x8000)),
            fraction_step: isa.splat_word((step * I::WIDTH as i64) as u16),
        }
    }

    #[inline(always)]
    pub fn next(&mut self, isa: I) -> I::Vector {
        let [early, late] = self.carries_above;
        let room = isa.narrow([isa.subtract_words(early, self.fractions), isa.subtract_words(late, self.fractions)]);
        self.fractions = isa.add_words(self.fractions, self.fraction_step);
        isa.select(isa.is_negative(room), self.places[1], self.places[0])
    }
}
