//! Converts note names to frequencies.

/// The equal-tempered pitch of a note such as `A4`, `Bb2` or `F#5`. Panics on any other name.
pub fn note(name: &str) -> f32 {
    let (letter, accidental, octave) = match *name.as_bytes() {
        [letter, octave @ b'0'..=b'8'] => (letter, 0, octave),
        [letter, b'#', octave @ b'0'..=b'8'] => (letter, 1, octave),
        [letter, b'b', octave @ b'0'..=b'8'] => (letter, -1, octave),
        _ => panic!("{name} is not a note"),
    };
    // A letter's position in this text is its number of semitones above C.
    let semitones_above_c = "C D EF G A B".find(char::from(letter)).unwrap_or_else(|| panic!("{name} is not a note"));
    let semitones_above_a4 = semitones_above_c as i32 + accidental - 9 + 12 * (i32::from(octave - b'0') - 4);
    440.0 * (semitones_above_a4 as f32 / 12.0).exp2()
}
