//! Sounds of the clockwork enemies. Each enemy has its own pitch range and mechanism, so that the player can recognise
//! it without seeing it.

use super::EffectRecipe;
use crate::synth::machinery::{air_rush, boom, click, crackle, fire, ratchet, rubble, scrap, steam, whine};
use crate::synth::pitch::note;
use crate::synth::sound::{AudioBuffer, curve, layer, mix};
use crate::synth::strings::bowstring;
use crate::synth::struck::{anvil, crack, gong, plate, stone, thump};
use crate::synth::wind::{AH, OO, UH, Vowel, horn, sawtooth, voice};

pub(super) const EFFECTS: &[EffectRecipe] = &[
    EffectRecipe { name: "scarab-wake", seconds: 0.35, peak_db: -8.0, synthesise: scarab_wake },
    EffectRecipe { name: "scarab-attack", seconds: 0.2, peak_db: -7.0, synthesise: scarab_attack },
    EffectRecipe { name: "scarab-pain", seconds: 0.16, peak_db: -10.0, synthesise: scarab_pain },
    EffectRecipe { name: "scarab-death", seconds: 0.45, peak_db: -6.0, synthesise: scarab_death },
    EffectRecipe { name: "sentinel-wake", seconds: 0.65, peak_db: -6.0, synthesise: sentinel_wake },
    EffectRecipe { name: "sentinel-attack", seconds: 0.3, peak_db: -6.0, synthesise: sentinel_attack },
    EffectRecipe { name: "sentinel-pain", seconds: 0.25, peak_db: -6.0, synthesise: sentinel_pain },
    EffectRecipe { name: "sentinel-death", seconds: 0.7, peak_db: -4.0, synthesise: sentinel_death },
    EffectRecipe { name: "arbalest-wake", seconds: 0.5, peak_db: -7.0, synthesise: arbalest_wake },
    EffectRecipe { name: "arbalest-aim", seconds: 0.7, peak_db: -8.0, synthesise: arbalest_aim },
    EffectRecipe { name: "arbalest-attack", seconds: 0.35, peak_db: -4.0, synthesise: arbalest_attack },
    EffectRecipe { name: "arbalest-pain", seconds: 0.22, peak_db: -7.0, synthesise: arbalest_pain },
    EffectRecipe { name: "arbalest-death", seconds: 0.7, peak_db: -4.0, synthesise: arbalest_death },
    EffectRecipe { name: "owl-wake", seconds: 0.6, peak_db: -10.0, synthesise: owl_wake },
    EffectRecipe { name: "owl-attack", seconds: 0.3, peak_db: -8.0, synthesise: owl_attack },
    EffectRecipe { name: "owl-pain", seconds: 0.2, peak_db: -9.0, synthesise: owl_pain },
    EffectRecipe { name: "owl-death", seconds: 0.65, peak_db: -8.0, synthesise: owl_death },
    EffectRecipe { name: "bull-wake", seconds: 0.8, peak_db: -3.0, synthesise: bull_wake },
    EffectRecipe { name: "bull-attack", seconds: 0.5, peak_db: -3.0, synthesise: bull_attack },
    EffectRecipe { name: "bull-pain", seconds: 0.3, peak_db: -4.0, synthesise: bull_pain },
    EffectRecipe { name: "bull-death", seconds: 1.0, peak_db: -2.5, synthesise: bull_death },
    EffectRecipe { name: "colossus-wake", seconds: 1.25, peak_db: -2.0, synthesise: colossus_wake },
    EffectRecipe { name: "colossus-attack", seconds: 0.55, peak_db: -2.0, synthesise: colossus_attack },
    EffectRecipe { name: "colossus-pain", seconds: 0.4, peak_db: -3.0, synthesise: colossus_pain },
    EffectRecipe { name: "colossus-death", seconds: 1.7, peak_db: -1.5, synthesise: colossus_death },
    EffectRecipe { name: "tick", seconds: 0.2, peak_db: -14.0, synthesise: tick },
    EffectRecipe { name: "stomp", seconds: 0.35, peak_db: -6.0, synthesise: stomp },
    EffectRecipe { name: "javelin-hit", seconds: 0.25, peak_db: -6.0, synthesise: javelin_hit },
    EffectRecipe { name: "spark-hit", seconds: 0.2, peak_db: -8.0, synthesise: spark_hit },
];

