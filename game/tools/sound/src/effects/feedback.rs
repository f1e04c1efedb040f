//! Sounds that tell the player that a shot has hit or killed. They are short and high, so that gunfire does not mask
//! them.

use std::f32::consts::TAU;

use super::EffectRecipe;
use crate::synth::pitch::note;
use crate::synth::sound::{AudioBuffer, layer, mix};
use crate::synth::struck::{anvil, bell, crack, plate, thump};
use crate::synth::wind::sawtooth;

pub(super) const EFFECTS: &[EffectRecipe] = &[
    EffectRecipe { name: "hit", seconds: 0.11, peak_db: -6.0, synthesise: hit },
    EffectRecipe { name: "kill", seconds: 0.45, peak_db: -4.0, synthesise: kill },
];

fn hit() -> AudioBuffer {
    mix([
        layer(0.0, 1.0, anvil(note("D7"), 0.1)),
        layer(0.0, 0.5, plate(note("D6"), 0.045)),
        layer(0.0, 0.6, crack(4200.0, 0.01)),
    ])
    .soft_clipped(1.6)
}

/// A mainspring snaps and wobbles, and its end strikes a bell.
fn kill() -> AudioBuffer {
    let wobble = |time: f32| 330.0 * (1.0 + 3.0 * time) * (1.0 + 0.14 * (TAU * 34.0 * time).sin());
    let spring = sawtooth(0.22, wobble, |_| 2200.0).decaying();
    mix([
        layer(0.0, 1.0, crack(3200.0, 0.025)),
        layer(0.0, 0.6, thump(note("D3"), 0.09)),
        layer(0.005, 0.6, spring),
        layer(0.045, 0.5, bell(note("A5"), 0.35)),
        layer(0.075, 0.8, bell(note("D6"), 0.45)),
    ])
}
