//! The game's dice. Demos depend on every number, so no crate's next version may change them.

/// SplitMix64.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random(pub u64);

impl Random {
    /// From 0 up to 1.
    pub fn share(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ bits >> 31) >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn chance(&mut self, likelihood: f64) -> bool {
        self.share() < likelihood
    }

    pub fn below(&mut self, count: u32) -> u32 {
        (self.share() * f64::from(count)) as u32
    }

    /// From `-most` to `most`, and likeliest near zero.
    pub fn stray(&mut self, most: f64) -> f64 {
        (self.share() - self.share()) * most
    }
}
