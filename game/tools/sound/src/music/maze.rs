//! Music for the maze at night: a clock in 5/4 under short phrases in B Locrian, the mode that has no perfect fifth.

use super::score::Metre;
use super::track::Track;
use crate::synth::machinery::{click, ratchet};
use crate::synth::pitch::note;
use crate::synth::strings::lyre;
use crate::synth::struck::{bell, drum, stone};
use crate::synth::wind::flute;

const METRE: Metre = Metre { eighth_seconds: 0.3, eighths_in_bar: 10, bars: 8 };

const CHIMES: &str = "
    B4:3 C5:3 F4:4 | -:6 E4:2 F4:2 | D4:6 C4:4 | -:10 |
    B4:3 C5:3 F5:4 | E5:4 D5:2 A4:4 | G4:3 F4:3 C5:4 | B4:10";
const ANSWER: &str = "-:10 | -:10 | -:10 | -:2 B3 D4 F4:3 E4:3 | -:10 | -:10 | -:10 | -:4 F4 D4 C4:4";
const BASS: &str = "B2:7 B2:3 | B2:6 C3:4 | G2:7 A2:3 | B2:6 F2:4 | B2:7 B2:3 | A2:6 D3:4 | C3:7 F2:3 | B2:10";
const SIGHS: &str = "-:10 | D4:10 | -:10 | -:10 | F4:10 | E4:6 F4:4 | E4:10 | D4:6 -:4";

pub fn compose() -> Track {
    let winding = "..........|..........|..........|........x.";
    Track::new(METRE, 2.8)
        .with_part(-1.0, 0.7, METRE.melody(CHIMES, |pitch, _| bell(pitch, 3.0).faded(0.005, 0.1)))
        .with_part(-8.0, 0.6, METRE.melody(ANSWER, |pitch, _| lyre(pitch, 1.6)))
        .with_part(-3.5, 0.3, METRE.melody(BASS, |pitch, seconds| lyre(pitch, seconds + 0.7).low_pass(700.0)))
        .with_part(-11.0, 1.2, METRE.melody(SIGHS, |pitch, seconds| flute(pitch, seconds + 0.3).faded(0.8, 0.1)))
        .with_part(-6.0, 0.2, METRE.drone("B1"))
        .with_part(-21.0, 0.35, METRE.rhythm("X...x...x.|..x...x...", || click(1500.0).low_pass(3500.0)))
        .with_part(-19.0, 0.35, METRE.rhythm("..x...x...|X...x...xo", || stone(620.0, 0.05).low_pass(2500.0)))
        .with_part(-26.0, 0.9, METRE.rhythm(winding, || ratchet(1100.0, 0.5, 12.0, 28.0).low_pass(3000.0)))
        .with_part(-12.0, 0.2, METRE.rhythm("Xx........|..........", || drum(note("B1"), 0.5).low_pass(400.0)))
}
