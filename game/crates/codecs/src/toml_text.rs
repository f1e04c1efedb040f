//! Parses TOML files, checks their version, and makes errors that give a line and column.

use std::fmt::Display;
use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::text::strip_bom;
use crate::{FormatError, Result};

/// How much text an error message quotes on each side of a syntax error.
const EXCERPT_BYTES: usize = 30;
/// The size limit for a TOML file. Parsing needs about fifty times as much memory as the text.
const MAX_BYTES: usize = 64 << 20;

/// A versioned TOML file format. A file with no `version` key is version 1.
pub trait TextFormat: DeserializeOwned {
    /// The newest version that this build reads.
    const VERSION: u32;

    fn version(&self) -> Option<u32>;
}

/// The text of a TOML file, with the file's name for error messages.
#[derive(Clone, Copy)]
pub struct TomlText<'a> {
    file: &'a str,
    text: &'a str,
}

impl<'a> TomlText<'a> {
    pub fn new(file: &'a str, bytes: &'a [u8]) -> Result<Self> {
        if bytes.len() > MAX_BYTES {
            return Err(FormatError::new(file, "this passes the limit of 64 MiB for a TOML file; split it in two"));
        }
        let text = std::str::from_utf8(bytes).map_err(|error| {
            let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            FormatError::new(format!("{file}:{line}"), "this is not UTF-8 text; save the file as UTF-8")
        })?;
        Ok(Self { file, text })
    }

    pub fn name(self) -> &'a str {
        self.file
    }

    pub fn parse<Format: TextFormat>(self) -> Result<Format> {
        #[derive(Deserialize)]
        struct VersionOnly {
            version: Option<u32>,
        }

        let parsed = toml::from_str::<Format>(self.text);
        // A newer file fails to parse because of its new keys. Its version is the more useful error to report.
        let version = match &parsed {
            Ok(value) => value.version(),
            Err(_) => toml::from_str::<VersionOnly>(self.text).ok().and_then(|header| header.version),
        };
        if let Some(version) = version.filter(|version| !(1..=Format::VERSION).contains(version)) {
            let newest = Format::VERSION;
            let message = format!(
                "this file is version {version}, and this Pilaster reads version {newest}; \
                 update Pilaster, or correct `version`"
            );
            return Err(FormatError::new(self.file, message));
        }
        parsed.map_err(|error| {
            let span = error.span().unwrap_or(0..0);
            let message = error.message().trim_end().replace("expected f64", "expected a number").replace(
                "invalid type: map, expected a sequence",
                "expected a list; a header for one has double brackets, as in [[sector]]",
            );
            self.error(span.clone(), format!("{}, at `{}`", show_invisible(&message), self.excerpt(span.start)))
        })
    }

    /// Returns the part of a line around the byte offset `at`.
    fn excerpt(self, at: usize) -> String {
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(at));
        let before = before.rsplit('\n').next().unwrap_or_default();
        let before = &before[before.floor_char_boundary(before.len().saturating_sub(EXCERPT_BYTES))..];
        let after = after.lines().next().unwrap_or_default();
        show_invisible(&format!("{before}{}", &after[..after.floor_char_boundary(EXCERPT_BYTES)]).replace('\t', " "))
    }

    /// Returns the number of the line on which `span` begins, counting from 1.
    pub fn line(self, span: Range<usize>) -> usize {
        let before = &self.text.as_bytes()[..span.start.min(self.text.len())];
        // The config loader calls this for every key. Sums that fit in a byte are vectorised, which is many times
        // faster.
        let ends = |block: &[u8]| block.iter().map(|&byte| u8::from(byte == b'\n')).fold(0, u8::wrapping_add);
        1 + before.chunks(128).map(|block| usize::from(ends(block))).sum::<usize>()
    }

    pub fn as_str(self) -> &'a str {
        self.text
    }

    pub fn error(self, span: Range<usize>, message: impl Display) -> FormatError {
        FormatError::new(self.place(span), message)
    }

    /// Formats the start of `span` as `file:line:column`.
    pub fn place(self, span: Range<usize>) -> String {
        let before = strip_bom(&self.text[..self.text.floor_char_boundary(span.start)]);
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        format!("{}:{}:{column}", self.file, self.line(span))
    }
}

/// Replaces invisible characters with their names, such as a no-break space pasted from a web page.
fn show_invisible(text: &str) -> String {
    let show = |character: char| match character {
        '\u{a0}' => "<no-break space>".into(),
        _ if character.is_control() || (character.is_whitespace() && character != ' ') => {
            format!("<U+{:04X}>", u32::from(character))
        }
        _ => character.to_string(),
    };
    text.chars().map(show).collect()
}
