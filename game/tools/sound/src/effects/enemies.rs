//! Sounds of the clockwork enemies. Each enemy has its own pitch range and mechanism, so that the player can recognise
//! it without seeing it.

use super::EffectRecipe;
use crate::synth::machinery::{boom, click, crackle, fire, ratchet, rubble, rush, scrap, steam, whine};
use crate::synth::pitch::note;
use crate::synth::sound::{AudioBuffer, curve, mix};
use crate::synth::strings::bowstring;
use crate::synth::struck::{anvil, crack, gong, plate, stone, thump};
use crate::synth::wind::{AH, OO, UH, Vowel, buzz, horn, voice};

pub const EFFECTS: &[EffectRecipe] = &[
    ("scarab-wake", 0.35, -8.0, scarab_wake),
    ("scarab-attack", 0.2, -7.0, scarab_attack),
    ("scarab-pain", 0.16, -10.0, scarab_pain),
    ("scarab-death", 0.45, -6.0, scarab_death),
    ("sentinel-wake", 0.65, -6.0, sentinel_wake),
    ("sentinel-attack", 0.3, -6.0, sentinel_attack),
    ("sentinel-pain", 0.25, -6.0, sentinel_pain),
    ("sentinel-death", 0.7, -4.0, sentinel_death),
    ("arbalest-wake", 0.5, -7.0, arbalest_wake),
    ("arbalest-aim", 0.7, -8.0, arbalest_aim),
    ("arbalest-attack", 0.35, -4.0, arbalest_attack),
    ("arbalest-pain", 0.22, -7.0, arbalest_pain),
    ("arbalest-death", 0.7, -4.0, arbalest_death),
    ("owl-wake", 0.6, -10.0, owl_wake),
    ("owl-attack", 0.3, -8.0, owl_attack),
    ("owl-pain", 0.2, -9.0, owl_pain),
    ("owl-death", 0.65, -8.0, owl_death),
    ("bull-wake", 0.8, -3.0, bull_wake),
    ("bull-attack", 0.5, -3.0, bull_attack),
    ("bull-pain", 0.3, -4.0, bull_pain),
    ("bull-death", 1.0, -2.5, bull_death),
    ("colossus-wake", 1.25, -2.0, colossus_wake),
    ("colossus-attack", 0.55, -2.0, colossus_attack),
    ("colossus-pain", 0.4, -3.0, colossus_pain),
    ("colossus-death", 1.7, -1.5, colossus_death),
    ("tick", 0.2, -14.0, tick),
    ("stomp", 0.35, -6.0, stomp),
    ("javelin-hit", 0.25, -6.0, javelin_hit),
    ("spark-hit", 0.2, -8.0, spark_hit),
];

fn chitter(pitch: f32, seconds: f32) -> AudioBuffer {
    let chirp = whine(seconds, pitch * 0.6, pitch * 0.8).with_tremolo(70.0, 1.0);
    mix([(0.0, 1.0, ratchet(pitch, seconds, 60.0, 95.0)), (0.0, 0.35, chirp)])
}

fn scarab_wake() -> AudioBuffer {
    mix([(0.0, 0.7, chitter(2400.0, 0.07)), (0.11, 0.8, chitter(2700.0, 0.06)), (0.2, 1.0, chitter(3000.0, 0.1))])
}

fn scarab_attack() -> AudioBuffer {
    mix([(0.0, 0.5, chitter(2900.0, 0.05)), (0.06, 1.0, plate(1500.0, 0.06)), (0.11, 1.0, plate(1250.0, 0.09))])
}

fn scarab_pain() -> AudioBuffer {
    mix([(0.0, 1.0, plate(1400.0, 0.1)), (0.01, 0.5, whine(0.12, 2600.0, 1700.0).with_tremolo(70.0, 0.9))])
}

fn scarab_death() -> AudioBuffer {
    mix([
        (0.0, 1.0, stone(700.0, 0.08)),
        (0.0, 0.3, whine(0.25, 2200.0, 600.0).decaying()),
        (0.02, 0.6, ratchet(2600.0, 0.3, 80.0, 10.0)),
        (0.08, 0.6, scrap(1300.0, 0.35, 5)),
    ])
}

fn bronze_step() -> AudioBuffer {
    mix([(0.0, 1.0, plate(290.0, 0.2)), (0.0, 0.8, thump(105.0, 0.12))])
}

fn sentinel_wake() -> AudioBuffer {
    mix([
        (0.0, 0.8, bronze_step()),
        (0.03, 0.8, horn(note("D3"), 0.16)),
        (0.18, 0.7, bronze_step()),
        (0.2, 1.0, horn(note("A3"), 0.4)),
    ])
}

