//! Chooses what an imported map calls its things, actions, effects, tags and textures.

use std::collections::{BTreeMap, BTreeSet};

use world::{SectorId, Tag, TextureId, TriggerId, TriggerTarget, TypeRef};

use super::entry::Entry;
use crate::exchange::kinds::{Numbers, rules_for};
use crate::wad::RawMap;
use crate::{Library, Result};

pub struct KindNames {
    pub things: BTreeMap<u16, String>,
    pub actions: BTreeMap<u16, String>,
    pub effects: BTreeMap<u16, String>,
    /// The sectors that an action targets directly, without a tag.
    direct_targets: BTreeSet<SectorId>,
}

impl KindNames {
    /// A number gets a name only if the name means that number both with the library's patches and without them. So
    /// the map exports with the same numbers, whichever files are given then.
    pub fn read(library: &Library, records: &RawMap) -> Result<Self> {
        let built_in = Vec::from_iter(library.rules().iter().filter(|file| file.is_embedded()).cloned());
        let loaded = rules_for(records, library.rules(), library)?;
        let plain = rules_for(records, &built_in, library)?;
        let mut direct_targets = BTreeSet::new();
        for (trigger, _) in &records.triggers {
            if let TriggerTarget::Sector(sector) = trigger.target {
                direct_targets.insert(sector);
            }
        }
        Ok(Self {
            things: Numbers::of(&loaded.thing_kinds).shared_names(&Numbers::of(&plain.thing_kinds)),
            actions: Numbers::of(&loaded.action_kinds).shared_names(&Numbers::of(&plain.action_kinds)),
            effects: Numbers::of(&loaded.effect_kinds).shared_names(&Numbers::of(&plain.effect_kinds)),
            direct_targets,
        })
    }

    /// A sector's tag. An untagged sector that an action targets directly gets a new tag of its own.
    pub fn sector_tag(&self, records: &RawMap, sector: SectorId) -> Option<String> {
        let own = tag_name(records.sector(sector).tag);
        own.or_else(|| self.direct_targets.contains(&sector).then(|| format!("sector-{}", sector.0)))
    }

    /// Sets `action` and `target` for the trigger of a side or a thing. Only a map that was compiled from TOML has any.
    pub fn set_trigger(&self, entry: &mut Entry, records: &RawMap, trigger: Option<TriggerId>) {
        let Some((trigger, _)) = trigger.map(|id| &records.triggers[id.0 as usize]) else { return };
        entry.text("action", kind_name(&trigger.action, &self.actions));
        let target = match trigger.target {
            TriggerTarget::Tagged(tag) => tag_name(Some(tag)),
            TriggerTarget::Sector(sector) => self.sector_tag(records, sector),
            TriggerTarget::Nothing | TriggerTarget::Untagged => None,
        };
        entry.text("target", target);
    }
}

/// A number that has no name is written as it is. Returns `None` for one of Hexen's numbers.
pub fn kind_name(kind: &TypeRef, names: &BTreeMap<u16, String>) -> Option<String> {
    match kind {
        TypeRef::Name(name) => Some(name.clone()),
        TypeRef::Number(number) => Some(names.get(number).cloned().unwrap_or_else(|| number.to_string())),
        TypeRef::Foreign(_) => None,
    }
}

pub fn tag_name(tag: Option<Tag>) -> Option<String> {
    tag.map(|Tag(number)| number.to_string())
}

/// An empty name means no texture.
pub fn texture_name(records: &RawMap, texture: Option<TextureId>) -> String {
    texture.map_or_else(String::new, |id| records.names.get(id).name.to_ascii_lowercase())
}
