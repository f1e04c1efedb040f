//! Spawns one thing from another: the `spawn` action, the `hatch` attack, and the `send` attack.

use world::rules::{ActorFlags, AttackId, Spawn, SpawnAttack, ThingId};
use world::{Angle, Point};

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER};
use crate::event::WorldPosition;

/// The thing that `roll` selects, where each thing covers as many consecutive numbers as its weight.
fn pick_by_weight(brood: &[(ThingId, u32)], mut roll: u32) -> Option<ThingId> {
    for &(kind, weight) in brood {
        if roll < weight {
            return Some(kind);
        }
        roll -= weight;
    }
    None
}

impl Sim {
    pub(crate) fn spawn_from(&mut self, parent: ActorSlot, spawn: Spawn) {
        if !self.spend_work(spawn.count.into()) {
            return;
        }
        let data = self.actors[parent];
        let origin =
            self.actors.find(data.ai.target).filter(|_| spawn.is_at_target).map_or(data, |target| self.actors[target]);
        for copy in 0..spawn.count {
            let degrees = spawn.turn + 360.0 * f64::from(copy) / f64::from(spawn.count);
            let angle = data.angle + Angle::from_degrees(degrees);
            let [cosine, sine] = angle.direction();
            let turned = |vector: [f32; 3]| {
                let [ahead, left, up] = vector.map(f64::from);
                [ahead * cosine - left * sine, ahead * sine + left * cosine, up]
            };
            let offset = turned(spawn.offset);
            let [x, y, feet] = origin.position(offset[2]);
            let place = self.place_in_map([x + offset[0], y + offset[1], feet], origin.body.at);
            let Some(child) = self.spawn(spawn.thing, place, angle) else { continue };
            self.change_flags(child, ActorFlags::NONE, spawn.clear);
            if spawn.takes_side {
                self.take_side_of(child, parent);
            }
            self.actors[child].velocity = turned(spawn.velocity);
            if spawn.is_at_target {
                self.actors[child].ai.target = data.ai.target;
            }
            if self.is_thrown_kind(child) {
                self.give_shooter(child, parent);
            }
        }
    }

    /// `wanted`, or the same height at `fallback` if `wanted` is inside a wall.
    pub(crate) fn place_in_map(&self, wanted: WorldPosition, fallback: Point) -> WorldPosition {
        let at = Point::from_units([wanted[0], wanted[1]]);
        let [x, y] = if at == fallback || self.map.sector_at(&self.grid, at).is_some() { at } else { fallback }.units();
        [x, y, wanted[2]]
    }

    pub(crate) fn hatch(&mut self, attacker: ActorSlot, hatch: SpawnAttack, angle: Angle) {
        let brood = &self.rules[hatch.brood];
        let parent = self.actors[attacker];
        let roll = self.state.random.below(brood.iter().map(|(_, weight)| weight).sum());
        let Some(kind) = pick_by_weight(brood, roll) else { return };
        if self.actors.living(kind) >= hatch.max_alive {
            return;
        }
        let Some(child) = self.spawn(kind, parent.position(0.0), angle) else { return };
        if parent.is_friendly() {
            self.take_side_of(child, attacker);
        }
        if hatch.distance_ahead > 0.0 {
            // The child steps out from its parent's centre, so that it never appears beyond a wall.
            self.actors[attacker].flags.set(ActorFlags::SOLID, false);
            let destination =
                self.check_step(child, parent.body.at.moved(angle.direction(), hatch.distance_ahead), false);
            self.actors[attacker].flags = parent.flags;
            match destination {
                Ok(destination) => self.apply_step(child, destination),
                Err(_) => return self.cancel_spawn(child),
            }
            self.actors[child].previous_body = self.actors[child].body;
        }
        if hatch.telefrags {
            self.telefrag(child, self.actors[child].body.at);
        }
        let rule = &self.rules[kind];
        let target = self.living_target(attacker).unwrap_or(PLAYER);
        let attacks = hatch.attacks_at_once && !self.are_allies(child, target);
        if let Some(first) = rule.missile.filter(|_| attacks).or(rule.chase) {
            self.actors[child].ai.target = Some(self.actors.handle(target));
            self.enter_state(child, first);
        }
    }

    fn cancel_spawn(&mut self, child: ActorSlot) {
        self.state.tally.kills.total -= u32::from(self.actors[child].counts_as_kill());
        self.actors.remove(child);
    }

    pub(crate) fn send(&mut self, attacker: ActorSlot, attack: AttackId, projectile: ThingId, destination: ThingId) {
        let sender = self.actors[attacker];
        let actors = &self.actors;
        let spots = || actors.destinations().filter(|&other| actors[other].kind == destination);
        let Some(spot) = spots().nth(sender.ai.things_sent as usize % spots().count().max(1)) else { return };
        self.actors[attacker].ai.things_sent = sender.ai.things_sent.wrapping_add(1);
        if let Some(sent) = self.spawn(projectile, sender.position(0.0), sender.angle) {
            let target = Some(self.actors.handle(spot));
            let sent_thing = &mut self.actors[sent];
            sent_thing.contact_attack = Some(attack);
            sent_thing.ai.target = target;
            self.set_flags(sent, ActorFlags::SOLID, false);
            self.take_side_of(sent, attacker);
        }
    }

    /// Moves a thing that was sent towards its spot. The thing dies when it arrives.
    pub(crate) fn fly_to_spot(&mut self, actor: ActorSlot, speed: f64) {
        let Some(spot) = self.actors.find(self.actors[actor].ai.target) else { return self.actors.remove(actor) };
        let from = self.actors[actor].body;
        let spot = self.actors[spot];
        let share = speed / from.at.distance(spot.body.at).max(speed);
        let start = from.at.units();
        let end = spot.body.at.units();
        let at = Point::from_units([0, 1].map(|axis| start[axis] + (end[axis] - start[axis]) * share));
        self.actors.set_position(actor, at);
        let sent_thing = &mut self.actors[actor];
        sent_thing.body.feet += (spot.body.feet - from.feet) * share;
        sent_thing.sector = self.map.sector_at(&self.grid, at).unwrap_or(sent_thing.sector);
        if share == 1.0 {
            sent_thing.headroom = spot.headroom;
            sent_thing.ai.target = None;
            match self.rules[sent_thing.kind].death {
                Some(death) => self.enter_state(actor, death),
                None => self.actors.remove(actor),
            }
        }
    }
}
