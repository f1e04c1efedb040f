//! Sounds of the temple's doors, lifts and traps.

use super::EffectRecipe;
use crate::synth::machinery::{click, crackle, grinding, ratchet, rubble, rush, steam, whine};
use crate::synth::pitch::note;
use crate::synth::sound::{AudioBuffer, curve, mix};
use crate::synth::struck::{bell, plate, stone, thump};
use crate::synth::wind::sine;

pub const EFFECTS: &[EffectRecipe] = &[
    ("door-open", 0.6, -8.0, door_open),
    ("door-close", 0.6, -5.0, door_close),
    ("lift-start", 0.35, -7.0, lift_start),
    ("lift-stop", 0.3, -7.0, lift_stop),
    ("grind", 1.0, -9.0, grind),
    ("crush", 0.4, -3.0, crush),
    ("switch", 0.18, -6.0, switch),
    ("warp", 0.6, -8.0, warp),
    ("sizzle", 0.35, -12.0, sizzle),
];

/// The sound of a stone slab that stops moving.
fn thud(pitch: f32) -> AudioBuffer {
    mix([(0.0, 1.0, thump(pitch, 0.25)), (0.0, 0.9, stone(pitch * 4.0, 0.18))]).soft_clipped(2.4)
}

fn door_open() -> AudioBuffer {
    mix([
        (0.0, 0.9, plate(260.0, 0.16)),
        (0.03, 1.0, grinding(170.0, 0.55).faded(0.08, 0.22)),
        (0.06, 0.4, ratchet(900.0, 0.45, 16.0, 32.0)),
    ])
}

fn door_close() -> AudioBuffer {
    mix([
        (0.0, 0.6, grinding(145.0, 0.42).faded(0.06, 0.06)),
        (0.0, 0.25, ratchet(800.0, 0.35, 32.0, 18.0)),
        (0.37, 1.0, thud(66.0)),
    ])
}

fn lift_start() -> AudioBuffer {
    mix([
        (0.0, 1.0, plate(190.0, 0.2)),
        (0.03, 0.35, whine(0.3, 70.0, 135.0)),
        (0.05, 0.5, ratchet(750.0, 0.25, 16.0, 40.0)),
    ])
}

fn lift_stop() -> AudioBuffer {
    mix([(0.0, 0.35, ratchet(750.0, 0.06, 40.0, 25.0)), (0.06, 1.0, thud(80.0)), (0.06, 0.45, plate(215.0, 0.25))])
}

fn grind() -> AudioBuffer {
    grinding(125.0, 1.0).faded(0.06, 0.05)
}

fn crush() -> AudioBuffer {
    mix([(0.0, 1.0, thud(54.0)), (0.01, 0.8, rubble(380.0, 0.38, 18)), (0.01, 0.5, crackle(0.16, 200.0))])
        .soft_clipped(2.2)
}

fn switch() -> AudioBuffer {
    mix([(0.0, 0.6, click(1500.0)), (0.055, 1.0, plate(540.0, 0.11)), (0.055, 0.7, thump(150.0, 0.07))])
}

fn warp() -> AudioBuffer {
    let rising = |name| {
        let pitch = note(name);
        sine(0.42, |time| pitch * (0.25 + 0.75 * (time / 0.3).min(1.0).powi(2))).faded(0.12, 0.15)
    };
    let chord = mix(["D5", "A5", "E6"].map(|name| (0.0, 1.0, rising(name)))).with_tremolo(22.0, 0.6);
    let air = rush(0.4, curve([(0.0, 300.0), (0.28, 3500.0)])).faded(0.2, 0.15);
    mix([(0.0, 0.6, thump(90.0, 0.2)), (0.0, 0.8, chord), (0.0, 0.6, air), (0.28, 0.7, bell(note("A5"), 0.35))])
        .with_reverb(0.5, 0.4)
}

fn sizzle() -> AudioBuffer {
    mix([(0.0, 0.8, steam(0.35)), (0.0, 1.0, crackle(0.3, 160.0).faded(0.005, 0.15))])
}
