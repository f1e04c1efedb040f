//! Water and machines, played as instruments.

use crate::synth::filter::FilterKind;
use crate::synth::machinery::{air_rush, ratchet, with_random_tremolo};
use crate::synth::sound::{AudioBuffer, curve, layer, mix};
use crate::synth::struck::{plate, thump};
use crate::synth::wind::sine;

/// A water drop. The pitch rises, as it does when the bubble under a drop nears the surface.
pub fn drip(pitch: f32, _seconds: f32) -> AudioBuffer {
    sine(0.22, |time| pitch * (1.0 - 0.4 * (-time / 0.012).exp())).decaying()
}

/// A wave that breaks at the end of the note, with foam up to `pitch`, and then draws back.
pub fn wave(pitch: f32, seconds: f32) -> AudioBuffer {
    let end = seconds * 2.6;
    let height = curve([(0.0, 0.1), (seconds, 1.0), (end, 0.3)]);
    let water = AudioBuffer::noise(end).filter_sweep(FilterKind::Low, 0.6, |time| pitch * height(time));
    with_random_tremolo(water.high_pass(200.0), 9.0).faded(seconds, end - seconds)
}

pub fn bellows(pitch: f32, _seconds: f32) -> AudioBuffer {
    air_rush(0.4, |time| pitch * (1.0 - time)).faded(0.04, 0.34)
}

/// A spring that is wound faster and faster.
pub fn winding(pitch: f32, seconds: f32) -> AudioBuffer {
    ratchet(pitch, seconds, 8.0, 26.0).with_envelope(|time| 0.3 + time / seconds).low_pass(6000.0)
}

/// A piston that reaches the end of its stroke.
pub fn piston(pitch: f32, _seconds: f32) -> AudioBuffer {
    mix([layer(0.0, 1.0, thump(pitch, 0.35)), layer(0.0, 0.4, plate(pitch * 4.0, 0.16).low_pass(3000.0))])
        .soft_clipped(1.5)
}
