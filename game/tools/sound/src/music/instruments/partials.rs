//! Builds ringing sounds from decaying sine waves.

use std::f64::consts::TAU;

use crate::synth::random_between;
use crate::synth::sound::{AudioBuffer, SAMPLE_RATE, samples_in};

/// The highest frequency that an instrument makes. The encoder would drop higher ones.
pub const HIGHEST_PARTIAL: f32 = 13_000.0;

/// One of the sine waves that a struck body rings with.
pub struct Mode {
    /// The mode's pitch, as a multiple of the note's pitch.
    ratio: f32,
    level: f32,
    /// The time in which the mode falls by 60 dB, as a fraction of the whole sound's length.
    ring: f32,
}

pub const fn mode(ratio: f32, level: f32, ring: f32) -> Mode {
    Mode { ratio, level, ring }
}

pub fn silence(seconds: f32) -> AudioBuffer {
    AudioBuffer::default().with_length(seconds)
}

/// Strikes a body that rings for `seconds`. A hard mallet has a short `attack`.
pub fn strike(modes: &[Mode], pitch: f32, seconds: f32, attack: f32) -> AudioBuffer {
    let mut sound = silence(seconds);
    for mode in modes {
        add_partial(&mut sound, pitch * mode.ratio, mode.level * random_between(0.85, 1.15), seconds * mode.ring);
    }
    sound.faded(attack, seconds * 0.2)
}

/// Adds a sine wave that falls by 60 dB in `ring` seconds.
pub fn add_partial(sound: &mut AudioBuffer, pitch: f32, level: f32, ring: f32) {
    if pitch > HIGHEST_PARTIAL {
        return;
    }
    let angle = TAU * f64::from(pitch / SAMPLE_RATE);
    let decay = 0.001f64.powf(f64::from(ring * SAMPLE_RATE).recip());
    let feedback = 2.0 * decay * angle.cos();
    let mut current = 0.0;
    let mut next = f64::from(level) * angle.sin();
    for sample in sound.samples.iter_mut().take(samples_in(ring * 1.3)) {
        *sample += current as f32;
        (current, next) = (next, feedback * next - decay * decay * current);
    }
}
