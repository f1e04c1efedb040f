//! The title theme: a slow march for horns, strings and choir, in D minor and 4/4, at 84 beats a minute. It ends in D major.

use std::ops::Range;

use super::instruments::bowed::{bowed_bass, spiccato, string_pad, strings};
use super::instruments::drums::{clock_tick, cymbal_roll, frame_drum, kettledrum, war_drum};
use super::instruments::mallets::{music_box, tam_tam};
use super::instruments::plucked::{harp, lyre};
use super::instruments::voices::choir;
use super::instruments::winds::{brass, flute, horns};
use super::part::Part;
use super::part::Placement::{At, Pair, Scattered};
use super::phrase::{figure, melody, rhythm, stroke};
use super::song::{Metre, Song};

const METRE: Metre = Metre { eighth_seconds: 30.0 / 84.0, eighths_in_bar: 8, bars: 56 };

const INTRO: Range<usize> = 0..4;
const HORN_CALL: Range<usize> = 4..12;
const ANSWER: Range<usize> = 12..20;
const PASTORAL: Range<usize> = 20..28;
const CLOCKWORK: Range<usize> = 28..36;
const RETURN: Range<usize> = 36..44;
const TRIUMPH: Range<usize> = 44..52;
const CODA: Range<usize> = 52..56;

const INTRO_CHORDS: &str = "Dsus2 Bb/D Dsus2 Asus4";
const THEME_CHORDS: &str = "Dm Bb F C Gm Dm Bb A";
const THEME: &str = "
    D4:2 A4:4 G4 A4 | D5:4 C5:2 Bb4:2 | A4:3 G4 F4:2 A4:2  | G4:6 -:2 |
    G4:2 D5:4 C5 D5 | F5:4 E5:2 D5:2  | D5:3 C5 Bb4:2 D5:2 | A4:6 -:2";
const CLOSING_CHORDS: &str = "Dm Bb F C Gm Bb C Dm";
const TRIUMPH_CHORDS: &str = "Dm Bb F C Gm Bb C D";
const CLOSING_THEME: &str = "
    D4:2 A4:4 G4 A4 | D5:4 C5:2 Bb4:2 | A4:3 G4 F4:2 A4:2 | G4:6 -:2 |
    G4:2 D5:4 C5 D5 | F5:4 G5:2 F5:2  | E5:3 D5 C5:2 E5:2 | D5:8";
const COUNTER_THEME: &str = "
    F3:6 A3:2 | Bb3:2 D4:6 | C4:8 | -:2 C4:2 E4:2 C4:2 | Bb3:6 G3:2 | A3:2 D4:6 | F4:6 D4:2 | E4:2 D4:2 C#4:2 A3:2";
const PASTORAL_CHORDS: &str = "Bb F/A Gm Dm Eb Bb Gm A";
const PASTORAL_TUNE: &str = "
    F5:3 G5 F5:2 D5:2   | C5:6 A4 C5 | D5:3 F5 D5:2 Bb4:2 | A4:6 F4 A4 |
    Bb4:3 C5 Bb4:2 G5:2 | F5:6 D5 F5 | G5:3 F5 D5:2 Bb4:2 | C#5:2 E5:2 A4:4";
const CLOCKWORK_CHORDS: &str = "Dm Dm Bb/D Bb/D Gm/D Gm/D Asus4 A";
const CLOCKWORK_TUNE: &str = "
    D5 A5:2 G5:0.5 A5:0.5 D6:4 | -:4 F5 E5 D5 A4  | D5 Bb5:2 A5:0.5 Bb5:0.5 D6:4 | -:4 F5 D5 Bb4 F5 |
    G5 D6:2 C6:0.5 D6:0.5 G6:4 | -:4 D6 Bb5 G5 D5 | A5 E6:2 D6:0.5 E6:0.5 A5:4   | E6 C#6 A5 E5 C#6 A5 E5 C#5";
const CODA_CHORDS: &str = "D Gm/D Dsus2 Dsus2";

pub fn compose() -> Song {
    let mut song = Song::new(METRE, 3.0);
    add_tunes(&mut song);
    add_harmony(&mut song);
    add_percussion(&mut song);
    song
}

fn add_tunes(song: &mut Song) {
    song.add(
        Part::new(horns, 0.0, At(0.2), 0.6),
        [
            melody(HORN_CALL, THEME).octave(-1),
            melody(RETURN, COUNTER_THEME).level(-5.0),
            melody(TRIUMPH, CLOSING_THEME).octave(-1).level(1.0),
        ],
    );
    song.add(
        Part::new(strings, 0.5, Pair(0.45), 0.5),
        [
            melody(ANSWER, CLOSING_THEME).level(-1.0),
            melody(RETURN, THEME).level(1.0),
            melody(RETURN, THEME).octave(1).level(-5.0),
            melody(TRIUMPH, CLOSING_THEME).octave(1).level(-3.0),
        ],
    );
    song.add(Part::new(brass, -2.0, At(-0.2), 0.55), [melody(TRIUMPH, CLOSING_THEME).swell(-2.0, 1.0)]);
    song.add(Part::new(flute, -1.0, At(-0.15), 0.55), [melody(PASTORAL, PASTORAL_TUNE)]);
    song.add(
        Part::new(lyre, -2.0, At(-0.2), 0.5).with_echo(3.0),
        [
            melody(INTRO, "D4:2 A4:4 G4 A4 | D5:8 | D4:2 A4:4 G4 A4 | E5:4 D5:2 A4:2"),
            melody(CODA, "-:4 F#5:2 D5:2 | Bb4:4 G4:4 | D4:2 A4:4 G4 A4 | D4:8").swell(0.0, -3.0),
        ],
    );
    song.add(Part::new(music_box, -3.0, Scattered(0.5), 0.5).with_echo(1.5), [melody(CLOCKWORK, CLOCKWORK_TUNE)]);
}

