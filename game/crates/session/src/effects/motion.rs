//! Positions between two ticks.

use sim::SimActor;
use world::{Point, Sector};

/// The moment that a frame shows.
pub struct FrameState<'a> {
    /// The sectors as they are drawn.
    pub sectors: &'a [Sector],
    pub camera: Point,
    /// How far the frame is between the last two ticks, from 0 to 1.
    pub fraction: f64,
    pub seconds: f64,
}

/// A position at the start and at the end of the last tick.
#[derive(Clone, Copy)]
pub struct Motion {
    start: [f64; 3],
    end: [f64; 3],
}

impl Motion {
    pub fn of_feet(actor: &SimActor) -> Self {
        let position = |fraction: f64| {
            let (at, feet) = actor.interpolated_position(fraction);
            raised(at, feet)
        };
        Self { start: position(0.0), end: position(1.0) }
    }

    /// Moves both ends. `change` is called only once for something that stands still.
    pub fn map(self, change: impl Fn([f64; 3]) -> [f64; 3]) -> Self {
        let end = change(self.end);
        let start = if self.start == self.end { end } else { change(self.start) };
        Self { start, end }
    }

    pub fn at(&self, fraction: f64) -> [f64; 3] {
        [0, 1, 2].map(|axis| self.start[axis] + (self.end[axis] - self.start[axis]) * fraction)
    }
}

/// The point on the map that is under a position.
pub fn ground_point([x, y, _]: [f64; 3]) -> Point {
    Point::from_units([x, y])
}

/// The position at a height over a point on the map.
pub fn raised(point: Point, height: f64) -> [f64; 3] {
    let [x, y] = point.units();
    [x, y, height]
}
