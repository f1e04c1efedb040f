//! Sounds for the grapple and horde plugins, and for the monster that `pilaster plugin new --gameplay` writes.

use std::f32::consts::TAU;

use super::EffectRecipe;
use crate::synth::machinery::{air_rush, boom, click, ratchet, scrap};
use crate::synth::pitch::note;
use crate::synth::sound::{AudioBuffer, curve, layer, mix};
use crate::synth::struck::{anvil, bell, crack, drum, plate, stone, thump};
use crate::synth::wind::{horn, sawtooth};

pub(super) const GRAPPLE: &[EffectRecipe] = &[
    EffectRecipe { name: "grapple-throw", seconds: 0.4, peak_db: -5.0, synthesise: throw },
    EffectRecipe { name: "grapple-bite", seconds: 0.35, peak_db: -3.0, synthesise: bite },
    EffectRecipe { name: "grapple-wind", seconds: 0.2, peak_db: -11.0, synthesise: wind },
    EffectRecipe { name: "grapple-home", seconds: 0.2, peak_db: -8.0, synthesise: home },
];

pub(super) const HORDE: &[EffectRecipe] = &[
    EffectRecipe { name: "horde-wave", seconds: 1.6, peak_db: -4.0, synthesise: wave },
    EffectRecipe { name: "horde-cleared", seconds: 1.3, peak_db: -6.0, synthesise: cleared },
    EffectRecipe { name: "horde-gate", seconds: 0.8, peak_db: -6.0, synthesise: gate },
];

pub(super) const HOPPER: &[EffectRecipe] =
    &[EffectRecipe { name: "hopper-leap", seconds: 0.35, peak_db: -6.0, synthesise: leap }];

/// A spring lets go, and the chain rattles out after the hook.
fn throw() -> AudioBuffer {
    mix([
        layer(0.0, 1.0, boom(130.0, 0.12)),
        layer(0.0, 0.6, crack(1800.0, 0.03)),
        layer(0.02, 0.4, air_rush(0.3, curve([(0.0, 2200.0), (0.3, 700.0)])).faded(0.02, 0.25)),
        layer(0.03, 0.5, ratchet(2600.0, 0.33, 90.0, 45.0).faded(0.01, 0.25)),
    ])
}

fn bite() -> AudioBuffer {
    mix([layer(0.0, 1.0, stone(520.0, 0.1)), layer(0.0, 0.8, anvil(1480.0, 0.33)), layer(0.0, 0.7, thump(120.0, 0.12))])
        .soft_clipped(2.0)
}

/// The winch's pawl. The weapon repeats this sound for as long as it winds.
fn wind() -> AudioBuffer {
    mix([layer(0.0, 1.0, ratchet(1300.0, 0.17, 35.0, 35.0)), layer(0.0, 0.3, scrap(2900.0, 0.17, 5))])
}

/// The hook slides back into the barrel, and is latched.
fn home() -> AudioBuffer {
    mix([layer(0.0, 0.5, click(1900.0)), layer(0.04, 1.0, plate(620.0, 0.14)), layer(0.04, 0.6, thump(150.0, 0.07))])
}

/// A war horn that rises by a fifth, over two drum beats.
fn wave() -> AudioBuffer {
    mix([
        layer(0.0, 0.9, drum(62.0, 0.5)),
        layer(0.0, 0.8, horn(note("D3"), 0.42)),
        layer(0.4, 1.0, drum(55.0, 0.7)),
        layer(0.4, 1.0, horn(note("A3"), 0.95)),
        layer(0.4, 0.6, horn(note("D3"), 0.95)),
    ])
}

fn cleared() -> AudioBuffer {
    let notes = ["D5", "F#5", "A5", "D6"].into_iter().enumerate();
    mix(notes.map(|(index, name)| layer(0.11 * index as f32, 1.0, bell(note(name), 0.9))))
}

/// Air is drawn into the gate, which then bursts.
fn gate() -> AudioBuffer {
    let rising = curve([(0.0, 180.0), (0.55, 1500.0)]);
    mix([layer(0.0, 0.8, air_rush(0.55, rising).faded(0.4, 0.03)), layer(0.52, 1.0, boom(85.0, 0.26))])
}

/// A spring that wobbles as its pitch rises.
fn leap() -> AudioBuffer {
    let wobble = |time: f32| 150.0 * (1.0 + 5.0 * time) * (1.0 + 0.12 * (TAU * 26.0 * time).sin());
    mix([layer(0.0, 0.6, click(1100.0)), layer(0.0, 1.0, sawtooth(0.33, wobble, |_| 1600.0).decaying())])
}
