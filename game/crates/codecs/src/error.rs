//! The error type, which says what is wrong with a file and where.

use std::fmt::{self, Display};

pub type Result<T> = std::result::Result<T, FormatError>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatError {
    /// The file's name, followed by a line and column or a lump name if known.
    pub place: String,
    pub message: String,
}

impl FormatError {
    pub fn new(place: impl Display, message: impl Display) -> Self {
        Self { place: place.to_string(), message: message.to_string() }
    }
}

impl Display for FormatError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.place, self.message)
    }
}

impl std::error::Error for FormatError {}
