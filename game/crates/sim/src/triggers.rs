//! Sets actions off, and does them: switches, locks, teleporters, ambushes and exits.

use world::rules::{Action, ActionId, Flash, Response, Triggers};
use world::{Bounds, Edge, FaceId, LineId, Point, Pose, Target, TriggerId};

use crate::actor::Presence;
use crate::actors::PLAYER;
use crate::collision::Headroom;
use crate::damage::Blow;
use crate::{Event, Inventory, Outcome, Sim};

pub const ARM_LENGTH: f64 = 72.0;
/// Ticks before a switch that can be used again springs back.
const SWITCH_RESET: u64 = 35;
/// The flash is this far ahead of the player who arrives, where they can see it.
const FLASH_AHEAD: f64 = 24.0;

impl Sim {
    /// A trigger's action, unless it has been used up or is not in the rules.
    pub fn live_action(&self, trigger: TriggerId) -> Option<&Action> {
        self.layout.actions[trigger.0 as usize]
            .filter(|_| !self.state.spent[trigger.0 as usize])
            .map(|id| &self.rules[id])
    }

    fn trigger_on(&self, face: FaceId, index: usize, is_right_way: fn(Triggers) -> bool) -> Option<TriggerId> {
        self.map.sides(face)?.0.trigger.filter(|&trigger| {
            self.live_action(trigger)
                .is_some_and(|action| is_right_way(action.triggers) && (index == PLAYER || action.is_for_monsters))
        })
    }

    /// The player uses the first line ahead that can be used, unless a wall comes first.
    pub(crate) fn operate(&mut self) {
        let (at, direction) = (self.actors[PLAYER].body.at, self.actors[PLAYER].angle.direction());
        self.find_crossings(Edge { start: at, end: at.moved(direction, ARM_LENGTH) });
        for crossing in 0..self.crossings.len() {
            let face = self.crossings[crossing].1;
            let gap = Headroom::clear_through(&self.map, face.line());
            // What is there to be walked over is not set off from afar.
            let is_walkable = !self.map[face.line()].blocking
                && gap.is_some_and(|gap| self.space(PLAYER).admits(gap, self.actors[PLAYER].body.feet));
            let is_used =
                if is_walkable { |way: Triggers| way.on_use && !way.on_cross } else { |way: Triggers| way.on_use };
            let is_done = self.trigger_on(face, PLAYER, is_used).is_some_and(|trigger| self.set_off(trigger, PLAYER));
            if is_done || gap.is_none() {
                return;
            }
        }
    }

    /// Whether the line in a monster's way is now opening.
    pub(crate) fn monster_uses(&mut self, index: usize, line: LineId) -> bool {
        let face = FaceId::new(line, self.map[line].edge.side(self.actors[index].body.at) < 0);
        self.trigger_on(face, index, |way| way.on_use).is_some_and(|trigger| self.set_off(trigger, index))
    }

    pub(crate) fn shoot_face(&mut self, index: usize, face: FaceId) {
        if let Some(trigger) = self.trigger_on(face, index, |way| way.on_shot) {
            self.set_off(trigger, index);
        }
    }

    /// Sets off the lines that an actor has crossed since it was there.
    pub(crate) fn cross_lines(&mut self, index: usize, from: Point) {
        let path = Edge { start: from, end: self.actors[index].body.at };
        self.find_crossings(path);
        for crossing in 0..self.crossings.len() {
            let face = self.crossings[crossing].1;
            if let Some(trigger) = self.trigger_on(face, index, |way| way.on_cross) {
                self.set_off(trigger, index);
            }
            // After a teleport, the rest of the path was never walked.
            if self.actors[index].body.at != path.end {
                return;
            }
        }
    }

    /// A thing has been killed or taken. If it was the last with its trigger, that is set off.
    pub(crate) fn spend_thing(&mut self, index: usize) {
        let Some(trigger) = self.actors[index].trigger.take() else { return };
        if !self.actors.all().iter().any(|other| other.trigger == Some(trigger) && other.presence != Presence::Gone) {
            // There is no second try, so whatever is moving gives way.
            let (target, action) = (self.map.triggers[trigger.0 as usize].target, self.live_action(trigger));
            if action.is_some_and(|action| matches!(action.response, Response::Move(_))) {
                for place in 0..self.layout.sectors(&target).len() {
                    self.stop_mover(self.layout.sectors(&target)[place]);
                }
            }
            self.set_off(trigger, PLAYER);
        }
    }

