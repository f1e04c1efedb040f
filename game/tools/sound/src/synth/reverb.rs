//! A marble hall: eight delay lines that feed one another.

use super::sound::{RATE, Sound, energy};

/// In samples. Primes, so that the echoes do not pile up on a pitch.
const DELAYS: [usize; 8] = [1123, 1447, 1741, 2089, 2467, 2903, 3373, 3919];
const DIFFUSER_DELAYS: [usize; 3] = [163, 419, 601];
/// The share of each new sample that a line's low-pass lets in: the treble dies first.
const BRIGHTNESS: f32 = 0.55;

impl Sound {
    /// Adds an echo that falls by 60 dB in `tail`, and is `wetness` times as loud as the sound itself.
    pub fn in_hall(self, tail: f32, wetness: f32) -> Self {
        let seconds = self.seconds() + tail * 1.3;
        let mut dry = self.lasting(seconds);
        // Bass in the echo would only muddy it.
        let diffuse = DIFFUSER_DELAYS.into_iter().fold(dry.clone().high_pass(160.0), diffused);
        let wet = echoes(diffuse, tail);
        dry.add(0.0, wetness * (energy(&dry.0) / energy(&wet.0)).sqrt(), &wet);
        dry
    }
}

fn diffused(mut sound: Sound, delay: usize) -> Sound {
    let mut line = vec![0.0; delay];
    for (index, sample) in sound.0.iter_mut().enumerate() {
        let delayed = line[index % delay];
        line[index % delay] = *sample + 0.6 * delayed;
        *sample = delayed - 0.6 * line[index % delay];
    }
    sound
}

fn echoes(mut sound: Sound, tail: f32) -> Sound {
    let mut lines = DELAYS.map(|delay| vec![0.0; delay]);
    let gains = DELAYS.map(|delay| 0.001f32.powf(delay as f32 / RATE / tail));
    let mut outputs = [0.0; DELAYS.len()];
    for (index, sample) in sound.0.iter_mut().enumerate() {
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
