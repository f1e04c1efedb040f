//! Where the map's points lie on the canvas.

use crate::canvas::STRETCH;

#[derive(Clone, Copy)]
pub struct MapView {
    /// The point of the map that is at `middle`.
    pub centre: [f64; 2],
    /// The middle of the part of the canvas that shows the map, in dots.
    pub middle: [f64; 2],
    /// Dots for each map unit.
    pub zoom: f64,
    /// The direction in the map that points up the screen, as its east and north parts.
    pub up: [f64; 2],
}

impl MapView {
    pub const NORTH: [f64; 2] = [0.0, 1.0];

    pub fn to_canvas(self, point: [f64; 2]) -> [f64; 2] {
        let [east, north] = [point[0] - self.centre[0], point[1] - self.centre[1]];
        let right = east * self.up[1] - north * self.up[0];
        let ahead = east * self.up[0] + north * self.up[1];
        [self.middle[0] + STRETCH * right * self.zoom, self.middle[1] - ahead * self.zoom]
    }

    pub fn to_map(self, dots: [f64; 2]) -> [f64; 2] {
        let right = (dots[0] - self.middle[0]) / (STRETCH * self.zoom);
        let ahead = (self.middle[1] - dots[1]) / self.zoom;
        let east = right * self.up[1] + ahead * self.up[0];
        let north = ahead * self.up[1] - right * self.up[0];
        [self.centre[0] + east, self.centre[1] + north]
    }

    /// Moves the view so that a point of the map lies at a place on the canvas.
    pub fn pin(&mut self, point: [f64; 2], dots: [f64; 2]) {
        let present = self.to_map(dots);
        self.centre = [0, 1].map(|axis| self.centre[axis] + point[axis] - present[axis]);
    }

    /// Turns an angle from the map's east into a bearing on the screen, anticlockwise from straight up.
    pub fn bearing(self, angle: f64) -> f64 {
        angle - self.up[1].atan2(self.up[0])
    }
}
