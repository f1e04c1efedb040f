//! Music for the forge: anvils and drums over a plucked riff, in E Phrygian and a quick 9/8 (2 + 2 + 2 + 3).

use super::score::Metre;
use super::track::Track;
use crate::synth::machinery::steam;
use crate::synth::pitch::note;
use crate::synth::strings::lyre;
use crate::synth::struck::{anvil, drum, stone};
use crate::synth::wind::horn;

const METRE: Metre = Metre { eighth_seconds: 0.16, eighths_in_bar: 9, bars: 16 };

const RIFF: &str = "
    E2:2 E3 E2 B2:2 E2 G2 F2 | E2:2 E3 E2 B2:2 D3 B2 G2 | E2:2 E3 E2 B2:2 E2 G2 A2 | F2:2 F3 F2 C3:2 A2 G2 F2 |
    E2:2 E3 E2 B2:2 E2 G2 F2 | E2:2 E3 E2 B2:2 D3 B2 G2 | D2:2 D3 D2 A2:2 F2 G2 F2 | E2:2 E3 E2 B2:2 E2 F2 G2 |
    A2:2 A3 A2 E3:2 A2 C3 B2 | A2:2 A3 A2 E3:2 C3 B2 A2 | G2:2 G3 G2 D3:2 G2 B2 A2 | G2:2 G3 G2 D3:2 B2 A2 G2 |
    F2:2 F3 F2 C3:2 F2 A2 G2 | D2:2 D3 D2 A2:2 D2 E2 F2 | E2:2 E3 E2 B2:2 E2 G2 F2 | E2:2 E3 E2 B2:2 A2 G2 F2";
const STRINGS: &str = "
    E4:2 G4:2 B4:2 A4 G4 A4 | B4:4 E4:5 | E4:2 G4:2 B4:2 D5 C5 B4 | C5:4 A4:5 |
    B4:2 G4:2 E4:2 G4 A4 B4 | G4:4 E4:5 | F4:2 A4:2 D4:2 A4 G4 F4 | E4:9 |
    -:9 | -:4 E4:2 A4 B4 C5 | B4:9 | -:4 D4:2 G4 A4 B4 | A4:9 | -:9 | -:9 | -:9";
const HORNS: &str = "
    -:9 | -:9 | -:9 | -:9 | -:9 | -:9 | -:9 | -:6 G3:3 |
    A3:4 E4:2 D4:3 | C4:9 | B3:4 D4:2 C4:3 | B3:9 | A3:4 C4:2 A3:3 | D4:4 A3:2 F3:3 | E3+B3:9 | -:9";

pub fn compose() -> Track {
    let sledge = "..X...X..|..X...X.x|..X...X..|..X.x.X..";
    let hand_hammer = ".o..x..xo|.o..x..o.|.o..x..xo|.o.o...xx";
    let toms = "..x...x..|..x...xo.|..x...x..|....x.....x.X.xoxx";
    let bellows = ".........|......x..";
    Track::new(METRE, 1.3)
        .with_part(
            0.0,
            0.15,
            METRE.melody(RIFF, |pitch, seconds| lyre(pitch, seconds + 0.2).soft_clipped(2.5).low_pass(1500.0)),
        )
        .with_part(-2.0, 0.4, METRE.melody(STRINGS, |pitch, seconds| lyre(pitch, seconds + 0.6)))
        .with_part(-4.0, 0.5, METRE.melody(HORNS, |pitch, seconds| horn(pitch, seconds + 0.05).low_pass(1500.0)))
        .with_part(0.0, 0.2, METRE.rhythm("X...X..x.|X..oX....", || drum(note("B1"), 0.4).soft_clipped(1.6)))
        .with_part(-7.0, 0.3, METRE.rhythm(toms, || drum(note("B2"), 0.22)))
        .with_part(-7.5, 0.4, METRE.rhythm(sledge, || anvil(note("E5"), 0.45).low_pass(4000.0)))
        .with_part(-15.0, 0.4, METRE.rhythm(hand_hammer, || anvil(note("B5"), 0.2).low_pass(4000.0)))
        .with_part(-20.0, 0.3, METRE.rhythm("xoxoxoxoo", || stone(800.0, 0.04)))
        .with_part(-23.0, 0.5, METRE.rhythm(bellows, || steam(0.5).faded(0.2, 0.1).low_pass(3000.0)))
}
