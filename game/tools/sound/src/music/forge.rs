//! Music for the forge: anvils and drums over a snarling riff, in E Phrygian and a quick 9/8 (2 + 2 + 2 + 3).

use std::ops::Range;

use super::instruments::bowed::{bowed_bass, spiccato, strings};
use super::instruments::drums::{cymbal, cymbal_roll, frame_drum, rim_slap, sistrum, war_drum};
use super::instruments::mallets::{tam_tam, tuned_anvil};
use super::instruments::plucked::{lute, wire_bass};
use super::instruments::textures::{bellows, piston, winding};
use super::instruments::voices::{choir, humming};
use super::instruments::winds::{aulos, brass, horns};
use super::part::Part;
use super::part::Placement::{At, Pair, Scattered};
use super::phrase::{figure, melody, rhythm, stroke};
use super::song::{Metre, Song};

const METRE: Metre = Metre { eighth_seconds: 0.155, eighths_in_bar: 9, bars: 112 };

const INTRO: Range<usize> = 0..8;
const LUTE_DANCE: Range<usize> = 8..24;
const REED_DANCE: Range<usize> = 24..40;
const FURNACE: Range<usize> = 40..56;
const COOLING: Range<usize> = 56..64;
const HAMMERING: Range<usize> = 64..72;
const RETURN: Range<usize> = 72..88;
const CASTING: Range<usize> = 88..104;
const CODA: Range<usize> = 104..112;

const CHORDS: &str = "Em Em Em F Em Em Dm Em Am Am G G F Dm Em Em";
const RIFF: &str = "
    E2:2 E3 E2 B2:2 E2 G2 F2 | E2:2 E3 E2 B2:2 D3 B2 G2 | E2:2 E3 E2 B2:2 E2 G2 A2 | F2:2 F3 F2 C3:2 A2 G2 F2 |
    E2:2 E3 E2 B2:2 E2 G2 F2 | E2:2 E3 E2 B2:2 D3 B2 G2 | D2:2 D3 D2 A2:2 F2 G2 F2 | E2:2 E3 E2 B2:2 E2 F2 G2 |
    A2:2 A3 A2 E3:2 A2 C3 B2 | A2:2 A3 A2 E3:2 C3 B2 A2 | G2:2 G3 G2 D3:2 G2 B2 A2 | G2:2 G3 G2 D3:2 B2 A2 G2 |
    F2:2 F3 F2 C3:2 F2 A2 G2 | D2:2 D3 D2 A2:2 D2 E2 F2 | E2:2 E3 E2 B2:2 E2 G2 F2 | E2:2 E3 E2 B2:2 A2 G2 F2";
const SHORT_RIFF: &str = "E2:2 E2 - E2:2 E2 G2 F2 | E2:2 E2 - E2:2 D3 B2 F2";
const TUNE: &str = "
    E4:2 G4:2 B4:2 A4 G4 A4 | B4:4 E4:4 -           | E4:2 G4:2 B4:2 D5 C5 B4 | C5:4 A4:4 - |
    B4:2 G4:2 E4:2 G4 A4 B4 | G4:4 E4:4 -           | F4:2 A4:2 D4:2 A4 G4 F4 | E4:7 -:2    |
    A4:2 E5:4 D5 E5:2       | C5:2 A4:2 E4:2 A4 B4 C5 | G4:2 D5:4 C5 D5:2     | B4:2 G4:2 D4:2 G4 A4 B4 |
    C5:2 A4:2 F5:2 E5 D5 C5 | D5:2 A4:2 F4:2 A4 G4 F4 | E4:2 B4:2 G4:2 A4 G4 F4 | E4:7 -:2";
const FURNACE_CHORDS: &str = "C C Am Am F F Em Em C C Dm Dm F G Em Em";
const FURNACE_TUNE: &str = "
    E4:6 D4:3 | E4:4 G4:5 | A4:6 G4:3 | E4:8 - | F4:6 E4:3      | F4:4 A4:5      | B4:9 | ~:6 -:3 |
    C5:6 B4:3 | C5:4 G4:5 | A4:6 G4:3 | F4:4 D4:4 - | F4:4 A4:2 C5:3 | D5:4 B4:2 G4:3 | E4:9 | ~:6 -:3";
const COOLING_CHORDS: &str = "Em Em F/E F/E";
const ANVIL_TUNE: &str = "E5:2 B5:4 A5 B5:2 | E5:4 -:2 E5 - E5 | F5:2 C6:4 B5 C6:2 | F5:4 -:2 A5 G5 F5";

pub fn compose() -> Song {
    let mut song = Song::new(METRE, 1.7);
    add_tunes(&mut song);
    add_harmony(&mut song);
    add_percussion(&mut song);
    song
}

fn add_tunes(song: &mut Song) {
    song.add(
        Part::new(lute, -1.5, Pair(0.45), 0.4),
        [
            melody(LUTE_DANCE, TUNE).level(2.0),
            melody(REED_DANCE, TUNE).octave(-1).level(-4.0),
            melody(RETURN, TUNE).level(-3.0),
        ],
    );
    song.add(
        Part::new(aulos, -1.0, At(0.15), 0.4),
        [melody(REED_DANCE, TUNE), melody(RETURN, TUNE).octave(1).level(-3.0)],
    );
    song.add(
        Part::new(horns, -1.0, At(0.25), 0.55),
        [melody(FURNACE, FURNACE_TUNE).octave(-1).level(1.0), melody(CASTING, FURNACE_TUNE).octave(-1).level(-1.0)],
    );
    song.add(
        Part::new(brass, -2.0, At(-0.2), 0.45),
        [
            figure(REED_DANCE, CHORDS, "B'+F':2 -:7 | -:6 B'+F':3").level(-7.0),
            melody(RETURN, TUNE).octave(-1),
            melody(CASTING, FURNACE_TUNE).level(1.0),
        ],
    );
    song.add(
        Part::new(strings, -4.0, Pair(0.65), 0.5),
        [melody(FURNACE, FURNACE_TUNE).swell(-4.0, 1.0), melody(CASTING, FURNACE_TUNE).octave(1).level(-1.0)],
    );
    song.add(
        Part::new(tuned_anvil, -4.0, Scattered(0.6), 0.55).with_echo(3.0),
        [
            melody(INTRO, ANVIL_TUNE),
            melody(COOLING.start..HAMMERING.end, ANVIL_TUNE),
            melody(CODA, ANVIL_TUNE).swell(0.0, -4.0),
        ],
    );
}

