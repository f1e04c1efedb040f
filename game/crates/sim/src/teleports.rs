//! Teleporters, and monsters that are summoned into the map.

use world::rules::{Physics, TeleportFog, TeleportKind};
use world::{Angle, Bounds, FaceId, Point, Pose, TriggerTarget};

use crate::actor::{ActorSlot, PLAYER, Presence, SimActor};
use crate::actor_grid::{Layer, Search};
use crate::body::Headroom;
use crate::cause::Cause;
use crate::damage::DamageInfo;
use crate::{Inventory, Sim, SimEvent};

/// The teleport flash appears this far ahead of the arriving player, where they can see it.
const FLASH_AHEAD: f64 = 24.0;
/// A traveller comes out this far from the destination line, so as to be clearly on one side of it.
const OFF_LINE: f64 = 4.0 / Point::STEPS_PER_UNIT as f64;

/// Where a teleporter puts a traveller.
struct Arrival {
    at: Point,
    /// How far the traveller and its velocity are turned.
    turn: Angle,
    /// The floor to arrive on, if it may not be that of the sector at `at`.
    floor: Option<f64>,
}

impl Sim {
    /// The destination of a teleporter with the given target.
    pub fn teleport_destination(&self, target: TriggerTarget) -> Option<Pose> {
        let landing = match target {
            TriggerTarget::Tagged(tag) => self.first_landing(self.actors.tagged(tag)),
            TriggerTarget::Untagged => self.first_landing(self.actors.destinations().filter(|&slot| {
                self.actors[slot].tag.is_none() && self.rules[self.actors[slot].kind].is_teleport_destination
            })),
            TriggerTarget::Nothing | TriggerTarget::Sector(_) => None,
        };
        landing.map(|actor| Pose { at: actor.body.at, angle: actor.angle })
    }

    fn first_landing(&self, candidates: impl Iterator<Item = ActorSlot>) -> Option<&SimActor> {
        let mut landings = candidates.map(|slot| &self.actors[slot]).filter(|actor| actor.is_here());
        match self.rules.physics {
            Physics::Pilaster => landings.next(),
            Physics::Doom => landings.min_by_key(|actor| actor.sector),
        }
    }

    /// Whether `actor` would overlap another living actor if it stood at `at`.
    pub(crate) fn is_occupied(&self, actor: ActorSlot, at: Point) -> bool {
        let search = self.search_for_occupants(Layer::UNBURIED_BODIES, actor, at);
        self.actors.any_near(search, |other| self.is_occupant(other, actor, at))
    }

    fn search_for_occupants(&self, layers: &'static [Layer], actor: ActorSlot, at: Point) -> Search {
        Search::new(layers, Bounds::around(at), self.rules[self.actors[actor].kind].radius).except(actor)
    }

    /// Whether `other` is alive, and `actor` would overlap it if it stood at `at`.
    fn is_occupant(&self, other: ActorSlot, actor: ActorSlot, at: Point) -> bool {
        let radius = self.rules[self.actors[actor].kind].radius;
        let occupant = &self.actors[other];
        occupant.is_shootable() && self.body_distance(occupant.body.at, at) < radius + self.rules[occupant.kind].radius
    }

    /// Kills every living actor that `attacker` would overlap at `at`.
    pub(crate) fn telefrag(&mut self, attacker: ActorSlot, at: Point) {
        let hit = DamageInfo { damage: Inventory::MAX_HEALTH, attacker: Some(attacker), ..DamageInfo::default() };
        let unburied = self.search_for_occupants(Layer::UNBURIED_BODIES, attacker, at);
        // The player can survive this in a sector that ends the map, so stop if the same actor is found twice in a row.
        let mut last = None;
        while let Some(victim) = self.actors.first_near(unburied, |other| self.is_occupant(other, attacker, at))
            && last != Some(victim)
        {
            last = Some(victim);
            self.apply_damage(victim, hit);
        }
        let buried = self.search_for_occupants(&[Layer::Buried], attacker, at);
        let mut victims = std::mem::take(&mut self.nearby);
        self.actors.list_near(buried, |other| self.is_occupant(other, attacker, at), &mut victims);
        for victim in victims.drain(..) {
            self.apply_damage(victim, hit);
        }
        self.nearby = victims;
    }

