//! Music for the dark archive: glass, whispers and a heartbeat, in C sharp minor and 4/4, at 56 beats a minute. Its
//! minor chords belong to no one key, so that it never settles.

use std::ops::Range;

use super::instruments::bowed::{bowed_bass, cello, string_pad};
use super::instruments::drums::{clock_tick, cymbal_roll, heartbeat, kettledrum};
use super::instruments::mallets::{glass, great_bell, music_box, tam_tam};
use super::instruments::plucked::{dulcimer, harp, pizzicato, plucked_bass};
use super::instruments::voices::{humming, whisper};
use super::instruments::winds::hollow_reed;
use super::part::Part;
use super::part::Placement::{At, Pair, Scattered};
use super::phrase::{figure, melody, rhythm, stroke};
use super::song::{Metre, Song};

const METRE: Metre = Metre { eighth_seconds: 30.0 / 56.0, eighths_in_bar: 8, bars: 37 };

const INTRO: Range<usize> = 0..3;
const SHELVES: Range<usize> = 3..11;
const FOOTSTEPS: Range<usize> = 11..19;
const DARKNESS: Range<usize> = 19..25;
const RETURN: Range<usize> = 25..33;
const CODA: Range<usize> = 33..37;

const CHORDS: &str = "C#m Am C#m Am F#m D G#sus4 G#";
const TUNE: &str = "
    G#4:3 E4 C#4:4 | A4:3 E4 C4:4       | G#4:2 C#5:2 E5:3 D#5 | C5:7 - |
    C#5:3 A4 F#4:4 | D5:3 A4 F#4:2 A4:2 | G#4:3 C#4 D#4:4      | C4:7 -";
const FOOTSTEPS_CHORDS: &str = "C#m C#m Em Em Gm Gm A G#";
/// The motif, which climbs by minor thirds.
const FOOTSTEPS_TUNE: &str = "
    C#3:2 G#3:4 F#3 G#3 | A3:2 G#3:4 -:2 | E3:2 B3:4 A3 B3 | C4:2 B3:4 -:2 |
    G3:2 D4:4 C4 D4     | Eb4:2 D4:4 -:2 | E4:4 C#4:2 A3:2 | G#3:6 -:2";
/// The motif with a flattened fifth.
const BROKEN_MOTIF: &str =
    "C#5:2 G5:4 F#5 G5 | -:8 | -:2 C#6:2 G6:2 F#6 G6 | -:4 D6:4 | C#5:2 G5:4 F#5 G5 | G#5:4 C5:4";
const CODA_CHORDS: &str = "C#m Am/C# C#sus2 C#sus2";

pub fn compose() -> Song {
    let mut song = Song::new(METRE, 4.4);
    add_tunes(&mut song);
    add_harmony(&mut song);
    add_percussion(&mut song);
    song
}

fn add_tunes(song: &mut Song) {
    song.add(Part::new(dulcimer, -1.0, At(-0.2), 0.7).with_echo(1.5), [melody(SHELVES, TUNE)]);
    song.add(Part::new(hollow_reed, -1.0, At(0.2), 0.5), [melody(FOOTSTEPS, FOOTSTEPS_TUNE).swell(-1.0, 1.0)]);
    song.add(Part::new(cello, 0.0, At(0.15), 0.6), [melody(RETURN, TUNE).octave(-1)]);
    song.add(
        Part::new(music_box, -4.0, Scattered(0.6), 0.9).with_echo(1.5),
        [melody(DARKNESS, BROKEN_MOTIF), melody(CODA, "G#5:3 E5 C#5:4 | A5:3 E5 C5:4 | G#5:8 | -:8").swell(1.0, -3.0)],
    );
    song.add(
        Part::new(glass, -6.0, Scattered(0.7), 0.9),
        [
            melody(INTRO, "C#5:4 G#5:4 | F#5:3 G#5:5 | A5:4 G#5:4").level(-4.0),
            melody(RETURN, TUNE).octave(1).level(-2.0),
        ],
    );
}

