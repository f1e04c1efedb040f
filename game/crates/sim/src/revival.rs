//! Brings dead monsters back: a healer resurrects them, or they respawn on a skill level with `respawn_ticks`.

use world::rules::{ActorFlags, StepId};
use world::{Bounds, Pose};

use crate::Sim;
use crate::actor::ActorSlot;
use crate::actor_grid::{Layer, Search};
use crate::body::Headroom;
use crate::state_cursor::StateCursor;

/// Once in this many ticks, each corpse that has waited long enough respawns with a chance of `RESPAWN_CHANCE`.
const RESPAWN_PERIOD: u64 = 32;
const RESPAWN_CHANCE: f64 = 5.0 / 256.0;
/// A healer can resurrect a corpse across a gap of this size.
const HEALING_REACH: f64 = 16.0;

impl Sim {
    /// Resurrects a corpse that is within the healer's reach and has room to stand, and puts the healer at the step
    /// `then`. Returns the corpse.
    #[inline(never)]
    pub(crate) fn resurrect_nearby(&mut self, healer: ActorSlot, then: StepId) -> Option<ActorSlot> {
        if self.actors.is_buried(healer) {
            return None;
        }
        let at = self.actors[healer].body.at;
        let rule = &self.rules[self.actors[healer].kind];
        let reach = rule.radius + HEALING_REACH;
        let can_rise = |other: ActorSlot| {
            let corpse = &self.actors[other];
            let rule = &self.rules[corpse.kind];
            rule.revive.is_some()
                && corpse.is_resting_corpse()
                && self.body_distance(corpse.body.at, at) < reach + rule.radius
                && self.collider(other).fits(corpse.headroom, corpse.body.feet)
                && !self.is_occupied(other, corpse.body.at)
        };
        let search = Search::new(&[Layer::Corpses, Layer::Fixtures], Bounds::around(at), reach);
        let corpse = self.actors.first_near(search.except(healer), can_rise)?;
        self.actors[healer].angle = at.angle_to(self.actors[corpse].body.at);
        self.enter_state(healer, then);
        self.restore_to_life(corpse, self.rules[self.actors[corpse].kind].revive);
        self.take_side_of(corpse, healer);
        Some(corpse)
    }

    pub(crate) fn respawn_the_dead(&mut self) {
        let ticks = self.state.ticks;
        let Some(wait) = self.rules[self.state.skill].respawn_ticks else { return };
        if !ticks.is_multiple_of(RESPAWN_PERIOD) {
            return;
        }
        for monster in self.actors.slots() {
            let corpse = self.actors[monster];
            let rule = &self.rules[self.actors[monster].kind];
            let is_due = corpse.flags.has(ActorFlags::COUNTS)
                && corpse.is_resting_corpse()
                && ticks.saturating_sub(corpse.ai.died_at) >= wait.into();
            if !is_due {
                continue;
            }
            let Some(Pose { at, angle }) = corpse.home else { continue };
            let has_room = |sector| {
                let headroom = Headroom::of(&self.map[sector]);
                headroom.ceiling - headroom.floor >= rule.effective_height()
            };
            let idle = rule.idle;
            let is_free =
                |sim: &Self| sim.map.sector_at(&sim.grid, at).is_some_and(has_room) && !sim.is_occupied(monster, at);
            if self.state.random.chance(RESPAWN_CHANCE) && is_free(self) {
                self.place_actor(monster, Pose { at, angle });
                self.restore_to_life(monster, idle);
                if let Some(flash) = self.rules[self.state.skill].respawn_flash {
                    for place in [corpse.position(0.0), self.actors[monster].position(0.0)] {
                        self.spawn(flash, place, angle);
                    }
                }
            }
        }
    }

    /// Brings a corpse back to life. The monster must be killed again, so the map's total of kills rises.
    fn restore_to_life(&mut self, monster: ActorSlot, first: Option<StepId>) {
        let actor = &mut self.actors[monster];
        let rule = &self.rules[actor.kind];
        actor.health = rule.health;
        let kept = ActorFlags(actor.flags.0 & (ActorFlags::AMBUSH | ActorFlags::FRIENDLY).0);
        actor.flags = rule.flags.without(ActorFlags::FRIENDLY | ActorFlags::MISSILE) | kept;
        actor.cursor = StateCursor::at(first);
        actor.owner = None;
        actor.ai.target = None;
        actor.velocity = [0.0; 3];
        self.state.tally.kills.total += u32::from(actor.counts_as_kill());
        self.actors.relink(monster);
    }
}
