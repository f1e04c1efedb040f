//! Balances a piece's parts and masters them as a seamless stereo loop.

use super::hall::reverberate;
use super::part::Part;
use super::phrase::Phrase;
use crate::loudness::integrated_loudness;
use crate::synth::sound::{AudioBuffer, SAMPLE_RATE, energy, from_decibels, samples_in, wrapped};

/// The loudness of every piece, in LUFS.
const LOUDNESS: f32 = -20.0;
/// Peaks above this are rounded off, so that none passes `CEILING`. The room above that is for the encoder's error.
const KNEE: f32 = 0.5;
const CEILING: f32 = 0.75;
/// The file starts up to this many seconds before the first beat.
const LEAD_IN: f32 = 0.08;
/// Filters and the reverb ring for this many seconds after the loop's end. That sound is added to the start.
const TAIL: f32 = 8.0;

#[derive(Clone, Copy)]
pub struct Metre {
    /// The length of an eighth note, in seconds.
    pub eighth_seconds: f32,
    pub eighths_in_bar: usize,
    pub bars: usize,
}

pub struct Song {
    metre: Metre,
    reverb_seconds: f32,
    dry: [Vec<f32>; 2],
    reverb_input: [Vec<f32>; 2],
}

impl Song {
    pub fn new(metre: Metre, reverb_seconds: f32) -> Self {
        let silence = vec![0.0; samples_in(metre.eighth_seconds * (metre.eighths_in_bar * metre.bars) as f32)];
        let dry = [silence.clone(), silence];
        Self { metre, reverb_seconds, reverb_input: dry.clone(), dry }
    }

    pub fn add(&mut self, part: Part, phrases: impl IntoIterator<Item = Phrase>) {
        let notes = Vec::from_iter(phrases.into_iter().flat_map(|phrase| phrase.notes(self.metre.eighths_in_bar)));
        let channels = part.play(&notes, self.metre.eighth_seconds, self.dry[0].len());
        let gain = gain_to_reach(LOUDNESS + part.level, &channels);
        mix_into(&mut self.dry, &channels, gain);
        mix_into(&mut self.reverb_input, &channels, gain * part.wetness);
    }

    /// Returns the left and right channels.
    pub fn into_loop(mut self) -> [Vec<f32>; 2] {
        let length = self.dry[0].len();
        let looped = |sound: AudioBuffer| wrapped(&sound.samples, length);
        let total_energy = |channels: &[Vec<f32>; 2]| energy(&channels[0]) + energy(&channels[1]);
        let wanted_energy = total_energy(&self.reverb_input);
        let wet = reverberate(self.reverb_input.map(padded), self.reverb_seconds).map(looped);
        mix_into(&mut self.dry, &wet, (wanted_energy / total_energy(&wet)).sqrt());

        let mut channels = self.dry.map(|channel| looped(padded(channel).high_pass(32.0)));
        let gain = gain_to_reach(LOUDNESS, &channels);
        let lead_in = quietest_lead_in(&channels);
        for channel in &mut channels {
            channel.rotate_right(lead_in);
            for sample in channel {
                *sample = limited(gain * *sample);
            }
        }
        channels
    }
}

fn gain_to_reach(loudness: f32, channels: &[Vec<f32>]) -> f32 {
    from_decibels(loudness - integrated_loudness(channels, SAMPLE_RATE as u32))
}

fn mix_into(sums: &mut [Vec<f32>; 2], channels: &[Vec<f32>; 2], gain: f32) {
    for (sums, channel) in sums.iter_mut().zip(channels) {
        for (sum, sample) in sums.iter_mut().zip(channel) {
            *sum += gain * sample;
        }
    }
}

fn padded(mut samples: Vec<f32>) -> AudioBuffer {
    samples.resize(samples.len() + samples_in(TAIL), 0.0);
    AudioBuffer { samples }
}

/// Playback starts from silence, so the file starts where both waves are nearest to zero. Returns the number of samples
/// from there to the first beat.
fn quietest_lead_in([left, right]: &[Vec<f32>; 2]) -> usize {
    let size_at = |lead_in: usize| {
        let around = left.len() - lead_in - 2..left.len() - lead_in + 2;
        energy(&left[around.clone()]) + energy(&right[around])
    };
    let choices = samples_in(LEAD_IN / 2.0)..samples_in(LEAD_IN);
    choices.min_by(|&a, &b| size_at(a).total_cmp(&size_at(b))).unwrap_or(0)
}

fn limited(sample: f32) -> f32 {
    if sample.abs() <= KNEE {
        return sample;
    }
    let room = CEILING - KNEE;
    (KNEE + room * ((sample.abs() - KNEE) / room).tanh()).copysign(sample)
}
