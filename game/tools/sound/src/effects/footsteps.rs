//! One footstep on each kind of floor, for the footsteps plugin. The peak levels differ so that the loudness is even.

use super::EffectRecipe;
use crate::synth::machinery::{air_rush, crackle};
use crate::synth::random_between;
use crate::synth::sound::{AudioBuffer, curve, layer, mix};
use crate::synth::struck::{crack, drum, plate, stone, thump};
use crate::synth::wind::sine;

pub(super) const EFFECTS: &[EffectRecipe] = &[
    EffectRecipe { name: "stone", seconds: 0.17, peak_db: -5.5, synthesise: step_on_stone },
    EffectRecipe { name: "metal", seconds: 0.3, peak_db: -6.0, synthesise: step_on_metal },
    EffectRecipe { name: "wood", seconds: 0.21, peak_db: -6.0, synthesise: step_on_wood },
    EffectRecipe { name: "earth", seconds: 0.2, peak_db: -6.5, synthesise: step_on_earth },
    EffectRecipe { name: "gravel", seconds: 0.26, peak_db: -7.5, synthesise: step_on_gravel },
    EffectRecipe { name: "water", seconds: 0.34, peak_db: -7.5, synthesise: step_in_water },
];

/// Two dry taps and the scuff of a leather sole.
fn step_on_stone() -> AudioBuffer {
    let scuff = air_rush(0.08, curve([(0.0, 2200.0), (0.08, 1500.0)])).faded(0.015, 0.06);
    let step = mix([
        layer(0.0, 1.0, crack(1100.0, 0.06)),
        layer(0.0, 0.6, stone(430.0, 0.04)),
        layer(0.0, 0.45, thump(110.0, 0.06)),
        layer(0.058, 0.7, crack(1500.0, 0.05)),
        layer(0.058, 0.35, stone(560.0, 0.03)),
        layer(0.06, 0.16, scuff),
    ]);
    step.low_pass(4500.0).soft_clipped(1.5)
}

/// A thick plate that rings briefly, because the foot damps it.
fn step_on_metal() -> AudioBuffer {
    let step = mix([
        layer(0.0, 1.0, plate(310.0, 0.27)),
        layer(0.0, 0.5, thump(95.0, 0.06)),
        layer(0.07, 0.5, plate(465.0, 0.22)),
    ]);
    step.low_pass(4000.0).soft_clipped(1.3)
}

/// Two hollow knocks on a plank.
fn step_on_wood() -> AudioBuffer {
    let step = mix([
        layer(0.0, 1.0, stone(185.0, 0.12)),
        layer(0.0, 0.45, drum(120.0, 0.1)),
        layer(0.0, 0.3, crack(1200.0, 0.02)),
        layer(0.075, 0.65, stone(245.0, 0.1)),
    ]);
    step.low_pass(2200.0).soft_clipped(0.7)
}

/// A dull thud and a faint rustle, which also suit grass and sand.
fn step_on_earth() -> AudioBuffer {
    let thud = |cutoff: f32| AudioBuffer::noise(0.14).low_pass(cutoff).high_pass(110.0).decaying().faded(0.012, 0.02);
    let rustle = AudioBuffer::noise(0.17).band_pass(2000.0, 0.7).low_pass(3500.0).faded(0.03, 0.13);
    let step = mix([
        layer(0.0, 1.0, thud(420.0)),
        layer(0.0, 0.45, thump(80.0, 0.09).faded(0.006, 0.02)),
        layer(0.055, 0.65, thud(650.0)),
        layer(0.005, 0.2, rustle),
    ]);
    step.soft_clipped(1.4)
}

/// Two crunches of small stones.
fn step_on_gravel() -> AudioBuffer {
    let crunch = |seconds: f32| {
        let pebble = |_| {
            let start = random_between(0.0, seconds);
            let level = random_between(0.3, 1.0).powi(2);
            let pitch = random_between(700.0, 2400.0);
            layer(start, level, stone(pitch, 0.012))
        };
        mix((0..(seconds * 550.0) as usize).map(pebble)).faded(0.01, seconds * 0.8)
    };
    let step = mix([
        layer(0.0, 1.0, crunch(0.11)),
        layer(0.0, 0.35, thump(90.0, 0.07).faded(0.004, 0.02)),
        layer(0.085, 0.8, crunch(0.15)),
    ]);
    step.low_pass(5000.0)
}

/// A slap on shallow water, then a slosh with bubbles and spray.
fn step_in_water() -> AudioBuffer {
    let slosh = air_rush(0.26, curve([(0.0, 600.0), (0.08, 1700.0), (0.26, 1000.0)])).faded(0.035, 0.21);
    let spray = crackle(0.24, 160.0).faded(0.04, 0.18);
    let small_bubble = |index: u8| {
        let start = f32::from(index) * 0.02 + random_between(0.0, 0.02);
        let level = 1.0 - f32::from(index) * 0.07;
        layer(start, level, bubble(random_between(550.0, 1700.0), 0.05))
    };
    let step = mix([
        layer(0.0, 1.0, crack(900.0, 0.06).faded(0.004, 0.02)),
        layer(0.01, 0.45, bubble(260.0, 0.09)),
        layer(0.01, 0.5, slosh),
        layer(0.04, 0.22, spray),
        layer(0.04, 0.3, mix((0..12).map(small_bubble))),
    ]);
    step.low_pass(5500.0)
}

/// A bubble's pitch rises as it nears the surface.
fn bubble(pitch: f32, seconds: f32) -> AudioBuffer {
    sine(seconds, |time| pitch * (1.0 + 0.9 * time / seconds)).decaying()
}
