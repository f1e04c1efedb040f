//! Visibility by ray casting: one ray a column, stepping through the grid's cells.
//!
//! The borders that a ray crosses cut its length into stretches, one a cell, and a hit counts in the
//! cell whose stretch holds its depth. Depths are exact fractions, so every hit is in exactly one
//! stretch; and cells list each line that so much as touches them, so that cell has the line.
//! Hence no holes at corners, and no tolerances.

use world::{FaceId, Fraction, Grid, Vector};

use crate::painter::{Canvas, Stage};
use crate::view::View;

/// Neighbouring rays advance together, so that those meeting one face are drawn as one run.
const BUNDLE: usize = 64;

/// Nearest first. Faces that a ray meets at their shared corner are ordered as they would be for a
/// ray a hair to the right, which is the side that `view` gives such a corner to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Hit {
    depth: Fraction,
    recession: Fraction,
    face: FaceId,
}

#[derive(Default)]
struct Ray {
    direction: Vector,
    cell: [i32; 2],
    /// How far the eye is from the borders that the ray will leave this cell by.
    to_border: [i64; 2],
    /// The depth at which it entered this cell; `None` once it is done.
    entered: Option<Fraction>,
    /// The hits of the last cell searched that are not drawn yet, nearest last.
    hits: Vec<Hit>,
    /// The face that it last passed through.
    last: Option<FaceId>,
}

impl Ray {
    fn aim(&mut self, direction: Vector, grid: &Grid, view: &View) {
        self.direction = direction;
        self.cell = grid.cell_at(view.eye);
        let axes = [(view.eye.x, direction.x), (view.eye.y, direction.y)];
        self.to_border = axes.map(|(eye, direction)| {
            let into_cell = i64::from(eye) & (grid.cell_size() - 1);
            if direction < 0 { into_cell } else { grid.cell_size() - into_cell }
        });
        (self.entered, self.last) = (Some(Fraction::ZERO), None);
        self.hits.clear();
        self.hits.reserve(grid.fullest_cell());
    }

    #[inline]
    fn next_face(&mut self, grid: &Grid, stage: &Stage<'_>) -> Option<FaceId> {
        if self.hits.is_empty() {
            self.search(grid, &stage.view);
        }
        if let [.., second, first] = self.hits.as_mut_slice()
            && (first.depth, first.recession) == (second.depth, second.recession)
        {
            // Of two lines that lie on each other, the one that bounds the ray's own sector comes first.
            let map = stage.scene.map;
            let sector = |face: FaceId| map.sides(face).map(|(side, _)| side.sector);
            let own = self.last.and_then(|last| sector(last.other()));
            if sector(first.face) != own && sector(second.face) == own {
                std::mem::swap(first, second);
            }
        }
        self.last = self.hits.pop().map(|hit| hit.face);
        self.last
    }

    /// Steps on to the next cell that holds a hit, or out of the grid for good.
    fn search(&mut self, grid: &Grid, view: &View) {
        let direction = [self.direction.x, self.direction.y];
        let speed = direction.map(i64::abs);
        let [first, last] = grid.extent();
        while let Some(entered) = self.entered.filter(|_| self.hits.is_empty()) {
            let axis = usize::from(self.to_border[0] * speed[1] > self.to_border[1] * speed[0]);
            let leaves = Fraction { numerator: self.to_border[axis], denominator: speed[axis] };
            for line in grid.lines_in(self.cell) {
                let (start, end) = (line.edge.start - view.eye, line.edge.end - view.eye);
                let (past_start, past_end) = (self.direction.cross(start), self.direction.cross(end));
                let from_behind = past_start < 0;
                if from_behind == (past_end < 0) || (from_behind && !line.two_sided) {
                    continue;
                }
                // Cramer's rule, with both determinants signed for the face that the ray sees.
                let sign = if from_behind { -1 } else { 1 };
                let depth =
                    Fraction { numerator: end.cross(start) * sign, denominator: (past_start - past_end) * sign };
                if entered < depth && depth <= leaves {
                    let recession = view.ray_step.cross(line.edge.direction()) * sign;
                    let recession = Fraction { numerator: recession, denominator: depth.numerator };
                    self.hits.push(Hit { depth, recession, face: FaceId::new(line.line, from_behind) });
                }
            }
            self.to_border[axis] += grid.cell_size();
            self.cell[axis] += direction[axis].signum() as i32;
            let gone = if direction[axis] < 0 { self.cell[axis] < first[axis] } else { self.cell[axis] > last[axis] };
            self.entered = (!gone).then_some(leaves);
        }
        if self.hits.len() > 1 {
            self.hits.sort_unstable_by(|a, b| b.cmp(a));
        }
    }
}

pub struct RayCaster {
    rays: [Ray; BUNDLE],
}

impl Default for RayCaster {
    fn default() -> Self {
        Self { rays: std::array::from_fn(|_| Ray::default()) }
    }
}

impl RayCaster {
    pub fn run(&mut self, grid: &Grid, stage: &Stage<'_>, canvas: &mut Canvas) {
        let (view, columns) = (&stage.view, canvas.clip.unfinished());
        for left in columns.clone().step_by(BUNDLE) {
            let rays = &mut self.rays[..BUNDLE.min(columns.end - left)];
            let mut faces = [None; BUNDLE];
            for (index, ray) in rays.iter_mut().enumerate() {
                ray.aim(view.ray(left + index), grid, view);
                faces[index] = ray.next_face(grid, stage);
            }
            while faces.iter().any(Option::is_some) {
                let mut first = 0;
                while first < rays.len() {
                    let Some(face) = faces[first] else {
                        first += 1;
                        continue;
                    };
                    let end = first + faces[first..].iter().take_while(|&&other| other == Some(face)).count();
                    canvas.meet(stage, face, left + first..left + end);
                    for index in first..end {
                        let open = canvas.clip.is_open(left + index);
                        faces[index] = if open { rays[index].next_face(grid, stage) } else { None };
                    }
                    first = end;
                }
            }
        }
    }
}
