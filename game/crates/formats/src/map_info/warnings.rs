//! Collects the warnings about one text lump.

use std::fmt::Display;

use crate::FormatError;

/// The most warnings that are listed for one lump. A damaged lump could give any number.
const MAX_WARNINGS: usize = 16;

pub struct Warnings {
    /// The WAD and the lump.
    place: String,
    /// Each warning's line and message.
    listed: Vec<(usize, String)>,
    unlisted: usize,
}

impl Warnings {
    pub fn new(place: String) -> Self {
        Self { place, listed: Vec::new(), unlisted: 0 }
    }

    pub fn place(&self, line: usize) -> String {
        format!("{}, line {line}", self.place)
    }

    /// A line gets only one warning, and a message that has been given for an earlier line is not repeated.
    pub fn add(&mut self, line: usize, message: impl Display) {
        let message = message.to_string();
        if self.listed.iter().any(|earlier| earlier.0 == line || earlier.1 == message) {
            return;
        }
        if self.listed.len() < MAX_WARNINGS {
            self.listed.push((line, message));
        } else {
            self.unlisted += 1;
        }
    }

    pub fn into_errors(mut self) -> Vec<FormatError> {
        self.listed.sort();
        let mut errors =
            Vec::from_iter(self.listed.iter().map(|(line, message)| FormatError::new(self.place(*line), message)));
        if self.unlisted > 0 {
            let message = format!("it has {} more faults; fix the others to see them", self.unlisted);
            errors.push(FormatError::new(self.place, message));
        }
        errors
    }
}
