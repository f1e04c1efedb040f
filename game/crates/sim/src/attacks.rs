//! Carries out an attack by a monster, a weapon or an exploding thing.

use world::rules::{AttackId, AttackKind, SmiteAttack, ThingId, ThingRule};
use world::{Angle, Camera};

use crate::actor::{ActorSlot, PLAYER};
use crate::actor_grid::Layer;
use crate::blasts::Blast;
use crate::damage::DamageInfo;
use crate::event::{CombatReport, MapSurface, WorldPosition};
use crate::impact::ImpactKind;
use crate::trace::{RayHit, TraceRay};
use crate::{Inventory, Sim, SimEvent};

/// The height from which a monster fires, as a fraction of its own height.
const MUZZLE_LEVEL: f64 = 0.6;
/// A puff appears this far in front of the surface that a shot hits.
const IMPACT_OFFSET: f64 = 4.0;
/// The player's melee attack reaches this much further to each side than a shot does.
const MELEE_EXTRA_RADIUS: f64 = 12.0;
const ASSIST_RANGE: f64 = 1536.0;
/// The blast of a smite attack is this far from its victim, on the attacker's side.
pub const SMITE_OFFSET: f64 = 24.0;

impl Sim {
    pub(crate) fn muzzle_height(&self, attacker: ActorSlot) -> f64 {
        let actor = &self.actors[attacker];
        if attacker == PLAYER {
            self.camera().height
        } else {
            actor.body.feet + MUZZLE_LEVEL * self.rules[actor.kind].effective_height()
        }
    }

    /// The slope from an actor's muzzle to the middle of the visible part of `target`.
    fn slope_to(&self, attacker: ActorSlot, target: ActorSlot) -> Option<f64> {
        self.sees_from(self.actors[attacker].body.at, self.muzzle_height(attacker), target)
            .map(|[low, high]| (low + high) / 2.0)
    }

    pub(crate) fn slope_to_target(&self, attacker: ActorSlot) -> f64 {
        let target = self.actors.find(self.actors[attacker].ai.target);
        target.and_then(|target| self.slope_to(attacker, target)).unwrap_or(0.0)
    }

    /// The slope of a shot with aim assist: the player's own pitch if that hits an actor, or else the slope to an actor
    /// straight ahead.
    pub(crate) fn assisted_slope(&mut self) -> f64 {
        let ray = self.aim(PLAYER, self.actors[PLAYER].angle, self.state.player.pitch, ASSIST_RANGE);
        if matches!(self.trace(PLAYER, ray, 0.0, None).1, RayHit::Actor(_)) {
            return ray.slope;
        }
        self.first_enemy_in_sight(ray).map_or(ray.slope, |(_, slope)| slope)
    }

    /// The actor that the player is aiming at, at any height.
    pub(crate) fn aimed_at_by_player(&self) -> Option<ActorSlot> {
        let ray = self.aim(PLAYER, self.actors[PLAYER].angle, 0.0, ASSIST_RANGE);
        self.first_enemy_in_sight(ray).map(|(victim, _)| victim)
    }

    /// Like `first_in_sight` for the player, but takes a friend only if no one else is in line.
    fn first_enemy_in_sight(&self, ray: TraceRay) -> Option<(ActorSlot, f64)> {
        let first = self.first_in_sight(PLAYER, ray, false)?;
        let enemy = self.actors[first.0].is_friendly().then(|| self.first_in_sight(PLAYER, ray, true));
        Some(enemy.flatten().unwrap_or(first))
    }