pub(super) fn chitter(pitch: f32, seconds: f32) -> AudioBuffer {
    let chirp = whine(seconds, pitch * 0.6, pitch * 0.8).with_tremolo(70.0, 1.0);
    mix([layer(0.0, 1.0, ratchet(pitch, seconds, 60.0, 95.0)), layer(0.0, 0.35, chirp)])
}

fn scarab_wake() -> AudioBuffer {
    mix([
        layer(0.0, 0.7, chitter(2400.0, 0.07)),
        layer(0.11, 0.8, chitter(2700.0, 0.06)),
        layer(0.2, 1.0, chitter(3000.0, 0.1)),
    ])
}

fn scarab_attack() -> AudioBuffer {
    mix([
        layer(0.0, 0.5, chitter(2900.0, 0.05)),
        layer(0.06, 1.0, plate(1500.0, 0.06)),
        layer(0.11, 1.0, plate(1250.0, 0.09)),
    ])
}

fn scarab_pain() -> AudioBuffer {
    mix([layer(0.0, 1.0, plate(1400.0, 0.1)), layer(0.01, 0.5, whine(0.12, 2600.0, 1700.0).with_tremolo(70.0, 0.9))])
}

fn scarab_death() -> AudioBuffer {
    mix([
        layer(0.0, 1.0, stone(700.0, 0.08)),
        layer(0.0, 0.3, whine(0.25, 2200.0, 600.0).decaying()),
        layer(0.02, 0.6, ratchet(2600.0, 0.3, 80.0, 10.0)),
        layer(0.08, 0.6, scrap(1300.0, 0.35, 5)),
    ])
}

fn bronze_step() -> AudioBuffer {
    mix([layer(0.0, 1.0, plate(290.0, 0.2)), layer(0.0, 0.8, thump(105.0, 0.12))])
}

fn sentinel_wake() -> AudioBuffer {
    mix([
        layer(0.0, 0.8, bronze_step()),
        layer(0.03, 0.8, horn(note("D3"), 0.16)),
        layer(0.18, 0.7, bronze_step()),
        layer(0.2, 1.0, horn(note("A3"), 0.4)),
    ])
}

fn sentinel_attack() -> AudioBuffer {
    let throw = air_rush(0.22, curve([(0.0, 500.0), (0.08, 1800.0), (0.22, 800.0)])).faded(0.07, 0.14);
    mix([layer(0.0, 0.8, plate(520.0, 0.12)), layer(0.0, 0.5, horn(note("A3"), 0.1)), layer(0.05, 1.0, throw)])
}

fn sentinel_pain() -> AudioBuffer {
    let blurt = sawtooth(0.18, curve([(0.0, 250.0), (0.18, 175.0)]), |_| 1500.0).faded(0.015, 0.1);
    mix([layer(0.0, 1.0, plate(370.0, 0.26)), layer(0.02, 0.55, blurt)])
}

fn sentinel_death() -> AudioBuffer {
    let sag = sawtooth(0.4, curve([(0.0, 220.0), (0.1, 205.0), (0.4, 90.0)]), curve([(0.0, 2000.0), (0.4, 300.0)]));
    mix([
        layer(0.0, 0.9, plate(330.0, 0.25)),
        layer(0.01, 0.55, sag.faded(0.02, 0.2)),
        layer(0.28, 0.9, bronze_step()),
        layer(0.28, 0.9, scrap(380.0, 0.42, 7)),
    ])
}

fn arbalest_wake() -> AudioBuffer {
    mix([
        layer(0.0, 0.9, ratchet(1300.0, 0.33, 18.0, 42.0)),
        layer(0.04, 0.3, whine(0.32, 320.0, 640.0)),
        layer(0.35, 1.0, plate(680.0, 0.15)),
    ])
}

fn arbalest_aim() -> AudioBuffer {
    mix([layer(0.0, 0.9, ratchet(1500.0, 0.64, 12.0, 60.0)), layer(0.0, 0.7, whine(0.7, 380.0, 1500.0))])
        .with_envelope(curve([(0.0, 0.45), (0.6, 1.0)]))
}