    /// Teleports an actor, and returns whether it did. The player telefrags whatever stands at the destination. A
    /// monster does not teleport until the destination is free.
    pub(crate) fn teleport(
        &mut self,
        cause: Cause,
        target: TriggerTarget,
        kind: TeleportKind,
        flash: TeleportFog,
        freezes: u16,
    ) -> bool {
        let actor = cause.activator;
        let Some(Arrival { at, turn, floor }) = self.arrival(cause, target, kind) else { return false };
        let before = self.actors[actor];
        let pose = Pose { at, angle: before.angle + turn };
        if self.trips_lines(actor) {
            return false;
        }
        if self.counts_as_player(actor) || self.map.monsters_telefrag {
            self.telefrag(actor, pose.at);
        } else if self.is_occupied(actor, pose.at) {
            return false;
        }
        let from = self.actors[actor].position(0.0);
        self.place_actor(actor, pose);
        if let Some(floor) = floor {
            self.actors[actor].body.feet = floor;
        }
        let is_seamless = kind != TeleportKind::ToThing;
        if is_seamless {
            self.keep_motion(actor, &before, turn);
        }
        let [x, y] = pose.at.moved(pose.angle.direction(), FLASH_AHEAD).units();
        if let Some(flash) = flash {
            for place in [from, [x, y, self.actors[actor].body.feet]] {
                self.spawn(flash, place, pose.angle);
            }
        }
        let to = self.actors[actor].position(0.0);
        self.events.push(SimEvent::Teleported { actor: self.actor_ref(actor), from, to, is_seamless });
        if actor == PLAYER {
            self.state.player.ticks_frozen = freezes;
        }
        true
    }

    fn arrival(&self, cause: Cause, target: TriggerTarget, kind: TeleportKind) -> Option<Arrival> {
        let traveller = &self.actors[cause.activator];
        if let TeleportKind::ToLine { is_reversed } = kind {
            return self.arrival_at_line(traveller.body.at, cause.face?, target, is_reversed);
        }
        let Pose { at, angle } = self.teleport_destination(target)?;
        let turn = match cause.face.filter(|_| kind == TeleportKind::KeepingMotion).map(|face| self.map.edge(face)) {
            None => angle - traveller.angle,
            Some(entry) => {
                let inwards = entry.start.angle_to(entry.end) + Angle::from_degrees(90.0);
                // dsda-doom turns the traveller the opposite way, and Doom's maps are built for that.
                if self.rules.physics == Physics::Doom { inwards - angle } else { angle - inwards }
            }
        };
        Some(Arrival { at, turn, floor: None })
    }

    /// The traveller comes out as far along the other line as it went in along its own.
    fn arrival_at_line(&self, from: Point, entry: FaceId, target: TriggerTarget, is_reversed: bool) -> Option<Arrival> {
        let mut lines = self.tables.lines(target).iter();
        let &line = lines.find(|&&line| line != entry.line() && self.map[line].back.is_some())?;
        let trigger = self.map[line].front.trigger.or(self.map[line].back.as_ref()?.trigger);
        let front = trigger.map_or(FaceId::new(line, false), |trigger| self.front_face(line, trigger));
        // The traveller goes in at the front of `entry`, and so comes out at the back of `exit`.
        let exit = self.map.edge(if is_reversed { front } else { front.other() });
        let entry = self.map.edge(entry);
        let run = entry.direction();
        let offset = from - entry.start;
        // Measured on one axis, so that a step that overshoots a slanting line does not shift the traveller sideways.
        let along =
            if run.x.abs() > run.y.abs() { offset.x as f64 / run.x as f64 } else { offset.y as f64 / run.y as f64 };
        let exit_angle = exit.start.angle_to(exit.end);
        let outwards = (exit_angle + Angle::from_degrees(90.0)).direction();
        let at = Point::from_units(exit.at(along)).moved(outwards, OFF_LINE);
        self.map.sector_at(&self.grid, at)?;
        let floor = Headroom::through(&self.map, line).map(|opening| opening.floor);
        Some(Arrival { at, turn: exit_angle - entry.start.angle_to(entry.end), floor })
    }

    /// Gives a teleported actor the speed, and the height above the floor, that it had `before`.
    fn keep_motion(&mut self, actor: ActorSlot, before: &SimActor, turn: Angle) {
        let [cosine, sine] = turn.direction();
        let [east, north, up] = before.velocity;
        let data = &mut self.actors[actor];
        data.velocity = [east * cosine - north * sine, north * cosine + east * sine, up];
        data.body.feet += (before.body.feet - before.headroom.floor).max(0.0);
        data.previous_body = data.body;
    }

    pub(crate) fn summon(&mut self, target: TriggerTarget, flash: TeleportFog) -> bool {
        let TriggerTarget::Tagged(tag) = target else { return false };
        let mut waiting = std::mem::take(&mut self.nearby);
        waiting.extend(self.actors.tagged(tag).filter(|&actor| self.actors[actor].presence == Presence::Waiting));
        let has_worked = !waiting.is_empty();
        for actor in waiting.drain(..) {
            let pose = Pose { at: self.actors[actor].body.at, angle: self.actors[actor].angle };
            self.actors.summon(actor);
            self.run_spawn_hooks(actor);
            self.place_actor(actor, pose);
            if let Some(flash) = flash {
                self.spawn(flash, self.actors[actor].position(0.0), pose.angle);
            }
            self.wake(actor, PLAYER);
        }
        self.nearby = waiting;
        has_worked
    }
}
