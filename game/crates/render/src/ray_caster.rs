//! Finds visible walls by ray casting. Each screen column has one ray, which steps through the cells of the grid.
//!
//! The cell borders that a ray crosses divide the ray into intervals, one per cell. A hit counts only in the cell whose
//! interval contains the hit's depth. Depths are exact fractions, so every hit is in exactly one interval. A cell lists
//! every line that touches it, so that cell always lists the line that was hit. As a result there are no gaps at
//! corners, and no tolerances are needed.

use world::{FaceId, Fraction, Grid, Vector};

use crate::context::DrawContext;
use crate::draw_list::DrawList;
use crate::view::CameraView;

/// The number of neighbouring rays that advance together, so that rays which hit the same face are drawn as one run.
const PACKET_SIZE: usize = 64;

/// A place where a ray hits a face. Hits sort nearest first. If a ray hits two faces at their shared corner, they sort
/// as they would for a ray very slightly to the right. This matches the `view` module, which assigns a corner to the
/// face on its right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ColumnHit {
    depth: Fraction,
    /// How fast the face moves away from the eye towards the right of the screen. This orders hits of equal depth.
    depth_slope: Fraction,
    face: FaceId,
}

#[derive(Default)]
struct ColumnRay {
    direction: Vector,
    cell: [i32; 2],
    /// For each axis, the distance from the eye to the next cell border that the ray will cross.
    to_border: [i64; 2],
    /// The depth at which the ray entered this cell, or `None` once the ray has left the grid.
    entry_depth: Option<Fraction>,
    /// The hits in the last searched cell that are not drawn yet, nearest last.
    hits: Vec<ColumnHit>,
    /// The face that the ray passed through most recently.
    last_face: Option<FaceId>,
}

impl ColumnRay {
    fn reset(&mut self, direction: Vector, grid: &Grid, view: &CameraView) {
        self.direction = direction;
        self.cell = grid.cell_at(view.eye);
        let axes = [(view.eye.x, direction.x), (view.eye.y, direction.y)];
        self.to_border = axes.map(|(eye, direction)| {
            let into_cell = i64::from(eye) & (grid.cell_size() - 1);
            if direction < 0 { into_cell } else { grid.cell_size() - into_cell }
        });
        self.entry_depth = Some(Fraction::ZERO);
        self.last_face = None;
        self.hits.clear();
        self.hits.reserve(grid.max_lines_per_cell());
    }

    #[inline]
    fn next_face(&mut self, grid: &Grid, context: &DrawContext<'_>) -> Option<FaceId> {
        if self.hits.is_empty() {
            self.search(grid, &context.view);
        }
        if let [.., second, first] = self.hits.as_mut_slice()
            && (first.depth, first.depth_slope) == (second.depth, second.depth_slope)
        {
            // If two lines lie on top of each other, the line that borders the ray's current sector comes first.
            let map = context.scene.map;
            let sector = |face: FaceId| map.sides(face).map(|(side, _)| side.sector);
            let current_sector = self.last_face.and_then(|last| sector(last.other()));
            if sector(first.face) != current_sector && sector(second.face) == current_sector {
                std::mem::swap(first, second);
            }
        }
        self.last_face = self.hits.pop().map(|hit| hit.face);
        self.last_face
    }

    /// Advances to the next cell that contains a hit, or until the ray leaves the grid.
    fn search(&mut self, grid: &Grid, view: &CameraView) {
        let direction = [self.direction.x, self.direction.y];
        let speed = direction.map(i64::abs);
        let [first, last] = grid.extent();
        while let Some(entry_depth) = self.entry_depth.filter(|_| self.hits.is_empty()) {
            let axis = usize::from(self.to_border[0] * speed[1] > self.to_border[1] * speed[0]);
            let exit_depth = Fraction { numerator: self.to_border[axis], denominator: speed[axis] };
            for line in grid.lines_in(self.cell) {
                let start = line.edge.start - view.eye;
                let end = line.edge.end - view.eye;
                let past_start = self.direction.cross(start);
                let past_end = self.direction.cross(end);
                let from_behind = past_start < 0;
                if from_behind == (past_end < 0) || (from_behind && !line.two_sided) {
                    continue;
                }
                // Cramer's rule, with both determinants signed for the face that the ray sees.
                let sign = if from_behind { -1 } else { 1 };
                let depth =
                    Fraction { numerator: end.cross(start) * sign, denominator: (past_start - past_end) * sign };
                if entry_depth < depth && depth <= exit_depth {
                    let depth_slope = view.ray_step.cross(line.edge.direction()) * sign;
                    let depth_slope = Fraction { numerator: depth_slope, denominator: depth.numerator };
                    self.hits.push(ColumnHit { depth, depth_slope, face: FaceId::new(line.line, from_behind) });
                }
            }
            self.to_border[axis] += grid.cell_size();
            self.cell[axis] += direction[axis].signum() as i32;
            let has_left_grid =
                if direction[axis] < 0 { self.cell[axis] < first[axis] } else { self.cell[axis] > last[axis] };
            self.entry_depth = (!has_left_grid).then_some(exit_depth);
        }
        if self.hits.len() > 1 {
            self.hits.sort_unstable_by(|a, b| b.cmp(a));
        }
    }
}

pub struct RayCaster {
    rays: [ColumnRay; PACKET_SIZE],
}

impl Default for RayCaster {
    fn default() -> Self {
        Self { rays: std::array::from_fn(|_| ColumnRay::default()) }
    }
}

impl RayCaster {
    pub fn run(&mut self, grid: &Grid, context: &DrawContext<'_>, draw_list: &mut DrawList) {
        let view = &context.view;
        let columns = draw_list.clip.open_range();
        for left in columns.clone().step_by(PACKET_SIZE) {
            let rays = &mut self.rays[..PACKET_SIZE.min(columns.end - left)];
            let mut faces = [None; PACKET_SIZE];
            for (index, ray) in rays.iter_mut().enumerate() {
                ray.reset(view.ray(left + index), grid, view);
                faces[index] = ray.next_face(grid, context);
            }
            while faces.iter().any(Option::is_some) {
                let mut first = 0;
                while first < rays.len() {
                    let Some(face) = faces[first] else {
                        first += 1;
                        continue;
                    };
                    let end = first + faces[first..].iter().take_while(|&&other| other == Some(face)).count();
                    draw_list.add_wall(context, face, left + first..left + end);
                    for index in first..end {
                        let open = draw_list.clip.is_open(left + index);
                        faces[index] = if open { rays[index].next_face(grid, context) } else { None };
                    }
                    first = end;
                }
            }
        }
    }
}
