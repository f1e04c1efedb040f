//! Sounds of struck bronze, stone and drum skin, made by modal synthesis: each is a sum of decaying sine waves.

use std::f32::consts::TAU;

use super::random_between;
use super::sound::{AudioBuffer, mix};
use super::wind::sine;

/// A resonant mode's pitch as a multiple of the body's pitch, its level, and the fraction of the sound that it rings
/// for.
type ResonantMode = (f32, f32, f32);

const PLATE: &[ResonantMode] = &[
    (1.0, 0.9, 1.0),
    (1.012, 0.4, 0.9),
    (1.59, 0.8, 0.8),
    (2.31, 0.9, 0.7),
    (2.93, 0.6, 0.6),
    (3.77, 0.6, 0.45),
    (4.61, 0.4, 0.4),
    (5.83, 0.35, 0.3),
    (7.19, 0.25, 0.2),
];
const BAR: &[ResonantMode] = &[(1.0, 1.0, 1.0), (2.756, 0.55, 0.55), (5.404, 0.3, 0.25), (8.933, 0.12, 0.12)];
const BELL: &[ResonantMode] =
    &[(1.0, 1.0, 1.0), (2.003, 0.35, 0.7), (3.01, 0.16, 0.4), (4.17, 0.1, 0.22), (5.43, 0.05, 0.12)];
const BLOCK: &[ResonantMode] =
    &[(1.0, 1.0, 1.0), (1.47, 0.8, 0.8), (2.09, 0.7, 0.6), (2.81, 0.5, 0.4), (4.3, 0.4, 0.3)];
const SKIN: &[ResonantMode] =
    &[(1.593, 1.0, 1.0), (2.136, 0.8, 0.8), (2.653, 0.6, 0.6), (3.6, 0.4, 0.4), (4.9, 0.3, 0.3)];

/// The highest useful frequency for a mode. No output file can hold a higher one.
const HIGHEST_MODE: f32 = 10_000.0;

fn ring(modes: &[ResonantMode], pitch: f32, seconds: f32) -> AudioBuffer {
    let mut body = AudioBuffer::default();
    for &(ratio, level, share) in modes.iter().filter(|mode| mode.0 * pitch < HIGHEST_MODE) {
        let phase = random_between(0.0, TAU);
        let mode = AudioBuffer::from_fn(seconds * share, |time| (TAU * ratio * pitch * time + phase).sin());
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
    mix([(0.0, 1.0, ring(PLATE, pitch, seconds)), (0.0, 0.4, crack(3000.0, 0.02))])
}

pub fn anvil(pitch: f32, seconds: f32) -> AudioBuffer {
    mix([(0.0, 1.0, ring(BAR, pitch, seconds)), (0.0, 0.4, crack(2600.0, 0.015))])
}

pub fn bell(pitch: f32, seconds: f32) -> AudioBuffer {
    ring(BELL, pitch, seconds)
}

pub fn stone(pitch: f32, seconds: f32) -> AudioBuffer {
    mix([(0.0, 1.0, ring(BLOCK, pitch, seconds)), (0.0, 0.7, crack((pitch * 3.0).min(6000.0), seconds * 0.6))])
}

pub fn drum(pitch: f32, seconds: f32) -> AudioBuffer {
    mix([
        (0.0, 1.0, thump(pitch, seconds)),
        (0.0, 0.7, ring(SKIN, pitch, seconds * 0.7)),
        (0.0, 0.3, crack(900.0, 0.05)),
    ])
}

/// A gong. The upper modes get louder after the hit, as the low modes pass their energy on.
pub fn gong(pitch: f32, seconds: f32) -> AudioBuffer {
    let shimmer = (0..40).map(|_| {
        let ratio = random_between(1.8, 4.8).exp2();
        let mode = sine(seconds, |_| pitch * ratio).decaying().faded(random_between(0.05, 0.25) * seconds, 0.01);
        (0.0, ratio.recip(), mode)
    });
    mix([(0.0, 0.6, mix(shimmer)), (0.0, 1.0, ring(PLATE, pitch, seconds))])
}
