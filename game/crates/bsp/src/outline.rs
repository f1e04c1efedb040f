//! Closes each leaf into a polygon, which source ports that draw with a GPU need.
//!
//! The partitions above a leaf enclose a convex cell. The leaf's segments follow each other clockwise. Where one
//! segment does not reach the next, both end on the cell's boundary, so the boundary fills the gap.
//!
//! ```text
//!      + - - - - - +        ===  the leaf's segments
//!      :           ‖        - -  the part of the cell's boundary that closes them
//!      +===========+
//! ```
//!
//! Finally, each edge is split wherever another edge on the same line ends. This removes T-junctions, so that
//! neighbouring leaves share their vertices.

use std::collections::HashMap;

use world::{Bounds, BspChild, BspNode, BspTree, Edge, FixedPoint, Fraction, LeafEdge, Point, Segment, Vector};

use crate::convex::clockwise;
use crate::segment::BuildSegment;

/// One side of a cell. The cell is in front of `edge`. The `ends` are fractions of the edge, and may lie beyond it.
#[derive(Clone, Copy)]
struct CellSide {
    edge: Edge,
    ends: [Fraction; 2],
}

/// A leaf's edge, and a map edge or partition on the same line. The second is `None` if the leaf's edge only bridges a
/// gap in an unclosed sector.
type OutlineEdge = (LeafEdge, Option<Edge>);

/// Returns the closed outline of each leaf, in the order of the tree's leaves. `bounds` must contain the map.
pub fn outlines(tree: &BspTree, bounds: Bounds) -> Vec<Vec<LeafEdge>> {
    let Bounds { min, max } = bounds;
    let corners = [min, Point { x: min.x, y: max.y }, max, Point { x: max.x, y: min.y }, min];
    let sides = corners.windows(2).map(|ends| Edge { start: ends[0], end: ends[1] });
    let whole = sides.map(|edge| CellSide { edge, ends: [Fraction::ZERO, Fraction::ONE] });
    let has_area = min.x < max.x && min.y < max.y;
    let mut stack = Vec::new();
    if let Some(root) = tree.root {
        let cell = if has_area { whole.collect() } else { Vec::new() };
        stack.push((root, cell));
    }
    let mut leaves = vec![Vec::new(); tree.leaves.len()];
    while let Some((child, cell)) = stack.pop() {
        match child {
            BspChild::Node(node) => {
                let node = &tree.nodes[node as usize];
                let halves = if leads_to_markers(tree, node) {
                    [cell, Vec::new()]
                } else {
                    [node.partition, node.partition.reversed()].map(|partition| clip(&cell, partition))
                };
                stack.extend(node.children.into_iter().zip(halves));
            }
            BspChild::Leaf(leaf) => {
                let own = &tree.leaves[leaf as usize];
                let mut pieces = Vec::from_iter(
                    tree.segments[own.segments.clone()].iter().map(|&segment| BuildSegment::new(segment, own.sector)),
                );
                pieces.sort_by(clockwise);
                leaves[leaf as usize] = close_outline(&Vec::from_iter(pieces.iter().map(|piece| piece.segment)), &cell);
            }
        }
    }
    remove_t_junctions(leaves)
}

/// Whether a node has a leaf in front and that leaf's markers behind (see `markers`). The leaf keeps the whole outline.
fn leads_to_markers(tree: &BspTree, node: &BspNode) -> bool {
    let BspChild::Leaf(leaf) = node.children[0] else { return false };
    tree.segments[tree.leaves[leaf as usize].segments.start].edge == node.partition.reversed()
}

/// Which side of `line` a point is on: 1 in front, -1 behind, or 0 on the line. The point is at the fraction `along` of
/// `edge`.
fn side(line: Edge, edge: Edge, along: Fraction) -> i128 {
    along.scaled_lerp(line.side(edge.start), line.side(edge.end)).signum()
}

/// The fraction of `edge` at which it meets `line`.
fn intersection(edge: Edge, line: Edge) -> Fraction {
    Fraction::root(line.side(edge.start), line.side(edge.end))
}

/// The part of a cell that is in front of a partition.
fn clip(cell: &[CellSide], partition: Edge) -> Vec<CellSide> {
    let sides = |cell_side: &CellSide| cell_side.ends.map(|along| side(partition, cell_side.edge, along));
    let entry = cell.iter().find(|cell_side| matches!(sides(cell_side), [..=0, 1]));
    let mut kept = Vec::with_capacity(cell.len() + 1);
    for cell_side in cell {
        let sides = sides(cell_side);
        if sides.contains(&1) {
            let ends = [0, 1]
                .map(|end| if sides[end] < 0 { intersection(cell_side.edge, partition) } else { cell_side.ends[end] });
            kept.push(CellSide { ends, ..*cell_side });
        }
        if let (Some(entry), [1, ..=0]) = (entry, sides) {
            let ends = [cell_side, entry].map(|cell_side| intersection(partition, cell_side.edge));
            if ends[0] != ends[1] {
                kept.push(CellSide { edge: partition, ends });
            }
        }
    }
    kept
}

