//! Flutes, reeds, brass and the water organ.

use super::sustained::{Formant, Section, formant, resonated, roll_off};
use crate::synth::sound::{AudioBuffer, layer, mix};

/// Adds the noise of breath, which is strongest at the start of the note.
fn with_breath(tone: AudioBuffer, section: &Section, pitch: f32, seconds: f32, level: f32) -> AudioBuffer {
    let pipe = [formant(pitch, 14.0, 1.0), formant(pitch * 2.0, 14.0, 0.7), formant(2600.0, 1.0, 0.09)];
    let breath = resonated(&AudioBuffer::noise(tone.seconds()), 0.0, &pipe)
        .low_pass(6500.0)
        .with_envelope(|time| section.envelope(time, seconds) * (1.0 + 1.5 * (-time / 0.08).exp()));
    mix([layer(0.0, 1.0, tone), layer(0.0, level, breath)])
}

pub fn flute(pitch: f32, seconds: f32) -> AudioBuffer {
    let section = Section { players: 1, drift: 0.0015, vibrato: 0.006, scoop: 0.014, attack: 0.07, release: 0.1 };
    let tone = section.play(pitch, seconds, |harmonic| roll_off(pitch * harmonic, 3000.0) / harmonic.powf(1.8));
    with_breath(tone, &section, pitch, seconds, 0.22)
}

/// The aulos: a double reed with a nasal tone.
pub fn aulos(pitch: f32, seconds: f32) -> AudioBuffer {
    const BORE: &[Formant] = &[formant(1100.0, 2.5, 1.0), formant(2700.0, 4.0, 0.5)];
    let section = Section { players: 1, drift: 0.002, vibrato: 0.005, scoop: 0.022, attack: 0.035, release: 0.05 };
    let reed = section.play(pitch, seconds, |harmonic| roll_off(pitch * harmonic, 3000.0) / harmonic.powf(0.9));
    with_breath(resonated(&reed, 0.45, BORE), &section, pitch, seconds, 0.07)
}

/// A single reed in a straight pipe. Its even harmonics are weak, so it sounds hollow.
pub fn hollow_reed(pitch: f32, seconds: f32) -> AudioBuffer {
    let section = Section { players: 1, drift: 0.0015, vibrato: 0.002, scoop: 0.006, attack: 0.06, release: 0.09 };
    let tone = section.play(pitch, seconds, |harmonic| {
        let weight = if harmonic % 2.0 == 0.0 { 0.14 } else { 1.0 };
        weight * roll_off(pitch * harmonic, 1700.0) / harmonic
    });
    with_breath(tone, &section, pitch, seconds, 0.1)
}

pub fn horns(pitch: f32, seconds: f32) -> AudioBuffer {
    let section = Section { players: 3, drift: 0.003, vibrato: 0.0012, scoop: 0.018, attack: 0.08, release: 0.16 };
    section.play(pitch, seconds, |harmonic| roll_off(pitch * harmonic, 650.0 + pitch) / harmonic.powf(0.55))
}

/// War trumpets, blown hard.
pub fn brass(pitch: f32, seconds: f32) -> AudioBuffer {
    const BELL: &[Formant] = &[formant(1050.0, 1.2, 0.8)];
    let section = Section { players: 3, drift: 0.004, vibrato: 0.0015, scoop: 0.03, attack: 0.04, release: 0.08 };
    let lips = section.play(pitch, seconds * 0.92, |harmonic| roll_off(pitch * harmonic, 1900.0) / harmonic.powf(0.65));
    resonated(&lips, 0.7, BELL)
}

/// The hydraulis: an organ whose wind is held steady by water. Each key sounds pipes at the octave and the twelfth too.
pub fn water_organ(pitch: f32, seconds: f32) -> AudioBuffer {
    let section = Section { players: 1, drift: 0.0014, vibrato: 0.0016, scoop: 0.005, attack: 0.035, release: 0.09 };
    let rank = |ratio: f32| {
        section.play(pitch * ratio, seconds, |harmonic| roll_off(pitch * ratio * harmonic, 4000.0) / harmonic.powf(2.0))
    };
    let pipes = mix([layer(0.0, 1.0, rank(1.0)), layer(0.0, 0.5, rank(2.002)), layer(0.0, 0.22, rank(2.998))]);
    with_breath(pipes, &section, pitch * 2.0, seconds, 0.1)
}