    /// The nearest actor that is in line with the ray, at any height, and can be aimed at. Also returns the slope to
    /// that actor.
    fn first_in_sight(&self, attacker: ActorSlot, ray: TraceRay, skips_friends: bool) -> Option<(ActorSlot, f64)> {
        let slope_to = |other: ActorSlot| {
            let [low, high] = self.sees_from(ray.from, ray.height, other)?;
            let slope = ((low + high) / 2.0).clamp(-Camera::MAX_PITCH, Camera::MAX_PITCH);
            (low..=high).contains(&slope).then_some(slope)
        };
        let is_wanted =
            |other: ActorSlot| !(skips_friends && self.actors[other].is_friendly()) && slope_to(other).is_some();
        let (_, other) = self.first_actor(attacker, ray, 0.0, |other, _, _| is_wanted(other))?;
        Some((other, slope_to(other)?))
    }

    fn aim(&self, attacker: ActorSlot, angle: Angle, slope: f64, length: f64) -> TraceRay {
        TraceRay {
            from: self.actors[attacker].body.at,
            height: self.muzzle_height(attacker),
            direction: angle.direction(),
            slope,
            length,
        }
    }

    pub(crate) fn attack(&mut self, attacker: ActorSlot, id: AttackId, slope: f64) {
        let attack = self.rules[id];
        if !self.spend_work(attack.count as usize) {
            return;
        }
        if attacker != PLAYER && self.actors[attacker].is_alive() {
            let target = self.living_target(attacker).map(|target| self.actor_ref(target));
            self.events.push(SimEvent::Attack(id, CombatReport { target, ..self.report_aim(attacker, slope) }));
        }
        // Calls `deliver` `count` times, each time with a new random spread.
        let mut volley = |deliver: &dyn Fn(&mut Self, Angle, TraceRay)| {
            for _ in 0..attack.count {
                let [aside, up] = attack.spread.map(|most| self.state.random.spread(most));
                let angle = self.actors[attacker].angle + Angle::from_degrees(attack.angle_offset + aside);
                // The angles are small, so radians are a good approximation of the slope.
                let ray = self.aim(attacker, angle, slope + attack.slope_offset + up.to_radians(), attack.range);
                deliver(self, angle, ray);
            }
        };
        match attack.kind {
            AttackKind::Melee if attacker != PLAYER => volley(&|sim, angle, _| sim.monster_melee(attacker, id, angle)),
            AttackKind::Melee => volley(&|sim, _, ray| sim.shoot(attacker, id, ray, MELEE_EXTRA_RADIUS)),
            AttackKind::Hitscan => volley(&|sim, _, ray| sim.shoot(attacker, id, ray, 0.0)),
            AttackKind::Projectile(kind, flight) => {
                volley(&|sim, angle, ray| sim.launch_projectile(attacker, id, (kind, flight), angle, ray));
            }
            AttackKind::Splash { ignores_height, hurts_self } => volley(&|sim, _, _| {
                let blast = Blast { damage: attack.damage, range: attack.range, ignores_height, hurts_self };
                sim.report_impact(attack.mark, sim.centre_of(attacker), ImpactKind::Splash);
                sim.splash(attacker, sim.centre_of(attacker), blast)
            }),
            AttackKind::Smite(smite) => volley(&|sim, _, _| sim.smite(attacker, id, smite)),
            AttackKind::Spawn(hatch) => volley(&|sim, angle, _| sim.hatch(attacker, hatch, angle)),
            AttackKind::Send { projectile, destination, .. } => {
                volley(&|sim, _, _| sim.send(attacker, id, projectile, destination))
            }
            AttackKind::Charge(speed) => {
                volley(&|sim, _, ray| sim.charge(attacker, id, TraceRay { slope, ..ray }, speed))
            }
            AttackKind::Spray => self.spray(attacker, id),
        }
    }

    /// A monster's melee attack needs no aim: it hits the monster's target or nothing.
    fn monster_melee(&mut self, attacker: ActorSlot, id: AttackId, angle: Angle) {
        let range = self.rules[id].range;
        if let Some(target) = self
            .living_target(attacker)
            .filter(|&target| !self.are_allies(attacker, target) && self.is_in_melee_range(attacker, target, range))
        {
            self.apply_attack(target, self.centre_of(target), id, attacker, angle, 0.0);
        }
    }

