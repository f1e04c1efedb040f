//! Sounds of the player's weapons and of their impacts.

use super::EffectRecipe;
use crate::synth::machinery::{boom, click, ratchet, rubble, rush};
use crate::synth::sound::{AudioBuffer, curve, mix};
use crate::synth::strings::bowstring;
use crate::synth::struck::{anvil, crack, plate, stone, thump};
use crate::synth::wind::sine;

pub const EFFECTS: &[EffectRecipe] = &[
    ("hammer-swing", 0.25, -8.0, hammer_swing),
    ("hammer-hit", 0.35, -2.0, hammer_hit),
    ("repeater", 0.25, -2.5, repeater),
    ("thunderer", 0.9, -1.5, thunderer),
    ("mortar", 0.45, -2.0, mortar),
    ("blast", 0.9, -1.5, blast),
    ("ricochet", 0.3, -12.0, ricochet),
    ("clang", 0.4, -5.0, clang),
    ("dry", 0.08, -9.0, dry),
];

fn hammer_swing() -> AudioBuffer {
    rush(0.23, curve([(0.0, 250.0), (0.1, 1000.0), (0.23, 300.0)])).low_pass(2000.0).faded(0.1, 0.13)
}

fn hammer_hit() -> AudioBuffer {
    mix([(0.0, 0.8, thump(80.0, 0.25)), (0.0, 0.9, stone(280.0, 0.14)), (0.0, 1.0, plate(410.0, 0.42))])
        .soft_clipped(3.2)
}

fn repeater() -> AudioBuffer {
    let shot =
        mix([(0.0, 1.0, boom(115.0, 0.15)), (0.0, 0.8, bowstring(147.0, 0.22)), (0.0, 0.8, crack(2200.0, 0.05))]);
    mix([(0.0, 1.0, shot.soft_clipped(1.8)), (0.11, 0.2, click(1700.0))])
}

fn thunderer() -> AudioBuffer {
    mix([(0.0, 1.0, boom(58.0, 0.8)), (0.012, 0.4, boom(90.0, 0.25)), (0.48, 0.45, lever().soft_clipped(2.0))])
        .soft_clipped(1.6)
}

/// The sound of a lever that is pulled back over its teeth and then slammed shut.
fn lever() -> AudioBuffer {
    mix([
        (0.0, 0.5, ratchet(1500.0, 0.08, 55.0, 75.0)),
        (0.08, 0.8, plate(720.0, 0.1)),
        (0.15, 0.25, rush(0.1, |_| 1800.0).faded(0.06, 0.03)),
        (0.24, 1.0, plate(480.0, 0.16)),
        (0.24, 0.6, thump(140.0, 0.08)),
    ])
}

fn mortar() -> AudioBuffer {
    let tube = AudioBuffer::noise(0.3).band_pass(230.0, 7.0).decaying();
    let shell = rush(0.38, curve([(0.0, 1700.0), (0.38, 600.0)])).faded(0.04, 0.32);
    mix([(0.0, 1.0, thump(72.0, 0.4)), (0.0, 0.9, tube), (0.0, 1.0, boom(70.0, 0.28)), (0.03, 0.2, shell)])
        .soft_clipped(2.5)
}

fn blast() -> AudioBuffer {
    mix([(0.0, 1.0, boom(48.0, 1.3)), (0.06, 0.5, boom(62.0, 0.5)), (0.25, 0.25, rubble(600.0, 0.7, 16))])
        .soft_clipped(1.7)
}

fn ricochet() -> AudioBuffer {
    let pitch_at = curve([(0.0, 3100.0), (0.08, 2100.0), (0.32, 1300.0)]);
    let tumble = mix([(0.0, 1.0, sine(0.32, pitch_at)), (0.0, 0.8, rush(0.32, pitch_at))]).with_tremolo(85.0, 0.5);
    mix([(0.0, 1.0, stone(1100.0, 0.05)), (0.01, 0.5, tumble.decaying())])
}

fn clang() -> AudioBuffer {
    mix([(0.0, 1.0, plate(590.0, 0.5)), (0.0, 0.5, anvil(1270.0, 0.3)), (0.0, 0.3, thump(190.0, 0.06))])
        .soft_clipped(1.4)
}

fn dry() -> AudioBuffer {
    mix([(0.0, 0.5, click(2100.0)), (0.025, 1.0, click(1250.0)), (0.025, 0.4, stone(400.0, 0.03))])
}
