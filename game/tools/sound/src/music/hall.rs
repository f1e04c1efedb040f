//! The music's stereo reverb: a feedback network of sixteen delay lines. It is longer and smoother than the effects'.

use std::f32::consts::TAU;

use crate::synth::random_between;
use crate::synth::reverb::all_pass;
use crate::synth::sound::{AudioBuffer, SAMPLE_RATE};

const LINES: usize = 16;
/// The delay lines' lengths in samples. The lengths are primes, so that the echoes do not reinforce one pitch.
const DELAYS: [usize; LINES] =
    [1201, 1373, 1597, 1823, 2083, 2357, 2663, 2999, 3361, 3761, 4177, 4621, 5101, 5623, 6173, 6761];
const LEFT_DIFFUSERS: [usize; 4] = [149, 337, 587, 919];
const RIGHT_DIFFUSERS: [usize; 4] = [173, 311, 631, 877];
/// The fraction of each new sample that a delay line's low-pass filter lets in. The filter makes treble fade first.
const BRIGHTNESS: f32 = 0.75;
/// Each line's length sways by this many samples. Fixed lines would make some pitches much louder than others.
const SWAY: f32 = 24.0;
/// The sway's speed is worked out once for this many samples.
const SWAY_BLOCK: usize = 64;
const LINE_CAPACITY: usize = 8192;

/// Returns the reverb alone, which falls by 60 dB in `tail` seconds.
pub fn reverberate([left, right]: [AudioBuffer; 2], tail: f32) -> [AudioBuffer; 2] {
    let mut left = diffused(left, LEFT_DIFFUSERS);
    let mut right = diffused(right, RIGHT_DIFFUSERS);
    let mut lines = DELAYS.map(|delay| DelayLine::new(delay, tail));
    for (index, (left, right)) in left.samples.iter_mut().zip(&mut right.samples).enumerate() {
        let mixed = hadamard(lines.each_mut().map(|line| line.read(index)));
        for (number, line) in lines.iter_mut().enumerate() {
            line.samples[index % LINE_CAPACITY] = mixed[number] + if number % 2 == 0 { *left } else { *right };
        }
        // Each of these is a sum of all the lines, with signs that make the two unrelated.
        *left = mixed[6];
        *right = mixed[11];
    }
    [left, right]
}

struct DelayLine {
    samples: Vec<f32>,
    /// The line's least length, in samples.
    delay: usize,
    /// How many samples longer the line is now, and how much that changes with each sample.
    sway: f32,
    speed: f32,
    /// The sway's rate, in radians a sample.
    sway_rate: f32,
    gain: f32,
    filtered: f32,
}

impl DelayLine {
    fn new(delay: usize, tail: f32) -> Self {
        let sway_rate = TAU * random_between(0.15, 0.55) / SAMPLE_RATE;
        let gain = 0.001f32.powf(delay as f32 / SAMPLE_RATE / tail);
        Self { samples: vec![0.0; LINE_CAPACITY], delay, sway: 0.0, speed: 0.0, sway_rate, gain, filtered: 0.0 }
    }

    /// Returns what comes out of the line at the sample `index`.
    fn read(&mut self, index: usize) -> f32 {
        if index.is_multiple_of(SWAY_BLOCK) {
            let target = SWAY * (1.0 - (self.sway_rate * index as f32).cos());
            self.speed = (target - self.sway) / SWAY_BLOCK as f32;
        }
        self.sway += self.speed;
        let whole = self.sway as u16;
        let fraction = self.sway - f32::from(whole);
        let position = index + LINE_CAPACITY - self.delay - usize::from(whole);
        let newer = self.samples[position % LINE_CAPACITY];
        let older = self.samples[(position - 1) % LINE_CAPACITY];
        self.filtered += BRIGHTNESS * (self.gain * (newer + (older - newer) * fraction) - self.filtered);
        self.filtered
    }
}

/// Removes the bass, which would make the reverb muddy, and smears each attack into many small echoes.
fn diffused(sound: AudioBuffer, delays: [usize; 4]) -> AudioBuffer {
    // Inaudible noise keeps the filters out of the slow subnormal range during rests.
    let sound = sound.map(|_, sample| sample + random_between(-1e-9, 1e-9));
    delays.into_iter().fold(sound.high_pass(190.0).low_pass(7500.0), all_pass)
}

/// Mixes every line into every other, and keeps their energy.
fn hadamard(mut values: [f32; LINES]) -> [f32; LINES] {
    for _ in 0..LINES.ilog2() {
        let before = values;
        for pair in 0..LINES / 2 {
            values[pair] = before[2 * pair] + before[2 * pair + 1];
            values[pair + LINES / 2] = before[2 * pair] - before[2 * pair + 1];
        }
    }
    values.map(|value| value / (LINES as f32).sqrt())
}
