//! Carries out an attack, for a monster, a weapon or a thing that blows up.

use world::rules::{AttackId, AttackKind, Smite, ThingId, ThingRule};
use world::{Angle, Bounds, Camera, Point};

use crate::actors::PLAYER;
use crate::damage::Blow;
use crate::event::Place;
use crate::trace::{Ray, Struck};
use crate::{Event, Inventory, Sim};

/// Of a monster's height.
const MUZZLE_LEVEL: f64 = 0.6;
/// What appears where a shot lands stands this far out from the surface.
const STAND_OFF: f64 = 4.0;
/// A swing is wider than a shot.
const SWING_GIRTH: f64 = 12.0;
const ASSIST_RANGE: f64 = 1536.0;
/// What smites bursts this far from its victim, on the near side.
pub const BESIDE: f64 = 24.0;

impl Sim {
    fn muzzle_height(&self, index: usize) -> f64 {
        let actor = &self.actors[index];
        if index == PLAYER {
            self.camera().height
        } else {
            actor.body.feet + MUZZLE_LEVEL * self.rules[actor.kind].stature()
        }
    }

    /// Towards the middle of what can be seen of another.
    fn slope_to(&self, index: usize, other: usize) -> Option<f64> {
        self.sees_from(self.actors[index].body.at, self.muzzle_height(index), other)
            .map(|[low, high]| (low + high) / 2.0)
    }

    pub(crate) fn slope_to_target(&self, index: usize) -> f64 {
        self.actors.find(self.actors[index].mind.target).and_then(|target| self.slope_to(index, target)).unwrap_or(0.0)
    }

    /// The player's own slope if that hits something; or else towards whatever is straight ahead.
    pub(crate) fn assisted_slope(&mut self) -> f64 {
        let ray = self.aim(PLAYER, self.actors[PLAYER].angle, self.state.player.pitch, ASSIST_RANGE);
        if matches!(self.trace(PLAYER, ray, 0.0, None).1, Struck::Actor(_)) {
            return ray.slope;
        }
        self.first_in_sight(PLAYER, ray).map_or(ray.slope, |(_, slope)| slope)
    }

    /// The nearest that a ray passes over or under and could be aimed at, with the slope to it.
    fn first_in_sight(&self, index: usize, ray: Ray) -> Option<(usize, f64)> {
        let slope_to = |other: usize| {
            let [low, high] = self.sees_from(ray.from, ray.height, other)?;
            Some(((low + high) / 2.0).clamp(-Camera::MAX_PITCH, Camera::MAX_PITCH))
                .filter(|slope| (low..=high).contains(slope))
        };
        let (_, other) = self.first_actor(ray, 0.0, |other, _, _| other != index && slope_to(other).is_some())?;
        Some((other, slope_to(other)?))
    }

    fn aim(&self, index: usize, angle: Angle, slope: f64, length: f64) -> Ray {
        Ray {
            from: self.actors[index].body.at,
            height: self.muzzle_height(index),
            direction: angle.direction(),
            slope,
            length,
        }
    }

