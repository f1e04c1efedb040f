//! Things that are thrown. A projectile is a point to walls, and has its radius to actors.

use world::rules::{AttackId, Flight, ThingId};
use world::{Angle, Point};

use crate::Sim;
use crate::actors::PLAYER;
use crate::collision::{Headroom, dot};
use crate::trace::{Ray, Struck};
use crate::triggers::Crosser;

/// The player's leave this far under the eye, where they do not fill the view.
const BELOW_EYE: f64 = 10.0;
/// What falls is thrown to come down on a target this far off, if its thrower has none.
const USUAL_THROW: f64 = 384.0;

impl Sim {
    pub(crate) fn launch(
        &mut self,
        index: usize,
        attack: AttackId,
        (kind, flight): (ThingId, Flight),
        angle: Angle,
        ray: Ray,
    ) {
        let (flight, [x, y, z], thrower) = (self.for_skill(flight), ray.place(0.0), self.actors[index]);
        let Some(projectile) =
            self.spawn_centred(Some(kind), [x, y, z - if index == PLAYER { BELOW_EYE } else { 0.0 }], angle)
        else {
            return;
        };
        let target = self.living_target(index);
        let throw = target.map_or(USUAL_THROW, |target| ray.from.distance(self.actors[target].body.at));
        let speed = flight.speed / (1.0 + ray.slope * ray.slope).sqrt();
        let lift = (flight.gravity * throw / speed / 2.0).min(flight.speed);
        let owner = thrower.owner.or(Some(self.actors.handle(index)));
        let actor = &mut self.actors[projectile];
        actor.velocity = [ray.direction[0] * speed, ray.direction[1] * speed, ray.slope * speed + lift];
        (actor.payload, actor.owner, actor.mind.target, actor.is_solid) =
            (Some(attack), owner, thrower.mind.target, false);
    }

    /// Whether an actor is a projectile in flight that sets off lines. It is never teleported.
    pub(crate) fn trips_lines(&self, index: usize) -> bool {
        let actor = &self.actors[index];
        self.rules[actor.kind].trips_lines && actor.payload.is_some()
    }

    fn for_skill(&self, flight: Flight) -> Flight {
        if self.rules[self.state.skill].is_fast { Flight { speed: flight.fast_speed, ..flight } } else { flight }
    }

    pub(crate) fn fly(&mut self, index: usize, attack: AttackId, flight: Flight) {
        if let Some(target) = self.living_target(index).filter(|_| flight.homing > 0.0) {
            self.home(index, target, self.for_skill(flight));
        }
        self.actors[index].velocity[2] -= flight.gravity;
        let (actor, height) = (self.actors[index], self.middle(index)[2]);
        let [east, north, up] = actor.velocity;
        let length = dot([east, north], [east, north]).sqrt().max(0.01);
        let ray =
            Ray { from: actor.body.at, height, direction: [east / length, north / length], slope: up / length, length };
        let (girth, death) = (self.rules[actor.kind].radius, self.rules[actor.kind].death);
        let (distance, struck) = self.trace(index, ray, girth, self.actors.find(actor.owner));
        let [x, y, z] =
            if struck == Struck::Nothing { ray.place(length) } else { self.land(index, attack, ray, distance, struck) };

        let at = Point::from_units([x, y]);
        let sector = if self.crossings.is_empty() { Some(actor.sector) } else { self.map.sector_at(&self.grid, at) };
        let (Some(sector), true) = (sector, struck == Struck::Nothing || (struck != Struck::Sky && death.is_some()))
        else {
            return self.actors.remove(index);
        };
        self.actors.put(index, at);
        let moved = &mut self.actors[index];
        (moved.sector, moved.room, moved.body.feet) =
            (sector, Headroom::of(&self.map[sector]), actor.body.feet + z - height);
        if self.trips_lines(index) {
            self.cross_lines(index, actor.body.at, Crosser::Living);
        }
        death.filter(|_| struck != Struck::Nothing).into_iter().for_each(|death| self.enter(index, death));
    }

    fn home(&mut self, index: usize, target: usize, flight: Flight) {
        let (actor, aim) = (&self.actors[index], self.actors[target].body.at);
        let off = (actor.body.at.bearing(aim) - actor.angle).signed_degrees();
        if off.abs() < 90.0 || flight.circles {
            let angle = actor.angle + Angle::from_degrees(off.clamp(-flight.homing, flight.homing));
            let slope = (self.middle(target)[2] - self.middle(index)[2]) / actor.body.at.distance(aim).max(32.0);
            let ([east, north], speed) = (angle.direction(), flight.speed / (1.0 + slope * slope).sqrt());
            (self.actors[index].angle, self.actors[index].velocity) =
                (angle, [east, north, slope].map(|part| part * speed));
        }
    }
}
