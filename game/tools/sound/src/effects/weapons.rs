//! Sounds of the player's weapons and of their impacts.

use super::EffectRecipe;
use crate::synth::machinery::{air_rush, boom, click, ratchet, rubble};
use crate::synth::sound::{AudioBuffer, curve, layer, mix};
use crate::synth::strings::bowstring;
use crate::synth::struck::{anvil, crack, plate, stone, thump};
use crate::synth::wind::sine;

pub(super) const EFFECTS: &[EffectRecipe] = &[
    EffectRecipe { name: "hammer-swing", seconds: 0.25, peak_db: -8.0, synthesise: hammer_swing },
    EffectRecipe { name: "hammer-hit", seconds: 0.35, peak_db: -2.0, synthesise: hammer_hit },
    EffectRecipe { name: "repeater", seconds: 0.25, peak_db: -2.5, synthesise: repeater },
    EffectRecipe { name: "thunderer", seconds: 0.9, peak_db: -1.5, synthesise: thunderer },
    EffectRecipe { name: "mortar", seconds: 0.45, peak_db: -2.0, synthesise: mortar },
    EffectRecipe { name: "blast", seconds: 0.9, peak_db: -1.5, synthesise: blast },
    EffectRecipe { name: "ricochet", seconds: 0.3, peak_db: -12.0, synthesise: ricochet },
    EffectRecipe { name: "clang", seconds: 0.4, peak_db: -5.0, synthesise: clang },
    EffectRecipe { name: "dry", seconds: 0.08, peak_db: -9.0, synthesise: dry_fire },
];

fn hammer_swing() -> AudioBuffer {
    air_rush(0.23, curve([(0.0, 250.0), (0.1, 1000.0), (0.23, 300.0)])).low_pass(2000.0).faded(0.1, 0.13)
}

fn hammer_hit() -> AudioBuffer {
    mix([layer(0.0, 0.8, thump(80.0, 0.25)), layer(0.0, 0.9, stone(280.0, 0.14)), layer(0.0, 1.0, plate(410.0, 0.42))])
        .soft_clipped(3.2)
}

fn repeater() -> AudioBuffer {
    let shot = mix([
        layer(0.0, 1.0, boom(115.0, 0.15)),
        layer(0.0, 0.8, bowstring(147.0, 0.22)),
        layer(0.0, 0.8, crack(2200.0, 0.05)),
    ]);
    mix([layer(0.0, 1.0, shot.soft_clipped(1.8)), layer(0.11, 0.2, click(1700.0))])
}

fn thunderer() -> AudioBuffer {
    mix([
        layer(0.0, 1.0, boom(58.0, 0.8)),
        layer(0.012, 0.4, boom(90.0, 0.25)),
        layer(0.48, 0.45, lever().soft_clipped(2.0)),
    ])
    .soft_clipped(1.6)
}

/// The sound of a lever that is pulled back over its teeth and then slammed shut.
fn lever() -> AudioBuffer {
    mix([
        layer(0.0, 0.5, ratchet(1500.0, 0.08, 55.0, 75.0)),
        layer(0.08, 0.8, plate(720.0, 0.1)),
        layer(0.15, 0.25, air_rush(0.1, |_| 1800.0).faded(0.06, 0.03)),
        layer(0.24, 1.0, plate(480.0, 0.16)),
        layer(0.24, 0.6, thump(140.0, 0.08)),
    ])
}

fn mortar() -> AudioBuffer {
    let tube = AudioBuffer::noise(0.3).band_pass(230.0, 7.0).decaying();
    let shell = air_rush(0.38, curve([(0.0, 1700.0), (0.38, 600.0)])).faded(0.04, 0.32);
    mix([
        layer(0.0, 1.0, thump(72.0, 0.4)),
        layer(0.0, 0.9, tube),
        layer(0.0, 1.0, boom(70.0, 0.28)),
        layer(0.03, 0.2, shell),
    ])
    .soft_clipped(2.5)
}

fn blast() -> AudioBuffer {
    mix([
        layer(0.0, 1.0, boom(48.0, 1.3)),
        layer(0.06, 0.5, boom(62.0, 0.5)),
        layer(0.25, 0.25, rubble(600.0, 0.7, 16)),
    ])
    .soft_clipped(1.7)
}

fn ricochet() -> AudioBuffer {
    let pitch_at = curve([(0.0, 3100.0), (0.08, 2100.0), (0.32, 1300.0)]);
    let tumble =
        mix([layer(0.0, 1.0, sine(0.32, pitch_at)), layer(0.0, 0.8, air_rush(0.32, pitch_at))]).with_tremolo(85.0, 0.5);
    mix([layer(0.0, 1.0, stone(1100.0, 0.05)), layer(0.01, 0.5, tumble.decaying())])
}

fn clang() -> AudioBuffer {
    mix([layer(0.0, 1.0, plate(590.0, 0.5)), layer(0.0, 0.5, anvil(1270.0, 0.3)), layer(0.0, 0.3, thump(190.0, 0.06))])
        .soft_clipped(1.4)
}

fn dry_fire() -> AudioBuffer {
    mix([layer(0.0, 0.5, click(2100.0)), layer(0.025, 1.0, click(1250.0)), layer(0.025, 0.4, stone(400.0, 0.03))])
}
