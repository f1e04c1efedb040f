//! Convex polygons that can be cut along a line.

use crate::{Bounds, Edge, Point};

/// A cut that takes off less than this, in map units, is ignored. Node builders round their partitions by about as
/// much.
const SLIVER_WIDTH: f64 = 1.0;

/// The corners go clockwise, so the inside is in front of every edge.
#[derive(Clone, Debug, PartialEq)]
pub struct ConvexPolygon {
    pub corners: Vec<Point>,
}

impl ConvexPolygon {
    /// The convex hull of some points. Returns `None` if they all lie on one line.
    pub fn around(mut points: Vec<Point>) -> Option<Self> {
        points.sort_unstable();
        points.dedup();
        let mut corners = half_hull(points.iter().copied());
        corners.extend(half_hull(points.iter().rev().copied()));
        (corners.len() >= 3).then_some(Self { corners })
    }

    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        let next = self.corners.iter().cycle().skip(1);
        self.corners.iter().zip(next).map(|(&start, &end)| Edge { start, end })
    }

    pub fn bounds(&self) -> Bounds {
        self.corners.iter().copied().map(Bounds::around).reduce(Bounds::union).unwrap_or_default()
    }

    pub fn contains(&self, point: Point) -> bool {
        self.edges().all(|edge| edge.side(point) >= 0)
    }

    /// The mean of the corners.
    pub fn centre(&self) -> Point {
        let sum = |axis: usize| self.corners.iter().map(|corner| corner.units()[axis]).sum::<f64>();
        Point::from_units([0, 1].map(|axis| sum(axis) / self.corners.len() as f64))
    }

    /// Whether more than a sliver of the polygon lies on each side of an edge's line.
    pub fn is_cut_by(&self, line: Edge) -> bool {
        let sliver = SLIVER_WIDTH * line.length() * f64::from(Point::STEPS_PER_UNIT * Point::STEPS_PER_UNIT);
        let reaches_front = |line: Edge| self.corners.iter().any(|&corner| line.side(corner) as f64 > sliver);
        reaches_front(line) && reaches_front(line.reversed())
    }

    /// The part that is in front of an edge's line.
    pub fn in_front_of(&self, line: Edge) -> Self {
        let mut corners = Vec::with_capacity(self.corners.len() + 1);
        for edge in self.edges() {
            let start = line.side(edge.start);
            let end = line.side(edge.end);
            if start >= 0 {
                corners.push(edge.start);
            }
            if start.signum() * end.signum() < 0 {
                corners.push(Point::from_units(edge.at(start as f64 / (start - end) as f64)));
            }
        }
        Self { corners }
    }
}

/// The corners that a string from the first point to the last touches on its left, without the last point.
fn half_hull(sorted: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut corners = Vec::new();
    for point in sorted {
        while let [.., start, end] = corners[..]
            && (Edge { start, end }).side(point) <= 0
        {
            corners.pop();
        }
        corners.push(point);
    }
    corners.pop();
    corners
}
