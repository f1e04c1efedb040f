//! Sustained tones: horns, flutes and throats.

use std::f32::consts::TAU;

use super::between;
use super::sound::{RATE, Sound, ease, mix};

/// No file keeps a harmonic above this.
const HIGHEST_HARMONIC: f32 = 11_000.0;

/// The three lowest formants of a man's voice.
pub type Vowel = [f32; 3];
pub const AH: Vowel = [730.0, 1090.0, 2440.0];
pub const UH: Vowel = [600.0, 1170.0, 2390.0];
pub const OO: Vowel = [340.0, 820.0, 2240.0];

pub fn sine(seconds: f32, pitch_at: impl Fn(f32) -> f32) -> Sound {
    buzz(seconds, pitch_at, |_| 0.0)
}

/// A sawtooth built from its harmonics, so that it cannot alias. They fall away above `edge_at`, a frequency.
pub fn buzz(seconds: f32, pitch_at: impl Fn(f32) -> f32, edge_at: impl Fn(f32) -> f32) -> Sound {
    let mut phase = 0.0;
    Sound::from_fn(seconds, |time| {
        let pitch = pitch_at(time);
        phase = (phase + TAU * pitch / RATE) % TAU;
        let falloff = (-pitch / edge_at(time)).exp();
        let (mut sum, mut level, mut harmonic) = (0.0, 1.0, 1.0);
        while level > 0.001 && harmonic * pitch < HIGHEST_HARMONIC {
            sum += level / harmonic * (harmonic * phase).sin();
            level *= falloff;
            harmonic += 1.0;
        }
        sum
    })
}

/// Two horns in unison. Like all brass, they lip up to the note and brighten as they swell.
pub fn horn(pitch: f32, seconds: f32) -> Sound {
    let player = |detune: f32| {
        let waver = between(4.5, 5.5);
        let pitch_at = |time: f32| pitch * (detune - 0.03 * (-time / 0.025).exp() + 0.002 * (TAU * waver * time).sin());
        buzz(seconds, pitch_at, |time| 300.0 + 2400.0 * ease(time / 0.07) * (1.0 - 0.6 * time / seconds))
    };
    let both = mix([(0.0, 1.0, player(0.9993)), (0.0, 0.4, player(1.002))]);
    mix([(0.0, 0.6, both.clone()), (0.0, 1.0, both.band_pass(900.0, 1.0))]).faded(0.03, (seconds * 0.35).min(0.25))
}

/// A breathy flute, whose vibrato grows on a held note.
pub fn flute(pitch: f32, seconds: f32) -> Sound {
    let vibrato = |time: f32| 0.0025 * ease(time / 0.9) * (TAU * 4.7 * time).sin();
    let tone = buzz(seconds, |time| pitch * (1.0 + vibrato(time)), |_| pitch * 0.9);
    let breath = Sound::noise(seconds).band_pass(pitch * 2.0, 3.0).low_pass(2500.0);
    mix([(0.0, 1.0, tone), (0.0, 0.12, breath)]).faded(0.09, seconds * 0.4)
}

/// A rough throat behind a vowel's formants. `size` is 1 for a man and more for a beast.
pub fn voice(seconds: f32, vowel: Vowel, size: f32, pitch_at: impl Fn(f32) -> f32) -> Sound {
    let jitter = Sound::noise(seconds + 0.01).low_pass(70.0).normalised();
    let cords = buzz(seconds, |time| pitch_at(time) * (1.0 + 0.07 * jitter.0[(time * RATE) as usize]), |_| 5000.0);
    let throat = mix([(0.0, 1.0, cords), (0.0, 0.25, Sound::noise(seconds))]);
    let formants = vowel.into_iter().zip([(1.0, 5.0), (0.55, 8.0), (0.2, 12.0)]);
    mix(formants.map(|(centre, (level, resonance))| (0.0, level, throat.clone().band_pass(centre / size, resonance))))
}
