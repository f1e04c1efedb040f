//! The synthesiser that effects and music share. Times are in seconds and pitches in hertz.

pub mod filter;
pub mod liquid;
pub mod machinery;
pub mod pitch;
pub mod resample;
pub mod reverb;
pub mod sound;
pub mod strings;
pub mod struck;
pub mod wind;

use std::f32::consts::TAU;

/// Seeds the random generator from a file's name, so that changing one sound does not change the other files.
pub fn seed_from(name: &str) {
    let mut seed: u64 = 0;
    for byte in name.bytes() {
        seed = seed.wrapping_mul(131).wrapping_add(byte.into());
    }
    fastrand::seed(seed);
}

/// Returns a random number from `low` to `high`.
pub fn random_between(low: f32, high: f32) -> f32 {
    low + (high - low) * fastrand::f32()
}

/// Returns a function of time that wanders between -1 and 1, about `rate` times a second.
pub fn wander(rate: f32) -> impl Fn(f32) -> f32 {
    let waves = [0.53, 0.87, 1.41].map(|ratio| (rate * ratio * random_between(0.9, 1.1), random_between(0.0, TAU)));
    move |time| waves.iter().map(|(rate, phase)| (TAU * rate * time + phase).sin()).sum::<f32>() / 3.0
}
