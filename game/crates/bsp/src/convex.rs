//! Tests a set of pieces for convexity without comparing every pair.
//!
//! Sorted by direction, the pieces of a convex set follow each other round its outline. If each
//! piece and the next are before one another, that outline always turns the same way and turns
//! once in all, so it is convex.

use std::cmp::Ordering;

use world::{Edge, Vector};

use crate::piece::{Piece, Place};

/// A line of the set with part of the set behind it; `None` if the set is convex.
pub fn dividing_line(pieces: &mut [Piece]) -> Option<Edge> {
    pieces.sort_by(clockwise);
    let next = pieces.iter().cycle().skip(1);
    let mut neighbours = pieces.iter().zip(next).flat_map(|(a, b)| [(a, b), (b, a)]);
    neighbours.find(|(a, b)| !matches!(b.place(a.segment.edge), Place::Before)).map(|(a, _)| a.segment.edge)
}

/// The order in which a convex set's pieces follow each other, as a sector's outline runs.
pub fn clockwise(a: &Piece, b: &Piece) -> Ordering {
    by_direction(a.segment.edge.direction(), b.segment.edge.direction()).then_with(|| by_progress(a, b))
}

fn by_direction(a: Vector, b: Vector) -> Ordering {
    let half = |direction: Vector| (direction.y, direction.x) > (0, 0);
    half(a).cmp(&half(b)).then_with(|| a.cross(b).cmp(&0))
}

/// For parallel pieces, the order in which their direction passes them.
fn by_progress(a: &Piece, b: &Piece) -> Ordering {
    let progress = |piece: &Piece| {
        let (direction, [x, y]) = (piece.segment.edge.direction(), piece.ends[0]);
        if direction.x == 0 { y * direction.y.signum() as f64 } else { x * direction.x.signum() as f64 }
    };
    progress(a).total_cmp(&progress(b))
}