fn sentinel_attack() -> AudioBuffer {
    let throw = rush(0.22, curve([(0.0, 500.0), (0.08, 1800.0), (0.22, 800.0)])).faded(0.07, 0.14);
    mix([(0.0, 0.8, plate(520.0, 0.12)), (0.0, 0.5, horn(note("A3"), 0.1)), (0.05, 1.0, throw)])
}

fn sentinel_pain() -> AudioBuffer {
    let blurt = buzz(0.18, curve([(0.0, 250.0), (0.18, 175.0)]), |_| 1500.0).faded(0.015, 0.1);
    mix([(0.0, 1.0, plate(370.0, 0.26)), (0.02, 0.55, blurt)])
}

fn sentinel_death() -> AudioBuffer {
    let sag = buzz(0.4, curve([(0.0, 220.0), (0.1, 205.0), (0.4, 90.0)]), curve([(0.0, 2000.0), (0.4, 300.0)]));
    mix([
        (0.0, 0.9, plate(330.0, 0.25)),
        (0.01, 0.55, sag.faded(0.02, 0.2)),
        (0.28, 0.9, bronze_step()),
        (0.28, 0.9, scrap(380.0, 0.42, 7)),
    ])
}

fn arbalest_wake() -> AudioBuffer {
    mix([
        (0.0, 0.9, ratchet(1300.0, 0.33, 18.0, 42.0)),
        (0.04, 0.3, whine(0.32, 320.0, 640.0)),
        (0.35, 1.0, plate(680.0, 0.15)),
    ])
}

fn arbalest_aim() -> AudioBuffer {
    mix([(0.0, 0.9, ratchet(1500.0, 0.64, 12.0, 60.0)), (0.0, 0.7, whine(0.7, 380.0, 1500.0))])
        .shaped(curve([(0.0, 0.45), (0.6, 1.0)]))
}

fn arbalest_attack() -> AudioBuffer {
    let bolt = rush(0.25, curve([(0.0, 3500.0), (0.25, 1200.0)])).decaying();
    mix([(0.0, 0.7, stone(520.0, 0.06)), (0.005, 1.0, bowstring(98.0, 0.45)), (0.02, 0.5, bolt)]).soft_clipped(2.0)
}

fn arbalest_pain() -> AudioBuffer {
    mix([
        (0.0, 1.0, plate(640.0, 0.18)),
        (0.01, 0.35, whine(0.17, 950.0, 560.0)),
        (0.04, 0.6, ratchet(1300.0, 0.12, 60.0, 30.0)),
    ])
}

fn arbalest_death() -> AudioBuffer {
    mix([
        (0.0, 1.0, bowstring(185.0, 0.25)),
        (0.02, 0.3, whine(0.45, 1300.0, 160.0)),
        (0.03, 0.6, ratchet(1300.0, 0.45, 70.0, 9.0)),
        (0.3, 0.9, scrap(520.0, 0.4, 6)),
    ])
}

/// The sound of a pipe that is blown through a spinning valve.
fn hoot(seconds: f32, from: f32, to: f32) -> AudioBuffer {
    let pitch_at = curve([(0.0, from * 0.88), (0.04, from), (seconds, to)]);
    let pipe = mix([(0.0, 1.0, buzz(seconds, pitch_at, |_| 450.0)), (0.0, 0.2, rush(seconds, pitch_at))]);
    mix([(0.0, 0.4, click(1900.0)), (0.0, 1.0, pipe.with_tremolo(31.0, 0.45).faded(0.03, seconds * 0.5))])
}

fn owl_wake() -> AudioBuffer {
    mix([(0.0, 0.8, hoot(0.15, 520.0, 500.0)), (0.21, 1.0, hoot(0.35, 520.0, 415.0))])
}

fn owl_attack() -> AudioBuffer {
    mix([(0.0, 0.8, hoot(0.14, 620.0, 1050.0)), (0.09, 1.0, spark(0.2))])
}

fn owl_pain() -> AudioBuffer {
    mix([(0.0, 1.0, plate(930.0, 0.14)), (0.01, 0.7, hoot(0.16, 880.0, 640.0))])
}

fn owl_death() -> AudioBuffer {
    let wings = rush(0.35, |_| 1300.0).with_tremolo(19.0, 1.0).faded(0.02, 0.2);
    mix([(0.0, 0.7, hoot(0.4, 800.0, 260.0)), (0.0, 0.4, wings), (0.33, 1.0, scrap(800.0, 0.32, 5))])
}

/// The voice of a throat as big as a furnace, mixed with the sound of fire.
fn bellow(seconds: f32, vowel: Vowel, pitch_at: impl Fn(f32) -> f32) -> AudioBuffer {
    let throat = voice(seconds, vowel, 1.5, pitch_at).with_tremolo(27.0, 0.4).soft_clipped(2.5);
    mix([(0.0, 1.0, throat.faded(seconds * 0.15, seconds * 0.4)), (0.0, 0.55, fire(seconds))])
}

