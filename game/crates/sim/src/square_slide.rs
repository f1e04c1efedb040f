//! Slides the player or a voodoo doll along whatever blocks it, under Doom's physics.

use world::{Edge, Point, dot};

use crate::actor::PLAYER;
use crate::body::BodyPosition;
use crate::collision::{Collider, SKIN};
use crate::square::Separation;

/// A body stops this far from a wall, so that rounding never takes it inside.
const WALL_CLEARANCE: f64 = 1.0 / 32.0;
/// The limit on walls that one step slides along.
const MAX_SLIDES: usize = 3;

/// The place where a moving square meets a wall.
struct WallHit {
    /// The fraction of the step that comes before the hit.
    share: f64,
    /// The direction in which the wall pushes the body.
    away: [f64; 2],
}

impl Collider<'_> {
    /// Makes a gap that is exactly as wide as the body too narrow for it. Doom's maps use such gaps as bars.
    pub fn without_tolerance(self) -> Self {
        let half_step = 0.5 / f64::from(Point::STEPS_PER_UNIT);
        Self { radius: self.radius + SKIN + half_step, ..self }
    }

    /// Returns where a step ends. The step must be shorter than the body's radius along each axis. Removes the part of
    /// the velocity that ran into a wall.
    pub fn slide_square(&self, mut body: BodyPosition, mut step: [f64; 2], velocity: &mut [f64; 2]) -> Point {
        for _ in 0..MAX_SLIDES {
            let to = body.at.moved(step, 1.0);
            if self.can_step(body, to) {
                return to;
            }
            if let Some(beside) = self.step_off_wall(body, step) {
                return beside;
            }
            let Some(WallHit { share, away }) = self.first_wall_hit(body, step) else { break };
            let at_wall = body.at.moved([0, 1].map(|axis| step[axis] * share + away[axis] * WALL_CLEARANCE), 1.0);
            if self.can_step(body, at_wall) {
                body.at = at_wall;
            }
            step = along_wall(step.map(|part| part * (1.0 - share)), away);
            *velocity = along_wall(*velocity, away);
        }
        self.step_round_obstacle(body, step)
    }

    /// A player who was placed touching a wall, and walks exactly along it, would catch on the end of its next line.
    /// Returns the end of a step that clears the wall.
    fn step_off_wall(&self, body: BodyPosition, step: [f64; 2]) -> Option<Point> {
        let axis = step.iter().position(|&part| part == 0.0).filter(|_| self.actor == PLAYER)?;
        let ends = [WALL_CLEARANCE, -WALL_CLEARANCE].map(|aside| {
            let mut step = step;
            step[axis] = aside;
            body.at.moved(step, 1.0)
        });
        ends.into_iter().find(|&to| self.can_step(body, to))
    }

    /// A body that meets an actor keeps its speed, and moves along one axis if it can.
    fn step_round_obstacle(&self, body: BodyPosition, [east, north]: [f64; 2]) -> Point {
        let mut ends = [[0.0, north], [east, 0.0]].into_iter().map(|step| body.at.moved(step, 1.0));
        ends.find(|&to| to != body.at && self.can_step(body, to)).unwrap_or(body.at)
    }

    fn can_step(&self, from: BodyPosition, to: Point) -> bool {
        self.try_step(from, to).is_ok() && self.arrive(from, BodyPosition { at: to, ..from }).is_some()
    }

    fn first_wall_hit(&self, body: BodyPosition, step: [f64; 2]) -> Option<WallHit> {
        let to = body.at.moved(step, 1.0);
        let walls = self.lines_near(to).filter(|line| self.touches(to, line.edge));
        let walls = walls.filter(|line| self.opening(line, body.feet).is_none());
        walls.filter_map(|line| self.wall_hit(body.at, step, line.edge)).min_by(|a, b| a.share.total_cmp(&b.share))
    }

    /// The square meets a wall on the last of the axes that separate them.
    fn wall_hit(&self, from: Point, step: [f64; 2], wall: Edge) -> Option<WallHit> {
        let radius = self.radius - SKIN;
        let hit_on = |Separation { gap, away }: Separation| {
            let approach = -dot(step, away);
            (approach > 0.0).then(|| WallHit { share: (gap / approach).clamp(0.0, 1.0), away })
        };
        let separating = Separation::on_each_axis(from, radius, wall).into_iter().filter(|axis| axis.gap >= 0.0);
        let last = separating.filter_map(hit_on).max_by(|a, b| a.share.total_cmp(&b.share));
        last.or_else(|| hit_on(Separation::from_edge(from, radius, wall)))
    }

    /// Whether the body overlaps a wall both before and after a step.
    pub fn stays_in_wall(&self, body: BodyPosition, to: Point) -> bool {
        let is_in_wall = |at: Point| {
            self.lines_near(at).any(|line| self.opening(line, body.feet).is_none() && self.touches(at, line.edge))
        };
        is_in_wall(body.at) && is_in_wall(to)
    }
}

/// Removes the part of a vector that points into a wall.
fn along_wall(vector: [f64; 2], away: [f64; 2]) -> [f64; 2] {
    let into_wall = dot(vector, away).min(0.0);
    [0, 1].map(|axis| vector[axis] - away[axis] * into_wall)
}
