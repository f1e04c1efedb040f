//! Music for the flooded cave: drips, drones and a distant flute, in A Aeolian and with almost no beat.

use super::score::Metre;
use super::track::Track;
use crate::synth::pitch::note;
use crate::synth::sound::{AudioBuffer, layer, mix};
use crate::synth::struck::drum;
use crate::synth::wind::{flute, sawtooth, sine};

const METRE: Metre = Metre { eighth_seconds: 0.5, eighths_in_bar: 8, bars: 8 };

const TUNE: &str = "
    -:2 E4:2 A4:3 B4 | C5:3 B4 E4:4 | -:2 F4:2 A4 C5 D5:2 | B4:5 -:3 |
    - C5 E5:4 D5 C5 | D5:2 A4:4 -:2 | - G4 B4:2 A4 G4 E4:2 | A4:5 -:3";
const CHORDS: &str = "A2+E3:8 | C3+G3:8 | F2+C3:8 | G2+D3:8 | A2+E3:8 | D3+F3:8 | E3+B3:8 | A2+E3:8";
const NEAR_DRIPS: &str = "
    A5:3 E5:5 | -:2 G5:5 D6 | -:4 A5:4 | - D5:4 G5 E6:2 | -:3 A5:5 | E5:5 D6 A5:2 | -:6 G5:2 | -:2 E5:3 C6 D5:2";
const FAR_DRIPS: &str = "-:5 C6:3 | - E6:3 A5:4 | -:2 C6:5 E5 | -:3 D6:5";

pub fn compose() -> Track {
    Track::new(METRE, 4.5)
        .with_part(-0.5, 0.3, METRE.melody(TUNE, distant_flute))
        .with_part(-2.0, 0.5, METRE.melody(CHORDS, hum))
        .with_part(-5.0, 0.2, METRE.drone("A1"))
        .with_part(-12.0, 0.8, METRE.melody(NEAR_DRIPS, drip))
        .with_part(-19.0, 2.0, METRE.melody(FAR_DRIPS, drip))
        .with_part(-10.0, 0.7, METRE.rhythm("X......o|x.......", || drum(note("A1"), 1.2).low_pass(500.0)))
}

/// Each note gets its reverb before it is normalised. Otherwise the notes that resonate in the cave would be too loud.
fn distant_flute(pitch: f32, seconds: f32) -> AudioBuffer {
    flute(pitch, seconds + 0.12).low_pass(1600.0).with_reverb(3.5, 0.7)
}

/// The sound of air that moves in a hollow. The sound is longer than its bar, so that it overlaps the next one.
fn hum(pitch: f32, seconds: f32) -> AudioBuffer {
    let tone = sawtooth(seconds + 1.2, |_| pitch, |_| 350.0);
    let air = AudioBuffer::noise(seconds + 1.2).band_pass(pitch * 4.0, 12.0).low_pass(1200.0);
    mix([layer(0.0, 1.0, tone), layer(0.0, 0.2, air)]).faded(1.2, 1.8)
}

/// The sound of a water drop. The pitch rises, as it does when the bubble under a drop nears the surface.
fn drip(pitch: f32, _seconds: f32) -> AudioBuffer {
    sine(0.16, |time| pitch * (1.0 - 0.4 * (-time / 0.012).exp())).decaying()
}
