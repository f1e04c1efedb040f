//! Traces loops of directed edges. Each loop goes around the region on the right of its edges.

use std::collections::{BTreeMap, BTreeSet};

use world::{Edge, Point, signed_area};

#[derive(Default)]
pub struct EdgeGraph {
    leaving: BTreeMap<Point, BTreeSet<Point>>,
    traced: BTreeSet<Edge>,
}

impl FromIterator<Edge> for EdgeGraph {
    fn from_iter<Edges: IntoIterator<Item = Edge>>(edges: Edges) -> Self {
        let mut graph = Self::default();
        for edge in edges {
            graph.leaving.entry(edge.start).or_default().insert(edge.end);
        }
        graph
    }
}

impl EdgeGraph {
    /// Traces the loop that contains an edge, taking the sharpest right turn at each corner. Returns `None` if the edge
    /// has been traced already. A trace that reaches a dead end stops there.
    pub fn trace(&mut self, first: Edge) -> Option<Vec<Edge>> {
        let mut found = Vec::new();
        let mut next = Some(first);
        while let Some(edge) = next
            && self.traced.insert(edge)
        {
            found.push(edge);
            let turn = |&&end: &&Point| (edge.end.angle_to(end) - edge.end.angle_to(edge.start)).0.wrapping_sub(1);
            next = self
                .leaving
                .get(&edge.end)
                .and_then(|ends| ends.iter().min_by_key(turn))
                .map(|&end| Edge { start: edge.end, end });
        }
        (!found.is_empty()).then_some(found)
    }
}

/// Traces all loops of the edges. Returns the outlines, which run clockwise, and then the holes, which run
/// anticlockwise.
pub fn outlines_and_holes(edges: &[Edge]) -> [Vec<Vec<Point>>; 2] {
    let mut graph = EdgeGraph::from_iter(edges.iter().copied());
    let rings =
        edges.iter().filter_map(|&edge| Some(corners(&graph.trace(edge)?))).filter(|ring| signed_area(ring) != 0);
    let (outlines, holes) = rings.partition(|ring| signed_area(ring) > 0);
    [outlines, holes]
}

/// The corners of a loop, without any spurs that go out and come straight back.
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
