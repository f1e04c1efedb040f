//! Finds the events that the simulation does not report, by comparing each tick with the one before.

use pilaster_api::world::EventKind;
use sim::{Mover, Outcome, Sim, SimEvent};
use world::rules::WeaponId;

use super::events::{LevelEvent, PlaneMove};

/// The distance between two footsteps at the slowest walk, in map units.
const SHORTEST_STRIDE: f64 = 48.0;
/// A stride is longer by the distance that the player covers in this many ticks. A run has 3.5 steps a second.
const STRIDE_TICKS: f64 = 7.0;
/// There is room for this many moving planes from the start, so that a steady frame allocates nothing.
const USUAL_MOST_MOVES: usize = 64;

pub struct EventFinder {
    weapon: Option<WeaponId>,
    is_finished: bool,
    distance_since_footstep: f64,
    /// The planes that moved in the last tick, sorted.
    moves: Vec<PlaneMove>,
    earlier_moves: Vec<PlaneMove>,
}

impl EventFinder {
    pub fn new(sim: &Sim) -> Self {
        Self {
            weapon: sim.player().weapon_state.weapon,
            is_finished: sim.outcome() == Some(Outcome::Finished),
            distance_since_footstep: 0.0,
            moves: Vec::with_capacity(USUAL_MOST_MOVES),
            earlier_moves: Vec::with_capacity(USUAL_MOST_MOVES),
        }
    }

    /// Adds the events of the last tick, in which the player moved `speed` units over the ground.
    pub fn after_tick(&mut self, sim: &Sim, speed: f64, events: &mut Vec<LevelEvent>) {
        let [x, y] = sim.player_actor().at().units();
        let feet = [x, y, sim.player_actor().feet()];
        if self.takes_step(sim, speed) {
            events.push(LevelEvent::Footstep { feet, speed });
        }
        if sim.events().contains(&SimEvent::Secret) {
            events.push(LevelEvent::Secret(feet));
        }
        self.find_moves(sim, events);

        let weapon = sim.player().weapon_state.weapon;
        if weapon != self.weapon {
            self.weapon = weapon;
            events.extend(weapon.map(LevelEvent::WeaponChange));
        }
        if !self.is_finished && sim.outcome() == Some(Outcome::Finished) {
            self.is_finished = true;
            events.push(LevelEvent::Plain(EventKind::MapEnd));
        }
    }

    fn takes_step(&mut self, sim: &Sim, speed: f64) -> bool {
        let body = sim.player_actor();
        if sim.events().iter().any(|event| matches!(event, SimEvent::Landed(..))) {
            self.distance_since_footstep = 0.0;
        } else if body.is_alive() && body.is_on_ground() {
            self.distance_since_footstep += speed;
        }
        let is_due = self.distance_since_footstep >= SHORTEST_STRIDE + STRIDE_TICKS * speed && body.is_on_ground();
        if is_due {
            self.distance_since_footstep = 0.0;
        }
        is_due
    }

    fn find_moves(&mut self, sim: &Sim, events: &mut Vec<LevelEvent>) {
        std::mem::swap(&mut self.moves, &mut self.earlier_moves);
        self.moves.clear();
        self.moves.extend(sim.movers().iter().filter_map(last_move));
        self.moves.sort_unstable();
        let stopped = self.earlier_moves.iter().filter(|earlier| self.moves.binary_search(earlier).is_err());
        events.extend(stopped.copied().map(LevelEvent::MoveStop));
        let started = self.moves.iter().filter(|present| self.earlier_moves.binary_search(present).is_err());
        events.extend(started.copied().map(LevelEvent::MoveStart));
    }
}

/// How a mover's plane moved in the last tick, if it did.
fn last_move(mover: &Mover) -> Option<PlaneMove> {
    let is_ceiling = mover.ceiling_rise != 0.0;
    let rise = if is_ceiling { mover.ceiling_rise } else { mover.floor_rise };
    (rise != 0.0).then_some(PlaneMove { sector: mover.sector, is_ceiling, is_rising: rise > 0.0, action: mover.action })
}
