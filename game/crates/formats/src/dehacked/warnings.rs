//! Collects the warnings about patches, and remembers which line last changed each entry of the tables.

use std::collections::BTreeMap;
use std::fmt::Display;

use crate::FormatError;

/// The most warnings that are listed for one patch. A damaged patch could give any number.
const MAX_WARNINGS: usize = 100;

/// An entry of the tables, with the number that a patch gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Entry {
    Thing(u32),
    Frame(u32),
    Weapon(usize),
    Ammo(usize),
    Misc,
}

/// A line of a patch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// What `Warnings::add_patch` returned for the patch.
    pub patch: usize,
    pub line: usize,
}

#[derive(Clone, Default)]
pub struct Warnings {
    patches: Vec<PatchWarnings>,
    last_changes: BTreeMap<Entry, Place>,
}

#[derive(Clone)]
struct PatchWarnings {
    name: String,
    /// Each message, under its line's number.
    listed: BTreeMap<usize, String>,
    unlisted: usize,
}

impl Warnings {
    /// Returns the index that stands for the patch in a `Place`.
    pub fn add_patch(&mut self, name: &str) -> usize {
        self.patches.push(PatchWarnings { name: name.to_owned(), listed: BTreeMap::new(), unlisted: 0 });
        self.patches.len() - 1
    }

    /// Warns about a line, unless that line has a warning already.
    pub fn add(&mut self, place: Place, message: impl Display) {
        let patch = &mut self.patches[place.patch];
        if patch.listed.len() < MAX_WARNINGS {
            patch.listed.entry(place.line).or_insert_with(|| message.to_string());
        } else if !patch.listed.contains_key(&place.line) {
            patch.unlisted += 1;
        }
    }

    pub fn note_change(&mut self, entry: Entry, place: Place) {
        self.last_changes.insert(entry, place);
    }

    /// Warns at the line that last changed `entry`. An entry that no patch has changed gets no warning.
    pub fn about(&mut self, entry: Entry, message: impl Display) {
        if let Some(&place) = self.last_changes.get(&entry) {
            self.add(place, message);
        }
    }

    /// Warns at the first of the lines that have changed the tables, if any has.
    pub fn about_first_change(&mut self, message: impl Display) {
        if let Some(&place) = self.last_changes.values().min() {
            self.add(place, message);
        }
    }

    pub fn to_errors(&self) -> Vec<FormatError> {
        let mut errors = Vec::new();
        for PatchWarnings { name, listed, unlisted } in &self.patches {
            errors
                .extend(listed.iter().map(|(line, message)| FormatError::new(format!("{name}, line {line}"), message)));
            if *unlisted > 0 {
                errors
                    .push(FormatError::new(name, format!("it has {unlisted} more faults; fix the others to see them")));
            }
        }
        errors
    }
}
