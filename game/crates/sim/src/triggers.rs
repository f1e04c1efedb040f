//! Sets actions off, and does them: switches, locks, lights and exits.

use world::rules::{Action, ActionId, Brightness, Exit, Response, Triggers};
use world::{Edge, FaceId, LineId, Point, SectorId, Target, TriggerId};

use crate::actor::Presence;
use crate::actors::PLAYER;
use crate::floors::Flooring;
use crate::{Event, Outcome, Sim};

pub const ARM_LENGTH: f64 = 72.0;
/// Ticks before a switch that can be used again springs back.
const SWITCH_RESET: u64 = 35;

impl Sim {
    /// A trigger's action, unless it has been used up or is not in the rules.
    pub fn live_action(&self, trigger: TriggerId) -> Option<&Action> {
        self.layout.actions[trigger.0 as usize]
            .filter(|_| !self.state.spent[trigger.0 as usize])
            .map(|id| &self.rules[id])
    }

    fn trigger_on(&self, face: FaceId, index: usize, is_right_way: fn(Triggers) -> bool) -> Option<TriggerId> {
        let is_open_to = |action: &Action| {
            let is_for_it = if self.stands_for_player(index) { action.is_for_player } else { action.is_for_monsters };
            is_for_it && is_right_way(action.triggers) && !(action.is_front_only && face.is_back())
        };
        self.map.sides(face)?.0.trigger.filter(|&trigger| self.live_action(trigger).is_some_and(is_open_to))
    }

    pub(crate) fn stands_for_player(&self, index: usize) -> bool {
        index == PLAYER || self.rules[self.actors[index].kind].is_effigy
    }

    /// The player uses the first line ahead that can be used, unless a wall comes first.
    pub(crate) fn operate(&mut self) {
        let (at, direction) = (self.actors[PLAYER].body.at, self.actors[PLAYER].angle.direction());
        self.find_crossings(Edge { start: at, end: at.moved(direction, ARM_LENGTH) });
        for crossing in 0..self.crossings.len() {
            let face = self.crossings[crossing].1;
            let is_clear = self.is_clear(face.line());
            // What is there to be walked over is not set off from afar.
            let is_walkable = self.is_walkable(face.line(), self.actors[PLAYER].body.feet);
            let is_used =
                if is_walkable { |way: Triggers| way.on_use && !way.on_cross } else { |way: Triggers| way.on_use };
            let is_done = self.trigger_on(face, PLAYER, is_used).is_some_and(|trigger| self.set_off(trigger, PLAYER));
            if is_done || !is_clear {
                return;
            }
        }
    }

    /// Whether the line in a monster's way is now opening.
    pub(crate) fn monster_uses(&mut self, index: usize, line: LineId) -> bool {
        let face = FaceId::new(line, self.map[line].edge.side(self.actors[index].body.at) < 0);
        let trigger = self.trigger_on(face, index, |way| way.on_use).filter(|_| !self.map[line].marks.is_secret);
        trigger.is_some_and(|trigger| self.set_off(trigger, index))
    }

    pub(crate) fn shoot_face(&mut self, index: usize, face: FaceId) {
        if let Some(trigger) = self.trigger_on(face, index, |way| way.on_shot) {
            self.set_off(trigger, index);
        }
    }

    /// Sets off the open lines that the last trace passed, short of that distance.
    pub(crate) fn shoot_through(&mut self, index: usize, distance: f64) {
        let mut crossing = 0;
        while let Some(&(_, face)) = self.crossings.get(crossing).filter(|(own, _)| *own < distance) {
            self.shoot_face(index, face);
            crossing += 1;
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
        let (&Action { key, is_once, has_one_try, switch_sound, .. }, target) =
            (&self.rules[id], self.map.triggers[trigger.0 as usize].target);
        if let Some(key) = key.filter(|&key| index != PLAYER || !self.state.player.inventory.unlocks(key, &self.rules))
        {
            if index == PLAYER {
                self.events.push(Event::Locked(key));
                self.play_sound(self.rules.player.locked_sound, None);
            }
            return false;
        }
        let front = self.layout.trigger_lines[trigger.0 as usize].first().map(|&line| self.map[line].front.sector);
        let has_worked = self.respond_in_turn(id, target, index, front);
        self.state.spent[trigger.0 as usize] |= is_once && (has_worked || has_one_try);
        if has_worked && self.flip_switch(trigger, true) {
            self.state.pressed.push((trigger, (!is_once).then_some(self.state.ticks + SWITCH_RESET)));
            self.play_sound(switch_sound, Some(self.middle(index)));
        }
        has_worked
    }

    /// An action, and those that it does too.
    pub(crate) fn respond_in_turn(
        &mut self,
        first: ActionId,
        target: Target,
        index: usize,
        front: Option<SectorId>,
    ) -> bool {
        let (mut next, mut has_worked) = (Some(first), false);
        while let Some(id) = next {
            has_worked |= self.respond(id, target, index, front);
            next = self.rules[id].also;
        }
        has_worked
    }

    fn respond(&mut self, id: ActionId, target: Target, index: usize, front: Option<SectorId>) -> bool {
        let has_worked = match self.rules[id].response {
            Response::Teleport(flash, freezes) => self.teleport(index, target, flash, freezes),
            Response::Summon(flash) => self.summon(target, flash),
            Response::Exit(exit) => self.finish(exit),
            response => (0..self.layout.sectors(&target).len()).fold(false, |has_worked, place| {
                let sector = self.layout.sectors(&target)[place];
                has_worked
                    | match response {
                        Response::Move(movement) => self.start_movement(sector, (id, &movement), index, front),
                        Response::Light(brightness) => self.relight(sector, brightness),
                        Response::Effect(effect) => {
                            self.refloor(sector, Flooring { effect: Some(effect), ..self.flooring(sector) })
                        }
                        Response::Pause => self.pause_mover(sector),
                        Response::Stop => self.stop_mover(sector),
                        _ => false,
                    }
            }),
        };
        if has_worked && index == PLAYER && !self.rules[id].message.is_empty() {
            self.events.push(Event::Done(id));
        }
        has_worked
    }

    /// Whether it did. The dead do not leave.
    pub(crate) fn finish(&mut self, exit: Exit) -> bool {
        let is_alive = self.actors[PLAYER].is_alive();
        if is_alive && self.state.outcome.is_none() {
            (self.state.outcome, self.state.took_secret_exit) = (Some(Outcome::Finished), exit == Exit::Secret);
        }
        is_alive
    }

    /// Whether it changed.
    fn relight(&mut self, sector: SectorId, brightness: Brightness) -> bool {
        let (own, around) = (self.map[sector].light, || self.neighbours(sector).map(|other| self.map[other].light));
        let light = match brightness {
            Brightness::Level(light) => light,
            Brightness::Brightest => around().max().unwrap_or(own),
            Brightness::Dimmest => around().fold(own, u8::min),
        };
        self.map.sectors[sector.0 as usize].light = light;
        light != own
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
