//! Finds the lines that a moving body crosses, and activates their triggers.

use world::rules::{ActionRule, Physics};
use world::{CellLine, Edge, FaceId, Point};

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER};
use crate::collision::enters;
use crate::square::is_behind;
use crate::trace::FaceCrossing;

/// The kind of actor that has crossed a line. A corpse activates only the actions that are marked for the dead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineCrosser {
    Living,
    Corpse,
}

impl Sim {
    pub(crate) fn crosser(&self, actor: ActorSlot) -> LineCrosser {
        let is_living = self.actors[actor].is_alive() || self.is_acting_doll(actor);
        if is_living { LineCrosser::Living } else { LineCrosser::Corpse }
    }

    /// The faces that the player would cross on this path by passing their ends while touching them.
    pub fn faces_brushed_by_player(&self, path: Edge) -> impl Iterator<Item = FaceId> {
        self.faces_brushed(PLAYER, path)
    }

    /// The faces whose ends an actor has passed while touching them. Only faces with an action that `crosses_by_touch`
    /// are included.
    pub(crate) fn faces_brushed(&self, actor: ActorSlot, path: Edge) -> impl Iterator<Item = FaceId> {
        let collider = self.collider(actor);
        let is_brushed = move |line: &&CellLine| {
            let [before, after] = [path.start, path.end].map(|point| line.edge.side(point));
            let passes_the_end = before != 0 && before.signum() != after.signum() && !enters(path, line);
            passes_the_end && self.tables.touch_lines.binary_search(&line.line).is_ok() && {
                let share = before as f64 / (before - after) as f64;
                let [start, end] = [path.start, path.end].map(Point::units);
                let level_with_line = path.start.moved([end[0] - start[0], end[1] - start[1]], share);
                collider.touches(level_with_line, line.edge)
            }
        };
        let radius = self.rules[self.actors[actor].kind].radius * f64::from(Point::STEPS_PER_UNIT);
        let area = (!self.tables.touch_lines.is_empty()).then(|| path.bounds().grown(radius as i32));
        let lines = area.into_iter().flat_map(|area| self.grid.lines_near(area));
        lines.filter(is_brushed).map(move |line| FaceId::new(line.line, line.edge.side(path.start) < 0))
    }

    /// Fills `crossings` with the faces that a round body crosses on a path.
    fn find_round_crossings(&mut self, actor: ActorSlot, path: Edge) {
        self.find_crossings(path);
        let mut crossings = std::mem::take(&mut self.crossings);
        for face in self.faces_brushed(actor, path) {
            if !crossings.iter().any(|known| known.face == face) {
                crossings.push(FaceCrossing { distance: path.length(), face });
            }
        }
        self.crossings = crossings;
    }

    /// Fills `crossings` with the faces that a square body crosses on a path. The body crosses each line that it
    /// touches at the path's end, if its centre has changed sides.
    fn find_square_crossings(&mut self, actor: ActorSlot, path: Edge) {
        let mut crossings = std::mem::take(&mut self.crossings);
        crossings.clear();
        let collider = self.collider(actor);
        let area = path.bounds().grown((collider.radius * f64::from(Point::STEPS_PER_UNIT)) as i32);
        for line in self.grid.lines_near(area) {
            let was_behind = is_behind(line.edge, path.start);
            if was_behind != is_behind(line.edge, path.end)
                && (enters(path, line) || collider.touches(path.end, line.edge))
            {
                let [before, after] = [path.start, path.end].map(|point| line.edge.side(point));
                let distance = path.length() * before as f64 / (before - after) as f64;
                crossings.push(FaceCrossing { distance, face: FaceId::new(line.line, was_behind) });
            }
        }
        crossings.sort_unstable_by(FaceCrossing::nearest_first);
        crossings.dedup_by_key(|crossing| crossing.face);
        self.crossings = crossings;
    }

    /// Activates the lines that an actor has crossed since it was at `from`.
    pub(crate) fn cross_lines(&mut self, actor: ActorSlot, from: Point, crosser: LineCrosser) {
        let path = Edge { start: from, end: self.actors[actor].body.at };
        match self.rules.physics {
            Physics::Pilaster => self.find_round_crossings(actor, path),
            Physics::Doom => self.find_square_crossings(actor, path),
        }
        for crossing in 0..self.crossings.len() {
            let face = self.crossings[crossing].face;
            let is_crossed = |action: &ActionRule| {
                action.activation.on_cross && (crosser == LineCrosser::Living || action.is_for_the_dead)
            };
            if let Some(trigger) = self.trigger_on(face, actor, is_crossed)
                && let Some(action) = self.live_action(trigger)
            {
                if self.works_from(action, face) {
                    self.activate_trigger(trigger, actor, Some(face));
                } else if action.is_spent_from_back && !self.map.is_for_boom {
                    self.state.triggers_spent[trigger.0 as usize] = true;
                }
            }
            // After a teleport, the actor never walked the rest of the path.
            if self.actors[actor].body.at != path.end {
                return;
            }
        }
    }
}
