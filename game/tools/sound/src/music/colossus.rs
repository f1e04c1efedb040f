//! Music for the last fight: war drums, brass and a chanting choir, in C Phrygian and a fast 4/4 (3 + 3 + 2). The
//! title's theme comes back in the middle, at half speed.

use std::ops::Range;

use super::instruments::bowed::{bowed_bass, spiccato, strings};
use super::instruments::drums::{clock_tick, cymbal, cymbal_roll, frame_drum, heartbeat, rim_slap, sistrum, war_drum};
use super::instruments::mallets::{great_bell, music_box, tam_tam, tuned_anvil};
use super::instruments::plucked::{harp, wire_bass};
use super::instruments::voices::{chant, choir, humming};
use super::instruments::winds::{brass, horns};
use super::part::Part;
use super::part::Placement::{At, Pair, Scattered};
use super::phrase::{figure, melody, rhythm, stroke};
use super::song::{Metre, Song};

const METRE: Metre = Metre { eighth_seconds: 0.195, eighths_in_bar: 8, bars: 104 };

const INTRO: Range<usize> = 0..8;
const CHALLENGE: Range<usize> = 8..24;
const CHANT: Range<usize> = 24..40;
const STILLNESS: Range<usize> = 40..48;
const HERO: Range<usize> = 48..64;
const RETURN: Range<usize> = 64..80;
const LAST_CHANT: Range<usize> = 80..96;
const CODA: Range<usize> = 96..104;

const INTRO_CHORDS: &str = "Cm Cm Db/C Cm";
const CHORDS: &str = "Cm Cm Db Cm Cm Ab Bbm Cm Fm Fm Db Ab Bbm Db Eb Cm";
const CALL: &str = "
    C3:3 G3:3 F3 G3   | Ab3:3 G3:5       | F3:3 Ab3:3 F3 Db3  | C3:6 -:2   |
    C3:3 G3:3 F3 G3   | C4:3 Ab3:3 Eb3:2 | F3:3 Db3:3 Bb3:2   | G3:6 - G3  |
    C4:3 F4:3 Eb4 Db4 | C4:6 Ab3:2       | Db4:3 F4:3 Eb4 Db4 | Eb4:3 C4:5 |
    Db4:3 Bb3:3 F3:2  | Ab3:3 Db4:3 F4:2 | Eb4:3 Db4:3 Bb3:2  | C4:6 -:2";
const CHANT_CHORDS: &str = "Fm Db Bbm C Fm Db Gb C";
const CHANT_TUNE: &str = "
    F4:3 F4:3 Ab4:2 | F4:3 F4:3 Db4:2  | F4:3 Bb4:3 Db5:2  | C5:6 -:2 |
    C5:3 C5:3 Ab4:2 | Db5:3 Ab4:3 F4:2 | Gb4:3 Bb4:3 Db5:2 | C5:6 -:2";
const FANFARE: &str = "-:8 | -:8 | -:8 | -:3 C4 E4 G4 E4 G4 | Ab4:3 -:5 | -:8 | -:8 | -:2 G4 G4 G4 E4 C4 G3";
const STILLNESS_CHORDS: &str = "Cm Cm Db Db Cm Cm Gsus4 G";
const STILLNESS_TUNE: &str =
    "C5:3 G5:3 F5 G5 | C6:8 | Db5:3 Ab5:3 G5 Ab5 | F5:8 | C5:3 G5:3 F5 G5 | Eb6:8 | D6:8 | B5:4 G5:4";
const HERO_CHORDS: &str = "Cm Cm Ab Ab Eb Eb Bb Bb Fm Fm Ab Ab Bb Bb C C";
const HERO_TUNE: &str = "
    C4:4 G4:4 | ~:4 F4:2 G4:2  | C5:8  | Bb4:4 Ab4:4 | G4:6 F4:2 | Eb4:4 G4:4 | F4:8 | ~:4 -:4 |
    F4:4 C5:4 | ~:4 Bb4:2 C5:2 | Eb5:8 | F5:4 Eb5:4  | D5:6 C5:2 | Bb4:4 D5:4 | C5:8 | ~:6 -:2";

