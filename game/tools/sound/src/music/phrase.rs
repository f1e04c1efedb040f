//! Reads music that is written as text. `|` separates bars, and text that is shorter than its range of bars repeats.
//! A syntax error is a bug in this program, and causes a panic.

use std::ops::Range;

use super::chord::Chord;
use crate::synth::pitch::key_number;
use crate::synth::sound::from_decibels;

/// The strength of a note that has no accent and does not start a bar.
const PLAIN_STRENGTH: f32 = 0.8;

/// One note. Times are in eighth notes from the start of the piece.
pub struct Note {
    pub start: f32,
    pub length: f32,
    /// The MIDI key number.
    pub key: i32,
    /// How hard the note is played. An accent is 1.
    pub strength: f32,
}

enum Notation {
    Melody,
    Figure { chords: Vec<Chord> },
    Rhythm { key: i32 },
}

/// What one instrument plays in a range of bars.
pub struct Phrase {
    bars: Range<usize>,
    text: &'static str,
    notation: Notation,
    octaves: i32,
    first_decibels: f32,
    last_decibels: f32,
}

/// Notes written `D4` (an eighth), `D4:3` (three eighths), `D3+A3:2` (a chord), `D4!` (an accent), `-:2` (a rest) or
/// `~:2` (a tie, which lengthens the note before it).
pub fn melody(bars: Range<usize>, text: &'static str) -> Phrase {
    Phrase { bars, text, notation: Notation::Melody, octaves: 0, first_decibels: 0.0, last_decibels: 0.0 }
}

/// An accompaniment that follows `chords`, which has a symbol for each bar. `text` is written like a melody, with the
/// names that [`Chord::key`] takes: `B:4 1+2+3:4` is the bass and then the upper voices.
pub fn figure(bars: Range<usize>, chords: &str, text: &'static str) -> Phrase {
    let symbols = Vec::from_iter(chords.split_whitespace());
    assert!(bars.len().is_multiple_of(symbols.len()), "`{chords}` does not fit the bars {bars:?}");
    let chords = symbols.into_iter().map(Chord::parse).collect();
    Phrase { notation: Notation::Figure { chords }, ..melody(bars, text) }
}

/// Strokes on the note `name`, written `X` (hard), `x` (medium), `o` (soft) or `.` (none). They divide each bar evenly.
pub fn rhythm(bars: Range<usize>, name: &str, text: &'static str) -> Phrase {
    Phrase { notation: Notation::Rhythm { key: key_number(name) }, ..melody(bars, text) }
}

/// One stroke that lasts for a bar.
pub fn stroke(bar: usize, name: &str) -> Phrase {
    rhythm(bar..bar + 1, name, "X")
}

impl Phrase {
    /// Moves the phrase up by a number of octaves, or down if the number is negative.
    pub fn octave(self, octaves: i32) -> Self {
        Self { octaves, ..self }
    }

    /// Sets the loudness, in decibels relative to the part's other phrases.
    pub fn level(self, decibels: f32) -> Self {
        self.swell(decibels, decibels)
    }

    /// Changes the loudness steadily from the first bar to the last.
    pub fn swell(self, first_decibels: f32, last_decibels: f32) -> Self {
        Self { first_decibels, last_decibels, ..self }
    }

    pub fn notes(&self, eighths_in_bar: usize) -> Vec<Note> {
        let texts = self.text.split('|').map(str::trim);
        assert!(self.bars.len().is_multiple_of(texts.clone().count()), "`{}` does not fit {:?}", self.text, self.bars);
        let mut notes = Vec::new();
        for (index, text) in texts.cycle().take(self.bars.len()).enumerate() {
            let bar = Bar { text, start: (index * eighths_in_bar) as f32, eighths: eighths_in_bar };
            match &self.notation {
                Notation::Melody => bar.read_notes(key_number, &mut notes),
                Notation::Figure { chords } => {
                    bar.read_notes(|name| chords[index % chords.len()].key(name), &mut notes)
                }
                Notation::Rhythm { key } => bar.read_strokes(*key, &mut notes),
            }
        }
        for note in &mut notes {
            let progress = note.start / (self.bars.len() * eighths_in_bar) as f32;
            note.strength *= from_decibels(self.first_decibels + (self.last_decibels - self.first_decibels) * progress);
            note.start += (self.bars.start * eighths_in_bar) as f32;
            note.key += 12 * self.octaves;
        }
        notes
    }
}

struct Bar<'a> {
    text: &'a str,
    start: f32,
    eighths: usize,
}

impl Bar<'_> {
    fn read_notes(&self, key_of: impl Fn(&str) -> i32, notes: &mut Vec<Note>) {
        let mut position = 0.0;
        for word in self.text.split_whitespace() {
            let (names, length) = word.split_once(':').unwrap_or((word, "1"));
            let length: f32 = length.parse().unwrap_or_else(|_| panic!("{word} has no length"));
            let strength = if position == 0.0 || names.ends_with('!') { 1.0 } else { PLAIN_STRENGTH };
            for name in names.trim_end_matches('!').split('+') {
                match name {
                    "-" => {}
                    "~" => notes.last_mut().expect("a tie follows a note").length += length,
                    _ => notes.push(Note { start: self.start + position, length, key: key_of(name), strength }),
                }
            }
            position += length;
        }
        assert_eq!(position, self.eighths as f32, "the length of the bar `{}`", self.text);
    }

    fn read_strokes(&self, key: i32, notes: &mut Vec<Note>) {
        let steps = self.text.len();
        assert!(steps == 1 || steps.is_multiple_of(self.eighths), "the length of the bar `{}`", self.text);
        let length = self.eighths as f32 / steps as f32;
        for (step, stroke) in self.text.chars().enumerate() {
            let strength = match stroke {
                'X' => 1.0,
                'x' => 0.6,
                'o' => 0.3,
                '.' => continue,
                _ => panic!("{stroke} is not a stroke"),
            };
            notes.push(Note { start: self.start + step as f32 * length, length, key, strength });
        }
    }
}
