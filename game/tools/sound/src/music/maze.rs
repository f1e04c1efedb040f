//! Music for the maze at night: a music box and a clock on tiptoe, in B harmonic minor and 5/4 (3 + 3 + 2 + 2).

use std::ops::Range;

use super::instruments::bowed::{bowed_bass, cello, string_pad, strings};
use super::instruments::drums::{clock_tick, frame_drum, shaker, sistrum, wood_block};
use super::instruments::mallets::{glass, great_bell, music_box};
use super::instruments::plucked::{harp, pizzicato, plucked_bass};
use super::instruments::textures::winding;
use super::instruments::voices::humming;
use super::instruments::winds::{flute, hollow_reed};
use super::part::Part;
use super::part::Placement::{At, Pair, Scattered};
use super::phrase::{figure, melody, rhythm, stroke};
use super::song::{Metre, Song};

const METRE: Metre = Metre { eighth_seconds: 0.25, eighths_in_bar: 10, bars: 64 };

const INTRO: Range<usize> = 0..4;
const TIPTOE: Range<usize> = 4..20;
const MOONLIGHT: Range<usize> = 20..36;
const MIDNIGHT: Range<usize> = 36..44;
const RETURN: Range<usize> = 44..60;
const CODA: Range<usize> = 60..64;

const INTRO_CHORDS: &str = "Bm Bm G/B F#";
const CHORDS: &str = "Bm Bm G F# Bm D Em F# Bm Bm G F# Bm C F# Bm";
const TUNE: &str = "
    F#5:3 D5:3 B4:2 C#5:2 | D5 C#5 B4 F#4:7 | G5:3 D5:3 B4:2 C#5:2   | C#5 B4 A#4 F#4:7  |
    B4:3 F#5:3 E5:2 F#5:2 | A5:3 F#5:3 D5:4 | G5:3 E5:3 B4:2 G4:2    | A#4:3 C#5:3 F#5:4 |
    F#5:3 D5:3 B4:2 C#5:2 | D5 C#5 B4 F#4:7 | G5:3 D5:3 B4:2 C#5:2   | C#5 B4 A#4 F#4:7  |
    B4:3 F#5:3 E5:2 F#5:2 | G5:3 E5:3 C5:4  | C#5:3 E5:3 C#5:2 A#4:2 | B4:8 -:2";
/// Fills the tune's long notes, like someone who follows a few steps behind.
const SHADOW: &str = "
    -:10 | -:5 B3 D4 C#4 B3:2 | -:10 | -:5 F#3 A#3 C#4 E4:2 | D4:8 -:2 | -:10 | -:10 | -:4 F#4 E4 D4 C#4 B3 A#3 |
    B3:6 -:4 | -:5 B3 D4 F#4 B4:2 | G4:6 -:4 | -:5 F#3 A#3 C#4 E4:2 | D4:8 -:2 | E4:6 G4:4 | F#4:6 E4:4 | D4:8 -:2";
const MOONLIGHT_CHORDS: &str = "G A/G G A/G Em F#m G F#";
const MOONLIGHT_TUNE: &str = "
    B4:4 D5:2 F#5:4 | E5:6 C#5:4 | D5:4 G5:2 B5:4 | A5:6 E5:3 - |
    G5:4 F#5:2 E5:4 | F#5:4 C#5:2 A4:4 | B4:4 D5:2 G5:4 | F#5:8 -:2";
const MOONLIGHT_REPEAT: Range<usize> = MOONLIGHT.start + 8..MOONLIGHT.end;
const MOONLIGHT_COUNTER: &str =
    "G3:6 B3:4 | C#4:4 E4:6 | D4:6 B3:4 | C#4:4 A3:6 | B3:6 G3:4 | A3:6 C#4:4 | D4:6 B3:4 | A#3:4 C#4:4 -:2";
const MIDNIGHT_CHORDS: &str = "Bm Bm Gm Gm Bm Bm C F#";
const MIDNIGHT_TUNE: &str = "
    B4:3 F#5:7 | E5:3 F#5:7 | G4:3 D5:7 | C5:3 D5:7 | B4:3 F#5:7 | E5:3 F#5:3 B5:4 | G5:6 E5:4 | F#5:10";

pub fn compose() -> Song {
    let mut song = Song::new(METRE, 2.7);
    add_tunes(&mut song);
    add_harmony(&mut song);
    add_percussion(&mut song);
    song
}