pub fn compose() -> Song {
    let mut song = Song::new(METRE, 2.3);
    add_tunes(&mut song);
    add_harmony(&mut song);
    add_percussion(&mut song);
    song
}

fn add_tunes(song: &mut Song) {
    song.add(
        Part::new(brass, -0.5, At(-0.15), 0.5),
        [
            melody(INTRO, "C2+C3:6 -:2 | -:8 | Db2+Db3:6 -:2 | -:6 Bb2:2").swell(-4.0, -2.0),
            melody(CHALLENGE, CALL).level(1.0),
            melody(CHANT, FANFARE).level(-2.0),
            melody(RETURN, CALL).octave(1),
            melody(LAST_CHANT, CHANT_TUNE).level(-1.0),
            melody(CODA, "C3:3 G3:3 F3 G3 | C4:6 -:2 | -:8 | -:8").swell(0.0, -7.0),
        ],
    );
    song.add(
        Part::new(horns, -2.0, At(0.3), 0.55),
        [melody(HERO, HERO_TUNE).octave(-1).level(1.5), melody(RETURN, CALL), melody(LAST_CHANT, FANFARE)],
    );
    song.add(
        Part::new(chant, -0.5, Pair(0.55), 0.7),
        [CHANT, LAST_CHANT]
            .into_iter()
            .flat_map(|bars| [melody(bars.clone(), CHANT_TUNE), melody(bars, CHANT_TUNE).octave(-1)]),
    );
    song.add(
        Part::new(strings, -2.5, Pair(0.6), 0.55),
        [
            melody(HERO, HERO_TUNE).swell(-1.0, 2.0),
            melody(HERO, HERO_TUNE).octave(1).swell(-12.0, -2.0),
            melody(LAST_CHANT, CHANT_TUNE).octave(1).level(-3.0),
        ],
    );
    song.add(Part::new(music_box, -4.0, Scattered(0.5), 0.7).with_echo(3.0), [melody(STILLNESS, STILLNESS_TUNE)]);
}

fn add_harmony(song: &mut Song) {
    let driving = "B'' B' F' B''! B' F' B''! F'";
    let racing = "3' 1' 2' 3'! 1' 2' 3'! 2'";
    song.add(
        Part::new(spiccato, -5.0, Pair(0.8), 0.35),
        [
            figure(INTRO, INTRO_CHORDS, driving).swell(0.0, 2.0),
            figure(CHALLENGE, CHORDS, racing).level(-1.0),
            figure(CHANT, CHANT_CHORDS, driving),
            figure(HERO, HERO_CHORDS, driving).swell(-9.0, 0.0),
            figure(RETURN, CHORDS, racing),
            figure(LAST_CHANT, CHANT_CHORDS, driving),
            figure(CODA, INTRO_CHORDS, driving).swell(2.0, 0.0),
        ],
    );
    song.add(
        Part::new(wire_bass, -6.0, At(0.0), 0.1),
        [
            figure(CHALLENGE, CHORDS, "B:3 B:3 B:2"),
            figure(CHANT, CHANT_CHORDS, "B:2 B B:2 B B':2"),
            figure(RETURN, CHORDS, "B:2 B B:2 B B':2"),
            figure(LAST_CHANT, CHANT_CHORDS, "B B B B'! B B B'! F"),
        ],
    );
    song.add(
        Part::new(bowed_bass, -8.0, At(0.0), 0.15),
        [
            figure(INTRO, INTRO_CHORDS, "B:8").level(-2.0),
            figure(STILLNESS, STILLNESS_CHORDS, "B:8").level(-3.0),
            figure(HERO, HERO_CHORDS, "B:8"),
            figure(CODA, INTRO_CHORDS, "B:8").swell(0.0, -2.0),
        ],
    );
    song.add(
        Part::new(choir, -6.0, Pair(0.8), 0.8),
        [figure(HERO, HERO_CHORDS, "1+2+3:8").swell(-4.0, 1.0), figure(RETURN, CHORDS, "2+3+1':8")],
    );
    song.add(Part::new(humming, -6.0, Pair(0.8), 0.8), [figure(STILLNESS, STILLNESS_CHORDS, "1+2+3:8")]);
    song.add(Part::new(harp, -9.0, Scattered(0.8), 0.5), [figure(HERO, HERO_CHORDS, "1 2 3 1' 2' 3' 2' 1'")]);
}

