//! The dead come back: raised by a healer, or by themselves on a skill that `respawns`.

use world::{Bounds, Pose};

use crate::Sim;
use crate::collision::Headroom;
use crate::steps::Cursor;

/// Once in so many ticks, each corpse that has waited long enough has this chance.
const RESPAWN_PERIOD: u64 = 32;
const RESPAWN_CHANCE: f64 = 5.0 / 256.0;
/// A healer need not quite touch.
const HEALING_REACH: f64 = 16.0;

impl Sim {
    /// Whether it found a corpse within reach that has room to stand.
    pub(crate) fn heal_nearby(&mut self, index: usize) -> bool {
        let (at, rule) = (self.actors[index].body.at, &self.rules[self.actors[index].kind]);
        let (Some(heal), reach) = (rule.heal, rule.radius + HEALING_REACH) else { return false };
        let can_rise = |other: usize| {
            let (corpse, rule) = (&self.actors[other], &self.rules[self.actors[other].kind]);
            let is_ready = corpse.is_at_rest_and_dead()
                && corpse.body.at.distance(at) < reach + rule.radius
                && self.space(other).admits(corpse.room, corpse.body.feet)
                && self.occupant(other, corpse.body.at).is_none();
            Some((other, rule.revive?)).filter(|_| is_ready)
        };
        let Some((corpse, revive)) = self.actors.near(Bounds::around(at), reach).find_map(can_rise) else {
            return false;
        };
        self.actors[index].angle = at.bearing(self.actors[corpse].body.at);
        self.enter(index, heal);
        self.restore_to_life(corpse, Some(revive));
        true
    }

    pub(crate) fn respawn_the_dead(&mut self) {
        let ticks = self.state.ticks;
        let Some(wait) = self.rules[self.state.skill].respawns.filter(|_| ticks.is_multiple_of(RESPAWN_PERIOD)) else {
            return;
        };
        for index in 0..self.actors.slots() {
            let (corpse, rule) = (self.actors[index], &self.rules[self.actors[index].kind]);
            let is_due =
                rule.counts && corpse.is_at_rest_and_dead() && ticks.saturating_sub(corpse.mind.died_at) >= wait.into();
            let Some((at, angle)) = corpse.home.filter(|_| is_due) else { continue };
            let has_room = |sector| {
                let room = Headroom::of(&self.map[sector]);
                room.ceiling - room.floor >= rule.stature()
            };
            let (idle, is_free) = (
                rule.idle,
                self.map.sector_at(&self.grid, at).is_some_and(has_room) && self.occupant(index, at).is_none(),
            );
            if self.state.random.chance(RESPAWN_CHANCE) && is_free {
                self.set_down(index, Pose { at, angle });
                self.restore_to_life(index, idle);
                let flash = self.rules[self.state.skill].respawn_flash;
                for place in [corpse.place(0.0), self.actors[index].place(0.0)] {
                    flash.and_then(|kind| self.spawn(kind, place, angle));
                }
            }
        }
    }

    /// It is to be killed again, and the tally says so.
    fn restore_to_life(&mut self, index: usize, first: Option<world::rules::StepId>) {
        let actor = &mut self.actors[index];
        let rule = &self.rules[actor.kind];
        (actor.health, actor.is_solid, actor.cursor) = (rule.health, rule.is_solid, Cursor::at(first));
        (actor.owner, actor.mind.target, actor.velocity) = (None, None, [0.0; 3]);
        self.state.tally.kills[1] += u32::from(rule.counts);
    }
}
