//! Sets actions off, and does them: switches, locks, lights and exits.

use world::rules::{Action, ActionId, Brightness, Exit, Response};
use world::{CellLine, Edge, FaceId, LineId, Point, SectorId, Target, TriggerId};

use crate::actor::Presence;
use crate::actors::PLAYER;
use crate::collision::enters;
use crate::floors::Flooring;
use crate::{Event, Outcome, Sim};

/// Ticks before a switch that can be used again springs back.
const SWITCH_RESET: u64 = 35;

/// What has moved over a line. A corpse sets off only the actions that are for the dead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Crosser {
    Living,
    Corpse,
}

impl Sim {
    /// A trigger's action, unless it has been used up or is not in the rules.
    pub fn live_action(&self, trigger: TriggerId) -> Option<&Action> {
        self.layout.actions[trigger.0 as usize]
            .filter(|_| !self.state.spent[trigger.0 as usize])
            .map(|id| &self.rules[id])
    }

    /// The trigger on a face, if the actor may set it off and `is_wanted` accepts its action.
    fn trigger_on(&self, face: FaceId, index: usize, is_wanted: impl Fn(&Action) -> bool) -> Option<TriggerId> {
        let trigger = self.map.sides(face)?.0.trigger?;
        let action = self.live_action(trigger)?;
        let is_for_actor = if self.stands_for_player(index) { action.is_for_player } else { action.is_for_monsters };
        (is_for_actor && is_wanted(action)).then_some(trigger)
    }

    /// Whether the action on a face can be set off from that side of its line.
    fn works_from(&self, action: &Action, face: FaceId) -> bool {
        let trigger = self.map.sides(face).and_then(|(side, _)| side.trigger);
        !action.is_front_only || trigger.is_some_and(|trigger| self.front_face(face.line(), trigger) == face)
    }

    /// The face that is a trigger's front. A TOML map does not choose which way its lines face.
    fn front_face(&self, line: LineId, trigger: TriggerId) -> FaceId {
        let is_only_on_back = self.map[line].front.trigger != Some(trigger);
        FaceId::new(line, is_only_on_back && self.revision.lone_side_is_front())
    }

    pub(crate) fn stands_for_player(&self, index: usize) -> bool {
        index == PLAYER || self.rules[self.actors[index].kind].is_effigy
    }

    /// The player uses the first line ahead that can be used, unless a wall comes first.
    pub(crate) fn operate(&mut self) {
        let (at, direction) = (self.actors[PLAYER].body.at, self.actors[PLAYER].angle.direction());
        self.find_crossings(Edge { start: at, end: at.moved(direction, Action::USUAL_REACH) });
        for crossing in 0..self.crossings.len() {
            let (distance, face) = self.crossings[crossing];
            let stops_here = !self.is_clear(face.line()) || self.blocks_use(face);
            // What is there to be walked over is not set off from afar.
            let is_walkable = self.is_walkable(face.line(), self.actors[PLAYER].body.feet);
            let is_usable = |action: &Action| {
                action.triggers.on_use
                    && !(is_walkable && action.triggers.on_cross)
                    && self.works_from(action, face)
                    && action.reach.is_none_or(|reach| distance <= reach)
            };
            let is_done = self.trigger_on(face, PLAYER, is_usable).is_some_and(|trigger| self.set_off(trigger, PLAYER));
            if is_done || stops_here {
                return;
            }
        }
    }

    /// Whether the action on a face stops the player from using any line beyond it.
    pub fn blocks_use(&self, face: FaceId) -> bool {
        let action = self.map.sides(face).and_then(|(side, _)| self.live_action(side.trigger?));
        action.is_some_and(|action| action.blocks_use) && !self.map[face.line()].marks.passes_use
    }

    /// Whether the line in a monster's way is now opening.
    pub(crate) fn monster_uses(&mut self, index: usize, line: LineId) -> bool {
        let face = FaceId::new(line, self.map[line].edge.side(self.actors[index].body.at) < 0);
        let is_usable = |action: &Action| action.triggers.on_use && self.works_from(action, face);
        let trigger = self.trigger_on(face, index, is_usable).filter(|_| !self.map[line].marks.is_secret);
        trigger.is_some_and(|trigger| self.set_off(trigger, index))
    }

    pub(crate) fn shoot_face(&mut self, index: usize, face: FaceId, is_projectile: bool) {
        let is_shot = |action: &Action| {
            action.triggers.on_shot && self.works_from(action, face) && (action.is_for_projectiles || !is_projectile)
        };
        if let Some(trigger) = self.trigger_on(face, index, is_shot) {
            self.set_off(trigger, index);
        }
    }

