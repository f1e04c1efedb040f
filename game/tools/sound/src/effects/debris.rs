//! Sounds for the debris plugin.

use super::EffectRecipe;
use crate::synth::sound::{AudioBuffer, layer, mix};
use crate::synth::struck::{anvil, bell};

pub(super) const EFFECTS: &[EffectRecipe] =
    &[EffectRecipe { name: "casing", seconds: 0.18, peak_db: -12.0, synthesise: casing }];

/// A small brass tube that hits stone and bounces twice.
fn casing() -> AudioBuffer {
    let tink = |seconds: f32| mix([layer(0.0, 1.0, anvil(3350.0, seconds)), layer(0.0, 0.7, bell(5480.0, seconds))]);
    mix([layer(0.0, 1.0, tink(0.11)), layer(0.062, 0.45, tink(0.09)), layer(0.103, 0.2, tink(0.07))])
}
