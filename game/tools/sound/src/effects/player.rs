//! Sounds of the player's voice and body.

use super::EffectRecipe;
use crate::synth::machinery::air_rush;
use crate::synth::sound::{AudioBuffer, curve, layer, mix};
use crate::synth::struck::{plate, stone, thump};
use crate::synth::wind::{AH, OO, UH, voice};

pub(super) const EFFECTS: &[EffectRecipe] = &[
    EffectRecipe { name: "hurt", seconds: 0.22, peak_db: -5.0, synthesise: hurt },
    EffectRecipe { name: "die", seconds: 0.8, peak_db: -5.0, synthesise: die },
    EffectRecipe { name: "land", seconds: 0.18, peak_db: -10.0, synthesise: land },
    EffectRecipe { name: "refuse", seconds: 0.28, peak_db: -9.0, synthesise: refuse },
];

fn hurt() -> AudioBuffer {
    let grunt = voice(0.19, UH, 1.0, curve([(0.0, 150.0), (0.04, 172.0), (0.19, 104.0)]));
    mix([layer(0.0, 1.0, grunt.soft_clipped(1.8).faded(0.012, 0.12)), layer(0.0, 0.4, thump(100.0, 0.08))])
}

fn die() -> AudioBuffer {
    let pitch_at = curve([(0.0, 165.0), (0.08, 215.0), (0.28, 165.0), (0.6, 72.0)]);
    let cry = voice(0.6, AH, 1.0, pitch_at).soft_clipped(1.8).faded(0.02, 0.42);
    let last_breath = air_rush(0.3, curve([(0.0, 1100.0), (0.3, 600.0)])).faded(0.1, 0.2);
    mix([layer(0.0, 1.0, cry), layer(0.35, 0.12, last_breath), layer(0.56, 0.6, footfall())])
}

fn footfall() -> AudioBuffer {
    mix([
        layer(0.0, 1.0, thump(78.0, 0.14)),
        layer(0.0, 0.6, stone(240.0, 0.07)),
        layer(0.025, 0.35, stone(330.0, 0.05)),
    ])
}

fn land() -> AudioBuffer {
    let breath = voice(0.12, OO, 1.0, curve([(0.0, 122.0), (0.12, 90.0)])).faded(0.015, 0.08);
    mix([layer(0.0, 1.0, footfall()), layer(0.03, 0.4, breath)])
}

/// A falling "uh-uh" over the rattle of a locked bolt.
fn refuse() -> AudioBuffer {
    let syllable = |pitch: f32| {
        let grunt = voice(0.1, UH, 1.05, curve([(0.0, pitch), (0.1, pitch * 0.9)])).faded(0.012, 0.05);
        mix([layer(0.0, 0.8, plate(pitch * 2.2, 0.07)), layer(0.005, 1.0, grunt)])
    };
    mix([layer(0.0, 1.0, syllable(132.0)), layer(0.135, 0.9, syllable(104.0))])
}
