//! Relates the names of things, actions and effects to Doom's numbers.

use std::collections::BTreeMap;

use world::{Map, Rules, Trigger, TriggerTarget, TypeRef};

use crate::rules::{self, UsedKinds};
use crate::wad::RawMap;
use crate::{File, Library, Result};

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

/// A name or a number, as a message shows it.
pub fn describe(kind: &TypeRef) -> String {
    match kind {
        TypeRef::Name(name) => name.clone(),
        TypeRef::Number(number) | TypeRef::Foreign(number) => number.to_string(),
    }
}
