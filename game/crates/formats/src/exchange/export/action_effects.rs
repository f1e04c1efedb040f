//! Sums up what a set of actions does to a map: which sectors it moves, and whether it ends the map.

use std::collections::{BTreeMap, BTreeSet};

use world::rules::{ActionBehaviour, Plane};
use world::{Rules, SectorId, Tag, Trigger, TriggerTarget};

use crate::exchange::kinds::Numbers;
use crate::exchange::losses::Losses;
use crate::wad::{Linedef, RawMap};
use crate::{File, Result, toml_map};

#[derive(Default)]
pub struct ActionEffects {
    pub floors: Targets,
    pub ceilings: Targets,
    has_exit: bool,
}

/// The targets of some actions.
#[derive(Default)]
pub struct Targets {
    tags: BTreeSet<Tag>,
    sectors: BTreeSet<SectorId>,
}

impl Targets {
    fn add(&mut self, target: TriggerTarget) {
        match target {
            TriggerTarget::Tagged(tag) => self.tags.extend([tag]),
            TriggerTarget::Sector(sector) => self.sectors.extend([sector]),
            TriggerTarget::Nothing | TriggerTarget::Untagged => {}
        }
    }

    pub fn contains(&self, records: &RawMap, id: SectorId) -> bool {
        self.sectors.contains(&id) || records.sector(id).tag.is_some_and(|tag| self.tags.contains(&tag))
    }
}

/// The trigger that a linedef's own action and tag stand for.
pub fn trigger_of(records: &RawMap, linedef: &Linedef) -> Option<Trigger> {
    let behind = records.sectors_of(linedef)[1].map_or(TriggerTarget::Nothing, TriggerTarget::Sector);
    Some(Trigger { action: linedef.action.clone()?, target: linedef.tag.map_or(behind, TriggerTarget::Tagged) })
}

impl ActionEffects {
    /// The effects of the actions on a map's lines and things, apart from those that Doom gives to its own monsters.
    pub fn of_map(records: &RawMap, rules: &Rules) -> Self {
        let mut effects = Self::default();
        for trigger in records.lines.iter().filter_map(|linedef| trigger_of(records, linedef)) {
            effects.add_trigger(&trigger, rules);
        }
        let numbers = Numbers::of(&rules.thing_kinds);
        let mut placed = BTreeSet::from_iter(records.sides.iter().filter_map(|(side, _)| side.trigger));
        for thing in records.things.iter().map(|placed| &placed.thing) {
            let kind = numbers.get(&thing.kind).and(rules.thing_kinds.get(&thing.kind));
            if kind.is_none_or(|&kind| rules[kind].death_trigger.is_none()) {
                placed.extend(thing.trigger);
            }
        }
        for id in placed {
            effects.add_trigger(&records.triggers[id.0 as usize].0, rules);
        }
        effects
    }

    /// Adds every action in a trigger's chain.
    pub fn add_trigger(&mut self, trigger: &Trigger, rules: &Rules) {
        let first = rules.action_kinds.get(&trigger.action).copied();
        for part in std::iter::successors(first, |&id| rules[id].chained_action) {
            self.add(&rules[part].behaviour, trigger.target);
        }
    }

    pub fn add(&mut self, behaviour: &ActionBehaviour, target: TriggerTarget) {
        match behaviour {
            ActionBehaviour::Exit(_) => self.has_exit = true,
            ActionBehaviour::Move(movement) => {
                if movement.moves(Plane::Floor) {
                    self.floors.add(target);
                }
                if movement.moves(Plane::Ceiling) {
                    self.ceilings.add(target);
                }
            }
            _ => {}
        }
    }

    fn moves(&self, records: &RawMap, id: SectorId) -> bool {
        self.floors.contains(records, id) || self.ceilings.contains(records, id)
    }

    /// Lists what these effects do and the `exported` ones do not. `source` is the TOML map.
    pub fn list_lost(&self, exported: &Self, records: &RawMap, source: &File, losses: &mut Losses) -> Result<()> {
        const WARNING: &str = "the map may be impossible to finish";
        if self.has_exit && !exported.has_exit {
            losses.add_serious(WARNING, &["no exit is left, so put one on a wall or a sector".to_owned()]);
        }
        let sectors = (0..records.sectors.len() as u32).map(SectorId);
        let stuck = Vec::from_iter(sectors.filter(|&id| self.moves(records, id) && !exported.moves(records, id)));
        if stuck.is_empty() {
            return Ok(());
        }
        // The records of a map for Pilaster's own rules count its tags from 1.
        let first_tag = u32::from(records.is_compiled_from_toml);
        let tag_names = toml_map::read_tag_names(source)?;
        let tag_names = BTreeMap::from_iter(tag_names.into_iter().map(|(Tag(tag), name)| (Tag(tag + first_tag), name)));
        let name_of = |id: SectorId| {
            let tag_name = records.sector(id).tag.and_then(|tag| tag_names.get(&tag));
            tag_name.cloned().unwrap_or_else(|| format!("[[sector]] number {}", id.0 + 1))
        };
        let names = Vec::from_iter(BTreeSet::from_iter(stuck.into_iter().map(name_of)));
        losses.add_serious(&format!("{WARNING}, because nothing opens or moves these sectors any more"), &names);
        Ok(())
    }
}
