//! Music for the last fight: war drums and brass, in D Phrygian and 4/4 (3 + 3 + 2).

use super::score::Metre;
use super::track::Track;
use crate::synth::pitch::note;
use crate::synth::struck::{drum, gong, stone};
use crate::synth::wind::horn;

const METRE: Metre = Metre { eighth_seconds: 0.19, eighths_in_bar: 8, bars: 16 };

const CALL: &str = "
    D3:3 A3:3 G3 A3 | Bb3:3 A3:5 | G3:3 Bb3:3 G3 Eb3 | D3:6 -:2 |
    D3:3 A3:3 G3 A3 | D4:3 Bb3:3 F3:2 | G3:3 Eb3:3 C4:2 | A3:6 - A3 |
    D4:3 G4:3 F4 Eb4 | D4:6 Bb3:2 | Eb4:3 G4:3 F4 Eb4 | F4:3 D4:5 |
    Eb4:3 C4:3 G3:2 | Bb3:3 Eb4:3 G4:2 | F4:3 Eb4:3 C4:2 | D4:6 -:2";
const HARMONY: &str = "
    -:8 | -:8 | -:8 | -:8 | -:8 | F3:6 -:2 | C3:8 | D3+F3:6 -:2 |
    Bb3:8 | G3:8 | Bb3:8 | Bb3:8 | G3:6 Eb3:2 | G3:8 | A3:3 G3:5 | A3:6 -:2";
const BASS: &str = "
    D2:3 D2:3 D2:2 | D2:3 D2:3 F2:2 | Eb2:3 Eb2:3 Eb2:2 | D2:3 D2:3 C2:2 |
    D2:3 D2:3 D2:2 | Bb1:3 Bb1:3 Bb1:2 | C2:3 C2:3 Eb2:2 | D2:3 D2:3 F2:2 |
    G2:3 G2:3 G2:2 | G2:3 G2:3 F2:2 | Eb2:3 Eb2:3 Eb2:2 | Bb1:3 Bb1:3 Bb1:2 |
    C2:3 C2:3 C2:2 | Eb2:3 Eb2:3 Eb2:2 | F2:3 C2:3 Eb2:2 | D2:3 D2:3 Eb2:2";

pub fn compose() -> Track {
    let great_drum = "X..X..x.|X..X..xx|X..X..x.|X..X.xXx";
    let toms = "..o.x...o.x...xo|..o.x...o.x.o...|..o.x...o.x...xo|..x.x.ooX.xoXoxx";
    let gongs = "D2:8|-:8|-:8|-:8|-:8|-:8|-:8|-:8";
    Track::new(METRE, 1.9)
        .with_part(1.0, 0.45, METRE.melody(CALL, |pitch, seconds| horn(pitch, seconds + 0.04).low_pass(2600.0)))
        .with_part(-8.0, 0.6, METRE.melody(HARMONY, |pitch, seconds| horn(pitch, seconds).low_pass(1300.0)))
        .with_part(-3.0, 0.25, METRE.melody(BASS, |pitch, seconds| horn(pitch, seconds * 0.85).low_pass(800.0)))
        .with_part(0.0, 0.3, METRE.rhythm(great_drum, || drum(note("A1"), 0.65).soft_clipped(1.8)))
        .with_part(-4.5, 0.35, METRE.rhythm(toms, || drum(note("D3"), 0.22)))
        .with_part(-17.0, 0.4, METRE.rhythm("..x..x.x|..x..xox", || stone(750.0, 0.07)))
        .with_part(-11.0, 0.5, METRE.melody(gongs, |pitch, _| gong(pitch, 4.0)))
}
