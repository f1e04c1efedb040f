//! The camera, as a fan of rays with one ray per screen column. A pixel of a wall, floor or ceiling shows what is
//! at the middle of its left side.
//!
//! Ray `x` has the integer direction `first_ray + x * ray_step`. For a point P relative to the eye, `ray(x) × P` is
//! linear in `x`. The product is zero or more once the ray has swept past P:
//!
//! ```text
//!      A ------*----- B      The ray hits the face AB when it has passed A but not B.
//!       \      |     /       With a = ray × A and b = ray × B, Cramer's rule puts the hit
//!        \   ray    /        a / (a - b) of the way along the face, at (B × A) / (a - b)
//!         \    |   /         lengths of the ray.
//!            eye
//! ```
//!
//! Faces that share a corner apply the same exact test to that corner. So each ray hits one of the faces, and no ray
//! passes between them. The BSP walk and the ray caster both use this rule.

use std::ops::Range;

use pilaster_api::host::Lens;
use world::{Camera, Edge, Point, Vector};

/// The factor that ray directions are multiplied by before they are rounded to integers.
const RAY_SCALE: f64 = 65536.0;

/// How far down a pixel the point that it shows is. Edges and textures must agree on this point, or a pixel beside an
/// edge would show a texel from beyond the edge. The point is just below the middle, because maps are made of round
/// numbers, and their edges often pass exactly through the middle.
const SAMPLE_OFFSET: f64 = 0.5 + 1.0 / 256.0;

/// A half-open range of frame columns.
pub type Columns = Range<usize>;

pub struct CameraView {
    pub eye: Point,
    pub eye_height: f64,
    pub width: usize,
    pub height: usize,
    /// The horizontal and vertical focal lengths, in pixels.
    pub focal: [f64; 2],
    pub zoom: f64,
    /// The row whose top edge is the horizon. The row may be outside the frame.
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

impl CameraView {
    pub fn new(camera: &Camera, width: usize, height: usize, lens: Lens) -> Self {
        let focal = lens.focal_lengths(height);
        let horizon = lens.horizon(height, camera.pitch);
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

    /// Returns the depth, in map units, that one ray length covers. The value is the same for every ray.
    #[inline]
    pub fn ray_depth(&self) -> f64 {
        2.0 * self.focal[0] * RAY_SCALE / f64::from(Point::STEPS_PER_UNIT)
    }

    /// Returns the row that would show exactly the horizon. It lies between two whole rows.
    #[inline(always)]
    pub fn horizon_row(&self) -> f64 {
        self.horizon - SAMPLE_OFFSET
    }

    /// Returns how far the middle of row `y` is above or below the horizon, in pixels.
    #[inline(always)]
    pub fn rows_from_horizon(&self, y: usize) -> f64 {
        (f64::from(y as i32) - self.horizon_row()).abs()
    }

    /// Returns how far a point is ahead of the eye, and how far to the right, in map units.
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

    /// Returns the part of `columns` whose rays hit an edge. The edge must face the eye.
    #[inline]
    pub fn columns_hitting(&self, edge: Edge, columns: Columns) -> Columns {
        let start = self.sweep(edge.start);
        let end = self.sweep(edge.end);
        let past_start = columns_not_negative(start.at_zero, start.per_column, columns);
        columns_not_negative(-1 - end.at_zero, -end.per_column, past_start)
    }
}

/// Returns the part of `columns` where `at_zero + x * per_column >= 0`.
#[inline]
pub fn columns_not_negative<Int>(at_zero: Int, per_column: Int, columns: Columns) -> Columns
where
    Int: Copy + Ord + From<i64> + TryInto<usize>,
    Int: std::ops::Add<Output = Int> + std::ops::Mul<Output = Int> + std::ops::Div<Output = Int>,
{
    let Range { start, end } = columns;
    if start >= end {
        return columns;
    }
    let at = |x: usize| at_zero + per_column * Int::from(x as i64);
    let first = at(start);
    let last = at(end - 1);
    // Each quotient is at most the number of columns, because the sign changes inside the range.
    let columns_to_zero = |value: Int, slope: Int| (value / slope).try_into().unwrap_or(0);
    match (first >= Int::from(0), last >= Int::from(0)) {
        (true, true) => columns,
        (false, false) => start..start,
        (true, false) => start..start + 1 + columns_to_zero(first, per_column * Int::from(-1)),
        (false, true) => end - 1 - columns_to_zero(last, per_column)..end,
    }
}
