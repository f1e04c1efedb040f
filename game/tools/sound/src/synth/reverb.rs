//! The reverb of a marble hall: a feedback network of eight delay lines.

use super::sound::{AudioBuffer, SAMPLE_RATE, energy};

/// The delay lines' lengths in samples. The lengths are primes, so that the echoes do not reinforce one pitch.
const DELAYS: [usize; 8] = [1123, 1447, 1741, 2089, 2467, 2903, 3373, 3919];
const DIFFUSER_DELAYS: [usize; 3] = [163, 419, 601];
/// The fraction of each new sample that a delay line's low-pass filter lets in. The filter makes treble fade first.
const BRIGHTNESS: f32 = 0.55;

impl AudioBuffer {
    /// Adds reverb that falls by 60 dB in `tail` seconds, and is `wetness` times as loud as the sound itself.
    pub fn with_reverb(self, tail: f32, wetness: f32) -> Self {
        let seconds = self.seconds() + tail * 1.3;
        let mut dry = self.with_length(seconds);
        // Remove the bass, which would make the reverb muddy.
        let diffuse = DIFFUSER_DELAYS.into_iter().fold(dry.clone().high_pass(160.0), all_pass);
        let wet = feedback_delay_network(diffuse, tail);
        dry.add(0.0, wetness * (energy(&dry.samples) / energy(&wet.samples)).sqrt(), &wet);
        dry
    }
}

/// Smears a sound into echoes that are `delay` samples apart, and leaves its spectrum alone.
pub fn all_pass(mut sound: AudioBuffer, delay: usize) -> AudioBuffer {
    let mut line = vec![0.0; delay];
    for (index, sample) in sound.samples.iter_mut().enumerate() {
        let delayed = line[index % delay];
        line[index % delay] = *sample + 0.6 * delayed;
        *sample = delayed - 0.6 * line[index % delay];
    }
    sound
}

fn feedback_delay_network(mut sound: AudioBuffer, tail: f32) -> AudioBuffer {
    let mut lines = DELAYS.map(|delay| vec![0.0; delay]);
    let gains = DELAYS.map(|delay| 0.001f32.powf(delay as f32 / SAMPLE_RATE / tail));
    let mut outputs = [0.0; DELAYS.len()];
    for (index, sample) in sound.samples.iter_mut().enumerate() {
        for ((output, line), gain) in outputs.iter_mut().zip(&lines).zip(gains) {
            *output += BRIGHTNESS * (gain * line[index % line.len()] - *output);
        }
        // A Householder reflection mixes the lines and keeps their energy.
        let reflection = outputs.iter().sum::<f32>() * 2.0 / DELAYS.len() as f32;
        for ((line, delay), output) in lines.iter_mut().zip(DELAYS).zip(outputs) {
            line[index % delay] = *sample + output - reflection;
        }
        *sample = outputs.chunks(2).map(|pair| pair[0] - pair[1]).sum();
    }
    sound
}
