//! TOML files: their text, their version, and errors that point into them.

use std::fmt::Display;
use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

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
        let text = std::str::from_utf8(bytes).map_err(|error| {
            let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            Error::new(format!("{file}:{line}"), "this is not UTF-8 text; save the file as UTF-8")
        })?;
        Ok(Self { file, text })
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
        parsed.map_err(|error| self.error(error.span().unwrap_or(0..0), error.message().trim_end()))
    }

    /// The line that a span begins on, from 1.
    pub fn line(self, span: Range<usize>) -> usize {
        self.text[..self.text.floor_char_boundary(span.start)].split('\n').count()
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
        let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
        format!("{}:{}:{column}", self.file, self.line(span))
    }
}

/// A distance or height in map units, within the map's limits.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Units(pub f64);

impl TryFrom<f64> for Units {
    type Error = String;

    fn try_from(value: f64) -> std::result::Result<Self, String> {
        let limit = world::Point::LIMIT;
        (value.abs() <= limit)
            .then_some(Self(value))
            .ok_or_else(|| format!("{value} is past the limit; use a number from -{limit} to {limit}"))
    }
}
