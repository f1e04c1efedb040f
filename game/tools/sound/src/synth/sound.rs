//! A buffer of samples, with envelopes, levels and mixing.

use std::f32::consts::{PI, TAU};

use super::random_between;

/// The sample rate for synthesis. This rate is well above the files' rates, so that overtones from distortion are
/// filtered out and do not alias.
pub const SAMPLE_RATE: f32 = 48_000.0;

#[derive(Clone, Default)]
pub struct AudioBuffer {
    pub samples: Vec<f32>,
}

pub fn samples_in(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE).round() as usize
}

pub fn from_decibels(decibels: f32) -> f32 {
    10f32.powf(decibels / 20.0)
}

pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

pub fn energy(samples: &[f32]) -> f32 {
    samples.iter().map(|&sample| f64::from(sample).powi(2)).sum::<f64>() as f32
}

/// Makes a loop of `length` samples. Sound that rings past the end is added to the start, where it is heard when the loop
/// repeats.
pub fn wrapped(samples: &[f32], length: usize) -> Vec<f32> {
    let mut looped = vec![0.0; length];
    for lap in samples.chunks(length) {
        for (sum, sample) in looped.iter_mut().zip(lap) {
            *sum += sample;
        }
    }
    looped
}

/// Rises smoothly from 0 to 1 as `progress` does, and is constant outside that range.
pub fn ease(progress: f32) -> f32 {
    0.5 - 0.5 * (PI * progress.clamp(0.0, 1.0)).cos()
}

/// Returns a function that joins `(time, value)` points with straight lines and then holds the last value.
pub fn curve<const N: usize>(points: [(f32, f32); N]) -> impl Fn(f32) -> f32 + Copy {
    move |time| match points.windows(2).find(|pair| time < pair[1].0) {
        Some(&[(start, from), (end, to)]) => from + (to - from) * (time - start) / (end - start),
        _ => points[N - 1].1,
    }
}

/// One sound in a mix.
pub struct Layer {
    /// The time at which the sound starts, in seconds.
    start: f32,
    /// The sound's peak level in the mix.
    level: f32,
    sound: AudioBuffer,
}

/// Makes a layer that starts after `start` seconds and peaks at `level`.
pub fn layer(start: f32, level: f32, sound: AudioBuffer) -> Layer {
    Layer { start, level, sound }
}

/// Mixes layers into one sound. Each layer is normalised first, so that a recipe's levels can be compared.
pub fn mix(layers: impl IntoIterator<Item = Layer>) -> AudioBuffer {
    let mut mixed = AudioBuffer::default();
    for Layer { start, level, sound } in layers {
        mixed.add(start, level, &sound.normalised());
    }
    mixed
}

impl AudioBuffer {
    pub fn from_fn(seconds: f32, sample_at: impl FnMut(f32) -> f32) -> Self {
        let times = (0..samples_in(seconds)).map(|index| index as f32 / SAMPLE_RATE);
        Self { samples: times.map(sample_at).collect() }
    }

    pub fn noise(seconds: f32) -> Self {
        Self::from_fn(seconds, |_| random_between(-1.0, 1.0))
    }

    pub fn seconds(&self) -> f32 {
        self.samples.len() as f32 / SAMPLE_RATE
    }

    /// Cuts the sound to `seconds`, or pads it with silence.
    pub fn with_length(mut self, seconds: f32) -> Self {
        self.samples.resize(samples_in(seconds), 0.0);
        self
    }

    /// Mixes in `other`, starting at `start` seconds. The buffer grows if `other` does not fit.
    pub fn add(&mut self, start: f32, gain: f32, other: &Self) {
        let start = samples_in(start);
        self.samples.resize(self.samples.len().max(start + other.samples.len()), 0.0);
        for (sum, sample) in self.samples[start..].iter_mut().zip(&other.samples) {
            *sum += gain * sample;
        }
    }

    /// Replaces each sample with `change(time, value)`.
    pub fn map(mut self, mut change: impl FnMut(f32, f32) -> f32) -> Self {
        for (index, sample) in self.samples.iter_mut().enumerate() {
            *sample = change(index as f32 / SAMPLE_RATE, *sample);
        }
        self
    }

    pub fn with_envelope(self, gain_at: impl Fn(f32) -> f32) -> Self {
        self.map(|time, sample| sample * gain_at(time))
    }

    pub fn normalised(self) -> Self {
        let gain = peak(&self.samples).max(f32::MIN_POSITIVE).recip();
        self.with_envelope(|_| gain)
    }

    /// Fades in over `attack` and out over `release`.
    pub fn faded(self, attack: f32, release: f32) -> Self {
        let end = self.seconds();
        self.with_envelope(|time| ease(time / attack) * ease((end - time) / release))
    }

    /// Applies the envelope of a struck object: an instant attack, then a decay of about 45 dB over the sound's length.
    pub fn decaying(self) -> Self {
        let end = self.seconds();
        self.with_envelope(|time| (-5.2 * time / end).exp()).faded(0.0008, end * 0.2)
    }

    /// Applies tremolo: the volume dips by `depth` (0 to 1), `rate` times per second.
    pub fn with_tremolo(self, rate: f32, depth: f32) -> Self {
        self.with_envelope(|time| 1.0 - depth * (0.5 - 0.5 * (TAU * rate * time).cos()))
    }

    /// Applies soft clipping, which makes the sound fuller at the same peak level.
    pub fn soft_clipped(self, drive: f32) -> Self {
        self.normalised().map(|_, sample| (sample * drive).tanh())
    }
}
