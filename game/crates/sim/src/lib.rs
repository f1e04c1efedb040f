//! The simulation: one [`Command`] in and some [`SimEvent`]s out, 35 times a second.
//!
//! The simulation uses no clock, files, libm or hash-map order, and only those floating-point operations whose results
//! IEEE 754 defines exactly. The same commands therefore give the same result on every platform. The code names no
//! monster or weapon: it provides behaviours, and the [`Rules`] say which thing has which behaviour.

mod actions;
mod actor;
mod actor_grid;
mod actors;
mod attacks;
mod behaviours;
mod blasts;
mod body;
mod boss_actions;
mod bouncing;
mod carry;
mod cause;
mod census;
mod cheats;
mod collision;
mod command;
mod conditions;
mod crossings;
mod damage;
mod event;
mod falling;
mod flags;
mod floor_style;
mod floors;
mod forces;
mod hash;
mod impact;
mod interpolation;
mod inventory;
mod map_tables;
mod momentum;
mod monsters;
mod motion;
mod mover_goals;
mod mover_steps;
mod movers;
mod music_changes;
mod plane_moves;
mod player;
mod populate;
mod powers;
mod projectiles;
mod random;
mod revision;
mod revival;
mod scrollers;
mod seeking;
mod senses;
mod sides;
pub mod snapshot;
mod spawn_attacks;
mod square;
mod square_slide;
mod state_actions;
mod state_cursor;
mod states;
mod step_cache;
mod steps;
mod strides;
mod teleports;
mod trace;
mod triggers;
mod unwedging;
mod weapon;
mod weapon_actions;
mod work_limit;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use actor::SimActor;
use actor::{ActorSlot, PLAYER};
use actors::Actors;
use behaviours::BehaviourRunner;
pub use behaviours::GameplayStates;
pub use carry::Carry;
pub use collision::MAX_STEP_HEIGHT;
pub use command::{Command, WeaponChoice};
pub use event::{ActorRef, CombatReport, MapSurface, SimEvent};
pub use falling::GRAVITY;
use floor_style::FloorStyle;
use forces::Forces;
pub use impact::{Impact, ImpactKind};
pub use interpolation::{InterpolatedScene, LightOptions};
pub use inventory::Inventory;
use map_tables::MapTables;
pub use mover_goals::AffectedSector;
pub use movers::Mover;
use music_changes::MusicState;
pub use player::{EYE_HEIGHT, SimPlayer};
pub use populate::SimSetup;
use random::Random;
pub use revision::Revision;
use scrollers::{ControlSector, Scrollers};
pub use snapshot::Snapshot;
use trace::FaceCrossing;
use triggers::PressedSwitch;
pub use weapon::WeaponState;
use world::rules::{EffectId, ExitKind, SectorEffect, SkillId};
use world::{Bounds, Grid, LineId, Map, Rules, SectorId, TriggerTarget};
pub use world::{Progress, Tally};

/// How a map has ended. The simulation does nothing more after the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// An exit was reached.
    Finished,
    /// The player died, and has asked to try again.
    Restart,
}

/// Everything that changes during play, except the actors and the map's own heights and lights.
#[derive(Clone, Debug)]
struct SimState {
    ticks: u64,
    random: Random,
    skill: SkillId,
    player: SimPlayer,
    movers: Vec<Mover>,
    /// For each sector, whether a shot has been heard there.
    sectors_with_noise: Vec<bool>,
    /// For each sector, whether its secret has been found.
    secrets_found: Vec<bool>,
    /// For each trigger, whether it has been used up.
    triggers_spent: Vec<bool>,
    /// For each line, whether the player has seen it. Only the automap reads this.
    lines_seen: Vec<bool>,
    /// The switches that are on.
    switches_on: Vec<PressedSwitch>,
    tally: Tally,
    music: MusicState,
    outcome: Option<Outcome>,
    took_secret_exit: bool,
    /// The player was dead when the exit was reached, and begins the next map with nothing.
    finished_dead: bool,
    /// The sectors whose floor texture or effect has changed since the map began.
    changed_floors: Vec<(SectorId, FloorStyle)>,
    /// The sectors to which an action has given the light of an effect.
    changed_lightings: BTreeMap<SectorId, EffectId>,
    /// For each trigger, whether its alternating action goes the other way next time.
    triggers_reversed: Vec<bool>,
    control_sectors: Vec<ControlSector>,
}

