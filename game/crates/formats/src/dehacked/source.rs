//! Decodes a patch's bytes, and hands out its lines.

use crate::text::strip_bom;

/// Decodes UTF-8, UTF-16 with a byte-order mark, or Windows-1252. Every line of the result ends with `\n` alone.
pub fn decode(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => decode_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => decode_utf16(rest, u16::from_be_bytes),
        _ => {
            let mut text = String::with_capacity(bytes.len());
            for chunk in bytes.utf8_chunks() {
                text.push_str(chunk.valid());
                text.extend(chunk.invalid().iter().map(|&byte| windows_letter(byte)));
            }
            text
        }
    };
    strip_bom(&text).replace('\r', if text.contains('\n') { "" } else { "\n" })
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit)))
}

fn windows_letter(byte: u8) -> char {
    match byte {
        0x91 | 0x92 => '\'',
        0x93 | 0x94 => '"',
        0x96 | 0x97 => '-',
        _ => char::from(byte),
    }
}

/// Removes the spaces from both ends, along with any NUL, Ctrl-Z or byte-order mark.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || letter.is_control() || letter == '\u{feff}')
}

pub fn is_comment(line: &str) -> bool {
    line.starts_with(['#', ';']) || line.starts_with("//")
}

/// Returns the text before any comment. Strings have no comments, so this is not for them.
pub fn without_comment(text: &str) -> &str {
    let text = text.split(['#', ';']).next().unwrap_or_default();
    trim(text.split("//").next().unwrap_or_default())
}

/// Returns the first word and the rest.
pub fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// Whether two names differ only in letter case and spacing.
pub fn is_same_name(first: &str, second: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|letter| !letter.is_whitespace()).map(|letter| letter.to_ascii_lowercase())
    }
    letters(first).eq(letters(second))
}

/// The lines of a patch, each trimmed.
pub struct Lines<'a> {
    /// The text from the start of the next line.
    pub rest: &'a str,
    /// The number of the last line that was handed out.
    pub number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, number: 0 }
    }

    /// Skips this many bytes, and the rest of the line in which they end.
    pub fn skip_bytes(&mut self, count: usize) {
        let end = self.rest.len() - count;
        while self.rest.len() > end {
            self.next();
        }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        if self.rest.is_empty() {
            return None;
        }
        let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        self.rest = rest;
        self.number += 1;
        Some(trim(line))
    }
}
