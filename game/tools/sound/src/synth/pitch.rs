//! Converts note names to frequencies.

/// The equal-tempered pitch of a note such as `A4`, `Bb2` or `F#5`. Panics on any other name.
pub fn note(name: &str) -> f32 {
    pitch_of(key_number(name))
}

/// The equal-tempered pitch of a MIDI key number.
pub fn pitch_of(key: i32) -> f32 {
    440.0 * ((key - 69) as f32 / 12.0).exp2()
}

/// The MIDI key number of a note's name: `C4` is 60.
pub fn key_number(name: &str) -> i32 {
    let (letter, accidental, octave) = match *name.as_bytes() {
        [letter, octave @ b'0'..=b'8'] => (letter, 0, octave),
        [letter, b'#', octave @ b'0'..=b'8'] => (letter, 1, octave),
        [letter, b'b', octave @ b'0'..=b'8'] => (letter, -1, octave),
        _ => panic!("{name} is not a note"),
    };
    // A letter's position in this text is its number of semitones above C.
    let semitones_above_c = "C D EF G A B".find(char::from(letter)).unwrap_or_else(|| panic!("{name} is not a note"));
    semitones_above_c as i32 + accidental + 12 * (i32::from(octave - b'0') + 1)
}
