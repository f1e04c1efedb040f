//! Matches a game's keys to Doom's three colours.

use std::collections::{BTreeMap, BTreeSet};

use world::Rules;
use world::rules::KeyId;

use crate::wad::RawMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum KeyColour {
    Red,
    Blue,
    Yellow,
}

const COLOURS: [(KeyColour, [u8; 3]); 3] =
    [(KeyColour::Red, [255, 0, 0]), (KeyColour::Blue, [0, 0, 255]), (KeyColour::Yellow, [255, 255, 0])];

pub struct KeyColours(BTreeMap<KeyId, KeyColour>);

impl KeyColours {
    /// Gives each key that the map uses the nearest colour that is still free. A fourth key gets none.
    pub fn choose(records: &RawMap, rules: &Rules) -> Self {
        let things = records.things.iter().filter_map(|placed| rules.thing_kinds.get(&placed.thing.kind));
        let mut used = BTreeSet::from_iter(things.filter_map(|&kind| rules[kind].pickup.as_ref()?.key));
        let of_lines = records.lines.iter().filter_map(|linedef| linedef.action.as_ref());
        for action in of_lines.chain(records.triggers.iter().map(|(trigger, _)| &trigger.action)) {
            let lock = rules.action_kinds.get(action).and_then(|&id| rules[id].lock.as_ref());
            used.extend(lock.into_iter().flat_map(|lock| &lock.keys));
        }
        let mut pairs = Vec::new();
        for key in used {
            for (colour, rgb) in COLOURS {
                let distance: u32 = rules[key].colour.iter().zip(rgb).map(|(a, b)| u32::from(a.abs_diff(b))).sum();
                pairs.push((distance, key, colour));
            }
        }
        pairs.sort();
        let mut chosen = BTreeMap::new();
        for (_, key, colour) in pairs {
            if !chosen.values().any(|&taken| taken == colour) {
                chosen.entry(key).or_insert(colour);
            }
        }
        Self(chosen)
    }

    pub fn of(&self, key: KeyId) -> Option<KeyColour> {
        self.0.get(&key).copied()
    }
}
