//! Sounds that warn of an enemy's attack. Each has its own rhythm and pitch range, so that the player can tell which
//! attack is coming.

use std::f32::consts::TAU;

use super::EffectRecipe;
use super::enemies::chitter;
use crate::synth::filter::FilterKind;
use crate::synth::machinery::{air_rush, click, crackle, grinding, ratchet};
use crate::synth::pitch::note;
use crate::synth::sound::{AudioBuffer, curve, layer, mix};
use crate::synth::struck::{anvil, gong, plate, thump};
use crate::synth::wind::{UH, sawtooth, voice};

pub(super) const EFFECTS: &[EffectRecipe] = &[
    EffectRecipe { name: "sentinel-raise", seconds: 0.42, peak_db: -7.0, synthesise: sentinel_raise },
    EffectRecipe { name: "bull-snort", seconds: 0.55, peak_db: -4.0, synthesise: bull_snort },
    EffectRecipe { name: "colossus-raise", seconds: 0.65, peak_db: -3.0, synthesise: colossus_raise },
    EffectRecipe { name: "colossus-charge", seconds: 0.7, peak_db: -3.0, synthesise: colossus_charge },
    EffectRecipe { name: "colossus-brood", seconds: 0.7, peak_db: -3.0, synthesise: colossus_brood },
];

/// A javelin slides along the shield's rim, and rings as it comes free.
fn sentinel_raise() -> AudioBuffer {
    let scrape = [1.0, 1.59, 2.31].map(|ratio| {
        let pitch_at = curve([(0.0, 1100.0 * ratio), (0.24, 2000.0 * ratio)]);
        layer(0.0, 1.0, AudioBuffer::noise(0.24).filter_sweep(FilterKind::Band, 22.0, pitch_at))
    });
    let call = sawtooth(0.26, curve([(0.0, note("A3")), (0.2, note("D4"))]), |_| 1400.0).faded(0.05, 0.07);
    mix([
        layer(0.0, 0.6, click(900.0)),
        layer(0.01, 1.0, mix(scrape).faded(0.06, 0.03)),
        layer(0.02, 0.35, call),
        layer(0.23, 0.9, anvil(note("D6"), 0.3)),
    ])
}

/// Two blasts through the nostrils, over a scraping hoof.
fn bull_snort() -> AudioBuffer {
    let blast = |seconds: f32, pitch: f32| {
        let air = air_rush(seconds, curve([(0.0, pitch * 1.5), (seconds, pitch * 0.7)])).with_tremolo(43.0, 0.75);
        let grunt = voice(seconds, UH, 1.6, curve([(0.0, 84.0), (seconds, 62.0)]));
        mix([layer(0.0, 1.0, air), layer(0.0, 0.6, grunt)]).faded(0.012, seconds * 0.7)
    };
    mix([
        layer(0.0, 0.85, blast(0.15, 1100.0)),
        layer(0.2, 1.0, blast(0.3, 850.0)),
        layer(0.22, 0.25, grinding(160.0, 0.26).faded(0.05, 0.12)),
    ])
    .soft_clipped(1.8)
}

/// A heavy chain hauls the arm up, the joint groans, and a latch catches.
fn colossus_raise() -> AudioBuffer {
    let groan = sawtooth(0.52, curve([(0.0, 55.0), (0.52, 110.0)]), |_| 2500.0)
        .filter_sweep(FilterKind::Band, 4.0, curve([(0.0, 260.0), (0.52, 800.0)]))
        .faded(0.08, 0.06);
    mix([
        layer(0.0, 0.7, thump(58.0, 0.2)),
        layer(0.0, 0.9, ratchet(430.0, 0.48, 11.0, 24.0)),
        layer(0.0, 0.8, groan),
        layer(0.5, 1.0, plate(note("D3"), 0.25)),
    ])
    .soft_clipped(2.0)
}

/// The furnace draws breath: a roar that rises and pulses faster and faster.
fn colossus_charge() -> AudioBuffer {
    let seconds = 0.66;
    let rise = move |time: f32| (2.0 * time / seconds).exp2();
    let roar = air_rush(seconds, |time| 450.0 * rise(time));
    let whistle = sawtooth(seconds, |time| note("D3") * rise(time), |time| 500.0 * rise(time));
    mix([layer(0.0, 1.0, roar), layer(0.0, 0.55, whistle), layer(0.0, 0.4, crackle(seconds, 90.0))])
        .with_envelope(|time| 0.75 + 0.25 * (TAU * (8.0 + 14.0 * time) * time).cos())
        .with_envelope(curve([(0.0, 0.45), (0.55, 1.0)]))
        .faded(0.02, 0.05)
        .soft_clipped(1.6)
}

/// A hatch bangs open, and scarabs pour out.
fn colossus_brood() -> AudioBuffer {
    mix([
        layer(0.0, 1.0, plate(190.0, 0.2)),
        layer(0.09, 0.9, gong(note("A2"), 0.5)),
        layer(0.17, 0.55, chitter(2100.0, 0.12)),
        layer(0.28, 0.7, chitter(2500.0, 0.16)),
        layer(0.38, 0.8, chitter(2900.0, 0.25)),
        layer(0.45, 0.7, chitter(2300.0, 0.18)),
    ])
    .soft_clipped(1.8)
}
