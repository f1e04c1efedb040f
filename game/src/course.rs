//! A run through a game's maps: its skill, and what the player takes from each map to the next.

use std::sync::Arc;

use anyhow::{Result, ensure};
use formats::{Library, fold, offer};
use sim::{Carry, Outcome, Revision, Setup, Sim};
use world::rules::{Exit, ThingId};
use world::{Map, Rules};

/// What is chosen as a game begins.
#[derive(Clone, Default)]
pub struct Terms {
    /// With none, or one that the rules have lost, it is the usual one.
    pub skill: Option<String>,
    /// Only those whose death opens the way are left.
    pub no_monsters: bool,
}

/// All that is needed to begin a map.
#[derive(Clone)]
pub struct Course {
    /// The game's files, or those that a save or demo carries.
    pub library: Library,
    /// They hold for every map.
    pub terms: Terms,
    /// What the player came into this map with. With none, a fresh start.
    pub entry: Option<Carry>,
    /// The latest, unless an older demo is being played.
    pub revision: Revision,
    /// The run began in a chosen map or with no monsters, or its files were edited. It has autosaves of its own.
    pub is_test_run: bool,
}

impl Terms {
    pub(crate) fn check(&self, rules: &Rules) -> Result<()> {
        let Some(skill) = &self.skill else { return Ok(()) };
        let names = rules.skills.iter().map(|skill| skill.name.as_str());
        let refusal = || match skill.parse::<u32>() {
            Ok(number) => format!("there is no skill {number}; use a number from 1 to {}", rules.skills.len()),
            Err(_) => offer("skill", skill, names),
        };
        ensure!(rules.skill_named(&fold(skill)).is_some(), "--skill: {}", refusal());
        Ok(())
    }
}

impl Course {
    /// A fresh start.
    pub fn new(library: Library, terms: Terms) -> Self {
        Self { library, is_test_run: terms.no_monsters, terms, entry: None, revision: Revision::LATEST }
    }

    pub(crate) fn begin(&self, map: Map, rules: Arc<Rules>) -> Sim {
        let skill = self.terms.skill.as_ref().and_then(|skill| rules.skill_named(&fold(skill)));
        let carry = self.entry.as_ref();
        Sim::new(map, rules, Setup { skill, no_monsters: self.terms.no_monsters, carry, revision: self.revision })
    }

    /// With no pictures.
    pub fn begin_unseen(&self, map: &str) -> Result<Sim> {
        let (map, rules) = self.library.load_unseen(Some(map))?;
        Ok(self.begin(map, rules))
    }

    /// The map that follows one that has ended, if any does. A second try is never begun half dead.
    pub fn follow(&mut self, sim: &Sim) -> Option<String> {
        if sim.outcome()? == Outcome::Restart {
            self.entry.take_if(|_| sim.rules().player.restarts_bare);
            self.entry
                .iter_mut()
                .for_each(|entry| entry.health = entry.health.max(sim.rules()[ThingId::PLAYER].health));
            return Some(sim.map().name.clone());
        }
        let name = sim.map().name.as_str();
        let repeats = sim.exit() == Exit::Secret
            && self.entry.is_some()
            && sim.rules().maps.get(&fold(name)).is_some_and(|rule| rule.secret_repeats);
        let next = if repeats { Some(name) } else { sim.next_map() };
        self.entry = Some(sim.carry_to_next_map());
        next.filter(|next| self.library.has_map(next)).map(str::to_owned)
    }
}
