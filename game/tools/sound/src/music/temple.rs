//! The title theme: lyre and frame drum at dusk, in D Dorian and a slow 7/8 (3 + 2 + 2).

use super::score::Metre;
use super::track::Track;
use crate::synth::pitch::note;
use crate::synth::strings::lyre;
use crate::synth::struck::{bell, drum, stone};
use crate::synth::wind::flute;

const METRE: Metre = Metre { eighth_seconds: 0.28, eighths_in_bar: 7, bars: 16 };

const TUNE: &str = "
    D4:3 A4:2 G4 A4   | F4:2 E4 D4:4      | E4:3 G4:2 C5:2     | B4:2 A4 G4:4 |
    D4:3 A4:2 G4 A4   | C5:2 D5 A4:2 F4:2 | G4:2 F4 E4:2 C4:2  | D4:7         |
    A4:3 C5:2 F5:2    | E5:2 D5 C5:2 G4:2 | B4:3 D5:2 B4 G4    | A4+E5:7      |
    C5:2 A4 F4:2 A4:2 | B4:2 G4 D4:2 G4:2 | E4 F4 G4 E4:2 C4:2 | D4+A4:7";
const LOW_STRINGS: &str = "
    D3:3 A3:2 F3:2 | D3:3 A3:2 F3:2 | C3:3 G3:2 E3:2 | G2:3 D3:2 B3:2  |
    D3:3 A3:2 F3:2 | F2:3 C3:2 A3:2 | C3:3 G3:2 E3:2 | D3:3 A3 F3 A3:2 |
    F2:3 C3:2 A3:2 | C3:3 G3:2 E3:2 | G2:3 D3:2 B3:2 | A2:3 E3 A3 C4:2 |
    F2:3 C3:2 A3:2 | G2:3 D3:2 B3:2 | A2:3 E3:2 G3:2 | D3:3 A3:2 E3:2";
const FLUTE: &str = "
    -:7  | -:7  | -:7  | -:7       | -:7  | -:7  | -:7  | -:3 D4:2 E4:2 |
    F4:7 | E4:7 | D4:7 | C4:3 E4:4 | A4:7 | D5:7 | C5:7 | A4:7";

pub fn compose() -> Track {
    Track::new(METRE, 2.2)
        .with_part(0.0, 0.45, METRE.melody(TUNE, |pitch, seconds| lyre(pitch, seconds + 1.2)))
        .with_part(-4.0, 0.35, METRE.melody(LOW_STRINGS, |pitch, _| lyre(pitch, 2.0).low_pass(1100.0)))
        .with_part(-10.0, 0.7, METRE.melody(FLUTE, |pitch, seconds| flute(pitch, seconds + 0.15)))
        .with_part(-13.0, 0.2, METRE.drone("D2"))
        .with_part(-6.0, 0.25, METRE.rhythm("X....o.|X..x...|X....o.|X..x.xo", || drum(note("D2"), 0.55)))
        .with_part(-18.0, 0.4, METRE.rhythm("...x.x.|..o..xo|...x.x.|..o.o..", || stone(440.0, 0.08).low_pass(2800.0)))
        .with_part(-25.0, 0.8, METRE.melody("A5:7|-:7|-:7|-:7|-:7|-:7|-:7|-:7", |pitch, _| bell(pitch, 2.5)))
}
