//! Decodes a text lump, and splits it into words, quoted texts and symbols. UMAPINFO and MUSINFO share this syntax.

use super::warnings::Warnings;
use crate::text::strip_bom;

/// A text in quotes may run over this many lines. The limit keeps the search for a lost closing quote short.
const MAX_TEXT_LINES: usize = 64;
const SYMBOLS: [char; 5] = ['{', '}', '=', ',', ';'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A keyword, a number or a name without quotes.
    Word,
    /// What stood between quotes, with its escapes resolved.
    Quoted,
    Symbol,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub text: String,
    pub line: usize,
}

impl Token {
    pub fn is_word(&self, word: &str) -> bool {
        self.kind == TokenKind::Word && self.text.eq_ignore_ascii_case(word)
    }

    pub fn is_symbol(&self, symbol: &str) -> bool {
        self.kind == TokenKind::Symbol && self.text == symbol
    }

    /// The token as a message quotes it. A long one is cut short.
    pub fn excerpt(&self) -> String {
        format!("{:?}", String::from_iter(self.text.chars().take(40)))
    }

    /// The token as the name of a lump, in upper case.
    pub fn lump_name(&self) -> Result<String, String> {
        let name = self.text.trim();
        if (1..=8).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_graphic()) {
            Ok(name.to_ascii_uppercase())
        } else {
            Err(format!("{} is not a lump's name; use 1 to 8 letters, digits or signs", self.excerpt()))
        }
    }

    pub fn number(&self, least: u32, most: u32) -> Result<u32, String> {
        let number = match self.text.to_ascii_lowercase().strip_prefix("0x") {
            Some(digits) => u32::from_str_radix(digits, 16),
            None => self.text.parse(),
        };
        let number = number.ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("{} does not fit here; use a whole number from {least} to {most}", self.excerpt()))
    }
}

pub fn read(bytes: &[u8], warnings: &mut Warnings) -> Vec<Token> {
    let text = decode(bytes);
    let mut tokens = Vec::new();
    let mut rest = text.as_str();
    let mut line = 1;
    while let Some(first) = rest.chars().next() {
        let mut add = |kind: TokenKind, text: String| tokens.push(Token { kind, text, line });
        let length = if is_blank(first) {
            first.len_utf8()
        } else if rest.starts_with("//") {
            line_length(rest)
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").map(|end| end + 4).unwrap_or_else(|| {
                warnings.add(line, "this comment never ends, and hides all that follows; close it with */");
                rest.len()
            })
        } else if let Some(inside) = rest.strip_prefix('"') {
            let closed = quoted_length(inside);
            if closed.is_none() {
                warnings.add(line, "this text has no closing quote; add one");
            }
            let length = closed.unwrap_or_else(|| line_length(inside));
            add(TokenKind::Quoted, unescape(&inside[..length]));
            1 + length + usize::from(closed.is_some())
        } else if SYMBOLS.contains(&first) {
            add(TokenKind::Symbol, first.into());
            1
        } else {
            let length = word_length(rest);
            add(TokenKind::Word, rest[..length].to_owned());
            length
        };
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    tokens
}

/// Reads UTF-16 that has a byte-order mark, UTF-8, or else Latin-1. A NUL or a Ctrl-Z ends the text.
fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]))))
    };
    let text = match bytes {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        _ => {
            let mut text = String::new();
            for chunk in bytes.utf8_chunks() {
                text.push_str(chunk.valid());
                text.extend(chunk.invalid().iter().map(|&byte| latin_letter(byte)));
            }
            text
        }
    };
    let text = strip_bom(&text).split(['\0', '\x1a']).next().unwrap_or_default();
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Windows puts punctuation where Latin-1 has control codes.
fn latin_letter(byte: u8) -> char {
    match byte {
        0x85 => '\u{2026}',
        0x91 => '\u{2018}',
        0x92 => '\u{2019}',
        0x93 => '\u{201c}',
        0x94 => '\u{201d}',
        0x96 => '\u{2013}',
        0x97 => '\u{2014}',
        _ => char::from(byte),
    }
}

/// A byte-order mark in the middle of a lump comes from joining two files.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control() || letter == '\u{feff}'
}

fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

fn starts_comment(text: &str) -> bool {
    text.starts_with("//") || text.starts_with("/*")
}

fn word_length(text: &str) -> usize {
    let ends_word = |&(at, letter): &(usize, char)| {
        is_blank(letter) || letter == '"' || SYMBOLS.contains(&letter) || starts_comment(&text[at..])
    };
    text.char_indices().find(ends_word).map_or(text.len(), |(at, _)| at)
}

/// The length of a text up to its closing quote. A quote on a later line closes the text only if no word follows that
/// quote, since it would otherwise be the start of another text.
fn quoted_length(inside: &str) -> Option<usize> {
    let mut lines = 1;
    let mut letters = inside.char_indices();
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' if inside[at + 1..].starts_with(['"', '\\']) => drop(letters.next()),
            '\n' if lines == MAX_TEXT_LINES => return None,
            '\n' => lines += 1,
            '"' => {
                let after = inside[at + 1..].trim_start_matches([' ', '\t']);
                let is_last = after.is_empty() || after.starts_with([',', '}', '\n']) || starts_comment(after);
                return (lines == 1 || is_last).then_some(at);
            }
            _ => {}
        }
    }
    None
}

/// Resolves `\n`, `\"`, `\'` and `\\`, and removes control codes. Any other backslash stands for itself.
fn unescape(written: &str) -> String {
    let mut text = String::new();
    let mut letters = written.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => match letters.next_if(|next| ['n', '"', '\'', '\\'].contains(next)) {
                Some('n') => text.push('\n'),
                escaped => text.push(escaped.unwrap_or('\\')),
            },
            '\t' => text.push(' '),
            _ if letter.is_control() && letter != '\n' => {}
            _ => text.push(letter),
        }
    }
    text
}