/// One map in play.
pub struct Sim {
    map: Map,
    grid: Grid,
    rules: Arc<Rules>,
    revision: Revision,
    tables: MapTables,
    scrollers: Scrollers,
    forces: Forces,
    /// The track of each sector that changes the music.
    music_sectors: BTreeMap<SectorId, u8>,
    actors: Actors,
    state: SimState,
    behaviours: BehaviourRunner,
    events: Vec<SimEvent>,
    impacts: Vec<Impact>,
    /// This tick's command moves the player. It is set before anything moves.
    is_player_walking: bool,
    /// This tick's command aims the player's shots up and down.
    has_aim_assist: bool,
    /// A copy of the skill level's `is_fast`, which every monster reads in every tick.
    is_fast_skill: bool,
    /// See `work_limit.rs`.
    work_left: usize,
    /// The result of the last `find_crossings`. This field and those below are scratch buffers, which are kept so that
    /// a tick allocates nothing.
    crossings: Vec<FaceCrossing>,
    nearby: Vec<ActorSlot>,
    flooded: Vec<bool>,
    flood: Vec<SectorId>,
    muffled: Vec<SectorId>,
}

impl Sim {
    pub fn tick(&mut self, command: &Command) {
        self.events.clear();
        self.impacts.clear();
        self.behaviours.messages.clear();
        self.actors.begin_tick();
        self.reset_work();
        self.is_fast_skill = self.rules[self.state.skill].is_fast;
        self.state.movers.retain_mut(Mover::begin_tick);
        if self.state.outcome.is_some() {
            return;
        }
        self.begin_behaviours();
        self.run_player(command);
        // The length is read again each time, so an actor that is spawned during this loop may get a turn too.
        let mut actor = PLAYER.next();
        while actor.0 < self.actors.slot_count() {
            if self.actors[actor].is_here() {
                self.think(actor);
                self.move_actor(actor);
                if self.is_fast_skill && self.takes_extra_turn(actor) {
                    self.think(actor);
                    self.move_actor(actor);
                }
            }
            actor = actor.next();
        }
        self.kill_grounded_monsters();
        self.respawn_the_dead();
        self.run_scrollers();
        self.run_forces();
        self.run_timers();
        self.run_movers();
        self.release_switches();
        self.change_music();
        self.end_behaviours();
        self.state.ticks += 1;
    }

    /// The events of the last tick.
    pub fn events(&self) -> &[SimEvent] {
        &self.events
    }

    /// Restarts the random numbers from a seed. A demo does not record this, so do not call it while recording.
    pub fn seed_random(&mut self, seed: u64) {
        self.state.random = Random(seed);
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

    /// All the actors that are in the map, except the player.
    pub fn actors(&self) -> impl Iterator<Item = &SimActor> {
        self.actors.all()[PLAYER.next().0..].iter().filter(|actor| actor.is_here())
    }

    /// The player's own actor.
    pub fn player_actor(&self) -> &SimActor {
        &self.actors[PLAYER]
    }

    pub fn player(&self) -> &SimPlayer {
        &self.state.player
    }

    pub fn movers(&self) -> &[Mover] {
        &self.state.movers
    }

    /// The sectors that have an effect.
    pub fn effects(&self) -> impl Iterator<Item = (SectorId, &SectorEffect)> {
        (0..)
            .map(SectorId)
            .zip(&self.tables.effects)
            .filter_map(|(sector, &effect)| Some((sector, &self.rules[effect?])))
    }

    /// The sectors whose light is animated, each with the effect that does so.
    pub fn lightings(&self) -> impl Iterator<Item = (SectorId, &SectorEffect)> {
        self.tables.lightings.iter().map(|(&sector, &effect)| (sector, &self.rules[effect]))
    }

    pub fn sectors<'a>(&'a self, target: &'a TriggerTarget) -> &'a [SectorId] {
        self.tables.sectors(target)
    }

    /// The box round all of a sector's lines.
    pub fn sector_bounds(&self, sector: SectorId) -> Bounds {
        self.tables.bounds[sector.0 as usize]
    }

    pub fn has_seen(&self, line: LineId) -> bool {
        let is_known = || self.state.lines_seen[line.0 as usize] || self.powers().any(|(power, _)| power.reveals_map);
        self.map[line].flags.shows_on_automap.unwrap_or_else(is_known)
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

    /// The exit by which the player left a finished map.
    pub fn exit(&self) -> ExitKind {
        if self.state.took_secret_exit { ExitKind::Secret } else { ExitKind::Normal }
    }

    /// The name of the map that [`Sim::exit`] leads to.
    pub fn next_map(&self) -> Option<&str> {
        match &self.map.secret_next {
            Some(secret_map) if self.state.took_secret_exit => Some(secret_map),
            _ => self.map.next.as_deref(),
        }
    }

    pub fn ticks(&self) -> u64 {
        self.state.ticks
    }
}
