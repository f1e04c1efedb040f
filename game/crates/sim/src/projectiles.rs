//! Projectiles. A projectile collides with walls as a point, and with actors using its radius.

use world::rules::{AttackId, ProjectileMotion, ThingId};
use world::{Angle, Edge, Point, dot};

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER};
use crate::body::Headroom;
use crate::crossings::LineCrosser;
use crate::trace::{RayHit, TraceRay};

/// The player's projectiles start this far below the eye, so that they do not fill the view.
const LAUNCH_BELOW_EYE: f64 = 10.0;
/// A projectile with gravity is aimed to land this far away if the thrower has no target.
const DEFAULT_THROW_DISTANCE: f64 = 384.0;

impl Sim {
    pub(crate) fn launch_projectile(
        &mut self,
        attacker: ActorSlot,
        attack: AttackId,
        (kind, flight): (ThingId, ProjectileMotion),
        angle: Angle,
        ray: TraceRay,
    ) {
        let flight = self.flight_for_skill(flight);
        let [x, y, z] = ray.position(0.0);
        let thrower = self.actors[attacker];
        let height = z - if attacker == PLAYER { LAUNCH_BELOW_EYE } else { 0.0 };
        let Some(projectile) = self.spawn_centred(Some(kind), [x, y, height], angle) else { return };
        let target = self.living_target(attacker);
        let throw = target.map_or(DEFAULT_THROW_DISTANCE, |target| ray.from.distance(self.actors[target].body.at));
        let speed = flight.speed / (1.0 + ray.slope * ray.slope).sqrt();
        let lift = (flight.gravity * throw / speed / 2.0).min(flight.speed);
        let owner = thrower.owner.or(Some(self.actors.handle(attacker)));
        let actor = &mut self.actors[projectile];
        actor.velocity = [ray.direction[0] * speed, ray.direction[1] * speed, ray.slope * speed + lift];
        actor.contact_attack = Some(attack);
        actor.owner = owner;
        actor.ai.target = thrower.ai.target;
        actor.is_solid = false;
        self.actors.relink(projectile);
    }

    /// Whether an actor is a projectile in flight that activates lines. Such a projectile is never teleported.
    pub(crate) fn trips_lines(&self, actor: ActorSlot) -> bool {
        let data = &self.actors[actor];
        self.rules[data.kind].activates_lines && data.contact_attack.is_some()
    }

    fn flight_for_skill(&self, flight: ProjectileMotion) -> ProjectileMotion {
        if self.rules[self.state.skill].is_fast {
            ProjectileMotion { speed: flight.fast_speed, ..flight }
        } else {
            flight
        }
    }

    pub(crate) fn move_projectile(&mut self, projectile: ActorSlot, attack: AttackId, flight: ProjectileMotion) {
        if let Some(target) = self.living_target(projectile).filter(|_| flight.homing > 0.0) {
            self.steer_projectile(projectile, target, self.flight_for_skill(flight));
        }
        self.actors[projectile].velocity[2] -= flight.gravity;
        let actor = self.actors[projectile];
        let height = self.centre_of(projectile)[2];
        let [east, north, up] = actor.velocity;
        let length = dot([east, north], [east, north]).sqrt().max(0.01);
        let ray = TraceRay {
            from: actor.body.at,
            height,
            direction: [east / length, north / length],
            slope: up / length,
            length,
        };
        let extra_radius = self.rules[actor.kind].radius;
        let death = self.rules[actor.kind].death;
        let (distance, hit) = self.trace(projectile, ray, extra_radius, self.actors.find(actor.owner));
        let [x, y, z] = if hit == RayHit::Nothing {
            ray.position(length)
        } else {
            self.resolve_impact(projectile, attack, ray, distance, hit)
        };

        let at = Point::from_units([x, y]);
        let path = Edge { start: actor.body.at, end: at };
        let has_crossed =
            !self.crossings.is_empty() || (self.revision.projectiles_leave_lines() && self.may_change_sector(path));
        let sector = if has_crossed || self.map.crosses_unmarked_border(path) {
            self.map.sector_at(&self.grid, at)
        } else {
            Some(actor.sector)
        };
        let remains = hit == RayHit::Nothing || (hit != RayHit::Sky && death.is_some());
        let sector = match sector {
            Some(sector) if remains => sector,
            _ => return self.actors.remove(projectile),
        };
        self.actors.set_position(projectile, at);
        let moved = &mut self.actors[projectile];
        moved.sector = sector;
        moved.headroom = Headroom::of(&self.map[sector]);
        moved.body.feet = actor.body.feet + z - height;
        if self.trips_lines(projectile) {
            self.cross_lines(projectile, actor.body.at, LineCrosser::Living);
        }
        if let Some(death) = death
            && hit != RayHit::Nothing
        {
            self.enter_state(projectile, death);
        }
    }

    fn steer_projectile(&mut self, projectile: ActorSlot, target: ActorSlot, flight: ProjectileMotion) {
        let actor = &self.actors[projectile];
        let aim = self.actors[target].body.at;
        let off = (actor.body.at.angle_to(aim) - actor.angle).signed_degrees();
        if off.abs() < 90.0 || flight.circles_back {
            let angle = actor.angle + Angle::from_degrees(off.clamp(-flight.homing, flight.homing));
            let slope =
                (self.centre_of(target)[2] - self.centre_of(projectile)[2]) / actor.body.at.distance(aim).max(32.0);
            let [east, north] = angle.direction();
            let speed = flight.speed / (1.0 + slope * slope).sqrt();
            self.actors[projectile].angle = angle;
            self.actors[projectile].velocity = [east, north, slope].map(|part| part * speed);
        }
    }
}
