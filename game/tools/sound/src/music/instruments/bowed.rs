//! Bowed strings.

use super::sustained::{Formant, Section, formant, resonated, roll_off};
use crate::synth::sound::{AudioBuffer, layer, mix};
use crate::synth::struck::crack;

const BODY: &[Formant] =
    &[formant(290.0, 4.0, 0.5), formant(520.0, 5.0, 0.6), formant(1150.0, 4.0, 0.6), formant(2600.0, 3.0, 0.9)];

fn bow(section: &Section, pitch: f32, seconds: f32, cutoff: f32) -> AudioBuffer {
    let string = section.play(pitch, seconds, |harmonic| roll_off(pitch * harmonic, cutoff) / harmonic);
    resonated(&string, 0.6, BODY)
}

/// A section that plays a tune.
pub fn strings(pitch: f32, seconds: f32) -> AudioBuffer {
    let section = Section { players: 4, drift: 0.004, vibrato: 0.005, scoop: 0.004, attack: 0.13, release: 0.22 };
    bow(&section, pitch, seconds, 3800.0)
}

/// A section that holds soft chords.
pub fn string_pad(pitch: f32, seconds: f32) -> AudioBuffer {
    let section = Section { players: 3, drift: 0.005, vibrato: 0.003, scoop: 0.0, attack: 0.5, release: 0.55 };
    bow(&section, pitch, seconds, 2600.0)
}

/// A section whose bows bounce on the strings.
pub fn spiccato(pitch: f32, _seconds: f32) -> AudioBuffer {
    let section = Section { players: 4, drift: 0.007, vibrato: 0.0, scoop: 0.006, attack: 0.014, release: 0.12 };
    mix([layer(0.0, 1.0, bow(&section, pitch, 0.07, 4200.0)), layer(0.0, 0.1, crack(2600.0, 0.05).low_pass(6000.0))])
}

pub fn cello(pitch: f32, seconds: f32) -> AudioBuffer {
    let section = Section { players: 1, drift: 0.002, vibrato: 0.007, scoop: 0.012, attack: 0.14, release: 0.18 };
    bow(&section, pitch, seconds, 2300.0)
}

/// One player, because several would beat against each other and make the bass unsteady.
pub fn bowed_bass(pitch: f32, seconds: f32) -> AudioBuffer {
    let section = Section { players: 1, drift: 0.002, vibrato: 0.002, scoop: 0.0, attack: 0.22, release: 0.25 };
    bow(&section, pitch, seconds, 600.0)
}
