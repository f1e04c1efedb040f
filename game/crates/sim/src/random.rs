//! The game's random number generator. Demos depend on every number, so it uses no outside crate that could change.

/// A SplitMix64 generator.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random(pub u64);

impl Random {
    /// A number that is at least 0 and less than 1.
    pub fn fraction(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ bits >> 31) >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn chance(&mut self, likelihood: f64) -> bool {
        self.fraction() < likelihood
    }

    pub fn below(&mut self, count: u32) -> u32 {
        (self.fraction() * f64::from(count)) as u32
    }

    /// A number from `-most` to `most`. Numbers near zero are the most likely.
    pub fn spread(&mut self, most: f64) -> f64 {
        (self.fraction() - self.fraction()) * most
    }
}
