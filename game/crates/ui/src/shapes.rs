//! Draws small outlined shapes, such as the crosshair, from their distance functions.
//!
//! A distance function gives how far a point is outside a shape, and is negative inside the shape. Its points are
//! measured right and down from the shape's middle, in units that are one dot high and look equally wide.

use pilaster_api::{Palette, World};

use crate::canvas::{STRETCH, UiCanvas};
use crate::panel::{PixelBox, draw_shadow};

/// The width of the dark outline, in dots. It is never thinner than a pixel.
const OUTLINE: f64 = 0.8;

/// A shape's colour and its outline's, as palette indices.
#[derive(Clone, Copy)]
pub struct Ink {
    pub fill: u8,
    pub outline: u8,
}

impl Ink {
    pub fn new(palette: &Palette, colour: [u8; 3]) -> Self {
        Self { fill: palette.nearest(colour), outline: palette.nearest([0; 3]) }
    }
}

/// Half the width of a stroke that should be `width` dots wide, and that must cover at least one pixel.
pub fn half_stroke(canvas: &UiCanvas<'_, '_>, width: f64) -> f64 {
    (width / 2.0).max(0.55 / canvas.pixels_per_dot[1])
}

/// Draws a shape that lies within `reach` of `middle`. The middle is put on a pixel, so a shape keeps its symmetry.
pub fn draw(canvas: &mut UiCanvas<'_, '_>, middle: [f64; 2], reach: f64, ink: Ink, distance: impl Fn([f64; 2]) -> f64) {
    let pixels_per_unit = [canvas.pixels_per_dot[0] * STRETCH, canvas.pixels_per_dot[1]];
    let outline = OUTLINE.max(1.05 / pixels_per_unit[1]);
    let centre = canvas.pixel(middle).map(f64::from);
    let limits = [canvas.frame.width(), canvas.frame.height()];
    let [columns, rows] = [0, 1].map(|axis| {
        let half = ((reach + 2.0 * outline) * pixels_per_unit[axis]).ceil();
        let [first, end] =
            [centre[axis] - half, centre[axis] + half + 1.0].map(|edge| (edge as usize).min(limits[axis]));
        first..end
    });
    for (y, row) in canvas.frame.rows_mut().enumerate().take(rows.end).skip(rows.start) {
        let down = (y as f64 - centre[1]) / pixels_per_unit[1];
        for x in columns.clone() {
            let outside = distance([(x as f64 - centre[0]) / pixels_per_unit[0], down]);
            if outside <= 0.0 {
                row[x] = ink.fill;
            } else if outside <= outline {
                row[x] = ink.outline;
            }
        }
    }
}

/// Darkens a rectangle that is given in dots. Rectangles that share an edge leave no gap.
pub fn shade(canvas: &mut UiCanvas<'_, '_>, world: World<'_>, corner: [f64; 2], size: [f64; 2]) {
    let [left, top] = canvas.pixel(corner);
    let [right, bottom] = canvas.pixel([corner[0] + size[0], corner[1] + size[1]]);
    draw_shadow(canvas.frame, world, PixelBox { corner: [left, top], size: [right - left, bottom - top] });
}

pub fn length([x, y]: [f64; 2]) -> f64 {
    (x * x + y * y).sqrt()
}

/// The distance from a point to the straight line between two ends.
pub fn to_segment(point: [f64; 2], start: [f64; 2], end: [f64; 2]) -> f64 {
    let offset = [point[0] - start[0], point[1] - start[1]];
    let run = [end[0] - start[0], end[1] - start[1]];
    let share = (offset[0] * run[0] + offset[1] * run[1]) / (run[0] * run[0] + run[1] * run[1]);
    let share = share.clamp(0.0, 1.0);
    length([offset[0] - share * run[0], offset[1] - share * run[1]])
}

/// Axes that point along a bearing, and across it.
#[derive(Clone, Copy)]
pub struct BearingAxes {
    sine: f64,
    cosine: f64,
}

impl BearingAxes {
    /// `bearing` is in radians, anticlockwise from straight up.
    pub fn new(bearing: f64) -> Self {
        let (sine, cosine) = bearing.sin_cos();
        Self { sine, cosine }
    }

    /// The place, in dots, that is `distance` from `origin` along the bearing.
    pub fn ahead_of(self, origin: [f64; 2], distance: f64) -> [f64; 2] {
        [origin[0] - STRETCH * distance * self.sine, origin[1] - distance * self.cosine]
    }

    /// How far a point is ahead, and how far it is to either side.
    pub fn ahead_and_aside(self, [x, y]: [f64; 2]) -> [f64; 2] {
        [-x * self.sine - y * self.cosine, (x * self.cosine - y * self.sine).abs()]
    }
}
