//! Converts note names to frequencies.

/// The equal-tempered pitch of a note such as `A4`, `Bb2` or `F#5`. Panics on any other name.
pub fn note(name: &str) -> f32 {
    let (letter, accidental, octave) = match *name.as_bytes() {
        [letter, octave @ b'0'..=b'8'] => (letter, 0, octave),
        [letter, b'#', octave @ b'0'..=b'8'] => (letter, 1, octave),
        [letter, b'b', octave @ b'0'..=b'8'] => (letter, -1, octave),
        _ => panic!("{name} is not a note"),
    };
    let above_c = "C D EF G A B".find(char::from(letter)).unwrap_or_else(|| panic!("{name} is not a note"));
    let above_a4 = above_c as i32 + accidental - 9 + 12 * (i32::from(octave - b'0') - 4);
    440.0 * (above_a4 as f32 / 12.0).exp2()
}
