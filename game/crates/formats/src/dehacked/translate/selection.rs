//! Decides which things and weapons the translation replaces. The rest keep the tables of Doom's own rules.

use std::collections::{BTreeMap, BTreeSet};

use super::limits::MAX_STEPS;
use super::machine::{Context, Translated, Usage};
use super::{things, weapons};
use crate::dehacked::bits::thing::{BOUNCES, MISSILE};
use crate::dehacked::tables::Tables;
use crate::dehacked::warnings::Entry;

/// In Doom's rules, the tables of the other things inherit from the first thing's, or are built on it. When the first is
/// replaced, they must be replaced too.
const DEPENDANTS: [(&str, &[&str]); 7] = [
    ("zombie", &["shotgun_zombie"]),
    ("shotgun_zombie", &["chaingun_zombie", "officer"]),
    ("demon", &["spectre"]),
    ("baron", &["hell_knight"]),
    ("imp_ball", &["cacodemon_ball", "baron_ball"]),
    ("revenant_missile", &["revenant"]),
    ("armour", &["heavy_armour"]),
];
/// All the other weapons inherit from this one.
const FIST: Entry = Entry::Weapon(0);

/// The translation of each thing and weapon of one set of tables.
pub struct Translations {
    pub entries: BTreeMap<Entry, Translated>,
    /// The entries that were left out, because the others had used up [`MAX_STEPS`].
    pub too_long: Vec<Entry>,
}

impl Translations {
    pub fn of(context: &Context<'_>) -> Self {
        let weapons = (0..context.tables.weapons.len()).map(Entry::Weapon);
        let mut translations = Self { entries: BTreeMap::new(), too_long: Vec::new() };
        let mut steps_left = MAX_STEPS;
        for entry in weapons.chain(context.tables.things.keys().copied().map(Entry::Thing)) {
            let translated = match entry {
                Entry::Weapon(index) => weapons::weapon(context, index, steps_left),
                Entry::Thing(number) => things::thing(context, number, steps_left),
                _ => None,
            };
            steps_left -= translated.as_ref().map_or(steps_left, |translated| translated.frames.len());
            match translated {
                Some(translated) => _ = translations.entries.insert(entry, translated),
                None => translations.too_long.push(entry),
            }
        }
        translations
    }

    /// The entries that differ from `original`'s, and all that must be replaced along with them.
    pub fn to_replace(&self, original: &Self, tables: &Tables) -> BTreeSet<Entry> {
        let is_changed = |entry: &Entry| {
            let table = |of: &'_ Self| of.entries.get(entry).map(|translated| translated.table.clone());
            table(self) != table(original)
        };
        let changed = BTreeSet::from_iter(self.entries.keys().copied().filter(is_changed));
        // The attacks in Doom's rules have their projectiles' damage written in.
        let fires_changed = |translated: &Translated| {
            translated
                .uses
                .iter()
                .any(|&(thing, usage)| usage == Usage::Fires && changed.contains(&Entry::Thing(thing)))
        };
        let shooters = self.entries.iter().filter(|(_, translated)| fires_changed(translated)).map(|(&entry, _)| entry);
        let mut pending = Vec::from_iter(shooters.chain(changed.iter().copied()));
        let mut replaced = BTreeSet::new();
        while let Some(entry) = pending.pop() {
            let Some(translated) = self.entries.get(&entry).filter(|_| replaced.insert(entry)) else { continue };
            pending.extend(dependants(entry, tables));
            for &(number, usage) in &translated.uses {
                // A projectile of Doom's rules has no `impact`, and so cannot be thrown or spawned in flight.
                let thing = tables.thing(number);
                if usage == Usage::Fires || thing.bits & (MISSILE | BOUNCES) != 0 || !thing.has_rules {
                    pending.push(Entry::Thing(number));
                }
            }
        }
        replaced
    }
}

fn dependants(entry: Entry, tables: &Tables) -> Vec<Entry> {
    let Entry::Thing(number) = entry else {
        return if entry == FIST { (1..tables.weapons.len()).map(Entry::Weapon).collect() } else { Vec::new() };
    };
    let name = &tables.thing(number).name;
    let Some((_, names)) = DEPENDANTS.iter().find(|(parent, _)| parent == name) else { return Vec::new() };
    let things = Tables::original().things.iter().filter(|(_, thing)| names.contains(&thing.name.as_str()));
    things.map(|(&number, _)| Entry::Thing(number)).collect()
}
