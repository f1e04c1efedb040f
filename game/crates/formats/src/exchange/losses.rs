//! Lists what a conversion could not keep.

use std::collections::{BTreeMap, BTreeSet};

/// The most names that one phrase lists.
const MAX_NAMES: usize = 24;

#[derive(Default)]
pub struct Losses {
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
        self.names.entry(what.to_owned()).or_default().insert(name.escape_debug().to_string());
    }

    /// Returns a phrase for each kind of loss, such as "floor and ceiling offsets: 12". Each phrase is one line.
    pub fn into_list(self) -> Vec<String> {
        let mut list = Vec::from_iter(self.counts.into_iter().map(|(what, count)| format!("{what}: {count}")));
        for (what, names) in self.names {
            let mut phrase = format!("{what}: {}", Vec::from_iter(names.iter().take(MAX_NAMES).cloned()).join(", "));
            if names.len() > MAX_NAMES {
                phrase += &format!(" and {} more", names.len() - MAX_NAMES);
            }
            list.push(phrase);
        }
        list.sort();
        list
    }
}
