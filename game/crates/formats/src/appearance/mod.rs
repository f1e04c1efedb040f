//! Works out how a map looks from its actions and its WADs' lumps.

use world::Rules;

use crate::{Library, ParsedMap};

impl Library {
    /// Runs the actions that change only how a map looks.
    pub(crate) fn apply_appearance(&self, _reading: &mut ParsedMap, _rules: &Rules) {}
}
