//! Sounds of struck bronze, stone and drum skin, made by modal synthesis: each is a sum of decaying sine waves.

use std::f32::consts::TAU;

use super::random_between;
use super::sound::{AudioBuffer, layer, mix};
use super::wind::sine;

/// One of the sine waves that a struck body rings with.
struct ResonantMode {
    /// The mode's pitch, as a multiple of the body's pitch.
    ratio: f32,
    level: f32,
    /// The fraction of the sound's length that the mode rings for.
    duration: f32,
}

const PLATE: &[ResonantMode] = &[
    ResonantMode { ratio: 1.0, level: 0.9, duration: 1.0 },
    ResonantMode { ratio: 1.012, level: 0.4, duration: 0.9 },
    ResonantMode { ratio: 1.59, level: 0.8, duration: 0.8 },
    ResonantMode { ratio: 2.31, level: 0.9, duration: 0.7 },
    ResonantMode { ratio: 2.93, level: 0.6, duration: 0.6 },
    ResonantMode { ratio: 3.77, level: 0.6, duration: 0.45 },
    ResonantMode { ratio: 4.61, level: 0.4, duration: 0.4 },
    ResonantMode { ratio: 5.83, level: 0.35, duration: 0.3 },
    ResonantMode { ratio: 7.19, level: 0.25, duration: 0.2 },
];
const BAR: &[ResonantMode] = &[
    ResonantMode { ratio: 1.0, level: 1.0, duration: 1.0 },
    ResonantMode { ratio: 2.756, level: 0.55, duration: 0.55 },
    ResonantMode { ratio: 5.404, level: 0.3, duration: 0.25 },
    ResonantMode { ratio: 8.933, level: 0.12, duration: 0.12 },
];
const BELL: &[ResonantMode] = &[
    ResonantMode { ratio: 1.0, level: 1.0, duration: 1.0 },
    ResonantMode { ratio: 2.003, level: 0.35, duration: 0.7 },
    ResonantMode { ratio: 3.01, level: 0.16, duration: 0.4 },
    ResonantMode { ratio: 4.17, level: 0.1, duration: 0.22 },
    ResonantMode { ratio: 5.43, level: 0.05, duration: 0.12 },
];
const BLOCK: &[ResonantMode] = &[
    ResonantMode { ratio: 1.0, level: 1.0, duration: 1.0 },
    ResonantMode { ratio: 1.47, level: 0.8, duration: 0.8 },
    ResonantMode { ratio: 2.09, level: 0.7, duration: 0.6 },
    ResonantMode { ratio: 2.81, level: 0.5, duration: 0.4 },
    ResonantMode { ratio: 4.3, level: 0.4, duration: 0.3 },
];
const SKIN: &[ResonantMode] = &[
    ResonantMode { ratio: 1.593, level: 1.0, duration: 1.0 },
    ResonantMode { ratio: 2.136, level: 0.8, duration: 0.8 },
    ResonantMode { ratio: 2.653, level: 0.6, duration: 0.6 },
    ResonantMode { ratio: 3.6, level: 0.4, duration: 0.4 },
    ResonantMode { ratio: 4.9, level: 0.3, duration: 0.3 },
];

/// The highest useful frequency for a mode. No output file can hold a higher one.
const HIGHEST_MODE: f32 = 10_000.0;

fn modal_tone(modes: &[ResonantMode], pitch: f32, seconds: f32) -> AudioBuffer {
    let mut body = AudioBuffer::default();
    for &ResonantMode { ratio, level, duration } in modes.iter().filter(|mode| mode.ratio * pitch < HIGHEST_MODE) {
        let phase = random_between(0.0, TAU);
        let mode = AudioBuffer::from_fn(seconds * duration, |time| (TAU * ratio * pitch * time + phase).sin());
        body.add(0.0, level * random_between(0.85, 1.15), &mode.decaying());
    }
    body
}

/// The short burst of noise when two objects hit each other.
pub fn crack(pitch: f32, seconds: f32) -> AudioBuffer {
    AudioBuffer::noise(seconds).band_pass(pitch, 0.9).decaying()
}

/// The low part of an impact: a tone that drops to `pitch`.
pub fn thump(pitch: f32, seconds: f32) -> AudioBuffer {
    sine(seconds, |time| pitch * (1.0 + 1.2 * (-time / 0.018).exp())).decaying()
}

pub fn plate(pitch: f32, seconds: f32) -> AudioBuffer {
    mix([layer(0.0, 1.0, modal_tone(PLATE, pitch, seconds)), layer(0.0, 0.4, crack(3000.0, 0.02))])
}

pub fn anvil(pitch: f32, seconds: f32) -> AudioBuffer {
    mix([layer(0.0, 1.0, modal_tone(BAR, pitch, seconds)), layer(0.0, 0.4, crack(2600.0, 0.015))])
}

pub fn bell(pitch: f32, seconds: f32) -> AudioBuffer {
    modal_tone(BELL, pitch, seconds)
}

pub fn stone(pitch: f32, seconds: f32) -> AudioBuffer {
    mix([
        layer(0.0, 1.0, modal_tone(BLOCK, pitch, seconds)),
        layer(0.0, 0.7, crack((pitch * 3.0).min(6000.0), seconds * 0.6)),
    ])
}

pub fn drum(pitch: f32, seconds: f32) -> AudioBuffer {
    mix([
        layer(0.0, 1.0, thump(pitch, seconds)),
        layer(0.0, 0.7, modal_tone(SKIN, pitch, seconds * 0.7)),
        layer(0.0, 0.3, crack(900.0, 0.05)),
    ])
}

/// A gong. The upper modes get louder after the hit, as the low modes pass their energy on.
pub fn gong(pitch: f32, seconds: f32) -> AudioBuffer {
    let shimmer = (0..40).map(|_| {
        let ratio = random_between(1.8, 4.8).exp2();
        let attack = random_between(0.05, 0.25) * seconds;
        let mode = sine(seconds, |_| pitch * ratio).decaying().faded(attack, 0.01);
        layer(0.0, ratio.recip(), mode)
    });
    mix([layer(0.0, 0.6, mix(shimmer)), layer(0.0, 1.0, modal_tone(PLATE, pitch, seconds))])
}