    fn shoot(&mut self, attacker: ActorSlot, id: AttackId, ray: TraceRay, extra_radius: f64) {
        let (distance, hit) = self.trace(attacker, ray, extra_radius, None);
        self.shoot_through(attacker, distance);
        self.resolve_impact(attacker, id, ray, distance, hit);
    }

    fn charge(&mut self, attacker: ActorSlot, id: AttackId, ray: TraceRay, speed: f64) {
        let actor = &mut self.actors[attacker];
        let [east, north] = ray.direction;
        let up = if actor.flies() { ray.slope.clamp(-1.0, 1.0) * speed } else { 0.0 };
        actor.contact_attack = (attacker != PLAYER).then_some(id);
        actor.velocity = [east * speed, north * speed, up];
    }

    fn spray(&mut self, inflictor: ActorSlot, id: AttackId) {
        let attack = self.rules[id];
        let attacker = self.responsible_actor(inflictor);
        let middle = self.actors[inflictor].angle;
        for ray in 0..attack.count {
            let aside = attack.spread[0] * (2.0 * (f64::from(ray) + 0.5) / f64::from(attack.count) - 1.0);
            let angle = middle + Angle::from_degrees(attack.angle_offset + aside);
            if let Some((victim, slope)) =
                self.first_in_sight(attacker, self.aim(attacker, angle, 0.0, attack.range), false)
            {
                self.spawn_centred(attack.puff, self.centre_of(victim), angle);
                self.apply_attack(victim, self.centre_of(victim), id, inflictor, angle, slope);
            }
        }
    }

    fn smite(&mut self, attacker: ActorSlot, id: AttackId, SmiteAttack { lift, blast, ignores_height }: SmiteAttack) {
        let Some(victim) = self.living_target(attacker).filter(|&victim| self.sees(attacker, victim)) else { return };
        let at = self.actors[victim].body.at;
        let [.., height] = self.centre_of(victim);
        let angle = self.actors[attacker].body.at.angle_to(at);
        self.apply_attack(victim, self.centre_of(victim), id, attacker, angle, 0.0);
        let rule = &self.rules[self.actors[victim].kind];
        if !self.actors[victim].flies() {
            self.actors[victim].velocity[2] = (lift * ThingRule::DEFAULT_MASS / rule.mass).min(lift);
        }
        let [x, y] = at.moved(angle.direction(), -SMITE_OFFSET).units();
        let blast = Blast { damage: blast, range: blast.into(), ignores_height, hurts_self: false };
        self.splash(attacker, [x, y, height], blast);
    }

    /// Applies the effects of a shot or projectile at the end of its ray. Returns the position of the impact.
    pub(crate) fn resolve_impact(
        &mut self,
        inflictor: ActorSlot,
        id: AttackId,
        ray: TraceRay,
        distance: f64,
        hit: RayHit,
    ) -> WorldPosition {
        let place = ray.position((distance - IMPACT_OFFSET).max(0.0));
        let angle = Angle::from_vector(ray.direction);
        let [east, north] = ray.direction;
        let direction = Some([east, north, ray.slope]);
        let report = CombatReport { direction, ..self.report_by(self.responsible_actor(inflictor), place) };
        match hit {
            RayHit::Nothing | RayHit::Sky => {}
            RayHit::Actor(victim) => self.apply_attack(victim, place, id, inflictor, angle, ray.slope),
            RayHit::Plane(sector, plane) => {
                self.report_impact(self.rules[id].mark, ray.position(distance), ImpactKind::Plane(sector, plane));
                self.hit_surface(id, MapSurface::Plane(sector, plane), report, angle);
            }
            RayHit::Wall(face) => {
                self.report_impact(self.rules[id].mark, ray.position(distance), ImpactKind::Wall(face));
                self.hit_surface(id, MapSurface::Wall(face), report, angle);
                let is_projectile = matches!(self.rules[id].kind, AttackKind::Projectile(..));
                self.shoot_face(self.responsible_actor(inflictor), face, is_projectile);
            }
        }
        place
    }

