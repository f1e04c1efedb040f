//! The geometry of square bodies, whose sides run north-south and east-west.
//!
//! A square overlaps a line unless one of three axes separates them: east, north, or the line's normal.

use world::{Edge, Point, dot};

/// How far apart a square and an obstacle are along one axis.
#[derive(Clone, Copy)]
pub struct Separation {
    /// The distance between the two. An overlap is negative.
    pub gap: f64,
    /// The unit vector along the axis that points away from the obstacle.
    pub away: [f64; 2],
}

impl Separation {
    /// `offset` is from the obstacle's middle to the square's centre, and `reach` is the offset at which they touch.
    #[inline]
    fn along(axis: [f64; 2], offset: f64, reach: f64) -> Self {
        Self { gap: offset.abs() - reach, away: if offset < 0.0 { axis.map(|part| -part) } else { axis } }
    }

    #[inline]
    fn wider(self, other: Self) -> Self {
        if other.gap > self.gap { other } else { self }
    }

    /// The widest separation of a square from a line.
    #[inline]
    pub fn from_edge(centre: Point, radius: f64, edge: Edge) -> Self {
        let [beside, east, north] = Self::on_each_axis(centre, radius, edge);
        beside.wider(east).wider(north)
    }

    /// The separations of a square from a line: along the line's normal, east, and north.
    #[inline]
    pub fn on_each_axis(centre: Point, radius: f64, edge: Edge) -> [Self; 3] {
        let [start, end, own] = [edge.start, edge.end, centre].map(Point::units);
        let beyond_ends = |axis: usize, direction: [f64; 2]| {
            let middle = (start[axis] + end[axis]) / 2.0;
            Self::along(direction, own[axis] - middle, radius + (end[axis] - start[axis]).abs() / 2.0)
        };
        let length = edge.length();
        let normal = [(end[1] - start[1]) / length, (start[0] - end[0]) / length];
        let offset = dot([own[0] - start[0], own[1] - start[1]], normal);
        let beside = Self::along(normal, offset, radius * (normal[0].abs() + normal[1].abs()));
        [beside, beyond_ends(0, [1.0, 0.0]), beyond_ends(1, [0.0, 1.0])]
    }

    /// The widest separation of two squares, whose radii add up to `radii`.
    #[inline]
    pub fn from_square(centre: Point, other: Point, radii: f64) -> Self {
        let [own, other] = [centre, other].map(Point::units);
        Self::along([1.0, 0.0], own[0] - other[0], radii).wider(Self::along([0.0, 1.0], own[1] - other[1], radii))
    }
}

/// The greater of the distances east and north between two points. Two squares overlap if this is less than the sum of
/// their radii.
#[inline]
pub fn axis_distance(from: Point, to: Point) -> f64 {
    let offset = to - from;
    offset.x.abs().max(offset.y.abs()) as f64 / f64::from(Point::STEPS_PER_UNIT)
}

/// The distances at which a ray enters and leaves a square. `offset` is from the ray's start to the square's centre.
#[inline]
pub fn ray_through_square(offset: [f64; 2], direction: [f64; 2], radius: f64) -> Option<[f64; 2]> {
    let mut inside = [f64::MIN, f64::MAX];
    for axis in 0..2 {
        if direction[axis] != 0.0 {
            let [first, second] = [-radius, radius].map(|side| (offset[axis] + side) / direction[axis]);
            inside = [inside[0].max(first.min(second)), inside[1].min(first.max(second))];
        } else if offset[axis].abs() > radius {
            return None;
        }
    }
    (inside[0] <= inside[1]).then_some(inside)
}

/// Whether a point is behind a line. A point on the line counts as west of a north-south line, south of an east-west
/// line, and behind any other line.
#[inline]
pub fn is_behind(edge: Edge, point: Point) -> bool {
    let run = edge.direction();
    match edge.side(point) {
        0 if run.x == 0 => run.y > 0,
        0 if run.y == 0 => run.x < 0,
        side => side <= 0,
    }
}
