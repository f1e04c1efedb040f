//! Warns of the names that behaviours use and that the rules lack.

use crate::Sim;

/// A behaviour could make up names without end, so no more than this many are reported in a map.
const MAX_UNKNOWN_NAMES: usize = 64;

pub struct UnknownName {
    what: &'static str,
    name: String,
    warning: String,
}

impl Sim {
    /// Passes on the result of looking up a name. If there is none, warns of the name, once in this map.
    pub(super) fn or_warn<Found>(&mut self, found: Option<Found>, what: &'static str, name: &str) -> Option<Found> {
        let known = &mut self.behaviours.unknown_names;
        if found.is_none()
            && known.len() < MAX_UNKNOWN_NAMES
            && !known.iter().any(|own| own.what == what && own.name == name)
            && let Some(id) = self.behaviours.running
        {
            let call = &self.rules[id];
            let warning = format!("{}.{} names the {what} {name:?}, which the rules lack", call.plugin, call.behaviour);
            if let Some(warn) = self.behaviours.warn {
                warn(&warning);
            }
            known.push(UnknownName { what, name: name.to_owned(), warning });
        }
        found
    }

    /// One behaviour may direct many kinds of thing, so a state is unknown only if no thing and no weapon has it.
    pub(super) fn warn_if_no_state(&mut self, state: &str) {
        let of_things = self.rules.things.iter().map(|thing| &thing.states);
        let of_weapons = self.rules.weapons.iter().map(|weapon| &weapon.states);
        let found = of_things.chain(of_weapons).find_map(|states| states.step(state, 0));
        self.or_warn(found, "state", state);
    }

    /// A line about each name that behaviours have used in this map, and that the rules lack.
    pub fn unknown_name_warnings(&self) -> impl Iterator<Item = &str> {
        self.behaviours.unknown_names.iter().map(|own| own.warning.as_str())
    }
}
