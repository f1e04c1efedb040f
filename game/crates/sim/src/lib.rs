//! The simulation: one [`Command`] in and some [`Event`]s out, 35 times a second.
//!
//! It has no clock, files, libm or hash order, and its floats use only the operations that IEEE 754
//! fixes, so the same commands give the same result on every platform. It names no monster or weapon:
//! it is a vocabulary of behaviours, and [`Rules`] say which has what.

mod actor;
mod actors;
mod attacks;
mod collision;
mod command;
mod damage;
mod destinations;
mod event;
mod floors;
mod hand;
mod hash;
mod inventory;
mod layout;
mod monsters;
mod motion;
mod movers;
mod offspring;
mod player;
mod populate;
mod powers;
mod projectiles;
mod random;
mod revision;
mod revival;
mod senses;
mod shown;
pub mod snapshot;
mod steps;
mod teleports;
mod trace;
mod triggers;
mod unwedging;

use std::sync::Arc;

pub use actor::Actor;
use actors::{Actors, PLAYER};
pub use collision::HIGHEST_STEP;
pub use command::{Command, WeaponChoice};
pub use event::Event;
use floors::Flooring;
pub use hand::Hand;
pub use inventory::Inventory;
use layout::Layout;
pub use motion::GRAVITY;
pub use movers::Mover;
pub use player::{EYE_HEIGHT, Player};
pub use populate::Setup;
use random::Random;
pub use revision::Revision;
pub use shown::{Lights, Shown};
pub use snapshot::{Carry, Snapshot};
use world::rules::{Effect, Exit, SkillId};
use world::{FaceId, Grid, LineId, Map, Rules, SectorId, Target, TriggerId};

/// How a map has come to an end. Nothing happens in it after that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// An exit was reached.
    Finished,
    /// The player died, and has asked to try again.
    Restart,
}

/// Each is how many there have been, and how many the map has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub kills: [u32; 2],
    pub treasures: [u32; 2],
    pub secrets: [u32; 2],
}

/// All that changes in play, but for the actors and the map's own heights and lights.
#[derive(Clone, Debug)]
struct State {
    ticks: u64,
    random: Random,
    skill: SkillId,
    player: Player,
    movers: Vec<Mover>,
    /// By sector: whether a shot has been heard in it, and whether its secret has been found.
    heard: Vec<bool>,
    found: Vec<bool>,
    /// By trigger.
    spent: Vec<bool>,
    /// By line: whether the player has seen it. Only the automap reads this.
    seen: Vec<bool>,
    /// Switches that are on, each with the tick at which it springs back, if it does.
    pressed: Vec<(TriggerId, Option<u64>)>,
    tally: Tally,
    outcome: Option<Outcome>,
    took_secret_exit: bool,
    /// The player was dead when the exit was reached, and begins the next map with nothing.
    finished_dead: bool,
    /// The floors that are not as they began.
    floorings: Vec<(SectorId, Flooring)>,
}

pub struct Sim {
    map: Map,
    grid: Grid,
    rules: Arc<Rules>,
    revision: Revision,
    layout: Layout,
    actors: Actors,
    state: State,
    events: Vec<Event>,
    /// Scratch, kept so that a tick allocates nothing.
    crossings: Vec<(f64, FaceId)>,
    nearby: Vec<usize>,
    flooded: Vec<bool>,
    flood: Vec<SectorId>,
    muffled: Vec<SectorId>,
}

impl Sim {
    pub fn tick(&mut self, command: &Command) {
        self.events.clear();
        self.actors.begin_tick();
        self.state.movers.retain_mut(Mover::begin_tick);
        if self.state.outcome.is_some() {
            return;
        }
        self.run_player(command);
        // What is spawned on the way may take its turn too.
        let (mut index, is_fast) = (PLAYER + 1, self.rules[self.state.skill].is_fast);
        while index < self.actors.slots() {
            if self.actors[index].is_here() {
                self.think(index);
                self.move_actor(index);
                if is_fast && self.hurries(index) {
                    self.think(index);
                    self.move_actor(index);
                }
            }
            index += 1;
        }
        self.respawn_the_dead();
        self.run_timers();
        self.run_movers();
        self.release_switches();
        self.state.ticks += 1;
    }

    /// What the last tick brought.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// All that are in the map, but for the player.
    pub fn actors(&self) -> impl Iterator<Item = &Actor> {
        self.actors.all()[PLAYER + 1..].iter().filter(|actor| actor.is_here())
    }

    /// The player, as a thing among the others.
    pub fn avatar(&self) -> &Actor {
        &self.actors[PLAYER]
    }

    pub fn player(&self) -> &Player {
        &self.state.player
    }

    pub fn movers(&self) -> &[Mover] {
        &self.state.movers
    }

    /// The sectors that have an effect.
    pub fn effects(&self) -> impl Iterator<Item = (SectorId, &Effect)> {
        self.layout.effects.iter().map(|(&sector, &effect)| (sector, &self.rules[effect]))
    }

    pub fn sectors<'a>(&'a self, target: &'a Target) -> &'a [SectorId] {
        self.layout.sectors(target)
    }

    pub fn has_seen(&self, line: LineId) -> bool {
        let is_known = || self.state.seen[line.0 as usize] || self.powers().any(|(power, _)| power.reveals_map);
        self.map[line].marks.is_charted.unwrap_or_else(is_known)
    }

    pub fn skill(&self) -> SkillId {
        self.state.skill
    }

    pub fn tally(&self) -> Tally {
        self.state.tally
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.state.outcome
    }

    /// By which a finished map was left.
    pub fn exit(&self) -> Exit {
        if self.state.took_secret_exit { Exit::Secret } else { Exit::Usual }
    }

    /// The map that it leads to.
    pub fn next_map(&self) -> Option<&str> {
        self.map.secret_next.as_deref().filter(|_| self.state.took_secret_exit).or(self.map.next.as_deref())
    }

    pub fn ticks(&self) -> u64 {
        self.state.ticks
    }
}
