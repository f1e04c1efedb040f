//! Keeps the mix under full scale by turning it down just ahead of each peak. A quieter mix passes unchanged.

/// The loudest sample that comes out. This is 1 dB under full scale, which leaves room for the device's resampling.
const CEILING: f32 = 29_200.0;
/// How many samples the limiter looks ahead. The gain falls over this time, and the mix is delayed by it.
const LOOKAHEAD: usize = 32;
/// The share of the way back to full gain that is made in each sample. This takes about a tenth of a second.
const RELEASE: f32 = 1.0 / 4410.0;

pub struct Limiter {
    /// The last samples, as a ring.
    delayed: [[f32; 2]; LOOKAHEAD],
    /// The most gain that each of those samples allows.
    allowed: [f32; LOOKAHEAD],
    /// The last values of `held`, as a ring. Their average is the gain.
    recent: [f32; LOOKAHEAD],
    /// The lowest of `allowed`, but rising only slowly.
    held: f32,
    next: usize,
}

impl Limiter {
    pub fn new() -> Self {
        Self { delayed: [[0.0; 2]; LOOKAHEAD], allowed: [1.0; LOOKAHEAD], recent: [1.0; LOOKAHEAD], held: 1.0, next: 0 }
    }

    /// Takes one sample, and returns an earlier one.
    pub fn limit(&mut self, sample: [f32; 2]) -> [i16; 2] {
        self.delayed[self.next] = sample;
        self.allowed[self.next] = CEILING / sample[0].abs().max(sample[1].abs()).max(CEILING);
        let released = (self.held + (1.0 - self.held) * RELEASE + f32::EPSILON).min(1.0);
        self.held = self.allowed.into_iter().fold(released, f32::min);
        self.recent[self.next] = self.held;
        self.next = (self.next + 1) % LOOKAHEAD;
        // Every value in `recent` was worked out with the oldest sample in view, so their average suits that sample.
        let gain = self.recent.iter().sum::<f32>() / LOOKAHEAD as f32;
        self.delayed[self.next].map(|sample| (sample * gain).round() as i16)
    }
}
