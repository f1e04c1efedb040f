//! Projectiles. A projectile collides with walls as a point, and with actors using its radius.

use world::rules::{ActorFlags, AttackId, Physics, ProjectileMotion, ThingId};
use world::{Angle, Bounds, Edge, Point, dot};

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER, SimActor};
use crate::actor_grid::Search;
use crate::body::Headroom;
use crate::crossings::LineCrosser;
use crate::momentum::MAX_SPEED;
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
        let [left, up] = self.rules[attack].muzzle_offset;
        let [x, y] = ray.from.moved([-ray.direction[1], ray.direction[0]], left).units();
        let thrower = self.actors[attacker];
        let height = ray.height + up - if attacker == PLAYER { LAUNCH_BELOW_EYE } else { 0.0 };
        let place = self.place_in_map([x, y, height], ray.from);
        let Some(projectile) = self.spawn_centred(Some(kind), place, angle) else { return };
        let target = self.living_target(attacker);
        let throw = target.map_or(DEFAULT_THROW_DISTANCE, |target| ray.from.distance(self.actors[target].body.at));
        // A throw keeps its whole speed over the ground, however steeply it is aimed.
        let speed = if flight.is_throw { flight.speed } else { flight.speed / (1.0 + ray.slope * ray.slope).sqrt() };
        let lift = if flight.gravity > 0.0 { (flight.gravity * throw / speed / 2.0).min(flight.speed) } else { 0.0 };
        self.actors[projectile].velocity =
            [ray.direction[0] * speed, ray.direction[1] * speed, ray.slope * speed + lift];
        self.give_shooter(projectile, attacker);
        if attacker == PLAYER && flight.is_throw {
            self.actors[projectile].ai.tracer = self.aimed_at_by_player().map(|victim| self.actors.handle(victim));
        }
        if !flight.is_throw {
            let owner = thrower.owner.or(Some(self.actors.handle(attacker)));
            let actor = &mut self.actors[projectile];
            actor.contact_attack = Some(attack);
            actor.owner = owner;
            actor.ai.target = thrower.ai.target;
            self.set_flags(projectile, ActorFlags::SOLID, false);
        }
    }

    /// Whether an actor's rule makes it a missile or a grenade, even if it has already exploded.
    pub(crate) fn is_thrown_kind(&self, actor: ActorSlot) -> bool {
        let rule = &self.rules[self.actors[actor].kind];
        rule.impact.is_some() || (rule.flags.has(ActorFlags::BOUNCES) && !rule.is_monster() && actor != PLAYER)
    }

    /// Whoever fired an actor, if it is a missile or a grenade. Otherwise, the actor itself.
    pub(crate) fn shooter_behind(&self, actor: ActorSlot) -> ActorSlot {
        let is_in_flight = self.actors[actor].contact_attack.is_some() && !self.actors[actor].is_alive();
        let owner = self.actors.find(self.actors[actor].owner);
        owner.filter(|_| is_in_flight || self.is_thrown_kind(actor)).unwrap_or(actor)
    }

    /// Gives a new projectile its owner and its tracer. If another projectile launched it, that one passes its own on.
    pub(crate) fn give_shooter(&mut self, projectile: ActorSlot, launcher: ActorSlot) {
        let shooter = self.shooter_behind(launcher);
        let ai = self.actors[launcher].ai;
        self.actors[projectile].owner = Some(self.actors.handle(shooter));
        self.actors[projectile].ai.tracer = if shooter == launcher { ai.target } else { ai.tracer };
    }

    /// Whether an actor is a projectile in flight that activates lines. Such a projectile is never teleported.
    pub(crate) fn trips_lines(&self, actor: ActorSlot) -> bool {
        let data = &self.actors[actor];
        self.rules[data.kind].activates_lines && data.contact_attack.is_some()
    }

    fn flight_for_skill(&self, flight: ProjectileMotion) -> ProjectileMotion {
        if self.is_fast_skill { ProjectileMotion { speed: flight.fast_speed, ..flight } } else { flight }
    }

    pub(crate) fn move_projectile(&mut self, projectile: ActorSlot, attack: AttackId, flight: ProjectileMotion) {
        if let Some(target) = self.living_target(projectile).filter(|_| flight.homing > 0.0) {
            self.steer_projectile(projectile, target, self.flight_for_skill(flight));
        }
        self.actors[projectile].velocity[2] -= flight.gravity;
        if self.actors[projectile].flags.has(ActorFlags::MISSILE) {
            self.apply_missile_physics(projectile);
        }
        if self.actors[projectile].flags.has(ActorFlags::BOUNCES) {
            self.bounce_projectile(projectile);
        }
        if self.is_stopped_by_scenery(projectile) {
            return match self.rules[self.actors[projectile].kind].death {
                Some(death) => self.enter_state(projectile, death),
                None => self.actors.remove(projectile),
            };
        }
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
        let (distance, hit) = if actor.flags.has(ActorFlags::NO_CLIP) {
            self.find_crossings(Edge { start: ray.from, end: ray.from.moved(ray.direction, length) });
            (length, RayHit::Nothing)
        } else if actor.flags.has(ActorFlags::RIPS) {
            self.first_surface(actor.sector, ray)
        } else {
            self.trace(projectile, ray, extra_radius, self.actors.find(actor.owner))
        };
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
        if actor.flags.has(ActorFlags::RIPS) {
            self.rip(projectile, attack);
        }
        if self.trips_lines(projectile) {
            self.cross_lines(projectile, actor.body.at, LineCrosser::Living);
        }
        if let Some(death) = death
            && hit != RayHit::Nothing
        {
            self.enter_state(projectile, death);
        }
    }

    /// Whether a thing with the `missile` flag is about to hit a solid thing that has a height but cannot be shot.
    fn is_stopped_by_scenery(&self, missile: ActorSlot) -> bool {
        let actor = &self.actors[missile];
        let to = actor.body.at.moved([actor.velocity[0], actor.velocity[1]], 1.0);
        let is_in_the_way = |other: &SimActor| !other.is_shootable() && self.rules[other.kind].height.is_some();
        actor.flags.has(ActorFlags::MISSILE) && to != actor.body.at && self.runs_into_body(missile, to, is_in_the_way)
    }

    fn apply_missile_physics(&mut self, missile: ActorSlot) {
        if !self.actors[missile].flies() {
            self.actors[missile].velocity[2] -= self.gravity_of(missile);
        }
        if self.rules.physics == Physics::Doom {
            for speed in &mut self.actors[missile].velocity[..2] {
                *speed = speed.clamp(-MAX_SPEED, MAX_SPEED);
            }
        }
    }

    /// Turns a projectile back if it is about to hit the floor or the ceiling. One that is too slow to bounce slides.
    fn bounce_projectile(&mut self, projectile: ActorSlot) {
        let actor = &self.actors[projectile];
        let rise = actor.velocity[2];
        let highest = actor.headroom.ceiling - self.rules[actor.kind].effective_height();
        if rise < 0.0 && actor.body.feet + rise < actor.headroom.floor {
            self.actors[projectile].body.feet = actor.headroom.floor;
            self.actors[projectile].velocity[2] = self.rebound_from_floor(projectile, -rise);
        } else if rise > 0.0 && actor.body.feet + rise > highest {
            self.actors[projectile].velocity[2] = -rise;
        }
    }

    /// Delivers a ripping projectile's attack to everything that it overlaps.
    fn rip(&mut self, projectile: ActorSlot, attack: AttackId) {
        let mut victims = std::mem::take(&mut self.nearby);
        let actor = self.actors[projectile];
        let rule = &self.rules[actor.kind];
        let owner = self.actors.find(actor.owner);
        let is_cut = |other: ActorSlot| {
            let victim = &self.actors[other];
            let victim_rule = &self.rules[victim.kind];
            victim.is_shootable()
                && Some(other) != owner
                && self.body_distance(victim.body.at, actor.body.at) < rule.radius + victim_rule.radius
                && (-rule.effective_height()..=victim_rule.effective_height())
                    .contains(&(actor.body.feet - victim.body.feet))
        };
        let search = Search::new(self.layers_hit_by(projectile), Bounds::around(actor.body.at), rule.radius);
        self.actors.list_near(search.except(projectile), is_cut, &mut victims);
        for victim in victims.drain(..) {
            if self.spend_work(1) {
                self.apply_attack(victim, self.centre_of(projectile), attack, projectile, actor.angle, 0.0);
            }
        }
        self.nearby = victims;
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
