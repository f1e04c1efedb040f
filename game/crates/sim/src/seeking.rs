//! Lets a projectile choose a victim, its *tracer*, and steer towards it.

use world::rules::{Seek, Subject};
use world::{Angle, dot};

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER};

impl Sim {
    pub(crate) fn find_tracer(&mut self, seeker: ActorSlot, range: f64, field_of_view: f64) {
        if self.subject_of(seeker, Subject::Tracer).is_some() || !self.spend_work(1) {
            return;
        }
        let shooter = self.shooter_behind(seeker);
        let is_found = |other: ActorSlot| {
            let data = &self.actors[other];
            data.is_shootable()
                && !self.are_allies(shooter, other)
                && data.body.at.distance(self.actors[seeker].body.at) <= range
                && self.is_in_view(seeker, other, field_of_view)
                && self.sees(seeker, other)
        };
        let known = self.living_target(shooter).into_iter().chain([PLAYER]).find(|&other| is_found(other));
        let known = known.filter(|_| !self.actors[shooter].is_friendly());
        let found = known.or_else(|| self.nearest_victim(seeker, range, field_of_view));
        self.actors[seeker].ai.tracer = found.map(|found| self.actors.handle(found));
    }

    pub(crate) fn seek_tracer(&mut self, seeker: ActorSlot, seek: Seek) {
        let Some(tracer) = self.subject_of(seeker, Subject::Tracer).filter(|&other| self.actors[other].is_shootable())
        else {
            self.actors[seeker].ai.tracer = None;
            return;
        };
        let actor = &self.actors[seeker];
        let aim = self.actors[tracer].body.at;
        let off = (actor.body.at.angle_to(aim) - actor.angle).signed_degrees();
        let turn = if off.abs() <= seek.snap { off } else { off.clamp(-seek.turn, seek.turn) };
        let angle = actor.angle + Angle::from_degrees(turn);
        let [east, north, _] = actor.velocity;
        let speed = seek.speed.unwrap_or_else(|| dot([east, north], [east, north]).sqrt());
        let ticks_to_arrive = (actor.body.at.distance(aim) / speed.max(1.0)).max(1.0);
        let rise = (self.centre_of(tracer)[2] - self.centre_of(seeker)[2]) / ticks_to_arrive;
        let [east, north] = angle.direction();
        self.actors[seeker].angle = angle;
        self.actors[seeker].velocity = [east * speed, north * speed, rise];
    }
}
