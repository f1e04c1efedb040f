//! The synthesiser that effects and music share. Times are in seconds and pitches in hertz.

pub mod filter;
pub mod machinery;
pub mod pitch;
pub mod resample;
pub mod reverb;
pub mod sound;
pub mod strings;
pub mod struck;
pub mod wind;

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