fn arbalest_attack() -> AudioBuffer {
    let bolt = air_rush(0.25, curve([(0.0, 3500.0), (0.25, 1200.0)])).decaying();
    mix([layer(0.0, 0.7, stone(520.0, 0.06)), layer(0.005, 1.0, bowstring(98.0, 0.45)), layer(0.02, 0.5, bolt)])
        .soft_clipped(2.0)
}

fn arbalest_pain() -> AudioBuffer {
    mix([
        layer(0.0, 1.0, plate(640.0, 0.18)),
        layer(0.01, 0.35, whine(0.17, 950.0, 560.0)),
        layer(0.04, 0.6, ratchet(1300.0, 0.12, 60.0, 30.0)),
    ])
}

fn arbalest_death() -> AudioBuffer {
    mix([
        layer(0.0, 1.0, bowstring(185.0, 0.25)),
        layer(0.02, 0.3, whine(0.45, 1300.0, 160.0)),
        layer(0.03, 0.6, ratchet(1300.0, 0.45, 70.0, 9.0)),
        layer(0.3, 0.9, scrap(520.0, 0.4, 6)),
    ])
}

/// The sound of a pipe that is blown through a spinning valve.
fn hoot(seconds: f32, from: f32, to: f32) -> AudioBuffer {
    let pitch_at = curve([(0.0, from * 0.88), (0.04, from), (seconds, to)]);
    let pipe =
        mix([layer(0.0, 1.0, sawtooth(seconds, pitch_at, |_| 450.0)), layer(0.0, 0.2, air_rush(seconds, pitch_at))]);
    mix([layer(0.0, 0.4, click(1900.0)), layer(0.0, 1.0, pipe.with_tremolo(31.0, 0.45).faded(0.03, seconds * 0.5))])
}

fn owl_wake() -> AudioBuffer {
    mix([layer(0.0, 0.8, hoot(0.15, 520.0, 500.0)), layer(0.21, 1.0, hoot(0.35, 520.0, 415.0))])
}

fn owl_attack() -> AudioBuffer {
    mix([layer(0.0, 0.8, hoot(0.14, 620.0, 1050.0)), layer(0.09, 1.0, spark(0.2))])
}

fn owl_pain() -> AudioBuffer {
    mix([layer(0.0, 1.0, plate(930.0, 0.14)), layer(0.01, 0.7, hoot(0.16, 880.0, 640.0))])
}

fn owl_death() -> AudioBuffer {
    let wings = air_rush(0.35, |_| 1300.0).with_tremolo(19.0, 1.0).faded(0.02, 0.2);
    mix([layer(0.0, 0.7, hoot(0.4, 800.0, 260.0)), layer(0.0, 0.4, wings), layer(0.33, 1.0, scrap(800.0, 0.32, 5))])
}

/// The voice of a throat as big as a furnace, mixed with the sound of fire.
fn bellow(seconds: f32, vowel: Vowel, pitch_at: impl Fn(f32) -> f32) -> AudioBuffer {
    let throat = voice(seconds, vowel, 1.5, pitch_at).with_tremolo(27.0, 0.4).soft_clipped(2.5);
    mix([layer(0.0, 1.0, throat.faded(seconds * 0.15, seconds * 0.4)), layer(0.0, 0.55, fire(seconds))])
}

fn bull_wake() -> AudioBuffer {
    let pitch_at = curve([(0.0, 62.0), (0.22, 104.0), (0.5, 98.0), (0.76, 66.0)]);
    mix([layer(0.0, 0.3, steam(0.15)), layer(0.02, 1.0, bellow(0.76, UH, pitch_at))])
}

fn bull_attack() -> AudioBuffer {
    let snort = bellow(0.25, AH, curve([(0.0, 85.0), (0.25, 120.0)]));
    mix([
        layer(0.0, 0.4, plate(240.0, 0.15)),
        layer(0.0, 0.7, snort),
        layer(0.04, 1.0, fire(0.45)),
        layer(0.08, 0.3, steam(0.38)),
    ])
    .soft_clipped(1.6)
}

