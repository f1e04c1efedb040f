//! Drums, rattles and cymbals. For an instrument without a clear pitch, the pitch sets the colour.

use super::partials::{HIGHEST_PARTIAL, Mode, add_partial, mode, silence, strike};
use crate::synth::machinery::click;
use crate::synth::random_between;
use crate::synth::sound::{AudioBuffer, layer, mix};
use crate::synth::struck::{crack, stone, thump};
use crate::synth::wind::sine;

/// A drum's skin. It starts a little sharp, because the stroke stretches it.
fn skin(pitch: f32, seconds: f32) -> AudioBuffer {
    const MODES: &[Mode] = &[
        mode(1.59, 1.0, 1.0),
        mode(2.14, 0.8, 0.9),
        mode(2.3, 0.6, 0.5),
        mode(2.65, 0.6, 0.7),
        mode(3.16, 0.5, 0.55),
        mode(3.6, 0.4, 0.45),
        mode(4.23, 0.35, 0.4),
        mode(5.13, 0.3, 0.3),
        mode(6.2, 0.25, 0.22),
    ];
    let lowest = sine(seconds, |time| pitch * (1.0 + 0.35 * (-time / 0.025).exp())).decaying();
    let hand = crack(900.0, 0.05);
    mix([layer(0.0, 0.9, lowest), layer(0.0, 1.0, strike(MODES, pitch, seconds, 0.001)), layer(0.0, 0.35, hand)])
}

pub fn war_drum(pitch: f32, _seconds: f32) -> AudioBuffer {
    let shell = AudioBuffer::noise(0.35).band_pass(pitch * 3.0, 0.8).low_pass(900.0).decaying();
    mix([layer(0.0, 1.0, skin(pitch, 0.7)), layer(0.0, 0.45, shell), layer(0.0, 0.22, crack(2200.0, 0.03))])
        .soft_clipped(1.6)
        .low_pass(6000.0)
}

pub fn frame_drum(pitch: f32, _seconds: f32) -> AudioBuffer {
    mix([layer(0.0, 1.0, skin(pitch, 0.36)), layer(0.0, 0.16, crack(1900.0, 0.05))]).low_pass(6000.0)
}

/// A slap of the fingers near a drum's rim.
pub fn rim_slap(pitch: f32, _seconds: f32) -> AudioBuffer {
    const MODES: &[Mode] =
        &[mode(1.0, 1.0, 1.0), mode(1.59, 0.8, 0.8), mode(2.14, 0.7, 0.6), mode(2.92, 0.6, 0.5), mode(4.15, 0.4, 0.4)];
    mix([layer(0.0, 1.0, strike(MODES, pitch, 0.2, 0.0008)), layer(0.0, 0.8, crack(2800.0, 0.08).low_pass(8000.0))])
}

pub fn kettledrum(pitch: f32, _seconds: f32) -> AudioBuffer {
    const MODES: &[Mode] = &[
        mode(0.84, 0.5, 0.12),
        mode(1.0, 1.0, 1.0),
        mode(1.5, 0.7, 0.8),
        mode(1.99, 0.45, 0.7),
        mode(2.45, 0.25, 0.45),
        mode(2.9, 0.16, 0.3),
        mode(3.36, 0.1, 0.2),
    ];
    mix([layer(0.0, 1.0, strike(MODES, pitch, 2.4, 0.002)), layer(0.0, 0.35, crack(450.0, 0.09).low_pass(2000.0))])
}

/// A clay pot. Its pitch rises as the hand leaves its mouth.
pub fn clay_pot(pitch: f32, _seconds: f32) -> AudioBuffer {
    let air = sine(0.45, |time| pitch * (1.0 - 0.25 * (-time / 0.05).exp())).decaying().faded(0.004, 0.05);
    mix([layer(0.0, 1.0, air), layer(0.0, 0.14, stone(pitch * 7.0, 0.04).low_pass(3000.0))])
}

pub fn heartbeat(pitch: f32, _seconds: f32) -> AudioBuffer {
    thump(pitch, 0.4).soft_clipped(2.0).faded(0.008, 0.1).low_pass(320.0)
}

pub fn wood_block(pitch: f32, _seconds: f32) -> AudioBuffer {
    stone(pitch, 0.07).low_pass(5000.0)
}

pub fn clock_tick(pitch: f32, _seconds: f32) -> AudioBuffer {
    mix([layer(0.0, 1.0, click(pitch)), layer(0.014, 0.4, click(pitch * 1.3))]).low_pass(8000.0)
}

pub fn shaker(pitch: f32, _seconds: f32) -> AudioBuffer {
    AudioBuffer::noise(0.13)
        .band_pass(pitch, 1.2)
        .high_pass(pitch / 2.0)
        .low_pass(10_000.0)
        .decaying()
        .faded(0.02, 0.02)
}

/// A rattle of small bronze discs.
pub fn sistrum(pitch: f32, _seconds: f32) -> AudioBuffer {
    mix((0..4).map(|disc| layer(0.009 * disc as f32, random_between(0.5, 1.0), sheet_metal(pitch, 0.3, 24))))
}

pub fn cymbal(pitch: f32, _seconds: f32) -> AudioBuffer {
    let hiss = AudioBuffer::noise(2.6).band_pass(5000.0, 0.6).low_pass(10_000.0).decaying();
    mix([layer(0.0, 1.0, sheet_metal(pitch, 4.0, 500)), layer(0.0, 0.6, hiss)]).faded(0.003, 1.0)
}

/// A roll on a cymbal, which is loudest at the end of the note.
pub fn cymbal_roll(pitch: f32, seconds: f32) -> AudioBuffer {
    let crash = cymbal(pitch, seconds).faded(0.03, 0.1);
    let mut roll = crash.clone().with_length(seconds).faded(0.001, seconds * 0.5);
    roll.samples.reverse();
    roll.add(seconds - 0.03, 0.7, &crash);
    roll
}

/// A thin sheet of bronze: many modes at random pitches above `lowest`.
fn sheet_metal(lowest: f32, seconds: f32, modes: usize) -> AudioBuffer {
    let mut sound = silence(seconds);
    for _ in 0..modes {
        let ratio = (HIGHEST_PARTIAL / lowest).powf(fastrand::f32().powf(0.8));
        let ring = seconds * random_between(0.5, 1.0) / ratio.powf(0.15);
        add_partial(&mut sound, lowest * ratio, random_between(-1.0, 1.0), ring);
    }
    sound.low_pass(8500.0).faded(0.001, seconds * 0.2)
}