    pub(crate) fn attack(&mut self, index: usize, id: AttackId, slope: f64) {
        let attack = self.rules[id];
        // Delivers it `count` times, each straying by its own amount.
        let mut volley = |deliver: &dyn Fn(&mut Self, Angle, Ray)| {
            for _ in 0..attack.count {
                let [aside, up] = attack.spread.map(|most| self.state.random.stray(most));
                let angle = self.actors[index].angle + Angle::from_degrees(attack.turn + aside);
                // At these small angles, radians are as good as a slope.
                let ray = self.aim(index, angle, slope + up.to_radians(), attack.range);
                deliver(self, angle, ray);
            }
        };
        match attack.kind {
            AttackKind::Melee if index != PLAYER => volley(&|sim, angle, _| sim.maul(index, id, angle)),
            AttackKind::Melee => volley(&|sim, _, ray| sim.shoot(index, id, ray, SWING_GIRTH)),
            AttackKind::Hitscan => volley(&|sim, _, ray| sim.shoot(index, id, ray, 0.0)),
            AttackKind::Projectile(kind, flight) => {
                volley(&|sim, angle, ray| sim.launch(index, id, (kind, flight), angle, ray));
            }
            AttackKind::Splash { ignores_height } => {
                volley(&|sim, _, _| sim.splash(index, sim.middle(index), attack.damage, attack.range, ignores_height))
            }
            AttackKind::Smite(smite) => volley(&|sim, _, _| sim.smite(index, id, smite)),
            AttackKind::Hatch(hatch) => volley(&|sim, angle, _| sim.hatch(index, hatch, angle)),
            AttackKind::Send(things, _) => volley(&|sim, _, _| sim.send(index, id, things)),
            AttackKind::Charge(speed) => volley(&|sim, _, ray| sim.charge(index, id, Ray { slope, ..ray }, speed)),
            AttackKind::Spray => self.spray(index, id),
        }
    }

    /// A monster's blow needs no aim, and lands on its target or nowhere.
    fn maul(&mut self, index: usize, id: AttackId, angle: Angle) {
        let range = self.rules[id].range;
        if let Some(target) = self.living_target(index).filter(|&target| self.is_within(index, target, range)) {
            self.strike(target, self.middle(target), id, index, angle);
        }
    }

    fn shoot(&mut self, index: usize, id: AttackId, ray: Ray, girth: f64) {
        let (distance, struck) = self.trace(index, ray, girth, None);
        self.shoot_through(index, distance);
        self.land(index, id, ray, distance, struck);
    }

    fn charge(&mut self, index: usize, id: AttackId, ray: Ray, speed: f64) {
        let (actor, [east, north]) = (&mut self.actors[index], ray.direction);
        let up = if self.rules[actor.kind].flies { ray.slope.clamp(-1.0, 1.0) * speed } else { 0.0 };
        (actor.payload, actor.velocity) = (Some(id).filter(|_| index != PLAYER), [east * speed, north * speed, up]);
    }

    fn spray(&mut self, index: usize, id: AttackId) {
        let (attack, source, middle) = (self.rules[id], self.culprit(index), self.actors[index].angle);
        for ray in 0..attack.count {
            let aside = attack.spread[0] * (2.0 * (f64::from(ray) + 0.5) / f64::from(attack.count) - 1.0);
            let angle = middle + Angle::from_degrees(attack.turn + aside);
            if let Some((victim, _)) = self.first_in_sight(source, self.aim(source, angle, 0.0, attack.range)) {
                self.spawn_centred(attack.puff, self.middle(victim), angle);
                self.strike(victim, self.middle(victim), id, index, angle);
            }
        }
    }

    fn smite(&mut self, index: usize, id: AttackId, Smite { lift, blast, ignores_height }: Smite) {
        let Some(victim) = self.living_target(index).filter(|&victim| self.sees(index, victim)) else { return };
        let (at, [.., height]) = (self.actors[victim].body.at, self.middle(victim));
        let angle = self.actors[index].body.at.bearing(at);
        self.strike(victim, self.middle(victim), id, index, angle);
        let rule = &self.rules[self.actors[victim].kind];
        if !rule.flies {
            self.actors[victim].velocity[2] = (lift * ThingRule::USUAL_MASS / rule.mass).min(lift);
        }
        let [x, y] = at.moved(angle.direction(), -BESIDE).units();
        self.splash(index, [x, y, height], blast, blast.into(), ignores_height);
    }

