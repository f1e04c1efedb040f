//! A choir, and whispers.

use super::sustained::{Formant, Section, formant, resonated, roll_off};
use crate::synth::machinery::with_random_tremolo;
use crate::synth::sound::{AudioBuffer, layer, mix};

const AH: &[Formant] =
    &[formant(700.0, 5.0, 1.0), formant(1120.0, 7.0, 0.7), formant(2700.0, 12.0, 0.45), formant(3400.0, 14.0, 0.25)];
const OO: &[Formant] = &[formant(360.0, 3.5, 1.0), formant(780.0, 6.0, 0.45), formant(2600.0, 12.0, 0.09)];

fn sing(vowel: &[Formant], attack: f32, release: f32, pitch: f32, seconds: f32) -> AudioBuffer {
    let section = Section { players: 4, drift: 0.007, vibrato: 0.006, scoop: 0.015, attack, release };
    let cords = section.play(pitch, seconds, |harmonic| roll_off(pitch * harmonic, 4000.0) / harmonic);
    let breath = AudioBuffer::noise(cords.seconds()).low_pass(5000.0).faded(attack, release);
    resonated(&mix([layer(0.0, 1.0, cords), layer(0.0, 0.07, breath)]), 0.1, vowel)
}

pub fn choir(pitch: f32, seconds: f32) -> AudioBuffer {
    sing(AH, 0.35, 0.45, pitch, seconds)
}

/// A choir that attacks each note.
pub fn chant(pitch: f32, seconds: f32) -> AudioBuffer {
    sing(AH, 0.05, 0.12, pitch, seconds * 0.88)
}

pub fn humming(pitch: f32, seconds: f32) -> AudioBuffer {
    sing(OO, 0.7, 0.8, pitch, seconds)
}

/// Breath that moves between a vowel and a hiss at `pitch`, at the pace of syllables.
pub fn whisper(pitch: f32, seconds: f32) -> AudioBuffer {
    let syllables = |sound| with_random_tremolo(with_random_tremolo(sound, 5.0), 8.0);
    let vowel = resonated(&AudioBuffer::noise(seconds), 0.0, AH).low_pass(4000.0);
    let hiss = AudioBuffer::noise(seconds).band_pass(pitch, 3.0).low_pass(8000.0);
    mix([layer(0.0, 1.0, syllables(vowel)), layer(0.0, 0.5, syllables(hiss))]).faded(seconds * 0.5, seconds * 0.5)
}