    /// Sets off the open lines that the last trace passed, short of that distance.
    pub(crate) fn shoot_through(&mut self, index: usize, distance: f64) {
        let mut crossing = 0;
        while let Some(&(_, face)) = self.crossings.get(crossing).filter(|(own, _)| *own < distance) {
            self.shoot_face(index, face, false);
            crossing += 1;
        }
    }

    /// The faces that the player would cross on this path by passing their ends while touching them.
    pub fn faces_brushed_by_player(&self, path: Edge) -> impl Iterator<Item = FaceId> {
        self.faces_brushed(PLAYER, path)
    }

    /// The faces whose ends an actor has passed while touching them, of those that can be crossed in that way.
    pub(crate) fn faces_brushed(&self, index: usize, path: Edge) -> impl Iterator<Item = FaceId> {
        let space = self.space(index);
        let is_brushed = move |line: &&CellLine| {
            let [before, after] = [path.start, path.end].map(|point| line.edge.side(point));
            let passes_the_end = before != 0 && before.signum() != after.signum() && !enters(path, line);
            passes_the_end && self.layout.touch_lines.binary_search(&line.line).is_ok() && {
                let share = before as f64 / (before - after) as f64;
                let [start, end] = [path.start, path.end].map(Point::units);
                let level_with_line = path.start.moved([end[0] - start[0], end[1] - start[1]], share);
                space.touches(level_with_line, line.edge)
            }
        };
        let radius = self.rules[self.actors[index].kind].radius * f64::from(Point::STEPS_PER_UNIT);
        let area = (!self.layout.touch_lines.is_empty()).then(|| path.bounds().grown(radius as i32));
        let lines = area.into_iter().flat_map(|area| self.grid.lines_near(area));
        lines.filter(is_brushed).map(move |line| FaceId::new(line.line, line.edge.side(path.start) < 0))
    }

    /// Sets off the lines that an actor has crossed since it was at `from`.
    pub(crate) fn cross_lines(&mut self, index: usize, from: Point, crosser: Crosser) {
        let path = Edge { start: from, end: self.actors[index].body.at };
        self.find_crossings(path);
        let mut crossings = std::mem::take(&mut self.crossings);
        for face in self.faces_brushed(index, path) {
            if !crossings.iter().any(|&(_, known)| known == face) {
                crossings.push((path.length(), face));
            }
        }
        self.crossings = crossings;
        for crossing in 0..self.crossings.len() {
            let face = self.crossings[crossing].1;
            let is_crossed =
                |action: &Action| action.triggers.on_cross && (crosser == Crosser::Living || action.is_for_the_dead);
            if let Some(trigger) = self.trigger_on(face, index, is_crossed)
                && let Some(action) = self.live_action(trigger)
            {
                if self.works_from(action, face) {
                    self.set_off(trigger, index);
                } else if action.is_spent_from_back {
                    self.state.spent[trigger.0 as usize] = true;
                }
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
        let first_line = self.layout.trigger_lines[trigger.0 as usize].first();
        let face = first_line.map(|&line| self.front_face(line, trigger));
        let front = face.and_then(|face| Some(self.map.sides(face)?.0.sector));
        // Loading the map has aimed such an action only if it is on its line's front.
        let target = match face.filter(|face| face.is_back() && self.rules[id].works_behind) {
            Some(face) => Target::Sector(self.map[face.line()].front.sector),
            None => target,
        };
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
            Response::Exit(exit) => self.finish(exit, self.rules[id].is_for_the_dead),
            response => (0..self.layout.sectors(&target).len()).fold(false, |has_worked, place| {
                let sector = self.layout.sectors(&target)[place];
                let is_busy = || matches!(response, Response::Move(_)) && self.is_moving(sector);
                has_worked
                    | (self.rules[id].counts_in_place && !is_busy())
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

    /// Ends the map, unless the player is dead and the exit is not for the dead. Gives whether the exit worked.
    pub(crate) fn finish(&mut self, exit: Exit, is_for_the_dead: bool) -> bool {
        let is_dead = !self.actors[PLAYER].is_alive();
        if is_dead && !is_for_the_dead {
            return false;
        }
        if self.state.outcome.is_none() {
            self.state.outcome = Some(Outcome::Finished);
            self.state.took_secret_exit = exit == Exit::Secret;
            self.state.finished_dead = is_dead;
        }
        true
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