fn close_outline(segments: &[Segment], cell: &[CellSide]) -> Vec<OutlineEdge> {
    let ends = |segment: &Segment| [segment.from, segment.to].map(|along| FixedPoint::along(segment.edge, along));
    let cell_side_at = |segment: &Segment, along: Fraction| {
        cell.iter().position(|cell_side| side(cell_side.edge, segment.edge, along) == 0)
    };
    // A leaf of stray segments (see `stray`) lies behind its own line, and has no area.
    let first = segments[0].edge;
    let is_stray = cell.iter().all(|cell_side| side(first, cell_side.edge, cell_side.ends[0]) <= 0);
    let mut outline = Vec::new();
    for (place, segment) in segments.iter().enumerate() {
        let next = &segments[(place + 1) % segments.len()];
        outline.push((LeafEdge { ends: ends(segment), face: Some(segment.face) }, Some(segment.edge)));
        let (mut at, goal) = (ends(segment)[1], ends(next)[0]);
        if at == goal {
            continue;
        }
        let is_behind = |cell_side: &CellSide, at: FixedPoint| {
            let run = cell_side.edge.direction();
            i128::from(goal.0[0] - at.0[0]) * i128::from(run.x) + i128::from(goal.0[1] - at.0[1]) * i128::from(run.y)
                < 0
        };
        let mut line = None;
        if let (Some(from), Some(to), false) =
            (cell_side_at(segment, segment.to), cell_side_at(next, next.from), is_stray)
        {
            // Overlapping lines also step backwards, but only the gap from the last segment to the first goes all the
            // way round the cell.
            let goes_round = from == to && is_behind(&cell[from], at) && place + 1 == segments.len();
            let count = if goes_round { cell.len() } else { (to + cell.len() - from) % cell.len() };
            for cell_side in cell.iter().cycle().skip(from).take(count) {
                let corner = FixedPoint::along(cell_side.edge, cell_side.ends[1]);
                outline.push((LeafEdge { ends: [at, corner], face: None }, Some(cell_side.edge)));
                at = corner;
            }
            line = Some(cell[to].edge);
        }
        outline.push((LeafEdge { ends: [at, goal], face: None }, line));
    }
    outline.retain(|(border, _)| border.face.is_some() || border.ends[0] != border.ends[1]);
    outline
}

/// A key that is the same for every edge on one infinite line, and the axis that the line is closer to (0 for x, 1 for
/// y).
fn line_key(edge: Edge) -> ([i64; 3], usize) {
    let Vector { x, y } = edge.start.max(edge.end) - edge.start.min(edge.end);
    let (mut divisor, mut rest) = (x.abs(), y.abs());
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    let run = Vector { x: x / divisor, y: y / divisor };
    ([run.x, run.y, run.cross(edge.start - Point::default())], usize::from(y.abs() > x))
}

/// Splits each edge wherever another edge on the same line ends.
fn remove_t_junctions(leaves: Vec<Vec<OutlineEdge>>) -> Vec<Vec<LeafEdge>> {
    let mut vertices: HashMap<([i64; 3], usize), Vec<FixedPoint>> = HashMap::new();
    for (border, edge) in leaves.iter().flatten() {
        if let Some(edge) = *edge {
            vertices.entry(line_key(edge)).or_default().extend(border.ends);
        }
    }
    for (&(_, axis), vertices) in &mut vertices {
        vertices.sort_unstable_by_key(|vertex| (vertex.0[axis], *vertex));
        vertices.dedup();
    }
    // The number of splits is limited, because each of many overlapping lines could be split by all the others.
    let mut splits_left = 4 * leaves.iter().map(Vec::len).sum::<usize>();
    let mut cut = |(LeafEdge { ends, face }, edge): OutlineEdge, outline: &mut Vec<LeafEdge>| {
        let mut points = Vec::new();
        if let Some(line @ (_, axis)) = edge.map(line_key) {
            let vertices = &vertices[&line];
            let [from, to] = ends.map(|end| end.0[axis]);
            let after_low = &vertices[vertices.partition_point(|vertex| vertex.0[axis] <= from.min(to))..];
            points.extend(
                &after_low[..after_low.partition_point(|vertex| vertex.0[axis] < from.max(to)).min(splits_left)],
            );
            splits_left -= points.len();
            if from > to {
                points.reverse();
            }
        }
        let mut at = ends[0];
        for next in points.into_iter().chain([ends[1]]) {
            outline.push(LeafEdge { ends: [at, next], face });
            at = next;
        }
    };
    let cut_all = |outline_edges: Vec<OutlineEdge>| {
        let mut outline = Vec::with_capacity(outline_edges.len());
        for outline_edge in outline_edges {
            cut(outline_edge, &mut outline);
        }
        outline
    };
    leaves.into_iter().map(cut_all).collect()
}
