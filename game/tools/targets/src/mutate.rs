//! Mutations that often leave a file well formed, so that the file gets past the syntax checks.

use std::ops::Range;

use fastrand::Rng;

use crate::Target;

/// Numbers at and just past the limits of the formats and of the number types.
const NUMBERS: &str = "0 1 -1 2 0.001 9 64 100 127 -128 254 255 256 1023 1024 32767 32768 -32768 65535 65536 100000 \
    1000000 8388608 -8388608 999999999 -999999999 2147483647 -2147483648 4294967295 18446744073709551615 1e-320 1e308 nan";
const BINARY_NUMBERS: [u32; 9] = [0, 1, 0x7f, 0xff, 0x7fff, 0x8000, 0xffff, 0x7fff_ffff, u32::MAX];

impl Target {
    /// Makes one small random change to `bytes`.
    pub fn mutate(&self, bytes: &mut Vec<u8>, random: &mut Rng) {
        if bytes.is_empty() {
            return;
        }
        let at = random.usize(..bytes.len());
        let is_text = str::from_utf8(bytes).is_ok();
        let (place, new) = match random.u8(..16) {
            0 => (at..at + 1, vec![random.u8(..)]),
            1 => (at..bytes.len().min(at + random.usize(1..64)), Vec::new()),
            2.. if !is_text => {
                let number = BINARY_NUMBERS[random.usize(..BINARY_NUMBERS.len())];
                let width = 1 << random.u8(..3);
                (at..bytes.len().min(at + width), number.to_le_bytes()[..width].into())
            }
            2 => (any(pieces(bytes), random), Vec::new()),
            3 | 4 => {
                let [from, to] = [(); 2].map(|()| any(pieces(bytes), random));
                (to.start..to.start, bytes[from].into())
            }
            5 | 6 if !self.words.is_empty() => (any(words(bytes, false), random), random_word(self.words, random)),
            5..=9 => (any(words(bytes, false), random), bytes[any(words(bytes, false), random)].into()),
            _ => (any(words(bytes, true), random), random_word(NUMBERS, random)),
        };
        bytes.splice(place, new);
    }
}

fn any(places: Vec<Range<usize>>, random: &mut Rng) -> Range<usize> {
    random.choice(places).unwrap_or_default()
}

fn random_word(words: &str, random: &mut Rng) -> Vec<u8> {
    random.choice(Vec::from_iter(words.split_whitespace())).unwrap_or_default().into()
}

/// The ranges of the lines and list items, each including its closing newline or comma.
fn pieces(bytes: &[u8]) -> Vec<Range<usize>> {
    places(bytes.split_inclusive(|byte| b"\n,".contains(byte))).collect()
}

fn words(bytes: &[u8], are_numbers: bool) -> Vec<Range<usize>> {
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
    let is_wanted = |word: &Range<usize>| {
        let first = &bytes[word.start];
        is_letter(first) && matches!(first, b'0'..=b'9' | b'-') == are_numbers
    };
    // A dot next to a digit is part of a number. Any other dot separates the parts of a key.
    let joins = |a: &u8, b: &u8| match (a, b) {
        (b'0'..=b'9', b'.') | (b'.', b'0'..=b'9') => true,
        _ => is_letter(a) && is_letter(b),
    };
    places(bytes.chunk_by(joins)).filter(is_wanted).collect()
}

fn places<'a>(parts: impl Iterator<Item = &'a [u8]>) -> impl Iterator<Item = Range<usize>> {
    parts.scan(0, |end, part| Some(std::mem::replace(end, *end + part.len())..*end))
}