fn bull_pain() -> AudioBuffer {
    mix([layer(0.0, 0.9, plate(200.0, 0.3)), layer(0.01, 1.0, bellow(0.26, AH, curve([(0.0, 140.0), (0.26, 92.0)])))])
}

fn bull_death() -> AudioBuffer {
    mix([
        layer(0.0, 0.9, bellow(0.65, UH, curve([(0.0, 120.0), (0.15, 112.0), (0.65, 42.0)]))),
        layer(0.45, 0.8, boom(60.0, 0.4)),
        layer(0.47, 0.7, scrap(230.0, 0.5, 7)),
        layer(0.55, 0.25, steam(0.45)),
    ])
    .soft_clipped(1.3)
}

fn colossus_wake() -> AudioBuffer {
    let call = mix([layer(0.0, 1.0, horn(note("D2"), 0.9)), layer(0.0, 0.7, horn(note("A2"), 0.9))]).faded(0.3, 0.3);
    mix([layer(0.0, 1.0, gong(note("D2"), 1.8)), layer(0.0, 0.5, thump(48.0, 0.5)), layer(0.25, 0.6, call)])
        .soft_clipped(2.0)
}

fn colossus_attack() -> AudioBuffer {
    let swing = air_rush(0.4, curve([(0.0, 200.0), (0.12, 800.0), (0.4, 200.0)])).faded(0.1, 0.25);
    mix([layer(0.0, 0.9, gong(note("A2"), 0.6)), layer(0.0, 0.7, swing), layer(0.1, 0.7, boom(52.0, 0.45))])
        .soft_clipped(1.6)
}

fn colossus_pain() -> AudioBuffer {
    let groan = voice(0.33, OO, 1.6, curve([(0.0, 78.0), (0.33, 55.0)])).faded(0.04, 0.2);
    mix([layer(0.0, 1.0, gong(note("Eb3"), 0.55)), layer(0.02, 0.6, groan)]).soft_clipped(1.8)
}

fn colossus_death() -> AudioBuffer {
    let groan = voice(0.9, UH, 2.0, curve([(0.0, 82.0), (0.9, 34.0)])).faded(0.1, 0.4);
    mix([
        layer(0.0, 0.9, gong(note("Eb2"), 1.1)),
        layer(0.05, 0.6, groan),
        layer(0.1, 0.25, ratchet(600.0, 0.6, 35.0, 6.0)),
        layer(0.68, 0.8, boom(42.0, 0.9)),
        layer(0.7, 0.9, gong(note("A1"), 1.4)),
        layer(0.75, 0.5, scrap(200.0, 0.9, 11)),
    ])
    .soft_clipped(2.0)
}

fn tick() -> AudioBuffer {
    mix([layer(0.0, 1.0, click(2000.0)), layer(0.06, 0.25, click(2700.0)), layer(0.12, 0.8, click(1500.0))])
}

fn stomp() -> AudioBuffer {
    mix([
        layer(0.0, 1.0, thump(52.0, 0.36)),
        layer(0.0, 0.9, stone(190.0, 0.18)),
        layer(0.005, 0.7, plate(210.0, 0.3)),
        layer(0.05, 0.08, rubble(800.0, 0.25, 5)),
    ])
    .soft_clipped(2.2)
}

fn javelin_hit() -> AudioBuffer {
    let shaft = bowstring(123.0, 0.3).low_pass(1200.0).with_tremolo(26.0, 0.8);
    mix([layer(0.0, 1.0, stone(430.0, 0.08)), layer(0.0, 0.4, anvil(1450.0, 0.14)), layer(0.01, 0.6, shaft)])
        .soft_clipped(1.5)
}

fn spark(seconds: f32) -> AudioBuffer {
    let arc = sawtooth(seconds, curve([(0.0, 260.0), (seconds, 110.0)]), |_| 8000.0).high_pass(900.0);
    mix([layer(0.0, 0.8, arc), layer(0.0, 1.0, crackle(seconds, 220.0))]).faded(0.003, seconds * 0.9)
}

fn spark_hit() -> AudioBuffer {
    mix([layer(0.0, 1.0, crack(2800.0, 0.05)), layer(0.0, 0.5, thump(210.0, 0.06)), layer(0.0, 0.9, spark(0.18))])
        .soft_clipped(1.5)
}
