//! Music for the temple by the sea: a dance for lyre, aulos and frame drum, in D Dorian and 7/8 (3 + 2 + 2).

use std::ops::Range;

use super::instruments::bowed::{cello, string_pad, strings};
use super::instruments::drums::{cymbal_roll, frame_drum, rim_slap, shaker, sistrum, war_drum};
use super::instruments::plucked::{harp, lute, lyre, plucked_bass};
use super::instruments::textures::wave;
use super::instruments::voices::humming;
use super::instruments::winds::{aulos, flute};
use super::part::Part;
use super::part::Placement::{At, Pair, Scattered};
use super::phrase::{figure, melody, rhythm, stroke};
use super::song::{Metre, Song};

const METRE: Metre = Metre { eighth_seconds: 0.24, eighths_in_bar: 7, bars: 96 };

const INTRO: Range<usize> = 0..8;
const LYRE_SONG: Range<usize> = 8..24;
const AULOS_SONG: Range<usize> = 24..40;
const DANCE: Range<usize> = 40..56;
const SHORE: Range<usize> = 56..64;
const DRUMMING: Range<usize> = 64..72;
const RETURN: Range<usize> = 72..88;
const CODA: Range<usize> = 88..96;

const INTRO_CHORDS: &str = "Dsus2 Dsus2 C/D G/D";
const CHORDS: &str = "Dm Dm C G Dm F C Dm F C G Am F G C Dm";
const TUNE: &str = "
    D4:3 A4:2 G4 A4   | F4:2 E4 D4:4      | E4:3 G4:2 C5:2     | B4:2 A4 G4:4 |
    D4:3 A4:2 G4 A4   | C5:2 D5 A4:2 F4:2 | G4:2 F4 E4:2 C4:2  | D4:6 -       |
    A4:3 C5:2 F5:2    | E5:2 D5 C5:2 G4:2 | B4:3 D5:2 B4 G4    | E5:6 -       |
    C5:2 A4 F4:2 A4:2 | B4:2 G4 D4:2 G4:2 | E4 F4 G4 E4:2 C4:2 | D4:6 -";
const DESCANT: &str = "
    -:7  | -:3 A5:2 F5:2 | G5:7 | ~:3 D5:2 G5:2 | F5:7 | ~:3 A5:4 | G5:7      | F5:2 E5 D5:4 |
    F5:7 | G5:7          | B5:7 | A5:3 C6:2 B5:2 | A5:7 | G5:3 B5:4 | C6:3 G5:4 | A5:6 -";
const DANCE_CHORDS: &str = "G G F C G G Am Am";
const DANCE_TUNE: &str = "
    D5 D5 D5 B4 C5 D5:2 | G5:3 D5:2 B4:2    | C5 C5 C5 A4 B4 C5:2 | E5:3 C5:2 G4:2 |
    D5 D5 D5 B4 C5 D5:2 | G5:2 A5 G5:2 D5:2 | E5:2 D5 C5:2 B4:2   | A4:6 -";
const DANCE_REPEAT: Range<usize> = DANCE.start + 8..DANCE.end;
const DANCE_COUNTER: &str = "G3:7 | B3:3 D4:4 | C4:3 A3:4 | G3:3 E4:4 | D4:7 | B3:3 G3:2 B3:2 | C4:3 E4:4 | A3:6 -";
const SHORE_CHORDS: &str = "Bb Bb F F Gm Gm Asus4 Asus4";
const SHORE_TUNE: &str = "Bb3:3 F4:4 | ~:3 Eb4:2 F4:2 | A4:7 | ~:3 -:4 | G3:3 D4:4 | ~:3 C4:2 D4:2 | E4:7 | ~:5 -:2";
const RIFF: &str = "
    D3 D3 A3 G3! A3 D3! F3 | D3 D3 A3 C4! B3 G3! A3 | D3 D3 A3 G3! A3 D4! C4 | B3 A3 G3 F3! G3 E3! C3";

pub fn compose() -> Song {
    let mut song = Song::new(METRE, 2.2);
    add_tunes(&mut song);
    add_harmony(&mut song);
    add_percussion(&mut song);
    song
}

fn add_tunes(song: &mut Song) {
    song.add(
        Part::new(lyre, -1.0, At(-0.2), 0.45),
        [
            melody(INTRO, "-:7 | D4:3 A4:2 G4 A4 | E5:7 | -:3 D5:2 B4:2").level(-2.0),
            melody(LYRE_SONG, TUNE),
            melody(DANCE_REPEAT, DANCE_TUNE).octave(-1).level(-4.0),
            melody(CODA, "D5:3 A5:2 G5 A5 | D5:7 | -:3 E5:2 C5:2 | B4:3 G4:4").swell(-1.0, -6.0),
        ],
    );
    song.add(Part::new(aulos, -0.5, At(0.15), 0.45), [melody(AULOS_SONG, TUNE), melody(RETURN, TUNE)]);
    song.add(
        Part::new(flute, -1.0, At(-0.1), 0.5),
        [melody(DANCE, DANCE_TUNE).level(1.0), melody(RETURN, DESCANT).level(-5.0)],
    );
    song.add(Part::new(strings, -3.0, Pair(0.6), 0.5), [melody(RETURN, TUNE)]);
    song.add(
        Part::new(cello, -2.5, At(0.25), 0.55),
        [melody(DANCE_REPEAT, DANCE_COUNTER).level(-3.0), melody(SHORE, SHORE_TUNE).level(1.0)],
    );
}

