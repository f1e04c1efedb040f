//! The faces of each grid cell, projected onto the screen. Many rays pass through one cell, so the first ray to reach a
//! cell projects its lines, and the others reuse the result.

use std::ops::Range;

use world::{CellLine, FaceId, Fraction, Grid, Vector};

use crate::view::{CameraView, Columns};

/// A face that is turned towards the eye.
pub struct ProjectedFace {
    pub face: FaceId,
    /// The columns whose rays hit the face, in this cell or in another.
    pub columns: Columns,
    /// The vector from the face's start to its end.
    direction: Vector,
    /// The eye's distance from the face, times the face's length.
    eye_side: i64,
}

impl ProjectedFace {
    /// Returns `None` if no ray among `columns` hits a face of the line.
    #[inline]
    fn new(line: &CellLine, view: &CameraView, columns: Columns) -> Option<Self> {
        let eye_side = line.edge.side(view.eye);
        let is_back = eye_side < 0;
        if eye_side == 0 || (is_back && !line.two_sided) {
            return None;
        }
        let edge = if is_back { line.edge.reversed() } else { line.edge };
        let columns = view.columns_hitting(edge, columns);
        let face = FaceId::new(line.line, is_back);
        (!columns.is_empty()).then(|| Self { face, columns, direction: edge.direction(), eye_side: eye_side.abs() })
    }

    /// Returns how far along a ray the face is, in lengths of the ray. The ray must hit the face.
    #[inline]
    pub fn depth(&self, ray: Vector) -> Fraction {
        Fraction { numerator: self.eye_side, denominator: self.direction.cross(ray) }
    }

    /// Returns how fast the face moves away from the eye towards the right of the screen.
    #[inline]
    pub fn depth_slope(&self, view: &CameraView) -> Fraction {
        Fraction { numerator: view.ray_step.cross(self.direction), denominator: self.eye_side }
    }
}

#[derive(Default)]
pub struct CellFaces {
    /// The columns of the strip that is being drawn.
    columns: Columns,
    /// For each cell that a ray has reached in this frame, its part of `faces`.
    cells: Vec<Option<Range<u32>>>,
    /// The indices of those cells.
    reached_cells: Vec<usize>,
    faces: Vec<ProjectedFace>,
}

impl CellFaces {
    /// Forgets the last frame's faces.
    pub fn start_frame(&mut self, grid: &Grid, columns: Columns) {
        for cell in self.reached_cells.drain(..) {
            self.cells[cell] = None;
        }
        self.columns = columns;
        self.cells.resize(grid.cell_count(), None);
        self.reached_cells.reserve(grid.cell_count());
        self.faces.clear();
        self.faces.reserve(grid.entry_count());
    }

    /// Returns the faces in a cell that any ray of the strip hits.
    #[inline]
    pub fn in_cell(&mut self, grid: &Grid, view: &CameraView, cell: [i32; 2]) -> &[ProjectedFace] {
        let Some(index) = grid.index(cell) else { return &[] };
        let range = match &self.cells[index] {
            Some(range) => range.clone(),
            None => self.project_cell(grid.lines_in(cell), view, index),
        };
        &self.faces[range.start as usize..range.end as usize]
    }

    #[inline(never)]
    fn project_cell(&mut self, lines: &[CellLine], view: &CameraView, index: usize) -> Range<u32> {
        let start = self.faces.len() as u32;
        self.faces.extend(lines.iter().filter_map(|line| ProjectedFace::new(line, view, self.columns.clone())));
        let range = start..self.faces.len() as u32;
        self.cells[index] = Some(range.clone());
        self.reached_cells.push(index);
        range
    }
}
