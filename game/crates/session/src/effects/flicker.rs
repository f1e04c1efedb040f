//! Noise that depends only on its inputs, so that it uses none of the simulation's random numbers.

/// A flickering light moves to a new random strength this many times a second.
const CHANGES_PER_SECOND: f64 = 9.0;

/// Mixes a number's bits, so that neighbouring numbers give unrelated results.
pub fn scramble(number: u64) -> u32 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = number.wrapping_add(1).wrapping_mul(GOLDEN_RATIO);
    ((mixed ^ mixed >> 32).wrapping_mul(GOLDEN_RATIO) >> 32) as u32
}

/// How far an actor's light has dimmed, from 0 to 1. The value changes smoothly, and each actor has its own.
pub fn dimming(actor_serial: u32, seconds: f64) -> f64 {
    let random = |change: u64| f64::from(scramble(change << 32 | u64::from(actor_serial))) / f64::from(u32::MAX);
    let time = seconds * CHANGES_PER_SECOND + random(0);
    let change = time as u64;
    let progress = time - change as f64;
    let eased = progress * progress * (3.0 - 2.0 * progress);
    random(change + 1) * (1.0 - eased) + random(change + 2) * eased
}