fn add_harmony(song: &mut Song) {
    let flowing = "B' F' 1' 3 1' 2 F'";
    song.add(
        Part::new(harp, -5.5, Scattered(0.75), 0.4),
        [
            figure(INTRO, INTRO_CHORDS, "B':3 2:2 3:2"),
            figure(LYRE_SONG, CHORDS, "B':3 1:2 2:2"),
            figure(AULOS_SONG, CHORDS, flowing).level(-1.5),
            figure(SHORE, SHORE_CHORDS, "B' F' 1' 2' 3':3 | 1'':3 3':2 2':2").level(-3.0),
            figure(CODA, INTRO_CHORDS, flowing).swell(0.0, -5.0),
        ],
    );
    let strum = "B':2 1+2+3 1+2+3! 1+2+3 1+2+3! 1+2+3";
    song.add(
        Part::new(lute, -5.0, Pair(0.65), 0.3),
        [
            figure(DANCE, DANCE_CHORDS, strum).level(-3.0),
            melody(DRUMMING, RIFF).swell(3.0, 6.0),
            figure(RETURN, CHORDS, strum).level(-3.0),
        ],
    );
    song.add(
        Part::new(string_pad, -9.0, Pair(0.8), 0.6),
        [
            figure(INTRO, INTRO_CHORDS, "1+2+3:7").swell(-3.0, 0.0),
            figure(AULOS_SONG, CHORDS, "1+2+3:7").swell(-5.0, 1.0),
            figure(CODA, INTRO_CHORDS, "1+2+3:7").swell(1.0, -4.0),
        ],
    );
    song.add(Part::new(humming, -6.5, Pair(0.8), 0.8), [figure(SHORE, SHORE_CHORDS, "B'+2+3+1':7")]);
    song.add(
        Part::new(plucked_bass, -6.0, At(0.0), 0.1),
        [
            figure(INTRO, INTRO_CHORDS, "B:7").level(-2.0),
            figure(LYRE_SONG, CHORDS, "B:7").level(-1.0),
            figure(AULOS_SONG, CHORDS, "B:5 F:2"),
            figure(DANCE, DANCE_CHORDS, "B:3 F:2 B:2"),
            figure(SHORE, SHORE_CHORDS, "B:7 | ~:7").level(-1.0),
            figure(DRUMMING, "Dm", "B:3 B:2 B:2"),
            figure(RETURN, CHORDS, "B:3 F:2 B:2"),
            figure(CODA, INTRO_CHORDS, "B:7").level(-2.0),
        ],
    );
}

fn add_percussion(song: &mut Song) {
    let lively = "X..x.x. | X.ox... | X..x.x. | X.ox.xo";
    song.add(
        Part::new(frame_drum, -7.0, At(-0.1), 0.3),
        [
            rhythm(LYRE_SONG, "A2", "X....o. | X..x...").level(-4.0),
            rhythm(AULOS_SONG, "A2", "X....o. | X..x... | X....o. | X..x.xo"),
            rhythm(DANCE, "A2", lively),
            rhythm(DRUMMING.start..RETURN.end, "A2", lively).level(1.0),
            rhythm(CODA, "A2", "X....o.").swell(-2.0, -12.0),
        ],
    );
    let fingers = "..o.x...o.X.o. | ..o.x.X.oo..xo | ..o.x...o.X.o. | ..ooxoX.xoXoxx";
    song.add(
        Part::new(rim_slap, -13.0, At(0.4), 0.35),
        [
            rhythm(AULOS_SONG, "A4", "...x.x. | ..o..xo").level(-2.0),
            rhythm(DANCE, "A4", fingers),
            rhythm(DRUMMING, "A4", fingers).level(3.0),
            rhythm(RETURN, "A4", fingers),
        ],
    );
    song.add(
        Part::new(war_drum, -7.0, At(0.0), 0.35),
        [rhythm(DRUMMING, "A1", "X...... | X..x.x.").swell(-3.0, 1.0), rhythm(RETURN, "A1", "X...... | X....x.")],
    );
    song.add(
        Part::new(shaker, -19.0, At(-0.6), 0.25),
        [rhythm(AULOS_SONG.start + 8..DANCE.end, "G8", "XooXoXo"), rhythm(DRUMMING.start..RETURN.end, "G8", "XooXoXo")],
    );
    song.add(
        Part::new(sistrum, -18.0, At(0.65), 0.35),
        [rhythm(DANCE, "A7", "...X.x."), rhythm(RETURN, "A7", "...X... | ...X.x.")],
    );
    song.add(
        Part::new(cymbal_roll, -15.0, Pair(0.7), 0.5),
        [DANCE, SHORE, RETURN].map(|section| stroke(section.start - 1, "D5")),
    );
    song.add(
        Part::new(wave, -15.0, Pair(0.8), 0.4),
        [0, 4, SHORE.start + 1, SHORE.start + 5, CODA.start, CODA.start + 4].map(|bar| stroke(bar, "A7")),
    );
}
