//! Sounds of the temple's doors, lifts and traps.

use super::EffectRecipe;
use crate::synth::machinery::{air_rush, click, crackle, grinding, ratchet, rubble, steam, whine};
use crate::synth::pitch::note;
use crate::synth::sound::{AudioBuffer, curve, layer, mix};
use crate::synth::struck::{bell, plate, stone, thump};
use crate::synth::wind::sine;

pub(super) const EFFECTS: &[EffectRecipe] = &[
    EffectRecipe { name: "door-open", seconds: 0.6, peak_db: -8.0, synthesise: door_open },
    EffectRecipe { name: "door-close", seconds: 0.6, peak_db: -5.0, synthesise: door_close },
    EffectRecipe { name: "lift-start", seconds: 0.35, peak_db: -7.0, synthesise: lift_start },
    EffectRecipe { name: "lift-stop", seconds: 0.3, peak_db: -7.0, synthesise: lift_stop },
    EffectRecipe { name: "grind", seconds: 1.0, peak_db: -9.0, synthesise: grind },
    EffectRecipe { name: "crush", seconds: 0.4, peak_db: -3.0, synthesise: crush },
    EffectRecipe { name: "switch", seconds: 0.18, peak_db: -6.0, synthesise: switch },
    EffectRecipe { name: "warp", seconds: 0.6, peak_db: -8.0, synthesise: warp },
    EffectRecipe { name: "sizzle", seconds: 0.35, peak_db: -12.0, synthesise: sizzle },
];

/// The sound of a stone slab that stops moving.
fn thud(pitch: f32) -> AudioBuffer {
    mix([layer(0.0, 1.0, thump(pitch, 0.25)), layer(0.0, 0.9, stone(pitch * 4.0, 0.18))]).soft_clipped(2.4)
}

fn door_open() -> AudioBuffer {
    mix([
        layer(0.0, 0.9, plate(260.0, 0.16)),
        layer(0.03, 1.0, grinding(170.0, 0.55).faded(0.08, 0.22)),
        layer(0.06, 0.4, ratchet(900.0, 0.45, 16.0, 32.0)),
    ])
}

fn door_close() -> AudioBuffer {
    mix([
        layer(0.0, 0.6, grinding(145.0, 0.42).faded(0.06, 0.06)),
        layer(0.0, 0.25, ratchet(800.0, 0.35, 32.0, 18.0)),
        layer(0.37, 1.0, thud(66.0)),
    ])
}

fn lift_start() -> AudioBuffer {
    mix([
        layer(0.0, 1.0, plate(190.0, 0.2)),
        layer(0.03, 0.35, whine(0.3, 70.0, 135.0)),
        layer(0.05, 0.5, ratchet(750.0, 0.25, 16.0, 40.0)),
    ])
}

fn lift_stop() -> AudioBuffer {
    mix([
        layer(0.0, 0.35, ratchet(750.0, 0.06, 40.0, 25.0)),
        layer(0.06, 1.0, thud(80.0)),
        layer(0.06, 0.45, plate(215.0, 0.25)),
    ])
}

fn grind() -> AudioBuffer {
    grinding(125.0, 1.0).faded(0.06, 0.05)
}

fn crush() -> AudioBuffer {
    mix([
        layer(0.0, 1.0, thud(54.0)),
        layer(0.01, 0.8, rubble(380.0, 0.38, 18)),
        layer(0.01, 0.5, crackle(0.16, 200.0)),
    ])
    .soft_clipped(2.2)
}

fn switch() -> AudioBuffer {
    mix([layer(0.0, 0.6, click(1500.0)), layer(0.055, 1.0, plate(540.0, 0.11)), layer(0.055, 0.7, thump(150.0, 0.07))])
}

fn warp() -> AudioBuffer {
    let rising = |name| {
        let pitch = note(name);
        sine(0.42, |time| pitch * (0.25 + 0.75 * (time / 0.3).min(1.0).powi(2))).faded(0.12, 0.15)
    };
    let chord = mix(["D5", "A5", "E6"].map(|name| layer(0.0, 1.0, rising(name)))).with_tremolo(22.0, 0.6);
    let air = air_rush(0.4, curve([(0.0, 300.0), (0.28, 3500.0)])).faded(0.2, 0.15);
    mix([
        layer(0.0, 0.6, thump(90.0, 0.2)),
        layer(0.0, 0.8, chord),
        layer(0.0, 0.6, air),
        layer(0.28, 0.7, bell(note("A5"), 0.35)),
    ])
    .with_reverb(0.5, 0.4)
}

fn sizzle() -> AudioBuffer {
    mix([layer(0.0, 0.8, steam(0.35)), layer(0.0, 1.0, crackle(0.3, 160.0).faded(0.005, 0.15))])
}