fn add_harmony(song: &mut Song) {
    let held = "1+2+3:8";
    song.add(
        Part::new(string_pad, -6.5, Pair(0.8), 0.6),
        [
            figure(INTRO, INTRO_CHORDS, held).swell(-4.0, 0.0),
            figure(HORN_CALL, THEME_CHORDS, "1'+2'+3':8").level(-3.0),
            figure(ANSWER, CLOSING_CHORDS, held),
            figure(PASTORAL, PASTORAL_CHORDS, held).level(-1.0),
            figure(CLOCKWORK, CLOCKWORK_CHORDS, held).swell(-8.0, 0.0),
            figure(CODA, CODA_CHORDS, held).swell(2.0, -6.0),
        ],
    );
    song.add(
        Part::new(choir, -4.5, Pair(0.7), 0.8),
        [figure(RETURN, THEME_CHORDS, held).level(-2.0), figure(TRIUMPH, TRIUMPH_CHORDS, "2+3+1':8").level(1.0)],
    );
    let rising = "B' F' 1' 2' 3' 2' 1' F'";
    let rippling = "B':0.5 F':0.5 1':0.5 2':0.5 3' 2' 1' 2' 1' F'";
    song.add(
        Part::new(harp, -6.0, Scattered(0.7), 0.45),
        [
            figure(HORN_CALL, THEME_CHORDS, "B':2 1' 2' 3':4").level(-2.0),
            figure(ANSWER, CLOSING_CHORDS, rising),
            figure(PASTORAL, PASTORAL_CHORDS, rippling),
        ],
    );
    let gallop = "B'! B':0.5 B':0.5 F' B' B''! B':0.5 B':0.5 F' B'";
    song.add(
        Part::new(spiccato, -6.0, Pair(0.6), 0.35),
        [
            figure(CLOCKWORK, CLOCKWORK_CHORDS, gallop).swell(-9.0, 2.0),
            figure(RETURN, THEME_CHORDS, gallop),
            figure(TRIUMPH, TRIUMPH_CHORDS, gallop),
        ],
    );
    song.add(
        Part::new(bowed_bass, -7.5, At(0.0), 0.2),
        [
            figure(INTRO, INTRO_CHORDS, "B:8").level(-3.0),
            figure(HORN_CALL, THEME_CHORDS, "B:8").level(-1.0),
            figure(ANSWER, CLOSING_CHORDS, "B:8"),
            figure(PASTORAL, PASTORAL_CHORDS, "B:8").level(-5.0),
            figure(CLOCKWORK, CLOCKWORK_CHORDS, "B:8").swell(-6.0, -1.0),
            figure(RETURN, THEME_CHORDS, "B:6 B:2").level(2.0),
            figure(TRIUMPH, TRIUMPH_CHORDS, "B:6 B:2").level(2.0),
            figure(CODA, CODA_CHORDS, "B:8").swell(0.0, -8.0),
        ],
    );
}

fn add_percussion(song: &mut Song) {
    let roll = "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx";
    song.add(
        Part::new(kettledrum, -7.0, At(-0.15), 0.5),
        [
            figure(HORN_CALL, THEME_CHORDS, "B:8 | -:8").level(-3.0),
            figure(ANSWER, CLOSING_CHORDS, "B:6 B B | B:8"),
            rhythm(CLOCKWORK.end - 1..CLOCKWORK.end, "A2", roll).swell(-16.0, 0.0),
            figure(RETURN, THEME_CHORDS, "B:6 F F"),
            figure(TRIUMPH, TRIUMPH_CHORDS, "B:6 F F"),
            stroke(CODA.start, "D2"),
        ],
    );
    let marches = RETURN.start..TRIUMPH.end;
    song.add(Part::new(war_drum, -7.0, At(0.05), 0.4), [rhythm(marches.clone(), "A1", "X..xX... | X..xX.xx")]);
    song.add(
        Part::new(frame_drum, -12.0, Pair(0.5), 0.4),
        [rhythm(marches, "D3", "..oox.o...oox.oo | ..oox.o.x.ooxoxx")],
    );
    song.add(Part::new(clock_tick, -19.0, At(-0.6), 0.3), [rhythm(CLOCKWORK, "A6", "X.x.X.x.")]);
    song.add(Part::new(clock_tick, -20.0, At(0.6), 0.3), [rhythm(CLOCKWORK, "D6", "..x...x...x...xo")]);
    song.add(
        Part::new(cymbal_roll, -14.0, Pair(0.7), 0.5),
        [ANSWER, RETURN, TRIUMPH, CODA].map(|section| stroke(section.start - 1, "A4")),
    );
    song.add(Part::new(tam_tam, -7.0, At(0.2), 0.7), [INTRO, RETURN, CODA].map(|section| stroke(section.start, "D2")));
}