    /// Whether anything came of it.
    fn set_off(&mut self, trigger: TriggerId, index: usize) -> bool {
        let Some(id) = self.layout.actions[trigger.0 as usize] else { return false };
        let (&Action { key, is_once, switch_sound, .. }, target) =
            (&self.rules[id], self.map.triggers[trigger.0 as usize].target);
        if let Some(key) = key.filter(|key| index != PLAYER || !self.state.player.inventory.keys[key.0 as usize]) {
            if index == PLAYER {
                self.events.push(Event::Locked(key));
                self.play_sound(self.rules.player.locked_sound, None);
            }
            return false;
        }
        let (mut next, mut has_worked) = (Some(id), false);
        while let Some(id) = next {
            has_worked |= self.respond(id, target, index);
            next = self.rules[id].also;
        }
        if has_worked {
            self.state.spent[trigger.0 as usize] |= is_once;
            if self.flip_switch(trigger, true) {
                self.state.pressed.push((trigger, (!is_once).then_some(self.state.ticks + SWITCH_RESET)));
                self.play_sound(switch_sound, Some(self.middle(index)));
            }
        }
        has_worked
    }

    fn respond(&mut self, id: ActionId, target: Target, index: usize) -> bool {
        let has_worked = match self.rules[id].response {
            Response::Teleport(flash) => self.teleport(index, target, flash),
            Response::Summon(flash) => self.summon(target, flash),
            Response::Exit => {
                let is_alive = self.actors[PLAYER].is_alive();
                self.state.outcome = self.state.outcome.or(is_alive.then_some(Outcome::Finished));
                is_alive
            }
            response => (0..self.layout.sectors(&target).len()).fold(false, |has_worked, place| {
                let sector = self.layout.sectors(&target)[place];
                has_worked
                    | match response {
                        Response::Move(movement) => self.start_mover(sector, id, &movement),
                        Response::Light(light) => {
                            std::mem::replace(&mut self.map.sectors[sector.0 as usize].light, light) != light
                        }
                        _ => self.stop_mover(sector),
                    }
            }),
        };
        if has_worked && index == PLAYER && !self.rules[id].message.is_empty() {
            self.events.push(Event::Done(id));
        }
        has_worked
    }

    /// Where a teleporter with that target leads.
    pub fn landing(&self, target: Target) -> Option<Pose> {
        let Target::Tagged(tag) = target else { return None };
        self.actors().find(|actor| actor.tag == Some(tag)).map(|actor| Pose { at: actor.body.at, angle: actor.angle })
    }

    /// The player crushes whatever stands at the other end, and a monster waits for it to move.
    fn teleport(&mut self, index: usize, target: Target, flash: Flash) -> bool {
        let Some(pose) = self.landing(target) else { return false };
        let radius = self.rules[self.actors[index].kind].radius;
        let in_the_way = |sim: &Self| {
            sim.actors.near(Bounds::around(pose.at), radius).find(|&other| {
                let actor = &sim.actors[other];
                other != index
                    && actor.is_alive()
                    && actor.body.at.distance(pose.at) < radius + sim.rules[actor.kind].radius
            })
        };
        while let Some(other) = in_the_way(self) {
            if index != PLAYER {
                return false;
            }
            self.hurt(other, Blow { damage: Inventory::MOST_HEALTH, culprit: Some(PLAYER), ..Blow::default() });
        }
        let from = self.actors[index].place(0.0);
        self.set_down(index, pose);
        let [x, y] = pose.at.moved(pose.angle.direction(), FLASH_AHEAD).units();
        for place in [from, [x, y, self.actors[index].body.feet]] {
            flash.and_then(|kind| self.spawn(kind, place, pose.angle));
        }
        self.events.extend((index == PLAYER).then_some(Event::Teleported));
        true
    }

    fn summon(&mut self, target: Target, flash: Flash) -> bool {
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

    /// Whether any of the trigger's lines had a switch to change.
    pub(crate) fn flip_switch(&mut self, trigger: TriggerId, is_on: bool) -> bool {
        let mut has_flipped = false;
        for line in &self.layout.trigger_lines[trigger.0 as usize] {
            let line = &mut self.map.lines[line.0 as usize];
            for side in [Some(&mut line.front), line.back.as_mut()].into_iter().flatten() {
                for texture in [&mut side.upper, &mut side.middle, &mut side.lower].into_iter().flatten() {
                    if let Some(pair) = self.map.switches.iter().find(|pair| pair[usize::from(!is_on)] == *texture) {
                        (*texture, has_flipped) = (pair[usize::from(is_on)], true);
                    }
                }
            }
        }
        has_flipped
    }

    pub(crate) fn release_switches(&mut self) {
        let is_due =
            |ticks: u64| move |(_, until): &(TriggerId, Option<u64>)| until.is_some_and(|until| until <= ticks);
        while let Some(place) = self.state.pressed.iter().position(is_due(self.state.ticks)) {
            let (trigger, _) = self.state.pressed.remove(place);
            self.flip_switch(trigger, false);
        }
    }
}
