//! Sustained tones: horns and voices.

use std::f32::consts::TAU;

use super::random_between;
use super::sound::{AudioBuffer, SAMPLE_RATE, ease, layer, mix};

/// The highest useful frequency for a harmonic. No output file can hold a higher one.
const HIGHEST_HARMONIC: f32 = 11_000.0;

/// A vowel, as a man's voice says it.
#[derive(Clone, Copy)]
pub struct Vowel {
    /// The frequencies of the three lowest formants.
    formants: [f32; 3],
}

pub const AH: Vowel = Vowel { formants: [730.0, 1090.0, 2440.0] };
pub const UH: Vowel = Vowel { formants: [600.0, 1170.0, 2390.0] };
pub const OO: Vowel = Vowel { formants: [340.0, 820.0, 2240.0] };

pub fn sine(seconds: f32, pitch_at: impl Fn(f32) -> f32) -> AudioBuffer {
    sawtooth(seconds, pitch_at, |_| 0.0)
}

/// A sawtooth wave built from its harmonics, so that it cannot alias. Harmonics fade above the frequency `cutoff_at`.
pub fn sawtooth(seconds: f32, pitch_at: impl Fn(f32) -> f32, cutoff_at: impl Fn(f32) -> f32) -> AudioBuffer {
    let mut phase = 0.0;
    AudioBuffer::from_fn(seconds, |time| {
        let pitch = pitch_at(time);
        phase = (phase + TAU * pitch / SAMPLE_RATE) % TAU;
        let falloff = (-pitch / cutoff_at(time)).exp();
        let mut sum = 0.0;
        let mut level = 1.0;
        let mut harmonic = 1.0;
        while level > 0.001 && harmonic * pitch < HIGHEST_HARMONIC {
            sum += level / harmonic * (harmonic * phase).sin();
            level *= falloff;
            harmonic += 1.0;
        }
        sum
    })
}

/// Two horns in unison. Like all brass instruments, they slide up to the note and get brighter as they get louder.
pub fn horn(pitch: f32, seconds: f32) -> AudioBuffer {
    let player = |detune: f32| {
        let vibrato_rate = random_between(4.5, 5.5);
        let pitch_at =
            |time: f32| pitch * (detune - 0.03 * (-time / 0.025).exp() + 0.002 * (TAU * vibrato_rate * time).sin());
        sawtooth(seconds, pitch_at, |time| 300.0 + 2400.0 * ease(time / 0.07) * (1.0 - 0.6 * time / seconds))
    };
    let both = mix([layer(0.0, 1.0, player(0.9993)), layer(0.0, 0.4, player(1.002))]);
    mix([layer(0.0, 0.6, both.clone()), layer(0.0, 1.0, both.band_pass(900.0, 1.0))])
        .faded(0.03, (seconds * 0.35).min(0.25))
}

/// A rough voice, filtered by a vowel's formants. `size` is 1 for a man and more for a beast.
pub fn voice(seconds: f32, vowel: Vowel, size: f32, pitch_at: impl Fn(f32) -> f32) -> AudioBuffer {
    let jitter = AudioBuffer::noise(seconds + 0.01).low_pass(70.0).normalised();
    let cords = sawtooth(
        seconds,
        |time| pitch_at(time) * (1.0 + 0.07 * jitter.samples[(time * SAMPLE_RATE) as usize]),
        |_| 5000.0,
    );
    let throat = mix([layer(0.0, 1.0, cords), layer(0.0, 0.25, AudioBuffer::noise(seconds))]);
    let formant = |frequency: f32, resonance: f32| throat.clone().band_pass(frequency / size, resonance);
    let [low, middle, high] = vowel.formants;
    mix([
        layer(0.0, 1.0, formant(low, 5.0)),
        layer(0.0, 0.55, formant(middle, 8.0)),
        layer(0.0, 0.2, formant(high, 12.0)),
    ])
}
