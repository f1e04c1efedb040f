//! Tuned bronze, stone and glass.

use super::partials::{Mode, add_partial, mode, silence, strike};
use crate::synth::random_between;
use crate::synth::sound::{AudioBuffer, ease, layer, mix};
use crate::synth::struck::crack;

/// The comb of a music box.
pub fn music_box(pitch: f32, _seconds: f32) -> AudioBuffer {
    const MODES: &[Mode] = &[
        mode(1.0, 1.0, 1.0),
        mode(1.002, 0.25, 0.8),
        mode(2.0, 0.22, 0.5),
        mode(3.0, 0.07, 0.3),
        mode(6.27, 0.2, 0.13),
        mode(9.1, 0.06, 0.05),
    ];
    strike(MODES, pitch, 2.8, 0.001)
}

/// Bronze bars in pairs. The two are tuned a few hertz apart, so that they shimmer.
pub fn bronze_bars(pitch: f32, _seconds: f32) -> AudioBuffer {
    const MODES: &[Mode] = &[mode(1.0, 1.0, 1.0), mode(2.76, 0.3, 0.3), mode(4.0, 0.14, 0.35), mode(5.4, 0.14, 0.12)];
    let bar = |pitch| strike(MODES, pitch, 2.2, 0.001);
    mix([layer(0.0, 1.0, bar(pitch - 1.0)), layer(0.0, 0.4, bar(pitch + 3.0))])
}

/// Slabs of stone, played with soft mallets.
pub fn stone_bars(pitch: f32, _seconds: f32) -> AudioBuffer {
    const MODES: &[Mode] = &[mode(1.0, 1.0, 1.0), mode(3.98, 0.35, 0.3), mode(6.6, 0.08, 0.12), mode(9.9, 0.1, 0.08)];
    strike(MODES, pitch, 1.0, 0.002)
}

/// A large bell. Its minor third makes it mournful.
pub fn great_bell(pitch: f32, _seconds: f32) -> AudioBuffer {
    const MODES: &[Mode] = &[
        mode(0.5, 0.5, 1.0),
        mode(1.0, 0.8, 0.8),
        mode(1.004, 0.3, 0.8),
        mode(1.19, 0.5, 0.6),
        mode(1.5, 0.25, 0.5),
        mode(2.0, 1.0, 0.55),
        mode(2.006, 0.4, 0.5),
        mode(2.66, 0.2, 0.25),
        mode(3.0, 0.5, 0.35),
        mode(4.07, 0.35, 0.22),
        mode(5.4, 0.2, 0.14),
        mode(6.8, 0.14, 0.1),
        mode(8.3, 0.08, 0.06),
    ];
    strike(MODES, pitch, 8.0, 0.002)
}

pub fn tuned_anvil(pitch: f32, _seconds: f32) -> AudioBuffer {
    const MODES: &[Mode] = &[
        mode(1.0, 1.0, 1.0),
        mode(2.01, 0.4, 0.6),
        mode(2.76, 0.6, 0.45),
        mode(4.13, 0.4, 0.3),
        mode(5.4, 0.35, 0.22),
        mode(7.3, 0.25, 0.15),
        mode(8.93, 0.2, 0.1),
    ];
    mix([layer(0.0, 1.0, strike(MODES, pitch, 0.8, 0.0005)), layer(0.0, 0.5, crack(3200.0, 0.025))])
}

/// A glass bowl, rubbed with a wet finger.
pub fn glass(pitch: f32, seconds: f32) -> AudioBuffer {
    const MODES: &[Mode] = &[
        mode(1.0, 1.0, 6.0),
        mode(1.003, 0.3, 6.0),
        mode(2.0, 0.16, 4.0),
        mode(3.0, 0.07, 3.0),
        mode(5.02, 0.02, 2.0),
    ];
    strike(MODES, pitch, seconds + 0.7, (seconds * 0.4).min(0.9)).faded(0.01, 0.9)
}

/// A great gong, whose shimmer grows after the stroke.
pub fn tam_tam(pitch: f32, _seconds: f32) -> AudioBuffer {
    const MODES: &[Mode] =
        &[mode(1.0, 1.0, 1.0), mode(1.01, 0.4, 0.9), mode(1.5, 0.5, 0.7), mode(2.02, 0.6, 0.7), mode(2.93, 0.4, 0.5)];
    let seconds = 7.0;
    let mut shimmer = silence(seconds);
    for _ in 0..160 {
        let ratio = random_between(1.7, 6.2).exp2();
        add_partial(&mut shimmer, pitch * ratio, random_between(-1.0, 1.0) / ratio.sqrt(), 10.0 / ratio.powf(0.25));
    }
    let shimmer = shimmer.with_envelope(|time| ease(time / 0.45)).faded(0.01, 2.0);
    mix([layer(0.0, 1.0, strike(MODES, pitch, seconds, 0.006)), layer(0.0, 0.7, shimmer)])
}
