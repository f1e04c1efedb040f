//! Relates the names of things, actions and effects to Doom's numbers.

use std::collections::{BTreeMap, BTreeSet};

use world::{Map, Rules, Trigger, TriggerTarget, TypeRef};

use crate::rules::{self, UsedKinds};
use crate::wad::RawMap;
use crate::{File, Library, Result, did_you_mean};

/// The number of each name that has one.
pub struct Numbers(BTreeMap<String, u16>);

impl Numbers {
    pub fn of<Id: Ord + Copy>(kinds: &BTreeMap<TypeRef, Id>) -> Self {
        let mut by_id = BTreeMap::new();
        for (kind, &id) in kinds {
            if let TypeRef::Number(number) = kind {
                by_id.entry(id).or_insert(*number);
            }
        }
        let numbered = |(kind, id): (&TypeRef, &Id)| match kind {
            TypeRef::Name(name) => Some((name.clone(), *by_id.get(id)?)),
            _ => None,
        };
        Self(kinds.iter().filter_map(numbered).collect())
    }

    pub fn get(&self, kind: &TypeRef) -> Option<u16> {
        match kind {
            TypeRef::Name(name) => self.0.get(name).copied(),
            TypeRef::Number(number) => Some(*number),
            TypeRef::Foreign(_) => None,
        }
    }

    /// The name of each number that has the same name in `other`.
    pub fn shared_names(self, other: &Self) -> BTreeMap<u16, String> {
        let shared = self.0.into_iter().filter(|(name, number)| other.0.get(name) == Some(number));
        shared.map(|(name, number)| (number, name)).collect()
    }
}

/// Reads some rules files, with the members of families that a map's records use.
pub fn rules_for(records: &RawMap, files: &[File], library: &Library) -> Result<Rules> {
    let of_lines = records.lines.iter().filter_map(|linedef| linedef.action.clone());
    let actions = of_lines.chain(records.triggers.iter().map(|(trigger, _)| trigger.action.clone()));
    let users = Map {
        triggers: actions.map(|action| Trigger { action, target: TriggerTarget::Nothing }).collect(),
        sectors: records.sectors.iter().map(|(sector, _)| sector.clone()).collect(),
        ..Map::default()
    };
    rules::read(files, &library.strings, UsedKinds::of(&users), |located| Ok(located.rules))
}

/// For things, actions and effects: a heading, and the map's names that the rules do not define.
pub fn describe_unknown(records: &RawMap, rules: &Rules) -> [(String, Vec<String>); 3] {
    let things = records.things.iter().map(|placed| &placed.thing.kind);
    let of_lines = records.lines.iter().filter_map(|linedef| linedef.action.as_ref());
    let actions = of_lines.chain(records.triggers.iter().map(|(trigger, _)| &trigger.action));
    let effects = records.sectors.iter().filter_map(|(sector, _)| sector.effect.as_ref());
    let lists = [
        ("things", names_among(things), names_among(rules.thing_kinds.keys())),
        ("actions", names_among(actions), names_among(rules.action_kinds.keys())),
        ("effects", names_among(effects), names_among(rules.effect_kinds.keys())),
    ];
    lists.map(|(noun, used, known)| {
        let with_hint = |name: &&str| format!("{name}{}", did_you_mean(name, known.iter().copied()));
        let unknown = Vec::from_iter(used.difference(&known).map(with_hint));
        (format!("{noun} that the rules do not define"), unknown)
    })
}

fn names_among<'a>(kinds: impl Iterator<Item = &'a TypeRef>) -> BTreeSet<&'a str> {
    kinds.filter_map(|kind| if let TypeRef::Name(name) = kind { Some(name.as_str()) } else { None }).collect()
}

/// A name or a number, as a message shows it.
pub fn describe(kind: &TypeRef) -> String {
    match kind {
        TypeRef::Name(name) => name.clone(),
        TypeRef::Number(number) | TypeRef::Foreign(number) => number.to_string(),
    }
}
