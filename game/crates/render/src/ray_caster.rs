//! Finds visible walls by ray casting. Each screen column has one ray, which steps through the cells of the grid.
//!
//! The cell borders that a ray crosses divide the ray into intervals, one per cell. A hit counts only in the cell whose
//! interval contains the hit's depth. Depths are exact fractions, so every hit is in exactly one interval. A cell lists
//! every line that touches it, so that cell always lists the line that was hit. As a result there are no gaps at
//! corners, and no tolerances are needed.

use world::{FaceId, Fraction, Grid, Vector};

use crate::cell_faces::CellFaces;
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
    column: usize,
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
    fn reset(&mut self, column: usize, grid: &Grid, view: &CameraView) {
        let direction = view.ray(column);
        self.column = column;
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
    fn next_face(&mut self, grid: &Grid, cells: &mut CellFaces, context: &DrawContext<'_>) -> Option<FaceId> {
        if self.hits.is_empty() {
            self.search(grid, cells, &context.view);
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
    fn search(&mut self, grid: &Grid, cells: &mut CellFaces, view: &CameraView) {
        let Some(mut entry_depth) = self.entry_depth else { return };
        let [speed_x, speed_y] = [self.direction.x.abs(), self.direction.y.abs()];
        let [step_x, step_y] = [self.direction.x.signum() as i32, self.direction.y.signum() as i32];
        let [mut to_border_x, mut to_border_y] = self.to_border;
        let [mut cell_x, mut cell_y] = self.cell;
        let [first, last] = grid.extent();
        let mut has_left_grid = false;
        while self.hits.is_empty() && !has_left_grid {
            let faces = cells.in_cell(grid, view, [cell_x, cell_y]);
            let exit_depth;
            if to_border_x * speed_y > to_border_y * speed_x {
                exit_depth = Fraction { numerator: to_border_y, denominator: speed_y };
                to_border_y += grid.cell_size();
                cell_y += step_y;
                has_left_grid = if step_y < 0 { cell_y < first[1] } else { cell_y > last[1] };
            } else {
                exit_depth = Fraction { numerator: to_border_x, denominator: speed_x };
                to_border_x += grid.cell_size();
                cell_x += step_x;
                has_left_grid = if step_x < 0 { cell_x < first[0] } else { cell_x > last[0] };
            }
            for face in faces.iter().filter(|face| face.columns.contains(&self.column)) {
                let depth = face.depth(self.direction);
                if entry_depth < depth && depth <= exit_depth {
                    self.hits.push(ColumnHit { depth, depth_slope: face.depth_slope(view), face: face.face });
                }
            }
            entry_depth = exit_depth;
        }
        self.to_border = [to_border_x, to_border_y];
        self.cell = [cell_x, cell_y];
        self.entry_depth = (!has_left_grid).then_some(entry_depth);
        if self.hits.len() > 1 {
            self.hits.sort_unstable_by(|a, b| b.cmp(a));
        }
    }
}

pub struct RayCaster {
    rays: [ColumnRay; PACKET_SIZE],
    cells: CellFaces,
}

impl Default for RayCaster {
    fn default() -> Self {
        Self { rays: std::array::from_fn(|_| ColumnRay::default()), cells: CellFaces::default() }
    }
}

impl RayCaster {
    pub fn run(&mut self, grid: &Grid, context: &DrawContext<'_>, draw_list: &mut DrawList) {
        let view = &context.view;
        let columns = draw_list.clip.open_range();
        let cells = &mut self.cells;
        cells.start_frame(grid, columns.clone());
        for left in columns.clone().step_by(PACKET_SIZE) {
            let rays = &mut self.rays[..PACKET_SIZE.min(columns.end - left)];
            let mut faces = [None; PACKET_SIZE];
            for (index, ray) in rays.iter_mut().enumerate() {
                ray.reset(left + index, grid, view);
                faces[index] = ray.next_face(grid, cells, context);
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
                        faces[index] = if open { rays[index].next_face(grid, cells, context) } else { None };
                    }
                    first = end;
                }
            }
        }
    }
}
