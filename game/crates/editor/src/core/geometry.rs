//! Questions about points and edges that need no map.

use std::collections::BTreeSet;

use world::{Angle, Bounds, Camera, Edge, Point};

/// In map units. A point this near a slanted edge is on it, as the map's reader has it.
const WELD: f64 = 0.5;

pub fn edges(path: &[Point], is_ring: bool) -> impl Iterator<Item = Edge> {
    let next = path.iter().skip(1).chain(path.first().filter(|_| is_ring));
    path.iter().zip(next).map(|(&start, &end)| Edge { start, end }).filter(|edge| edge.start != edge.end)
}

/// Whether a point is on an edge, and is not one of its ends.
pub fn lies_within(edge: Edge, point: Point) -> bool {
    let run = edge.direction();
    (1..run.dot(run)).contains(&(point - edge.start).dot(run))
        && (edge.side(point) == 0 || (is_slanted(edge) && edge.distance(point) < WELD))
}

/// Whether all of a stretch is on an edge.
pub fn covers(edge: Edge, stretch: Edge) -> bool {
    [stretch.start, stretch.end]
        .into_iter()
        .all(|point| [edge.start, edge.end].contains(&point) || lies_within(edge, point))
}

/// In order along it.
pub fn points_within(edge: Edge, points: &BTreeSet<Point>) -> Vec<Point> {
    let Bounds { min, max } = edge.bounds().grown(Point::STEPS_PER_UNIT);
    let mut within = Vec::from_iter(points.range(min..=max).copied().filter(|&point| lies_within(edge, point)));
    within.sort_by_key(|&point| (point - edge.start).dot(edge.direction()));
    within
}

/// Neither level nor upright.
pub fn is_slanted(edge: Edge) -> bool {
    edge.start.x != edge.end.x && edge.start.y != edge.end.y
}

/// The direction square to an edge, on its right.
pub fn rightward(edge: Edge) -> [f64; 2] {
    (edge.start.bearing(edge.end) - Angle::from_degrees(90.0)).direction()
}

/// Of the box round them, in map units.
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
