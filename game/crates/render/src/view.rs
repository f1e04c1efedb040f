//! The camera as a fan of rays, one a column. A pixel shows what lies at its top left corner.
//!
//! Ray `x` has the whole-number direction `first_ray + x * ray_step`. For a point P, seen from the
//! eye, `ray(x) × P` is linear in `x`, and is at least zero once the ray has swept past P:
//!
//! ```text
//!      A ------*----- B      The ray meets the face AB when it has passed A but not B.
//!       \      |     /       With a = ray × A and b = ray × B, Cramer's rule puts the hit
//!        \   ray    /        a / (a - b) of the way along the face, at (B × A) / (a - b)
//!         \    |   /         lengths of the ray.
//!            eye
//! ```
//!
//! Faces that share a corner ask the same exact question about it, so each ray goes to one of them
//! and none slips between. Both renderers decide by this rule.

use std::ops::Range;

use pilaster_api::host::Lens;
use world::{Camera, Edge, Point, Vector};

/// What rays are multiplied by before they are rounded.
const RAY_SCALE: f64 = 65536.0;

/// Half-open, in frame columns.
pub type Columns = Range<usize>;

pub struct View {
    pub eye: Point,
    pub eye_height: f64,
    pub width: usize,
    pub height: usize,
    /// Focal lengths in pixels, across and up.
    pub focal: [f64; 2],
    pub zoom: f64,
    /// The row whose top edge is the horizon. It may be off the frame.
    pub horizon: f64,
    pub forward: [f64; 2],
    pub right: [f64; 2],
    pub ray_step: Vector,
    first_ray: Vector,
}

/// `ray(x) × P` for one point, as a function of the column.
#[derive(Clone, Copy)]
pub struct Sweep {
    pub at_zero: i64,
    pub per_column: i64,
}

impl View {
    pub fn new(camera: &Camera, width: usize, height: usize, lens: Lens) -> Self {
        let (focal, horizon) = lens.focus(height, camera.pitch);
        let forward = camera.angle.direction();
        let right = [forward[1], -forward[0]];
        let scaled = |[x, y]: [f64; 2], length: f64| Vector {
            x: (x * length * RAY_SCALE).round() as i64,
            y: (y * length * RAY_SCALE).round() as i64,
        };
        let half_step = scaled(right, 1.0);
        Self {
            eye: camera.at,
            eye_height: camera.height,
            width,
            height,
            focal,
            zoom: lens.zoom,
            horizon,
            forward,
            right,
            ray_step: half_step * 2,
            first_ray: scaled(forward, 2.0 * focal[0]) + half_step * -(width as i64),
        }
    }

    #[inline]
    pub fn ray(&self, x: usize) -> Vector {
        self.first_ray + self.ray_step * x as i64
    }

    /// The depth, in map units, that one length of any ray reaches.
    #[inline]
    pub fn ray_depth(&self) -> f64 {
        2.0 * self.focal[0] * RAY_SCALE / f64::from(Point::STEPS_PER_UNIT)
    }

    /// How far a point is ahead of the eye and to its right, in map units.
    #[inline]
    pub fn ahead_and_right(&self, point: Point) -> [f64; 2] {
        let Vector { x, y } = point - self.eye;
        [self.forward, self.right]
            .map(|axis| (x as f64 * axis[0] + y as f64 * axis[1]) / f64::from(Point::STEPS_PER_UNIT))
    }

    #[inline]
    pub fn sweep(&self, point: Point) -> Sweep {
        let offset = point - self.eye;
        Sweep { at_zero: self.first_ray.cross(offset), per_column: self.ray_step.cross(offset) }
    }

    /// Those of `columns` whose rays meet an edge that faces the eye.
    #[inline]
    pub fn columns_meeting(&self, edge: Edge, columns: Columns) -> Columns {
        let (start, end) = (self.sweep(edge.start), self.sweep(edge.end));
        let past_start = not_negative(start.at_zero, start.per_column, columns);
        not_negative(-1 - end.at_zero, -end.per_column, past_start)
    }
}

/// Those of `columns` where `at_zero + x * per_column >= 0`.
#[inline]
pub fn not_negative<Whole>(at_zero: Whole, per_column: Whole, columns: Columns) -> Columns
where
    Whole: Copy + Ord + From<i64> + TryInto<usize>,
    Whole: std::ops::Add<Output = Whole> + std::ops::Mul<Output = Whole> + std::ops::Div<Output = Whole>,
{
    let Range { start, end } = columns;
    if start >= end {
        return columns;
    }
    let at = |x: usize| at_zero + per_column * Whole::from(x as i64);
    let (first, last) = (at(start), at(end - 1));
    // Each quotient is at most the number of columns, since the sign changes within them.
    let further = |value: Whole, slope: Whole| (value / slope).try_into().unwrap_or(0);
    match (first >= Whole::from(0), last >= Whole::from(0)) {
        (true, true) => columns,
        (false, false) => start..start,
        (true, false) => start..start + 1 + further(first, per_column * Whole::from(-1)),
        (false, true) => end - 1 - further(last, per_column)..end,
    }
}