    fn hit_surface(&mut self, id: AttackId, surface: MapSurface, report: CombatReport, angle: Angle) {
        self.events.push(SimEvent::HitSurface(surface, report));
        self.spawn_centred(self.rules[id].puff, report.position, angle);
    }

    /// Applies an attack to `victim`. `inflictor` is the actor that delivers it: the attacker, or its projectile.
    /// `angle` and `slope` are the direction in which the attack travels.
    pub(crate) fn apply_attack(
        &mut self,
        victim: ActorSlot,
        place: WorldPosition,
        id: AttackId,
        inflictor: ActorSlot,
        angle: Angle,
        slope: f64,
    ) {
        let attack = self.rules[id];
        let attacker = self.responsible_actor(inflictor);
        let target = self.actors[victim];
        let [own_kin, kin] = [attacker, victim].map(|actor| self.rules[self.actors[actor].kind].groups.projectiles);
        let is_kin = attacker != victim && kin.is_some() && own_kin == kin;
        if !target.is_shootable()
            || (is_kin && matches!(attack.kind, AttackKind::Projectile(..) | AttackKind::Charge(_)))
        {
            return;
        }
        let is_frontal = (angle - target.angle).signed_degrees().abs() >= 120.0;
        let shield = match target.cursor.step {
            Some(step) if is_frontal && !attack.pierces => self.rules[step].shield,
            _ => 0.0,
        };
        let mut dice_total = attack.bonus;
        for _ in 0..attack.rolls {
            dice_total += 1 + self.state.random.below(attack.dice);
        }
        let times = f64::from(dice_total) * if attacker == PLAYER { self.damage_multiplier(id) } else { 1.0 };
        let rule = &self.rules[target.kind];
        let rolled = (f64::from(attack.damage) * times).min(Inventory::MAX_HEALTH.into());
        let damage = (rolled * (1.0 - shield)).round() as i32;
        let hit = DamageInfo {
            damage,
            attacker: Some(attacker),
            heading: Some(angle),
            is_gentle: attacker == PLAYER
                && self.player().weapon_state.weapon.is_some_and(|weapon| !self.rules[weapon].pushes),
            is_parried: shield > 0.0,
            slope,
            origin: Some(self.centre_of(attacker)),
            wound: Some(place),
        };
        if victim != PLAYER {
            let wound_mark = if shield > 0.0 { None } else { rule.wound_mark };
            self.spawn_centred(if shield > 0.0 { rule.shield_puff } else { rule.blood }, place, angle);
            self.events.push(SimEvent::HitThing(self.report_damage(victim, hit)));
            let wound = ImpactKind::Wound { victim: target.serial, direction: angle.direction() };
            self.report_impact(wound_mark, place, wound);
        }
        self.play_sound(attack.hit_sound, Some(place));
        self.apply_damage(victim, hit);
    }

    /// The actor that is blamed for the damage that `inflictor` does: its owner, or else the inflictor itself.
    pub(crate) fn responsible_actor(&self, inflictor: ActorSlot) -> ActorSlot {
        self.actors.find(self.actors[inflictor].owner).unwrap_or(inflictor)
    }

    /// The layers in which an actor's attacks find their victims. Only the player's attacks reach deep into a heap.
    pub(crate) fn layers_hit_by(&self, inflictor: ActorSlot) -> &'static [Layer] {
        if self.responsible_actor(inflictor) == PLAYER { Layer::ALL_BODIES } else { Layer::UNBURIED_BODIES }
    }

    pub(crate) fn spawn_centred(
        &mut self,
        kind: Option<ThingId>,
        [x, y, z]: WorldPosition,
        angle: Angle,
    ) -> Option<ActorSlot> {
        let kind = kind?;
        self.spawn(kind, [x, y, z - self.rules[kind].effective_height() / 2.0], angle)
    }
}
