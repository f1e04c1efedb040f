//! Music for the flooded cave: a lament for flute, cello and ringing stones, in A Aeolian and a slow 3/4.

use std::ops::Range;

use super::instruments::bowed::{bowed_bass, cello, string_pad};
use super::instruments::drums::{clay_pot, shaker, war_drum, wood_block};
use super::instruments::mallets::{glass, stone_bars, tam_tam};
use super::instruments::plucked::{harp, plucked_bass};
use super::instruments::textures::drip;
use super::instruments::voices::{choir, humming};
use super::instruments::winds::flute;
use super::part::Part;
use super::part::Placement::{At, Pair, Scattered};
use super::phrase::{figure, melody, rhythm, stroke};
use super::song::{Metre, Song};

const METRE: Metre = Metre { eighth_seconds: 0.42, eighths_in_bar: 6, bars: 64 };

const INTRO: Range<usize> = 0..4;
const LAMENT: Range<usize> = 4..20;
const RIVER: Range<usize> = 20..36;
const DEPTHS: Range<usize> = 36..44;
const RETURN: Range<usize> = 44..60;
const CODA: Range<usize> = 60..64;

const INTRO_CHORDS: &str = "Asus2 Asus2 F/A Asus2";
const CHORDS: &str = "Am Em/G F Em Dm Am/C Dm Em Am Em/G F C Dm F G Am";
const TUNE: &str = "
    E5:4 D5 C5      | B4:4 G4:2 | A4:2 C5:2 F5:2 | E5:5 - | F5:4 E5 D5   | C5:4 A4:2    | D5:2 F4:2 A4:2 | B4:5 - |
    A4:2 E5:2 D5 E5 | G5:4 E5:2 | A5:3 G5 F5:2   | E5:5 - | F5:3 E5 D5:2 | C5:3 A4 C5:2 | B4:3 G4 B4:2   | A4:5 -";
const COUNTER_TUNE: &str = "
    A3:4 C4:2 | E4:6 | C4:4 A3:2 | G3:2 B3:2 E4:2 | D4:4 F4:2 | E4:6      | F4:2 D4:4 | E4:2 B3:2 G3:2 |
    C4:6      | B3:6 | C4:4 F4:2 | G4:2 E4:2 C4:2 | A3:4 D4:2 | A3:4 F3:2 | G3:3 D4:3 | C4:5 -";
const RIVER_CHORDS: &str = "F G Am Am F G C E";
const RIVER_TUNE: &str = "
    A3:3 C4:3 | D4:3 B3:2 G3 | E4:6 | ~:2 D4 C4 B3 A3 | C4:3 F4:3 | G4:3 D4:2 F4 | E4:6 | ~:2 D4 B3 G#3:2";
const RIVER_REPEAT: Range<usize> = RIVER.start + 8..RIVER.end;
const DEPTHS_CHORDS: &str = "Am Am Fm Fm Am Am Bb Esus4";
const DEPTHS_TUNE: &str = "A4:2 E5:4 | D5:2 E5:4 | F4:2 C5:4 | Bb4:2 C5:4 | A4:2 E5:4 | D5:2 E5:2 A5:2 | F5:6 | E5:6";
const DRIPS: &str = "A5:2.5 E6:3.5 | -:1.5 A6:3.5 E5 | -:3 A5:2.5 D6:0.5 | - E6:3.5 A5:1.5";

pub fn compose() -> Song {
    let mut song = Song::new(METRE, 4.8);
    add_tunes(&mut song);
    add_harmony(&mut song);
    add_percussion(&mut song);
    song
}

fn add_tunes(song: &mut Song) {
    song.add(
        Part::new(flute, -0.5, At(-0.05), 0.65).with_echo(3.0),
        [melody(LAMENT, TUNE), melody(RIVER_REPEAT, RIVER_TUNE).octave(1).level(-3.0), melody(RETURN, TUNE).level(1.0)],
    );
    song.add(
        Part::new(cello, -1.5, At(0.25), 0.55),
        [melody(RIVER, RIVER_TUNE).level(1.0), melody(RETURN, COUNTER_TUNE).level(-2.0)],
    );
    song.add(Part::new(glass, -3.0, Scattered(0.6), 0.9), [melody(DEPTHS, DEPTHS_TUNE)]);
}

