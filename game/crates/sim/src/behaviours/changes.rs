//! Carries out behaviours' changes to actors.

use pilaster_api::abi::Vector;
use world::Angle;
use world::rules::{ActorFlags, ThingId};

use super::room::point_under;
use crate::Sim;
use crate::actor::{ActorSlot, PLAYER};
use crate::body::{BodyPosition, Headroom};
use crate::state_cursor::StateCursor;

/// An actor that is moved further than this is drawn jumping there, and not gliding.
const LONGEST_GLIDE: f64 = 128.0;

pub fn angle_from_radians(radians: f64) -> Angle {
    Angle::from_degrees((radians % std::f64::consts::TAU).to_degrees())
}

impl Sim {
    pub(super) fn spawn_below_ceiling(&mut self, kind: ThingId, position: Vector, angle: Angle) -> Option<ActorSlot> {
        let highest = self.map[self.sector_under(position)?].ceiling - self.rules[kind].effective_height();
        self.spawn(kind, [position.x, position.y, position.z.min(highest)], angle)
    }

    /// Takes an actor out of play. Its slot stays in use, because the behaviour's caller may still be working on it.
    pub(super) fn retire(&mut self, slot: ActorSlot) {
        let actor = &mut self.actors[slot];
        let rule = &self.rules[actor.kind];
        let is_treasure = rule.pickup.as_ref().is_some_and(|gift| gift.is_treasure);
        let tally = &mut self.state.tally;
        tally.kills.total = tally.kills.total.saturating_sub(u32::from(actor.counts_as_kill() && actor.is_alive()));
        tally.treasures.total = tally.treasures.total.saturating_sub(u32::from(is_treasure));
        actor.health = 0;
        actor.flags.set(ActorFlags::SOLID, false);
        actor.cursor = StateCursor::at(None);
        self.behaviours.removed.insert(actor.serial);
        self.actors.relink(slot);
    }

    pub(super) fn move_to(&mut self, slot: ActorSlot, position: Vector) -> bool {
        let Some(sector) = self.sector_under(position) else { return false };
        let at = point_under(position);
        let own = Headroom::of(&self.map[sector]);
        let collider = self.collider(slot);
        let headroom = collider.headroom(BodyPosition { at, feet: position.z.max(own.floor) }, own);
        let feet = position.z.min(headroom.ceiling - collider.height).max(headroom.floor);
        self.actors.set_position(slot, at);
        let actor = &mut self.actors[slot];
        actor.sector = sector;
        actor.headroom = headroom;
        actor.body.feet = feet;
        if actor.previous_body.at.distance(at) > LONGEST_GLIDE {
            actor.previous_body = actor.body;
        }
        true
    }

    pub(super) fn retarget(&mut self, slot: ActorSlot, target: Option<ActorSlot>) {
        let was_asleep = self.actors[slot].is_alive() && !self.actors[slot].is_awake();
        self.actors[slot].ai.target = target.map(|target| self.actors.handle(target));
        if let Some(target) = target.filter(|_| was_asleep) {
            self.wake(slot, target);
        }
    }

    pub(super) fn enter_named_state(&mut self, slot: ActorSlot, state: &str) -> bool {
        let Some(step) = self.states_of(slot).and_then(|states| states.step(state, 0)) else {
            self.warn_if_no_state(state);
            return false;
        };
        if slot == PLAYER {
            let hand = &mut self.state.player.weapon_state;
            hand.cursor = StateCursor::at(Some(step));
            hand.is_firing = state != "ready";
        } else {
            self.enter_state(slot, step);
        }
        true
    }
}