fn add_tunes(song: &mut Song) {
    song.add(
        Part::new(music_box, -1.0, Scattered(0.35), 0.55).with_echo(3.0),
        [
            melody(INTRO, "-:10 | B5:3 F#6:3 E6:2 F#6:2 | -:10 | -:6 C#6:2 A#5:2").level(-4.0),
            melody(TIPTOE, TUNE).level(1.0),
            melody(RETURN, TUNE).octave(1).level(-4.0),
            melody(CODA, "F#5:3 D5:3 B4:2 C#5:2 | D5 C#5 B4 F#4:7 | G5:3 D5:7 | C#5:10").swell(0.0, -6.0),
        ],
    );
    song.add(
        Part::new(hollow_reed, -2.5, At(0.3), 0.4),
        [melody(TIPTOE, SHADOW).level(-3.0), melody(RETURN, TUNE).octave(-1).level(1.0)],
    );
    song.add(Part::new(flute, -0.5, At(-0.2), 0.6), [melody(MOONLIGHT, MOONLIGHT_TUNE)]);
    song.add(Part::new(cello, -5.0, At(0.35), 0.5), [melody(MOONLIGHT_REPEAT, MOONLIGHT_COUNTER)]);
    song.add(Part::new(glass, -3.0, Scattered(0.5), 0.9), [melody(MIDNIGHT, MIDNIGHT_TUNE)]);
    song.add(Part::new(strings, -2.0, Pair(0.55), 0.55), [melody(RETURN, TUNE).swell(-3.0, 1.0)]);
}

fn add_harmony(song: &mut Song) {
    let tiptoe = "B' 2 3 B'! 2 3 F'! 2 1! 3";
    song.add(
        Part::new(pizzicato, -5.0, Pair(0.6), 0.4),
        [
            figure(INTRO, INTRO_CHORDS, "B':2 2+3 B':2 2+3 F':2 1:2"),
            figure(TIPTOE, CHORDS, "B':2 2+3 B':2 2+3 F':2 1+2:2"),
            figure(RETURN, CHORDS, tiptoe).level(1.0),
            figure(CODA, INTRO_CHORDS, "B':3 B':3 F':2 1:2").swell(0.0, -3.0),
        ],
    );
    song.add(
        Part::new(plucked_bass, -6.0, At(0.0), 0.15),
        [
            figure(INTRO, INTRO_CHORDS, "B:6 F:4"),
            figure(TIPTOE, CHORDS, "B:2 - B:2 - F:2 B':2"),
            figure(RETURN, CHORDS, "B:3 B:3 F:2 B':2").level(1.0),
            figure(CODA, INTRO_CHORDS, "B:6 F:4").level(-2.0),
        ],
    );
    song.add(
        Part::new(harp, -5.0, Scattered(0.8), 0.55),
        [figure(MOONLIGHT, MOONLIGHT_CHORDS, "B F 1 2 3 1' 2' 1' 3 2")],
    );
    song.add(
        Part::new(string_pad, -8.0, Pair(0.85), 0.7),
        [
            figure(TIPTOE.start + 8..TIPTOE.end, "Bm Bm G F# Bm C F# Bm", "1+2+3:10").swell(-9.0, -2.0),
            figure(MOONLIGHT, MOONLIGHT_CHORDS, "1+2+3:10").swell(-2.0, 2.0),
        ],
    );
    song.add(Part::new(humming, -5.5, Pair(0.8), 0.9), [figure(MIDNIGHT, MIDNIGHT_CHORDS, "1+2+3:10")]);
    song.add(
        Part::new(bowed_bass, -10.0, At(0.0), 0.2),
        [figure(MOONLIGHT, MOONLIGHT_CHORDS, "B:10"), figure(MIDNIGHT, MIDNIGHT_CHORDS, "B:10")],
    );
}

fn add_percussion(song: &mut Song) {
    let clock_runs = [INTRO.start..TIPTOE.end, MIDNIGHT.start..CODA.end];
    let ticks = clock_runs.clone().map(|bars| rhythm(bars, "F#6", "X...x...x. | ..x...x..."));
    let tocks = clock_runs.map(|bars| rhythm(bars, "B5", "..x...x... | X...x...xo"));
    song.add(Part::new(clock_tick, -20.0, At(-0.7), 0.35), ticks);
    song.add(Part::new(wood_block, -19.0, At(0.7), 0.35), tocks);
    song.add(
        Part::new(winding, -19.0, At(0.4), 0.6),
        [TIPTOE, MOONLIGHT, RETURN].map(|section| stroke(section.start - 1, "D6")),
    );
    song.add(
        Part::new(great_bell, -6.0, At(-0.25), 0.8),
        [melody(MIDNIGHT, "B3:10 | -:10 | G3:10 | -:10 | B3:10 | -:10 | -:10 | -:10")],
    );
    song.add(
        Part::new(frame_drum, -9.0, At(0.1), 0.3),
        [
            rhythm(TIPTOE.start + 8..TIPTOE.end, "F#2", "X..x......").level(-3.0),
            rhythm(RETURN, "F#2", "X..x..x.o. | X..x..o.xo"),
        ],
    );
    song.add(Part::new(shaker, -20.0, At(0.5), 0.3), [rhythm(RETURN, "A8", "XooXooXoXo")]);
    song.add(Part::new(sistrum, -20.0, At(-0.5), 0.9).with_echo(2.0), [rhythm(MOONLIGHT, "B7", "X | .")]);
}
