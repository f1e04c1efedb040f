//! Follows directed edges round the ground on their right.

use std::collections::{BTreeMap, BTreeSet};

use world::{Edge, Point};

use super::geometry::edges;

#[derive(Default)]
pub struct Web {
    leaving: BTreeMap<Point, BTreeSet<Point>>,
    followed: BTreeSet<Edge>,
}

impl FromIterator<Edge> for Web {
    fn from_iter<Edges: IntoIterator<Item = Edge>>(edges: Edges) -> Self {
        let mut web = Self::default();
        for edge in edges {
            web.leaving.entry(edge.start).or_default().insert(edge.end);
        }
        web
    }
}

impl Web {
    /// The loop that an edge is in, by the sharpest right turn at each corner; `None` if it has been followed.
    /// One that comes to a dead end stops there.
    pub fn follow(&mut self, first: Edge) -> Option<Vec<Edge>> {
        let (mut found, mut next) = (Vec::new(), Some(first));
        while let Some(edge) = next.filter(|&edge| self.followed.insert(edge)) {
            found.push(edge);
            let turn = |&&end: &&Point| (edge.end.bearing(end) - edge.end.bearing(edge.start)).0.wrapping_sub(1);
            next = self
                .leaving
                .get(&edge.end)
                .and_then(|ends| ends.iter().min_by_key(turn))
                .map(|&end| Edge { start: edge.end, end });
        }
        (!found.is_empty()).then_some(found)
    }
}

/// Every loop of the edges: those that run clockwise, round ground, and those that run round a hole in it.
pub fn outlines_and_holes(edges: &[Edge]) -> [Vec<Vec<Point>>; 2] {
    let mut web = Web::from_iter(edges.iter().copied());
    let rings = edges.iter().filter_map(|&edge| Some(corners(&web.follow(edge)?))).filter(|ring| area(ring) != 0);
    let (outlines, holes) = rings.partition(|ring| area(ring) > 0);
    [outlines, holes]
}

/// Without the spurs that go out and come straight back.
pub fn corners(edges: &[Edge]) -> Vec<Point> {
    let mut kept: Vec<Edge> = Vec::new();
    for &edge in edges {
        if kept.pop_if(|last| *last == edge.reversed()).is_none() {
            kept.push(edge);
        }
    }
    let mut kept = kept.as_slice();
    while let [first, between @ .., last] = kept
        && *first == last.reversed()
    {
        kept = between;
    }
    let loose_end = kept.last().map(|last| last.end).filter(|&end| end != kept[0].start);
    kept.iter().map(|edge| edge.start).chain(loose_end).collect()
}

/// Twice the area in lattice steps, and positive if it runs clockwise.
pub fn area(ring: &[Point]) -> i128 {
    edges(ring, true).map(|edge| i128::from(edge.side(ring[0]))).sum()
}
