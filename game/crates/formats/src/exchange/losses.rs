//! Lists what a conversion could not keep.

use std::collections::{BTreeMap, BTreeSet};

/// The most names that one phrase lists.
const MAX_NAMES: usize = 24;

#[derive(Default)]
pub struct Losses {
    /// The phrases about what may keep the map from being played or finished.
    serious: Vec<String>,
    counts: BTreeMap<String, usize>,
    names: BTreeMap<String, BTreeSet<String>>,
}

impl Losses {
    pub fn add(&mut self, what: &str) {
        self.add_many(what, 1);
    }

    pub fn add_many(&mut self, what: &str, count: usize) {
        if count > 0 {
            *self.counts.entry(what.to_owned()).or_default() += count;
        }
    }

    /// Adds a loss that is listed by name instead of being counted.
    pub fn add_named(&mut self, what: &str, name: &str) {
        self.names.entry(what.to_owned()).or_default().insert(name.to_owned());
    }

    /// Adds a loss that is listed before the ordinary ones, in the order of the calls. Does nothing if `names` is empty.
    pub fn add_serious(&mut self, what: &str, names: &[String]) {
        if !names.is_empty() {
            self.serious.push(phrase(what, names));
        }
    }

    /// Returns a phrase for each kind of loss, such as "floor and ceiling offsets: 12". Each phrase is one line.
    pub fn into_list(self) -> Vec<String> {
        let mut list = Vec::from_iter(self.counts.into_iter().map(|(what, count)| format!("{what}: {count}")));
        list.extend(self.names.into_iter().map(|(what, names)| phrase(&what, &Vec::from_iter(names))));
        list.sort();
        [self.serious, list].concat()
    }
}

fn phrase(what: &str, names: &[String]) -> String {
    let listed = names[..names.len().min(MAX_NAMES)].join(", ").replace(char::is_control, "?");
    match names.len().saturating_sub(MAX_NAMES) {
        0 => format!("{what}: {listed}"),
        more => format!("{what}: {listed} and {more} more"),
    }
}
