//! Music for the tide engine: a water organ, dulcimers and pumps, in F Mixolydian and a rolling 12/8.

use std::ops::Range;

use super::instruments::bowed::{bowed_bass, spiccato, string_pad, strings};
use super::instruments::drums::{clock_tick, cymbal_roll, rim_slap, shaker, war_drum};
use super::instruments::mallets::bronze_bars;
use super::instruments::plucked::{dulcimer, plucked_bass};
use super::instruments::textures::{bellows, drip, piston, wave};
use super::instruments::voices::choir;
use super::instruments::winds::{horns, water_organ};
use super::part::Part;
use super::part::Placement::{At, Pair, Scattered};
use super::phrase::{figure, melody, rhythm, stroke};
use super::song::{Metre, Song};

const METRE: Metre = Metre { eighth_seconds: 0.19, eighths_in_bar: 12, bars: 70 };

const INTRO: Range<usize> = 0..6;
const FLOOD: Range<usize> = 6..22;
const UNDERTOW: Range<usize> = 22..38;
const GEARS: Range<usize> = 38..50;
const RETURN: Range<usize> = 50..66;
const EBB: Range<usize> = 66..70;

const INTRO_CHORDS: &str = "Fsus2 Eb/F";
const CHORDS: &str = "F Eb Bb F Dm Eb Bb Cm F Eb Bb F Dm Db Eb F";
const TUNE: &str = "
    C5:3 A4:2 C5 F5:6 | G5:3 F5:2 Eb5 Bb4:6    | D5:3 Bb4:2 D5 F5:3 D5:3 | C5:9 -:3 |
    D5:3 A5:6 G5:2 A5 | Bb5:3 G5:3 Eb5:3 G5:3  | F5:5 Eb5 D5:3 Bb4:3     | C5:9 -:3 |
    C5:3 A4:2 C5 F5:6 | G5:3 F5:2 Eb5 Bb4:6    | D5:3 Bb4:2 D5 F5:3 D5:3 | C5:9 -:3 |
    D5:3 A5:6 G5:2 A5 | Ab5:3 F5:3 Db5:3 F5:3  | G5:5 F5 Eb5:3 G5:3      | F5:9 -:3";
const COUNTER_TUNE: &str = "
    F3:6 A3:6 | Bb3:6 G3:6 | F3:6 Bb3:6 | A3:3 F3:3 A3:3 C4:3 | D4:12 | Eb4:6 Bb3:6 | D4:6 F4:6  | Eb4:6 C4:3 G3:3 |
    A3:6 C4:6 | Bb3:6 Eb4:6 | D4:6 Bb3:6 | A3:3 F3:3 A3:3 C4:3 | D4:12 | Db4:6 F4:6  | Eb4:6 Bb3:6 | A3:9 -:3";
const UNDERTOW_CHORDS: &str = "Fm Db Ab Eb Fm Db Bbm C";
/// Three notes to a bar, against the four beats of the strings.
const UNDERTOW_TUNE: &str = "
    F3:4 Ab3:4 C4:4 | Db4:8 C4:2 Db4:2 | Eb4:4 C4:4 Ab3:4 | Bb3:10 -:2 |
    F3:4 C4:4 F4:4  | Ab4:8 G4:2 F4:2  | F4:4 Db4:4 Bb3:4 | C4:10 -:2";
const UNDERTOW_REPEAT: Range<usize> = UNDERTOW.start + 8..UNDERTOW.end;
/// Two wheels play the motif. One turns in four eighths and the other in nine, so they meet only every three bars.
const SMALL_WHEEL: &str = "F4 C5 Bb4 C5 F4! C5 Bb4 C5 F4! C5 Bb4 C5";
const GREAT_WHEEL: &str = "F5:2 C6:3 Bb5 C6:3 F5:2 C6 | -:2 Bb5 C6:3 F5:2 C6:3 Bb5 | C6:3 Eb5:2 Bb5:3 A5 G5:3";
const GEARS_CHORDS: &str = "Fsus2 Fsus2 Eb/F Fsus2 Fsus2 Eb/F Bb Bb Eb Bb Csus4 Csus4";

pub fn compose() -> Song {
    let mut song = Song::new(METRE, 2.6);
    add_tunes(&mut song);
    add_harmony(&mut song);
    add_percussion(&mut song);
    song
}

fn add_tunes(song: &mut Song) {
    song.add(
        Part::new(water_organ, 0.0, At(-0.1), 0.55),
        [
            melody(FLOOD, TUNE),
            melody(RETURN, TUNE),
            melody(EBB, "F4:3 C5:6 Bb4:2 C5 | Eb5:6 Bb4:6 | C5:12 | ~:6 -:6").swell(-1.0, -6.0),
        ],
    );
    song.add(
        Part::new(horns, -1.5, At(0.25), 0.55),
        [melody(UNDERTOW, UNDERTOW_TUNE).level(1.0), melody(RETURN, COUNTER_TUNE).level(-2.0)],
    );
    song.add(
        Part::new(strings, -3.5, Pair(0.6), 0.5),
        [melody(UNDERTOW_REPEAT, UNDERTOW_TUNE).octave(1), melody(RETURN, TUNE).octave(-1).level(-1.0)],
    );
    song.add(Part::new(bronze_bars, -3.5, At(-0.55), 0.4), [melody(GEARS, SMALL_WHEEL)]);
    song.add(
        Part::new(bronze_bars, -5.0, At(0.55), 0.5),
        [melody(INTRO.start + 3..INTRO.end, GREAT_WHEEL), melody(GEARS.start + 3..GEARS.end, GREAT_WHEEL)],
    );
}

