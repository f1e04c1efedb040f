//! Attacks that bring other things about: hatching young, and sending something to a place.

use world::rules::{AttackId, Hatch, ThingId};
use world::{Angle, Point};

use crate::Sim;
use crate::actors::PLAYER;

impl Sim {
    pub(crate) fn hatch(&mut self, index: usize, hatch: Hatch, angle: Angle) {
        let (brood, parent) = (&self.rules[hatch.brood], self.actors[index]);
        let mut roll = self.state.random.below(brood.iter().map(|(_, weight)| weight).sum());
        let is_chosen = |&&(_, weight): &&(ThingId, u32)| roll.checked_sub(weight).map(|left| roll = left).is_none();
        let Some(&(kind, _)) = brood.iter().find(is_chosen) else { return };
        let living = || self.actors().filter(|actor| actor.kind == kind && actor.is_alive()).count();
        // Counting takes a look at every actor, and few broods have a limit that could be reached.
        if self.actors.slots() >= hatch.most as usize && living() >= hatch.most as usize {
            return;
        }
        let Some(young) = self.spawn(kind, parent.place(0.0), angle) else { return };
        if hatch.ahead > 0.0 {
            // From its parent's middle, so that it is never born beyond a wall.
            let is_solid = std::mem::replace(&mut self.actors[index].is_solid, false);
            let footing = self.footing(young, parent.body.at.moved(angle.direction(), hatch.ahead), false);
            self.actors[index].is_solid = is_solid;
            match footing {
                Ok(footing) => self.step_onto(young, footing),
                Err(_) => return self.unmake(young),
            }
            self.actors[young].before = self.actors[young].body;
        }
        if hatch.crushes {
            self.make_way(young, self.actors[young].body.at);
        }
        let (rule, target) = (&self.rules[kind], self.living_target(index).unwrap_or(PLAYER));
        if let Some(first) = rule.missile.filter(|_| hatch.attacks).or(rule.chase) {
            self.actors[young].mind.target = Some(self.actors.handle(target));
            self.enter(young, first);
        }
    }

    fn unmake(&mut self, index: usize) {
        self.state.tally.kills[1] -= u32::from(self.rules[self.actors[index].kind].counts);
        self.actors.remove(index);
    }

    pub(crate) fn send(&mut self, index: usize, attack: AttackId, [kind, spot]: [ThingId; 2]) {
        let (sender, actors) = (self.actors[index], &self.actors);
        let spots = || (0..actors.slots()).filter(|&other| actors[other].kind == spot && actors[other].is_here());
        let Some(spot) = spots().nth(sender.mind.sent as usize % spots().count().max(1)) else { return };
        self.actors[index].mind.sent = sender.mind.sent.wrapping_add(1);
        if let Some(parcel) = self.spawn(kind, sender.place(0.0), sender.angle) {
            let target = Some(self.actors.handle(spot));
            let parcel = &mut self.actors[parcel];
            (parcel.payload, parcel.mind.target, parcel.is_solid) = (Some(attack), target, false);
        }
    }

    /// What has been sent dies on arriving.
    pub(crate) fn travel(&mut self, index: usize, speed: f64) {
        let Some(spot) = self.actors.find(self.actors[index].mind.target) else { return self.actors.remove(index) };
        let (from, spot) = (self.actors[index].body, self.actors[spot]);
        let share = speed / from.at.distance(spot.body.at).max(speed);
        let (start, end) = (from.at.units(), spot.body.at.units());
        let at = Point::from_units([0, 1].map(|axis| start[axis] + (end[axis] - start[axis]) * share));
        self.actors.put(index, at);
        let parcel = &mut self.actors[index];
        parcel.body.feet += (spot.body.feet - from.feet) * share;
        parcel.sector = self.map.sector_at(&self.grid, at).unwrap_or(parcel.sector);
        if share == 1.0 {
            (parcel.room, parcel.mind.target) = (spot.room, None);
            match self.rules[parcel.kind].death {
                Some(death) => self.enter(index, death),
                None => self.actors.remove(index),
            }
        }
    }
}
