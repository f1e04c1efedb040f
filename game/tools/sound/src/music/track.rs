//! Balances a piece's parts and mixes them into a seamless loop.

use super::score::Metre;
use crate::synth::sound::{AudioBuffer, energy, from_decibels};

/// The RMS level of every loop, in dBFS.
const LEVEL: f32 = -22.0;
/// Seconds before the first beat. The lead-in gives the resampler time to ring, and leaves a choice of where the file
/// starts.
const LEAD_IN: f32 = 0.03;

pub struct Track {
    seconds: f32,
    reverb_seconds: f32,
    sound: AudioBuffer,
}

impl Track {
    pub fn new(metre: Metre, reverb_seconds: f32) -> Self {
        Self { seconds: metre.seconds(), reverb_seconds, sound: AudioBuffer::default() }
    }

    /// Adds a part. `level` is its energy over the whole loop, in decibels relative to the other parts. `wetness`
    /// is the loudness of the part's reverb, relative to the part itself.
    pub fn with_part(mut self, level: f32, wetness: f32, part: AudioBuffer) -> Self {
        let part = part.with_reverb(self.reverb_seconds, wetness);
        self.sound.add(LEAD_IN, from_decibels(level) / energy(&part.samples).sqrt(), &part);
        self
    }

    /// Renders the loop. Sound that rings past the end is added to the start, where it is heard when the loop repeats.
    pub fn render_loop(self, rate: u32) -> Vec<f32> {
        let samples_in = |seconds: f32| (seconds * rate as f32).round() as usize;
        let length = samples_in(self.seconds);
        let mut samples = vec![0.0; length];
        for (index, sample) in self.sound.high_pass(35.0).resampled(rate).into_iter().enumerate() {
            samples[index % length] += sample;
        }
        // Playback starts from silence, so the file starts where the wave is nearest to zero.
        let step_at = |index: usize| samples[index - 1].abs() + samples[index].abs();
        let start = (1..samples_in(LEAD_IN)).min_by(|&a, &b| step_at(a).total_cmp(&step_at(b)));
        samples.rotate_left(start.unwrap_or(0));
        let gain = from_decibels(LEVEL) / (energy(&samples) / length as f32).sqrt();
        samples.iter().map(|sample| sample * gain).collect()
    }
}
