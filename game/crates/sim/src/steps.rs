//! Tests a step that is taken whole or not at all. Every monster does this in every tick, so it is built for speed.
//!
//! These tests allow the same steps as [`Collider::try_step`], but stop at the first obstacle that they find. Which
//! obstacle that is may differ after a save is loaded, so nothing in play may depend on it.

use world::{Bounds, CellLine, Edge, LineId, Point};

use crate::actor::ActorSlot;
use crate::body::{BodyPosition, Headroom};
use crate::collision::{Collider, Contact, Obstacle, SKIN};

/// What a step that is not blocked has found among the lines.
pub struct ClearStep {
    /// The highest floor and the lowest ceiling of the lines that the body touches at the end.
    pub headroom: Headroom,
    /// The body's centre has changed sides of a nearby line or began in line with it, though perhaps beyond its end.
    pub passes_line: bool,
}

impl Collider<'_> {
    #[inline]
    pub fn quick_step(&self, from: BodyPosition, to: Point) -> Result<ClearStep, Obstacle> {
        let step = self.step_among_lines(from, to).map_err(Obstacle::Line)?;
        if let Some(blocker) = self.any_blocker(from, to) {
            return Err(Obstacle::Actor(blocker));
        }
        if step.passes_line
            && let Some(wall) = self.wall_on_the_way(from, to)
        {
            return Err(Obstacle::Line(wall));
        }
        Ok(step)
    }

    /// For each of several steps that are at most `length` long, whether an actor blocks it. One search serves all.
    pub fn are_blocked_by_actors<const COUNT: usize>(
        &self,
        from: BodyPosition,
        ends: [Point; COUNT],
        length: f64,
    ) -> [bool; COUNT] {
        let mut are_blocked = [false; COUNT];
        if self.actors[self.actor].is_solid() {
            self.actors.for_each_near(self.search_for_obstacles(from.at, length), |other| {
                let other_data = &self.actors[other];
                let overlaps = ends.map(|at| self.overlaps(other_data, BodyPosition { at, ..from }));
                let is_in_question = |step: usize| overlaps[step] & !are_blocked[step];
                if (0..COUNT).any(is_in_question) && !self.may_pass(other, from.at, from.feet) {
                    let before = self.contact_with_actor(from.at, other);
                    for (step, &end) in ends.iter().enumerate() {
                        let now = self.contact_with_actor(end, other);
                        are_blocked[step] |= overlaps[step] & self.goes_deeper(&before, &now);
                    }
                }
            });
        }
        are_blocked
    }

    /// The box that the body sweeps out when its centre stays within `bounds`.
    #[inline]
    pub fn swept_area(&self, bounds: Bounds) -> Bounds {
        bounds.grown((self.radius * f64::from(Point::STEPS_PER_UNIT)) as i32 + 1)
    }

    /// Whether a line that the body may touch on a step has a trigger.
    pub fn may_touch_trigger(&self, from: Point, to: Point) -> bool {
        let has_trigger = |&line: &LineId| {
            let line = &self.map[line];
            line.front.trigger.is_some() || line.back.as_ref().is_some_and(|back| back.trigger.is_some())
        };
        let area = self.swept_area(Edge { start: from, end: to }.bounds());
        self.actors.step_cache(self.actor).lines_near(area).is_none_or(|lines| lines.iter().any(has_trigger))
    }

    #[inline]
    fn any_blocker(&self, from: BodyPosition, to: Point) -> Option<ActorSlot> {
        if !self.actors[self.actor].is_solid() {
            return None;
        }
        let search = self.search_for_obstacles(to, 0.0);
        let last = self.actors.step_cache(self.actor).blocker;
        if self.actors.is_found_by(last, search) && self.blocks(last, from, to) {
            return Some(last);
        }
        self.actors.some_near(search, |other| self.blocks(other, from, to))
    }

    fn blocks(&self, other: ActorSlot, from: BodyPosition, to: Point) -> bool {
        self.overlaps(&self.actors[other], BodyPosition { at: to, ..from })
            && !self.may_pass(other, from.at, from.feet)
            && self.goes_deeper(&self.contact_with_actor(from.at, other), &self.contact_with_actor(to, other))
    }

    #[inline]
    fn step_among_lines(&self, from: BodyPosition, to: Point) -> Result<ClearStep, LineId> {
        let area = self.swept_area(Edge { start: from.at, end: to }.bounds());
        let mut step = ClearStep { headroom: Headroom::UNLIMITED, passes_line: false };
        if let Some(lines) = self.actors.step_cache(self.actor).lines_near(area) {
            for &id in lines {
                let line = &self.map[id];
                if line.edge.bounds().touches(area) {
                    let line = CellLine { edge: line.edge, line: id, two_sided: line.back.is_some() };
                    self.meet_line(&line, from, to, &mut step)?;
                }
            }
        } else {
            for line in self.grid.lines_near(area).filter(|line| line.edge.bounds().touches(area)) {
                self.meet_line(line, from, to, &mut step)?;
            }
        }
        Ok(step)
    }

    /// Adds what one line does to a step. Fails if the line blocks it.
    fn meet_line(&self, line: &CellLine, from: BodyPosition, to: Point, step: &mut ClearStep) -> Result<(), LineId> {
        let side_before = line.edge.side(from.at).signum();
        step.passes_line |= (side_before == 0) | (side_before != line.edge.side(to).signum());
        let now = self.contact_with_edge(to, line.edge);
        if now.distance < self.radius - SKIN {
            match self.opening(line, from.feet) {
                Some(gap) => step.headroom = step.headroom.within(gap),
                None if self.goes_deeper(&self.contact_with_edge(from.at, line.edge), &now) => return Err(line.line),
                None => {}
            }
        }
        Ok(())
    }

    /// Whether a step ends in an obstacle, and deeper in it than it began.
    #[inline]
    fn goes_deeper(&self, before: &Contact, now: &Contact) -> bool {
        now.distance < before.distance.min(self.radius - SKIN)
    }
}