fn add_harmony(song: &mut Song) {
    song.add(
        Part::new(wire_bass, -4.0, At(0.0), 0.1),
        [
            melody(INTRO.start + 4..INTRO.end, SHORT_RIFF),
            melody(LUTE_DANCE.start..REED_DANCE.end, RIFF),
            melody(HAMMERING, SHORT_RIFF).swell(-4.0, 1.0),
            melody(RETURN, RIFF),
            figure(CASTING, FURNACE_CHORDS, "B:2 B' B F:2 B B' F"),
            melody(CODA.start..CODA.start + 4, SHORT_RIFF).swell(0.0, -5.0),
        ],
    );
    let driving = "1 1 2! 1 3! 1 2! 3 2";
    song.add(
        Part::new(spiccato, -7.0, Pair(0.8), 0.35),
        [
            figure(REED_DANCE, CHORDS, driving).level(-2.0),
            figure(HAMMERING, COOLING_CHORDS, driving).swell(-10.0, 2.0),
            figure(RETURN, CHORDS, driving),
            figure(CASTING, FURNACE_CHORDS, driving),
        ],
    );
    song.add(
        Part::new(choir, -6.0, Pair(0.8), 0.8),
        [FURNACE, CASTING].map(|bars| figure(bars, FURNACE_CHORDS, "1+2+3:9")),
    );
    song.add(
        Part::new(humming, -6.0, Pair(0.8), 0.8),
        [INTRO, COOLING, CODA].map(|bars| figure(bars, COOLING_CHORDS, "B'+1+2+3:9")),
    );
    song.add(
        Part::new(bowed_bass, -7.0, At(0.0), 0.15),
        [figure(FURNACE, FURNACE_CHORDS, "B:9"), figure(COOLING, COOLING_CHORDS, "B:9").level(-3.0)],
    );
}

fn add_percussion(song: &mut Song) {
    let dances = LUTE_DANCE.start..REED_DANCE.end;
    let climax = HAMMERING.start..CASTING.end;
    song.add(
        Part::new(war_drum, -4.5, At(0.0), 0.3),
        [
            rhythm(dances.clone(), "B1", "X...X..x. | X..oX...."),
            rhythm(FURNACE, "B1", "X........ | X.....x.x"),
            rhythm(climax.clone(), "B1", "X...X..x. | X..oX.x.. | X...X..x. | X.x.X.Xxx"),
        ],
    );
    song.add(
        Part::new(piston, -7.0, At(0.0), 0.35),
        [INTRO, CODA].map(|bars| rhythm(bars, "E2", "X...x.... | X...x..o.")),
    );
    let toms = "..x...x.. | ..x...xo. | ..x...x.. | ....x.....x.X.xoxx";
    song.add(
        Part::new(frame_drum, -10.0, Pair(0.55), 0.35),
        [rhythm(REED_DANCE, "B2", toms), rhythm(climax.clone(), "B2", toms)],
    );
    let slaps = ".oXo.oXoo | .oXo.oX.x";
    song.add(
        Part::new(rim_slap, -11.5, At(-0.35), 0.35),
        [rhythm(dances.clone(), "E4", slaps), rhythm(climax.clone(), "E4", slaps)],
    );
    let sledge = "..X...X.. | ..X...X.x";
    song.add(
        Part::new(tuned_anvil, -13.0, At(0.5), 0.4),
        [
            rhythm(dances, "B5", sledge),
            rhythm(FURNACE, "E5", "....X...."),
            rhythm(RETURN.start..CASTING.end, "B5", sledge),
        ],
    );
    song.add(
        Part::new(sistrum, -18.0, At(-0.65), 0.25),
        [rhythm(REED_DANCE, "B7", "XoxoxoXoo"), rhythm(RETURN.start..CASTING.end, "B7", "XoxoxoXoo")],
    );
    song.add(
        Part::new(bellows, -15.0, Pair(0.7), 0.4),
        [INTRO, FURNACE, COOLING, CODA].map(|bars| rhythm(bars, "E8", "......x.. | ......X..")),
    );
    song.add(Part::new(winding, -14.0, At(0.4), 0.4), [stroke(INTRO.end - 1, "B5"), stroke(COOLING.end - 1, "B5")]);
    song.add(
        Part::new(cymbal_roll, -12.0, Pair(0.7), 0.4),
        [REED_DANCE, RETURN, CASTING].map(|section| stroke(section.start - 1, "B4")),
    );
    song.add(
        Part::new(cymbal, -13.0, Pair(0.7), 0.4),
        [LUTE_DANCE.start, RETURN.start + 8, CASTING.start + 8].map(|bar| stroke(bar, "B4")),
    );
    song.add(
        Part::new(tam_tam, -6.0, At(-0.15), 0.6),
        [FURNACE, COOLING, CODA].map(|section| stroke(section.start, "E2")),
    );
}