fn add_harmony(song: &mut Song) {
    let running = "1:0.5 3:0.5 1':0.5 2'!:0.5 3:0.5 1':0.5 2!:0.5 1':0.5 2':0.5 3'!:0.5 2':0.5 1':0.5";
    song.add(
        Part::new(stone_bars, -4.5, Scattered(0.8), 0.5),
        [
            melody(INTRO, "-:6 | A3:2 E4:2 D4 E4 | A4:3 C5:3 | B4:2 E4:4").level(4.0),
            figure(RIVER, RIVER_CHORDS, running),
            figure(RETURN, CHORDS, "- 1' 3 2' 1' 3").level(-3.0),
            melody(CODA, "E5:4 D5 C5 | B4:4 E4:2 | A3:2 E4:2 D4 E4 | A3:6").swell(4.0, 0.0),
        ],
    );
    song.add(
        Part::new(harp, -6.0, Scattered(0.6), 0.5),
        [figure(LAMENT, CHORDS, "B' 1 2 3:3 | B' 1 3 2:2 1"), figure(RETURN, CHORDS, "B':2 1+2:2 3:2").level(-2.0)],
    );
    song.add(
        Part::new(humming, -7.0, Pair(0.85), 0.9),
        [
            figure(INTRO, INTRO_CHORDS, "1+2+3:6"),
            figure(LAMENT, CHORDS, "1+2+3:6").swell(-6.0, 0.0),
            figure(DEPTHS, DEPTHS_CHORDS, "B'+1+2+3:6").level(1.0),
            figure(CODA, INTRO_CHORDS, "1+2+3:6").swell(1.0, -2.0),
        ],
    );
    song.add(Part::new(choir, -6.0, Pair(0.8), 0.9), [figure(RETURN, CHORDS, "1+2+3:6").swell(-3.0, 2.0)]);
    song.add(Part::new(string_pad, -10.0, Pair(0.8), 0.7), [figure(RIVER_REPEAT, RIVER_CHORDS, "1'+2'+3':6")]);
    song.add(
        Part::new(bowed_bass, -9.0, At(0.0), 0.2),
        [
            figure(INTRO, INTRO_CHORDS, "B:6"),
            figure(LAMENT, CHORDS, "B:6").level(-2.0),
            figure(DEPTHS, DEPTHS_CHORDS, "B:6"),
            figure(RETURN, CHORDS, "B:6").level(2.0),
            figure(CODA, INTRO_CHORDS, "B:6").swell(0.0, -4.0),
        ],
    );
    song.add(Part::new(plucked_bass, -6.5, At(0.0), 0.15), [figure(RIVER, RIVER_CHORDS, "B:3 B:2 F")]);
}

fn add_percussion(song: &mut Song) {
    song.add(
        Part::new(drip, -13.0, Scattered(0.9), 1.0).with_echo(1.5),
        [melody(INTRO, DRIPS), melody(LAMENT, DRIPS).level(-6.0), melody(DEPTHS, DRIPS), melody(CODA, DRIPS)],
    );
    song.add(
        Part::new(clay_pot, -8.0, At(-0.2), 0.35),
        [rhythm(RIVER, "A2", "X..o..x...o. | X..o..x.o.xo"), rhythm(RETURN, "A2", "X...o. | X..xo.").level(-2.0)],
    );
    song.add(Part::new(wood_block, -18.0, At(0.55), 0.6), [rhythm(RIVER, "E5", "..x..o..x... | ..x..o.x..o.")]);
    song.add(
        Part::new(shaker, -19.0, At(-0.55), 0.4),
        [rhythm(RIVER, "G8", "XooxooXooxoo").swell(-6.0, 1.0), rhythm(RETURN, "G8", "..x.xo").level(-1.0)],
    );
    song.add(Part::new(war_drum, -10.0, At(0.1), 0.9), [rhythm(DEPTHS, "A1", "X....o | x.....").level(-6.0)]);
    song.add(Part::new(tam_tam, -9.0, At(-0.2), 0.9), [DEPTHS, RETURN].map(|section| stroke(section.start, "A1")));
}
