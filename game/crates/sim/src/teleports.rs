//! Coming and going in a flash: teleporters and ambushes.

use world::rules::Flash;
use world::{Bounds, Point, Pose, Target};

use crate::actor::Presence;
use crate::actors::PLAYER;
use crate::damage::Blow;
use crate::{Event, Inventory, Sim};

/// The flash is this far ahead of the player who arrives, where they can see it.
const FLASH_AHEAD: f64 = 24.0;

impl Sim {
    /// Where a teleporter with that target leads.
    pub fn landing(&self, target: Target) -> Option<Pose> {
        let landing = match target {
            Target::Tagged(tag) => self.actors().find(|actor| actor.tag == Some(tag)),
            Target::Untagged => self.actors().find(|actor| actor.tag.is_none() && self.rules[actor.kind].is_landing),
            Target::Nothing | Target::Sector(_) => None,
        };
        landing.map(|actor| Pose { at: actor.body.at, angle: actor.angle })
    }

    /// Whoever lives where an actor would stand, if it were there.
    pub(crate) fn occupant(&self, index: usize, at: Point) -> Option<usize> {
        let radius = self.rules[self.actors[index].kind].radius;
        self.actors.near(Bounds::around(at), radius).find(|&other| {
            let actor = &self.actors[other];
            other != index && actor.is_alive() && actor.body.at.distance(at) < radius + self.rules[actor.kind].radius
        })
    }

    /// Kills all who are there.
    pub(crate) fn make_way(&mut self, index: usize, at: Point) {
        // The player may outlive it, on a floor that ends the map.
        let mut last = None;
        while let Some(other) = self.occupant(index, at).filter(|&other| last.replace(other) != Some(other)) {
            self.hurt(other, Blow { damage: Inventory::MOST_HEALTH, culprit: Some(index), ..Blow::default() });
        }
    }

    /// The player crushes whatever stands at the other end, and a monster waits for it to move.
    pub(crate) fn teleport(&mut self, index: usize, target: Target, flash: Flash, freezes: u16) -> bool {
        let Some(pose) = self.landing(target).filter(|_| !self.trips_lines(index)) else { return false };
        if self.stands_for_player(index) {
            self.make_way(index, pose.at);
        } else if self.occupant(index, pose.at).is_some() {
            return false;
        }
        let from = self.actors[index].place(0.0);
        self.set_down(index, pose);
        let [x, y] = pose.at.moved(pose.angle.direction(), FLASH_AHEAD).units();
        for place in [from, [x, y, self.actors[index].body.feet]] {
            flash.and_then(|kind| self.spawn(kind, place, pose.angle));
        }
        if index == PLAYER {
            self.events.push(Event::Teleported);
            self.state.player.frozen = freezes;
        }
        true
    }

    pub(crate) fn summon(&mut self, target: Target, flash: Flash) -> bool {
        let Target::Tagged(tag) = target else { return false };
        let mut has_worked = false;
        for index in 0..self.actors.slots() {
            let actor = self.actors[index];
            if actor.presence == Presence::Waiting && actor.tag == Some(tag) {
                self.actors.summon(index);
                self.set_down(index, Pose { at: actor.body.at, angle: actor.angle });
                flash.and_then(|kind| self.spawn(kind, self.actors[index].place(0.0), actor.angle));
                self.wake(index, PLAYER);
                has_worked = true;
            }
        }
        has_worked
    }
}