fn add_harmony(song: &mut Song) {
    let ripple = "1 2 3 1'! 3 2 3! 1' 2' 1'! 3 2";
    song.add(
        Part::new(dulcimer, -4.5, Scattered(0.85), 0.4),
        [
            figure(INTRO, INTRO_CHORDS, ripple).level(1.5),
            figure(FLOOD, CHORDS, ripple),
            figure(RETURN, CHORDS, "1' 2' 3' 1''! 3' 2' 3'! 2' 1' 2'! 1' 3").level(-2.0),
            figure(EBB, INTRO_CHORDS, ripple).swell(0.0, -3.0),
        ],
    );
    song.add(
        Part::new(spiccato, -6.0, Pair(0.7), 0.35),
        [
            figure(UNDERTOW, UNDERTOW_CHORDS, "B' B' F' B'! B' F' B'! B' F' B''! F' B'"),
            figure(GEARS.end - 2..GEARS.end, "Csus4", "B' B' F' B'! B' F' B'! B' F' B''! F' B'").swell(-8.0, 2.0),
        ],
    );
    song.add(
        Part::new(string_pad, -9.0, Pair(0.85), 0.6),
        [
            figure(FLOOD, CHORDS, "1+2+3:12").swell(-6.0, 1.0),
            figure(GEARS, GEARS_CHORDS, "1+2+3:12").swell(-8.0, 2.0),
            figure(EBB, INTRO_CHORDS, "1+2+3:12").swell(0.0, -6.0),
        ],
    );
    song.add(
        Part::new(choir, -7.0, Pair(0.8), 0.8),
        [figure(UNDERTOW, UNDERTOW_CHORDS, "3+1'+2':12").swell(-6.0, 0.0), figure(RETURN, CHORDS, "1+2+3:12")],
    );
    song.add(
        Part::new(plucked_bass, -5.5, At(0.0), 0.1),
        [
            figure(INTRO, INTRO_CHORDS, "B:12").level(-1.0),
            figure(FLOOD, CHORDS, "B:5 B B:3 F:3"),
            figure(GEARS, GEARS_CHORDS, "B:12").level(-2.0),
            figure(RETURN, CHORDS, "B:3 B:2 B B':3 F:2 B").level(1.0),
            figure(EBB, INTRO_CHORDS, "B:12").level(-1.0),
        ],
    );
    song.add(Part::new(bowed_bass, -6.5, At(0.0), 0.15), [figure(UNDERTOW, UNDERTOW_CHORDS, "B:12")]);
}

fn add_percussion(song: &mut Song) {
    song.add(
        Part::new(piston, -9.0, At(0.0), 0.25),
        [
            rhythm(INTRO.start + 2..FLOOD.end, "C2", "X.....x..... | X.....x....o"),
            rhythm(GEARS, "C2", "X..o..x..o..").swell(-4.0, 0.0),
            rhythm(RETURN, "C2", "X..x..X..x.o"),
            rhythm(EBB, "C2", "X.....x.....").swell(0.0, -10.0),
        ],
    );
    song.add(
        Part::new(bellows, -18.0, Pair(0.6), 0.35),
        [
            rhythm(INTRO.start + 2..FLOOD.end, "C8", "...X.....x.."),
            rhythm(GEARS.start..RETURN.end, "C8", "...X.....x.."),
        ],
    );
    song.add(
        Part::new(war_drum, -6.0, At(0.05), 0.4),
        [
            rhythm(UNDERTOW, "A1", "X.....x....o | X..x..X..xox"),
            rhythm(RETURN, "A1", "X........... | X........x.x").level(-1.0),
        ],
    );
    song.add(
        Part::new(rim_slap, -14.0, At(0.35), 0.4),
        [
            rhythm(UNDERTOW_REPEAT, "F4", "..oX.o..oX.o | ..oX.o.xoXxx"),
            rhythm(RETURN, "F4", "..oX.o..oX.o | ..oX.o..oXox"),
        ],
    );
    song.add(
        Part::new(clock_tick, -19.0, At(0.65), 0.3),
        [rhythm(FLOOD.start + 8..FLOOD.end, "F6", "X.oX.oX.oXoo"), rhythm(GEARS, "F6", "X.o.x.X.o.xo")],
    );
    song.add(Part::new(shaker, -19.0, At(-0.6), 0.25), [rhythm(RETURN, "G8", "XooXooXooXoo")]);
    song.add(
        Part::new(drip, -14.0, Scattered(0.9), 0.7).with_echo(2.0),
        [INTRO, GEARS].map(|bars| melody(bars, "-:4 C6:5 F6:3 | -:2 G6:6 C6:4")),
    );
    song.add(
        Part::new(wave, -13.0, Pair(0.85), 0.3),
        [1, FLOOD.start - 1, FLOOD.start + 7, GEARS.start - 1, EBB.start - 1, EBB.start + 2]
            .map(|bar| stroke(bar, "C8")),
    );
    song.add(
        Part::new(cymbal_roll, -14.0, Pair(0.7), 0.5),
        [UNDERTOW, UNDERTOW_REPEAT, RETURN].map(|section| stroke(section.start - 1, "C5")),
    );
}
