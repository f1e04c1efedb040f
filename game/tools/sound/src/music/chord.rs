//! Turns chord symbols into notes.

use crate::synth::pitch::key_number;

/// The bass is in the octave that starts at this note.
const LOWEST_BASS: &str = "A1";
/// The three upper voices are in the octave that starts at this note, so they move little from chord to chord.
const LOWEST_VOICE: &str = "G3";

/// A chord's notes, as MIDI key numbers.
pub struct Chord {
    bass: i32,
    fifth: i32,
    voices: [i32; 3],
}

impl Chord {
    /// Reads a symbol such as `D`, `F#m`, `Asus4`, `Fsus2` or `Bb/D`. Panics on any other symbol.
    pub fn parse(symbol: &str) -> Self {
        let (triad, bass) = symbol.split_once('/').unzip();
        let triad = triad.unwrap_or(symbol);
        let (root, quality) = triad.split_at(triad.find(['m', 's']).unwrap_or(triad.len()));
        let third = match quality {
            "" => 4,
            "m" => 3,
            "sus2" => 2,
            "sus4" => 5,
            _ => panic!("{symbol} is not a chord"),
        };
        let key_of = |name: &str| key_number(&format!("{name}4"));
        let bass = in_octave_from(key_number(LOWEST_BASS), key_of(bass.unwrap_or(root)));
        let mut voices = [0, third, 7].map(|step| in_octave_from(key_number(LOWEST_VOICE), key_of(root) + step));
        voices.sort_unstable();
        Self { bass, fifth: in_octave_from(bass + 5, key_of(root) + 7), voices }
    }

    /// Returns the note that a figure calls `name`: `B` is the bass, `F` is the chord's fifth above the bass, and `1`,
    /// `2` and `3` are the upper voices from low to high. Each `'` after the name adds an octave.
    pub fn key(&self, name: &str) -> i32 {
        let key = match name.trim_end_matches('\'') {
            "B" => self.bass,
            "F" => self.fifth,
            "1" => self.voices[0],
            "2" => self.voices[1],
            "3" => self.voices[2],
            _ => panic!("{name} is not a note of a chord"),
        };
        key + 12 * name.matches('\'').count() as i32
    }
}

fn in_octave_from(lowest: i32, key: i32) -> i32 {
    lowest + (key - lowest).rem_euclid(12)
}
