//! Struck bronze, stone and skin, as sums of dying modes.

use std::f32::consts::TAU;

use super::between;
use super::sound::{Sound, mix};
use super::wind::sine;

/// A mode's pitch as a multiple of the body's, its level, and the share of the sound that it rings for.
type Mode = (f32, f32, f32);

const PLATE: &[Mode] = &[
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
const BAR: &[Mode] = &[(1.0, 1.0, 1.0), (2.756, 0.55, 0.55), (5.404, 0.3, 0.25), (8.933, 0.12, 0.12)];
const BELL: &[Mode] = &[(1.0, 1.0, 1.0), (2.003, 0.35, 0.7), (3.01, 0.16, 0.4), (4.17, 0.1, 0.22), (5.43, 0.05, 0.12)];
const BLOCK: &[Mode] = &[(1.0, 1.0, 1.0), (1.47, 0.8, 0.8), (2.09, 0.7, 0.6), (2.81, 0.5, 0.4), (4.3, 0.4, 0.3)];
const SKIN: &[Mode] = &[(1.593, 1.0, 1.0), (2.136, 0.8, 0.8), (2.653, 0.6, 0.6), (3.6, 0.4, 0.4), (4.9, 0.3, 0.3)];

/// No file keeps a mode above this.
const HIGHEST_MODE: f32 = 10_000.0;

fn ring(modes: &[Mode], pitch: f32, seconds: f32) -> Sound {
    let mut body = Sound::default();
    for &(ratio, level, share) in modes.iter().filter(|mode| mode.0 * pitch < HIGHEST_MODE) {
        let phase = between(0.0, TAU);
        let mode = Sound::from_fn(seconds * share, |time| (TAU * ratio * pitch * time + phase).sin());
        body.add(0.0, level * between(0.85, 1.15), &mode.dying());
    }
    body
}

/// The noise of two things meeting.
pub fn crack(pitch: f32, seconds: f32) -> Sound {
    Sound::noise(seconds).band_pass(pitch, 0.9).dying()
}

/// The weight of a blow: a tone that drops to `pitch`.
pub fn thump(pitch: f32, seconds: f32) -> Sound {
    sine(seconds, |time| pitch * (1.0 + 1.2 * (-time / 0.018).exp())).dying()
}

pub fn plate(pitch: f32, seconds: f32) -> Sound {
    mix([(0.0, 1.0, ring(PLATE, pitch, seconds)), (0.0, 0.4, crack(3000.0, 0.02))])
}

pub fn anvil(pitch: f32, seconds: f32) -> Sound {
    mix([(0.0, 1.0, ring(BAR, pitch, seconds)), (0.0, 0.4, crack(2600.0, 0.015))])
}

pub fn bell(pitch: f32, seconds: f32) -> Sound {
    ring(BELL, pitch, seconds)
}

pub fn stone(pitch: f32, seconds: f32) -> Sound {
    mix([(0.0, 1.0, ring(BLOCK, pitch, seconds)), (0.0, 0.7, crack((pitch * 3.0).min(6000.0), seconds * 0.6))])
}

pub fn drum(pitch: f32, seconds: f32) -> Sound {
    mix([
        (0.0, 1.0, thump(pitch, seconds)),
        (0.0, 0.7, ring(SKIN, pitch, seconds * 0.7)),
        (0.0, 0.3, crack(900.0, 0.05)),
    ])
}

/// A gong's upper modes swell after the blow, as the low ones hand on their energy.
pub fn gong(pitch: f32, seconds: f32) -> Sound {
    let shimmer = (0..40).map(|_| {
        let ratio = between(1.8, 4.8).exp2();
        let mode = sine(seconds, |_| pitch * ratio).dying().faded(between(0.05, 0.25) * seconds, 0.01);
        (0.0, ratio.recip(), mode)
    });
    mix([(0.0, 0.6, mix(shimmer)), (0.0, 1.0, ring(PLATE, pitch, seconds))])
}