    /// What comes of a shot or projectile where its ray ends. Gives that place.
    pub(crate) fn land(&mut self, index: usize, id: AttackId, ray: Ray, distance: f64, struck: Struck) -> Place {
        let (place, angle) = (ray.place((distance - STAND_OFF).max(0.0)), Angle::of(ray.direction));
        match struck {
            Struck::Nothing | Struck::Sky => {}
            Struck::Actor(victim) => self.strike(victim, place, id, index, angle),
            Struck::Plane | Struck::Wall(_) => {
                self.events.push(Event::Hit(None, place));
                self.spawn_centred(self.rules[id].puff, place, angle);
                if let Struck::Wall(face) = struck {
                    let is_projectile = matches!(self.rules[id].kind, AttackKind::Projectile(..));
                    self.shoot_face(self.culprit(index), face, is_projectile);
                }
            }
        }
        place
    }

    /// An actor's attack reaches a victim, going in that direction.
    pub(crate) fn strike(&mut self, victim: usize, place: Place, id: AttackId, index: usize, angle: Angle) {
        let (attack, culprit, target) = (self.rules[id], self.culprit(index), self.actors[victim]);
        let [own_kin, kin] = [culprit, victim].map(|index| self.rules[self.actors[index].kind].kin);
        let is_kin = culprit != victim && kin.is_some() && own_kin == kin;
        if !target.is_alive() || (is_kin && matches!(attack.kind, AttackKind::Projectile(..) | AttackKind::Charge(_))) {
            return;
        }
        let is_frontal = (angle - target.angle).signed_degrees().abs() >= 120.0;
        let shield =
            target.cursor.step.filter(|_| is_frontal && !attack.pierces).map_or(0.0, |step| self.rules[step].shield);
        let pips: u32 = (0..attack.rolls).map(|_| 1 + self.state.random.below(attack.dice)).sum();
        let times = f64::from(pips) * if culprit == PLAYER { self.boost(id).into() } else { 1.0 };
        let (rule, rolled) =
            (&self.rules[target.kind], (f64::from(attack.damage) * times).min(Inventory::MOST_HEALTH.into()));
        if victim != PLAYER {
            self.spawn_centred(if shield > 0.0 { rule.parry } else { rule.wound }, place, angle);
            self.events.push(Event::Hit(Some(target.kind), place));
        }
        self.play_sound(attack.hit_sound, Some(place));
        let damage = (rolled * (1.0 - shield)).round() as i32;
        self.hurt(victim, Blow { damage, culprit: Some(culprit), heading: Some(angle), is_parried: shield > 0.0 });
    }

    /// The damage falls off evenly to nothing at its range, and walls give shelter.
    fn splash(&mut self, index: usize, place: Place, damage: i32, range: f64, ignores_height: bool) {
        let (at, culprit) = (Point::from_units([place[0], place[1]]), self.culprit(index));
        self.events.push(Event::Explosion(self.actors[index].kind, place));
        let mut nearby = std::mem::take(&mut self.nearby);
        nearby.extend(self.actors.near(Bounds::around(at), range));
        for victim in nearby.drain(..).filter(|&victim| victim != index) {
            let (target, rule) = (&self.actors[victim], &self.rules[self.actors[victim].kind]);
            let aside = (at.distance(target.body.at) - rule.radius).max(0.0);
            let above = (target.body.feet - place[2]).max(place[2] - target.body.feet - rule.stature()).max(0.0);
            let distance = if ignores_height { aside } else { (aside * aside + above * above).sqrt() };
            let share = 1.0 - distance / range;
            if share > 0.0
                && target.is_alive()
                && !rule.ignores_splash
                && self.sees_from(at, place[2], victim).is_some()
            {
                let (damage, heading) = ((f64::from(damage) * share) as i32, Some(at.bearing(target.body.at)));
                self.hurt(victim, Blow { damage, culprit: Some(culprit), heading, is_parried: false });
            }
        }
        self.nearby = nearby;
    }

    fn culprit(&self, index: usize) -> usize {
        self.actors.find(self.actors[index].owner).unwrap_or(index)
    }

    pub(crate) fn spawn_centred(&mut self, kind: Option<ThingId>, [x, y, z]: Place, angle: Angle) -> Option<usize> {
        let kind = kind?;
        self.spawn(kind, [x, y, z - self.rules[kind].stature() / 2.0], angle)
    }
}
