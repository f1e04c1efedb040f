//! Tests whether a set of segments is convex, without comparing every pair.
//!
//! When the segments of a convex set are sorted by direction, they follow each other round its outline. Suppose that
//! each segment and the next one are in front of each other. Then the outline always turns the same way and makes one
//! full turn in total, so the set is convex.

use std::cmp::Ordering;

use world::{Edge, Vector};

use crate::segment::{BuildSegment, PartitionSide};

/// Finds a line of the set that has part of the set behind it. Returns `None` if the set is convex.
pub fn dividing_line(pieces: &mut [BuildSegment]) -> Option<Edge> {
    pieces.sort_by(clockwise);
    let next = pieces.iter().cycle().skip(1);
    let mut neighbours = pieces.iter().zip(next).flat_map(|(a, b)| [(a, b), (b, a)]);
    neighbours.find(|(a, b)| !matches!(b.classify(a.segment.edge), PartitionSide::Front)).map(|(a, _)| a.segment.edge)
}

/// Orders the segments of a convex set clockwise, which is the direction of a sector's outline.
pub fn clockwise(a: &BuildSegment, b: &BuildSegment) -> Ordering {
    by_direction(a.segment.edge.direction(), b.segment.edge.direction()).then_with(|| by_position(a, b))
}

fn by_direction(a: Vector, b: Vector) -> Ordering {
    let half = |direction: Vector| (direction.y, direction.x) > (0, 0);
    half(a).cmp(&half(b)).then_with(|| a.cross(b).cmp(&0))
}

/// Orders parallel segments by their position along their shared direction.
fn by_position(a: &BuildSegment, b: &BuildSegment) -> Ordering {
    let position = |piece: &BuildSegment| {
        let (direction, [x, y]) = (piece.segment.edge.direction(), piece.ends[0]);
        if direction.x == 0 { y * direction.y.signum() as f64 } else { x * direction.x.signum() as f64 }
    };
    position(a).total_cmp(&position(b))
}
