//! TOML files: their text, their version, and errors that point into them.

use std::fmt::Display;
use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

/// On each side of a syntax error.
const EXCERPT_BYTES: usize = 30;
/// Parsing takes some fifty times the memory of the text.
const MAX_BYTES: usize = 64 << 20;

/// A kind of TOML file. One with no `version` key is version 1.
pub trait TextFormat: DeserializeOwned {
    /// The newest version that this build reads.
    const VERSION: u32;

    fn version(&self) -> Option<u32>;
}

#[derive(Clone, Copy)]
pub struct Text<'a> {
    file: &'a str,
    text: &'a str,
}

impl<'a> Text<'a> {
    pub fn new(file: &'a str, bytes: &'a [u8]) -> Result<Self> {
        if bytes.len() > MAX_BYTES {
            return Err(Error::new(file, "this passes the limit of 64 MiB for a TOML file; split it in two"));
        }
        let text = std::str::from_utf8(bytes).map_err(|error| {
            let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            Error::new(format!("{file}:{line}"), "this is not UTF-8 text; save the file as UTF-8")
        })?;
        Ok(Self { file, text })
    }

    pub fn name(self) -> &'a str {
        self.file
    }

    pub fn parse<Format: TextFormat>(self) -> Result<Format> {
        #[derive(Deserialize)]
        struct Header {
            version: Option<u32>,
        }

        let parsed = toml::from_str::<Format>(self.text);
        // A newer file fails on its new keys, but its version is the thing to report.
        let version = match &parsed {
            Ok(value) => value.version(),
            Err(_) => toml::from_str::<Header>(self.text).ok().and_then(|header| header.version),
        };
        if let Some(version) = version.filter(|version| !(1..=Format::VERSION).contains(version)) {
            let newest = Format::VERSION;
            let message = format!(
                "this file is version {version}, and this Pilaster reads version {newest}; update Pilaster, or correct `version`"
            );
            return Err(Error::new(self.file, message));
        }
        parsed.map_err(|error| {
            let span = error.span().unwrap_or(0..0);
            let message = error.message().trim_end().replace("expected f64", "expected a number").replace(
                "invalid type: map, expected a sequence",
                "expected a list; a header for one has double brackets, as in [[sector]]",
            );
            self.error(span.clone(), format!("{}, at `{}`", spelt_out(&message), self.excerpt(span.start)))
        })
    }

    /// The part of a line around a place.
    fn excerpt(self, at: usize) -> String {
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(at));
        let before = before.rsplit('\n').next().unwrap_or_default();
        let before = &before[before.floor_char_boundary(before.len().saturating_sub(EXCERPT_BYTES))..];
        let after = after.lines().next().unwrap_or_default();
        spelt_out(&format!("{before}{}", &after[..after.floor_char_boundary(EXCERPT_BYTES)]).replace('\t', " "))
    }

    /// The line that a span begins on, from 1.
    pub fn line(self, span: Range<usize>) -> usize {
        let before = &self.text.as_bytes()[..span.start.min(self.text.len())];
        // A config asks this of every key. Sums that fit a byte are vectorised, and many times faster.
        let ends = |block: &[u8]| block.iter().map(|&byte| u8::from(byte == b'\n')).fold(0, u8::wrapping_add);
        1 + before.chunks(128).map(|block| usize::from(ends(block))).sum::<usize>()
    }

    pub fn as_str(self) -> &'a str {
        self.text
    }

    pub fn error(self, span: Range<usize>, message: impl Display) -> Error {
        Error::new(self.place(span), message)
    }

    /// `file:line:column`.
    pub fn place(self, span: Range<usize>) -> String {
        let before = self.text[..self.text.floor_char_boundary(span.start)].trim_start_matches('\u{feff}');
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        format!("{}:{}:{column}", self.file, self.line(span))
    }
}

/// Shows what cannot be seen, such as a no-break space pasted from a web page.
fn spelt_out(text: &str) -> String {
    let show = |character: char| match character {
        '\u{a0}' => "<no-break space>".into(),
        _ if character.is_control() || (character.is_whitespace() && character != ' ') => {
            format!("<U+{:04X}>", u32::from(character))
        }
        _ => character.to_string(),
    };
    text.chars().map(show).collect()
}