fn bull_wake() -> AudioBuffer {
    let pitch_at = curve([(0.0, 62.0), (0.22, 104.0), (0.5, 98.0), (0.76, 66.0)]);
    mix([(0.0, 0.3, steam(0.15)), (0.02, 1.0, bellow(0.76, UH, pitch_at))])
}

fn bull_attack() -> AudioBuffer {
    let snort = bellow(0.25, AH, curve([(0.0, 85.0), (0.25, 120.0)]));
    mix([(0.0, 0.4, plate(240.0, 0.15)), (0.0, 0.7, snort), (0.04, 1.0, fire(0.45)), (0.08, 0.3, steam(0.38))])
        .soft_clipped(1.6)
}

fn bull_pain() -> AudioBuffer {
    mix([(0.0, 0.9, plate(200.0, 0.3)), (0.01, 1.0, bellow(0.26, AH, curve([(0.0, 140.0), (0.26, 92.0)])))])
}

fn bull_death() -> AudioBuffer {
    mix([
        (0.0, 0.9, bellow(0.65, UH, curve([(0.0, 120.0), (0.15, 112.0), (0.65, 42.0)]))),
        (0.45, 0.8, boom(60.0, 0.4)),
        (0.47, 0.7, scrap(230.0, 0.5, 7)),
        (0.55, 0.25, steam(0.45)),
    ])
    .soft_clipped(1.3)
}

fn colossus_wake() -> AudioBuffer {
    let call = mix([(0.0, 1.0, horn(note("D2"), 0.9)), (0.0, 0.7, horn(note("A2"), 0.9))]).faded(0.3, 0.3);
    mix([(0.0, 1.0, gong(note("D2"), 1.8)), (0.0, 0.5, thump(48.0, 0.5)), (0.25, 0.6, call)]).soft_clipped(2.0)
}

fn colossus_attack() -> AudioBuffer {
    let swing = rush(0.4, curve([(0.0, 200.0), (0.12, 800.0), (0.4, 200.0)])).faded(0.1, 0.25);
    mix([(0.0, 0.9, gong(note("A2"), 0.6)), (0.0, 0.7, swing), (0.1, 0.7, boom(52.0, 0.45))]).soft_clipped(1.6)
}

fn colossus_pain() -> AudioBuffer {
    let groan = voice(0.33, OO, 1.6, curve([(0.0, 78.0), (0.33, 55.0)])).faded(0.04, 0.2);
    mix([(0.0, 1.0, gong(note("Eb3"), 0.55)), (0.02, 0.6, groan)]).soft_clipped(1.8)
}

fn colossus_death() -> AudioBuffer {
    let groan = voice(0.9, UH, 2.0, curve([(0.0, 82.0), (0.9, 34.0)])).faded(0.1, 0.4);
    mix([
        (0.0, 0.9, gong(note("Eb2"), 1.1)),
        (0.05, 0.6, groan),
        (0.1, 0.25, ratchet(600.0, 0.6, 35.0, 6.0)),
        (0.68, 0.8, boom(42.0, 0.9)),
        (0.7, 0.9, gong(note("A1"), 1.4)),
        (0.75, 0.5, scrap(200.0, 0.9, 11)),
    ])
    .soft_clipped(2.0)
}

fn tick() -> AudioBuffer {
    mix([(0.0, 1.0, click(2000.0)), (0.06, 0.25, click(2700.0)), (0.12, 0.8, click(1500.0))])
}

fn stomp() -> AudioBuffer {
    mix([
        (0.0, 1.0, thump(52.0, 0.36)),
        (0.0, 0.9, stone(190.0, 0.18)),
        (0.005, 0.7, plate(210.0, 0.3)),
        (0.05, 0.08, rubble(800.0, 0.25, 5)),
    ])
    .soft_clipped(2.2)
}

fn javelin_hit() -> AudioBuffer {
    let shaft = bowstring(123.0, 0.3).low_pass(1200.0).with_tremolo(26.0, 0.8);
    mix([(0.0, 1.0, stone(430.0, 0.08)), (0.0, 0.4, anvil(1450.0, 0.14)), (0.01, 0.6, shaft)]).soft_clipped(1.5)
}

fn spark(seconds: f32) -> AudioBuffer {
    let arc = buzz(seconds, curve([(0.0, 260.0), (seconds, 110.0)]), |_| 8000.0).high_pass(900.0);
    mix([(0.0, 0.8, arc), (0.0, 1.0, crackle(seconds, 220.0))]).faded(0.003, seconds * 0.9)
}

fn spark_hit() -> AudioBuffer {
    mix([(0.0, 1.0, crack(2800.0, 0.05)), (0.0, 0.5, thump(210.0, 0.06)), (0.0, 0.9, spark(0.18))]).soft_clipped(1.5)
}