fn add_percussion(song: &mut Song) {
    let first_fight = CHALLENGE.start..CHANT.end;
    let last_fight = RETURN.start..LAST_CHANT.end;
    let battle = "X..X..x. | X..X..xx | X..X..x. | X..X.xXx";
    song.add(
        Part::new(war_drum, -3.5, At(0.0), 0.35),
        [
            rhythm(INTRO, "G1", "X..x.... | X..x..x.").swell(-3.0, 0.0),
            rhythm(first_fight.clone(), "G1", battle),
            rhythm(HERO, "G1", "X....... | X.....xx").swell(-6.0, 0.0),
            rhythm(last_fight.clone(), "G1", battle).level(1.0),
            rhythm(CODA, "G1", "X..x.... | X.......").swell(0.0, -4.0),
        ],
    );
    let toms = "..o.x...o.x...xo | ..o.x...o.x.o... | ..o.x...o.x...xo | ..x.x.ooX.xoXoxx";
    let roll = "xoxoxoxoxxxxXxXx";
    song.add(
        Part::new(frame_drum, -8.5, Pair(0.6), 0.35),
        [
            rhythm(INTRO.end - 2..INTRO.end, "C3", roll).swell(-12.0, 0.0),
            rhythm(first_fight, "C3", toms),
            rhythm(HERO.end - 2..HERO.end, "C3", roll).swell(-12.0, 1.0),
            rhythm(last_fight.clone(), "C3", toms),
        ],
    );
    song.add(
        Part::new(rim_slap, -12.5, At(0.4), 0.4),
        [rhythm(CHANT, "G4", "..x..x.x | ..x..xox"), rhythm(last_fight.clone(), "G4", "..x..x.x | ..x..xox")],
    );
    song.add(Part::new(sistrum, -18.0, At(-0.6), 0.3), [rhythm(last_fight, "C8", "XooXooXo")]);
    song.add(
        Part::new(tuned_anvil, -14.0, At(0.55), 0.5),
        [CHALLENGE, LAST_CHANT].map(|bars| rhythm(bars, "C6", "........ | ......X.")),
    );
    song.add(Part::new(heartbeat, -11.0, At(0.0), 0.2), [rhythm(STILLNESS, "G1", "Xx......")]);
    song.add(Part::new(clock_tick, -19.0, At(-0.6), 0.5), [rhythm(STILLNESS, "G6", "X.o.x.o.")]);
    song.add(
        Part::new(great_bell, -9.0, At(0.3), 0.6),
        [CHANT, LAST_CHANT].map(|bars| rhythm(bars, "F3", "X | . | . | .")),
    );
    song.add(
        Part::new(cymbal_roll, -12.0, Pair(0.7), 0.4),
        [CHALLENGE, CHANT, HERO, RETURN, LAST_CHANT].map(|section| stroke(section.start - 1, "G4")),
    );
    song.add(
        Part::new(cymbal, -13.0, Pair(0.7), 0.4),
        [CHALLENGE, CHANT, RETURN, LAST_CHANT].map(|section| stroke(section.start + 8, "G4")),
    );
    song.add(
        Part::new(tam_tam, -6.0, At(-0.15), 0.6),
        [INTRO, STILLNESS, RETURN, CODA].map(|section| stroke(section.start, "C2")),
    );
}