fn add_harmony(song: &mut Song) {
    song.add(
        Part::new(humming, -6.0, Pair(0.85), 0.9),
        [
            figure(SHELVES, CHORDS, "1+2+3:8").level(-1.0),
            melody(DARKNESS, "C#3+G3:8 | C#3+G3+D4:8").swell(-2.0, 2.0),
            figure(CODA, CODA_CHORDS, "1+2+3:8").swell(1.0, -2.0),
        ],
    );
    song.add(
        Part::new(string_pad, -8.0, Pair(0.85), 0.8),
        [
            melody(INTRO, "C#3+G#3:8").level(3.0),
            figure(FOOTSTEPS, FOOTSTEPS_CHORDS, "2'+3':8").swell(-7.0, 1.0),
            melody(DARKNESS.end - 2..DARKNESS.end, "C#6+D6:8").swell(-9.0, -3.0),
            figure(RETURN, CHORDS, "2+3+1':8").level(1.0),
        ],
    );
    let stalking = "B':0.5 -:0.5 F':0.5 B':0.5 - 1:0.5 F':0.5 B'!:0.5 -:0.5 F':0.5 B':0.5 - 2:0.5 1:0.5";
    song.add(Part::new(pizzicato, -5.0, Pair(0.65), 0.5), [figure(FOOTSTEPS, FOOTSTEPS_CHORDS, stalking)]);
    song.add(Part::new(plucked_bass, -6.5, At(0.0), 0.15), [figure(FOOTSTEPS, FOOTSTEPS_CHORDS, "B:3 B B:2 - F")]);
    song.add(
        Part::new(harp, -6.5, Scattered(0.8), 0.6),
        [figure(SHELVES, CHORDS, "B':2 F':4 1:2").level(-1.0), figure(RETURN, CHORDS, "B' 1 3 2' 1' 3 2 1")],
    );
    song.add(
        Part::new(bowed_bass, -7.5, At(0.0), 0.2),
        [
            melody(INTRO, "C#2:8"),
            figure(SHELVES, CHORDS, "B:8").level(-1.0),
            melody(DARKNESS, "C#2:8 | D2:8").level(-3.0),
            figure(RETURN, CHORDS, "B:8").level(1.0),
            figure(CODA, CODA_CHORDS, "B:8").swell(0.0, -3.0),
        ],
    );
}

fn add_percussion(song: &mut Song) {
    song.add(
        Part::new(heartbeat, -11.0, At(0.0), 0.2),
        [
            rhythm(INTRO, "G#1", "Xx......Xx......").level(-2.0),
            rhythm(DARKNESS, "G#1", "Xx..Xx..Xx..Xx..").swell(-4.0, 2.0),
            rhythm(RETURN, "G#1", "Xx......Xx......"),
            rhythm(CODA, "G#1", "Xx......Xx......").swell(0.0, -4.0),
        ],
    );
    song.add(
        Part::new(clock_tick, -21.0, At(0.7), 0.7).with_echo(0.75),
        [rhythm(SHELVES, "C#6", "..x...o."), rhythm(FOOTSTEPS, "C#6", "..X..ox. | ..X...xo")],
    );
    let left_whispers = [1, SHELVES.start + 3, DARKNESS.start + 1, DARKNESS.start + 4, CODA.start + 2];
    let right_whispers = [SHELVES.end - 1, DARKNESS.start, DARKNESS.start + 3, RETURN.start + 3, CODA.start + 3];
    song.add(Part::new(whisper, -16.0, At(-0.8), 0.6), left_whispers.map(|bar| stroke(bar, "C#8")));
    song.add(Part::new(whisper, -16.0, At(0.8), 0.6), right_whispers.map(|bar| stroke(bar, "E8")));
    song.add(
        Part::new(great_bell, -5.0, At(-0.25), 0.8),
        [INTRO, RETURN, CODA].map(|section| stroke(section.start, "C#3")),
    );
    song.add(
        Part::new(kettledrum, -11.0, At(0.2), 0.7),
        [figure(FOOTSTEPS, FOOTSTEPS_CHORDS, "B:8 | -:7 B:0.5 B:0.5")],
    );
    song.add(Part::new(tam_tam, -8.0, At(0.2), 0.9), [stroke(DARKNESS.start, "C#2")]);
    song.add(Part::new(cymbal_roll, -18.0, Pair(0.8), 0.8), [stroke(RETURN.start - 1, "G#4")]);
}
