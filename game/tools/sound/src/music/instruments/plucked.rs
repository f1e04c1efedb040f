//! Plucked and hammered strings.

use std::f32::consts::PI;

use super::partials::{HIGHEST_PARTIAL, add_partial, silence};
use crate::synth::random_between;
use crate::synth::sound::{AudioBuffer, layer, mix};
use crate::synth::struck::crack;

const MOST_HARMONICS: usize = 48;

struct PluckedString {
    /// The time in which a string at 220 Hz falls by 60 dB. Lower strings ring for longer.
    ring: f32,
    /// Where the string is plucked, as a fraction of its length.
    position: f32,
    /// Harmonics above this frequency start weak.
    brightness: f32,
    /// A harmonic at this frequency fades twice as fast as a low one.
    damping: f32,
    /// The level of a second string, which is slightly out of tune with the first.
    twin: f32,
}

impl PluckedString {
    /// Plucks the string, and damps it towards the end of `seconds`.
    fn pluck(&self, pitch: f32, seconds: f32) -> AudioBuffer {
        let mut sound = silence(seconds);
        let position = self.position * random_between(0.85, 1.15);
        let twin_tuning = 1.0 + random_between(0.0012, 0.0026);
        for harmonic in (1..=MOST_HARMONICS).map(|harmonic| harmonic as f32) {
            // A real string is stiff, which makes its upper harmonics sharp.
            let frequency = pitch * harmonic * (1.0 + 1.5e-5 * harmonic * harmonic);
            let level = (PI * harmonic * position).sin() / harmonic / (1.0 + (frequency / self.brightness).powi(2));
            let ring = self.ring * (220.0 / pitch).powf(0.3) / (1.0 + (frequency / self.damping).powf(1.3));
            add_partial(&mut sound, frequency, level, ring);
            add_partial(&mut sound, frequency * twin_tuning, level * self.twin, ring * 0.7);
        }
        let finger = crack(self.brightness, 0.015).low_pass((self.brightness * 2.0).min(HIGHEST_PARTIAL));
        mix([layer(0.0, 1.0, sound), layer(0.0, 0.08, finger), layer(0.0, 0.06, crack(220.0, 0.06).low_pass(900.0))])
            .faded(0.0015, seconds * 0.4)
    }
}

pub fn lyre(pitch: f32, seconds: f32) -> AudioBuffer {
    PluckedString { ring: 4.2, position: 0.17, brightness: 3000.0, damping: 1700.0, twin: 0.3 }
        .pluck(pitch, seconds + 0.8)
}

pub fn harp(pitch: f32, seconds: f32) -> AudioBuffer {
    PluckedString { ring: 4.5, position: 0.3, brightness: 1500.0, damping: 1100.0, twin: 0.2 }
        .pluck(pitch, seconds + 1.1)
}

/// Pairs of gut strings, played with a quill.
pub fn lute(pitch: f32, seconds: f32) -> AudioBuffer {
    PluckedString { ring: 2.0, position: 0.11, brightness: 3800.0, damping: 2200.0, twin: 0.7 }
        .pluck(pitch, seconds + 0.18)
}

/// Bronze wires, played with hammers.
pub fn dulcimer(pitch: f32, seconds: f32) -> AudioBuffer {
    PluckedString { ring: 3.0, position: 0.13, brightness: 4500.0, damping: 3800.0, twin: 0.8 }
        .pluck(pitch, seconds + 0.7)
}

pub fn pizzicato(pitch: f32, _seconds: f32) -> AudioBuffer {
    PluckedString { ring: 0.8, position: 0.24, brightness: 1400.0, damping: 1200.0, twin: 0.6 }.pluck(pitch, 0.6)
}

pub fn plucked_bass(pitch: f32, seconds: f32) -> AudioBuffer {
    PluckedString { ring: 3.2, position: 0.2, brightness: 750.0, damping: 500.0, twin: 0.1 }
        .pluck(pitch, seconds + 0.15)
}

/// A thick wire that is struck so hard that it snarls.
pub fn wire_bass(pitch: f32, seconds: f32) -> AudioBuffer {
    PluckedString { ring: 2.0, position: 0.14, brightness: 1800.0, damping: 1100.0, twin: 0.2 }
        .pluck(pitch, seconds + 0.07)
        .soft_clipped(3.0)
        .high_pass(45.0)
        .low_pass(2800.0)
}
