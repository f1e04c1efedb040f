//! Geometry of points and edges that needs no map.

use std::collections::{BTreeSet, HashSet};

use world::{Angle, Bounds, Camera, Edge, Point};

/// A point closer than this to a slanted edge, in map units, counts as on the edge. The map reader uses the same rule.
const WELD_DISTANCE: f64 = 0.5;

pub fn edges(path: &[Point], is_ring: bool) -> impl Iterator<Item = Edge> {
    let next = path.iter().skip(1).chain(path.first().filter(|_| is_ring));
    path.iter().zip(next).map(|(&start, &end)| Edge { start, end }).filter(|edge| edge.start != edge.end)
}

/// Whether a point is on an edge, and is not one of its ends.
pub fn lies_within(edge: Edge, point: Point) -> bool {
    let run = edge.direction();
    (1..run.dot(run)).contains(&(point - edge.start).dot(run))
        && (edge.side(point) == 0 || (is_slanted(edge) && edge.distance(point) < WELD_DISTANCE))
}

/// Whether the whole of `stretch` lies on `edge`.
pub fn covers(edge: Edge, stretch: Edge) -> bool {
    [stretch.start, stretch.end]
        .into_iter()
        .all(|point| [edge.start, edge.end].contains(&point) || lies_within(edge, point))
}

/// The points that lie on an edge between its ends, in order from its start.
pub fn points_within(edge: Edge, points: &BTreeSet<Point>) -> Vec<Point> {
    let Bounds { min, max } = edge.bounds().grown(Point::STEPS_PER_UNIT);
    let mut within = Vec::from_iter(points.range(min..=max).copied().filter(|&point| lies_within(edge, point)));
    within.sort_by_key(|&point| (point - edge.start).dot(edge.direction()));
    within
}

/// Splits an edge at each of the corners that lie on it.
pub fn pieces(edge: Edge, corners: &BTreeSet<Point>) -> Vec<Edge> {
    let path = [vec![edge.start], points_within(edge, corners), vec![edge.end]].concat();
    edges(&path, false).collect()
}

/// Each edge, and its reverse.
pub fn both_ways(edges: impl Iterator<Item = Edge>) -> HashSet<Edge> {
    edges.flat_map(|edge| [edge, edge.reversed()]).collect()
}

/// Whether an edge is neither horizontal nor vertical.
pub fn is_slanted(edge: Edge) -> bool {
    edge.start.x != edge.end.x && edge.start.y != edge.end.y
}

/// The unit vector perpendicular to an edge, pointing to its right.
pub fn right_normal(edge: Edge) -> [f64; 2] {
    (edge.start.angle_to(edge.end) - Angle::from_degrees(90.0)).direction()
}

/// The centre of the points' bounding box, in map units.
pub fn centre(points: impl IntoIterator<Item = Point>) -> Option<[f64; 2]> {
    let Bounds { min, max } = points.into_iter().map(Bounds::around).reduce(Bounds::union)?;
    Some(Edge { start: min, end: max }.at(0.5))
}

/// How far a point is ahead of the camera and to its right, in map units.
pub fn ahead_and_right(camera: Camera, point: Point) -> [f64; 2] {
    let [east, north] = camera.angle.direction();
    let [x, y] = [0, 1].map(|axis| point.units()[axis] - camera.at.units()[axis]);
    [x * east + y * north, x * north - y * east]
}

/// Whether a point is inside a ring, or on it.
pub fn is_in_or_on(ring: &[Point], point: Point) -> bool {
    let mut is_inside = false;
    for edge in edges(ring, true) {
        if edge.start == point || lies_within(edge, point) {
            return true;
        }
        // Count the edges that pass to the east of the point.
        let runs_north = edge.end.y > point.y;
        if (edge.start.y > point.y) != runs_north && (edge.side(point) < 0) == runs_north {
            is_inside = !is_inside;
        }
    }
    is_inside
}

/// Rounds a number to some decimal places, so that it is short in a map's text.
pub fn rounded(value: f64, decimals: i32) -> f64 {
    let factor = 10_f64.powi(decimals);
    (value * factor).round() / factor + 0.0
}
