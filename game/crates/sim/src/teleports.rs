//! Teleporters, and monsters that are summoned into the map.

use world::rules::TeleportFog;
use world::{Bounds, Point, Pose, TriggerTarget};

use crate::actor::{ActorSlot, PLAYER, Presence};
use crate::damage::DamageInfo;
use crate::{Inventory, Sim, SimEvent};

/// The teleport flash appears this far ahead of the arriving player, where they can see it.
const FLASH_AHEAD: f64 = 24.0;

impl Sim {
    /// The destination of a teleporter with the given target.
    pub fn teleport_destination(&self, target: TriggerTarget) -> Option<Pose> {
        let landing = match target {
            TriggerTarget::Tagged(tag) => self.actors().find(|actor| actor.tag == Some(tag)),
            TriggerTarget::Untagged => {
                self.actors().find(|actor| actor.tag.is_none() && self.rules[actor.kind].is_teleport_destination)
            }
            TriggerTarget::Nothing | TriggerTarget::Sector(_) => None,
        };
        landing.map(|actor| Pose { at: actor.body.at, angle: actor.angle })
    }

    /// Another living actor that `actor` would overlap if it stood at `at`.
    pub(crate) fn occupant(&self, actor: ActorSlot, at: Point) -> Option<ActorSlot> {
        let radius = self.rules[self.actors[actor].kind].radius;
        self.actors.near(Bounds::around(at), radius).find(|&other| {
            let occupant = &self.actors[other];
            other != actor
                && occupant.is_alive()
                && occupant.body.at.distance(at) < radius + self.rules[occupant.kind].radius
        })
    }

    /// Kills every living actor that `attacker` would overlap at `at`.
    pub(crate) fn telefrag(&mut self, attacker: ActorSlot, at: Point) {
        // The player can survive this in a sector that ends the map, so stop if the same actor is found twice in a row.
        let mut last = None;
        while let Some(victim) = self.occupant(attacker, at)
            && last != Some(victim)
        {
            last = Some(victim);
            self.apply_damage(
                victim,
                DamageInfo { damage: Inventory::MAX_HEALTH, attacker: Some(attacker), ..DamageInfo::default() },
            );
        }
    }

    /// Teleports an actor, and returns whether it did. The player telefrags whatever stands at the destination. A
    /// monster does not teleport until the destination is free.
    pub(crate) fn teleport(
        &mut self,
        actor: ActorSlot,
        target: TriggerTarget,
        flash: TeleportFog,
        freezes: u16,
    ) -> bool {
        let Some(pose) = self.teleport_destination(target) else { return false };
        if self.trips_lines(actor) {
            return false;
        }
        if self.counts_as_player(actor) {
            self.telefrag(actor, pose.at);
        } else if self.occupant(actor, pose.at).is_some() {
            return false;
        }
        let from = self.actors[actor].position(0.0);
        self.place_actor(actor, pose);
        let [x, y] = pose.at.moved(pose.angle.direction(), FLASH_AHEAD).units();
        if let Some(flash) = flash {
            for place in [from, [x, y, self.actors[actor].body.feet]] {
                self.spawn(flash, place, pose.angle);
            }
        }
        let to = self.actors[actor].position(0.0);
        self.events.push(SimEvent::Teleported { actor: self.actor_ref(actor), from, to });
        if actor == PLAYER {
            self.state.player.ticks_frozen = freezes;
        }
        true
    }

    pub(crate) fn summon(&mut self, target: TriggerTarget, flash: TeleportFog) -> bool {
        let TriggerTarget::Tagged(tag) = target else { return false };
        let mut has_worked = false;
        for actor in self.actors.slots() {
            let data = self.actors[actor];
            if data.presence == Presence::Waiting && data.tag == Some(tag) {
                self.actors.summon(actor);
                self.place_actor(actor, Pose { at: data.body.at, angle: data.angle });
                if let Some(flash) = flash {
                    self.spawn(flash, self.actors[actor].position(0.0), data.angle);
                }
                self.wake(actor, PLAYER);
                has_worked = true;
            }
        }
        has_worked
    }
}
