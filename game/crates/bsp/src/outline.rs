//! Closes each leaf into a polygon, as ports that draw with a GPU need.
//!
//! The partitions above a leaf leave it a convex cell. Its segments follow each other clockwise, and
//! where one does not reach the next, both end on the cell's rim, so the rim fills the gap.
//!
//! ```text
//!      + - - - - - +        ===  the leaf's segments
//!      :           ‖        - -  the rim that closes them
//!      +===========+
//! ```
//!
//! Last, every stretch is cut where another on the same line ends, so that neighbours match end for end.

use std::collections::HashMap;

use world::{Border, Bounds, Child, Edge, FinePoint, Fraction, Point, Segment, Tree, Vector};

use crate::convex::clockwise;
use crate::piece::Piece;

/// A side of a cell, with the cell before it. Its ends may be beyond those of the edge.
#[derive(Clone, Copy)]
struct Rim {
    edge: Edge,
    ends: [Fraction; 2],
}

/// With an edge on its line, unless it only bridges a gap in an unclosed sector.
type Stretch = (Border, Option<Edge>);

/// By leaf. `bounds` holds the map.
pub fn outlines(tree: &Tree, bounds: Bounds) -> Vec<Vec<Border>> {
    let Bounds { min, max } = bounds;
    let corners = [min, Point { x: min.x, y: max.y }, max, Point { x: max.x, y: min.y }, min];
    let sides = corners.windows(2).map(|ends| Edge { start: ends[0], end: ends[1] });
    let whole = sides.map(|edge| Rim { edge, ends: [Fraction::ZERO, Fraction::ONE] });
    let has_area = min.x < max.x && min.y < max.y;
    let mut waiting = Vec::from_iter(tree.root.map(|root| (root, Vec::from_iter(whole.filter(|_| has_area)))));
    let mut leaves = vec![Vec::new(); tree.leaves.len()];
    while let Some((child, cell)) = waiting.pop() {
        match child {
            Child::Node(node) => {
                let node = &tree.nodes[node as usize];
                let halves = [node.partition, node.partition.reversed()].map(|partition| clip(&cell, partition));
                waiting.extend(node.children.into_iter().zip(halves));
            }
            Child::Leaf(leaf) => {
                let own = &tree.leaves[leaf as usize];
                let mut pieces = Vec::from_iter(
                    tree.segments[own.segments.clone()].iter().map(|&segment| Piece::new(segment, own.sector)),
                );
                pieces.sort_by(clockwise);
                leaves[leaf as usize] = close(&Vec::from_iter(pieces.iter().map(|piece| piece.segment)), &cell);
            }
        }
    }
    match_ends(leaves)
}

/// Which side of a line the place that far along an edge is on.
fn side(line: Edge, edge: Edge, along: Fraction) -> i128 {
    along.scaled_mix(line.side(edge.start), line.side(edge.end)).signum()
}

fn meeting(edge: Edge, line: Edge) -> Fraction {
    Fraction::root(line.side(edge.start), line.side(edge.end))
}

/// The part of a cell that is before a partition.
fn clip(cell: &[Rim], partition: Edge) -> Vec<Rim> {
    let sides = |rim: &Rim| rim.ends.map(|along| side(partition, rim.edge, along));
    let entry = cell.iter().find(|rim| matches!(sides(rim), [..=0, 1]));
    let mut kept = Vec::with_capacity(cell.len() + 1);
    for rim in cell {
        let sides = sides(rim);
        if sides.contains(&1) {
            let ends = [0, 1].map(|end| if sides[end] < 0 { meeting(rim.edge, partition) } else { rim.ends[end] });
            kept.push(Rim { ends, ..*rim });
        }
        if let (Some(entry), [1, ..=0]) = (entry, sides) {
            let ends = [rim, entry].map(|rim| meeting(partition, rim.edge));
            kept.extend((ends[0] != ends[1]).then_some(Rim { edge: partition, ends }));
        }
    }
    kept
}

fn close(segments: &[Segment], cell: &[Rim]) -> Vec<Stretch> {
    let ends = |segment: &Segment| [segment.from, segment.to].map(|along| FinePoint::along(segment.edge, along));
    let rim_at =
        |segment: &Segment, along: Fraction| cell.iter().position(|rim| side(rim.edge, segment.edge, along) == 0);
    // A stray is behind its own line, and has no area.
    let first = segments[0].edge;
    let is_stray = cell.iter().all(|rim| side(first, rim.edge, rim.ends[0]) <= 0);
    let mut outline = Vec::new();
    for (place, segment) in segments.iter().enumerate() {
        let next = &segments[(place + 1) % segments.len()];
        outline.push((Border { ends: ends(segment), face: Some(segment.face) }, Some(segment.edge)));
        let (mut at, goal) = (ends(segment)[1], ends(next)[0]);
        if at == goal {
            continue;
        }
        let is_behind = |rim: &Rim, at: FinePoint| {
            let run = rim.edge.direction();
            i128::from(goal.0[0] - at.0[0]) * i128::from(run.x) + i128::from(goal.0[1] - at.0[1]) * i128::from(run.y)
                < 0
        };
        let mut line = None;
        if let (Some(from), Some(to), false) = (rim_at(segment, segment.to), rim_at(next, next.from), is_stray) {
            // Lines that lie on each other step back too, but only the way from last to first goes round.
            let goes_round = from == to && is_behind(&cell[from], at) && place + 1 == segments.len();
            let count = if goes_round { cell.len() } else { (to + cell.len() - from) % cell.len() };
            for rim in cell.iter().cycle().skip(from).take(count) {
                let corner = FinePoint::along(rim.edge, rim.ends[1]);
                outline
                    .push((Border { ends: [std::mem::replace(&mut at, corner), corner], face: None }, Some(rim.edge)));
            }
            line = Some(cell[to].edge);
        }
        outline.push((Border { ends: [at, goal], face: None }, line));
    }
    outline.retain(|(border, _)| border.face.is_some() || border.ends[0] != border.ends[1]);
    outline
}

/// The same for every edge on one line; and the axis that it runs more along.
fn line_of(edge: Edge) -> ([i64; 3], usize) {
    let Vector { x, y } = edge.start.max(edge.end) - edge.start.min(edge.end);
    let (mut divisor, mut rest) = (x.abs(), y.abs());
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    let run = Vector { x: x / divisor, y: y / divisor };
    ([run.x, run.y, run.cross(edge.start - Point::default())], usize::from(y.abs() > x))
}

fn match_ends(leaves: Vec<Vec<Stretch>>) -> Vec<Vec<Border>> {
    let mut stops: HashMap<([i64; 3], usize), Vec<FinePoint>> = HashMap::new();
    for (border, edge) in leaves.iter().flatten() {
        edge.iter().for_each(|&edge| stops.entry(line_of(edge)).or_default().extend(border.ends));
    }
    for (&(_, axis), stops) in &mut stops {
        stops.sort_unstable_by_key(|stop| (stop.0[axis], *stop));
        stops.dedup();
    }
    // Each of many lines that lie along each other could be cut by all the rest.
    let mut allowance = 4 * leaves.iter().map(Vec::len).sum::<usize>();
    let mut cut = |(Border { ends, face }, edge): Stretch, outline: &mut Vec<Border>| {
        let mut points = Vec::new();
        if let Some(line @ (_, axis)) = edge.map(line_of) {
            let (stops, [from, to]) = (&stops[&line], ends.map(|end| end.0[axis]));
            let after_low = &stops[stops.partition_point(|stop| stop.0[axis] <= from.min(to))..];
            points.extend(&after_low[..after_low.partition_point(|stop| stop.0[axis] < from.max(to)).min(allowance)]);
            allowance -= points.len();
            if from > to {
                points.reverse();
            }
        }
        let mut at = ends[0];
        outline.extend(
            points
                .into_iter()
                .chain([ends[1]])
                .map(|next| Border { ends: [std::mem::replace(&mut at, next), next], face }),
        );
    };
    let cut_all = |stretches: Vec<Stretch>| {
        let mut outline = Vec::with_capacity(stretches.len());
        stretches.into_iter().for_each(|stretch| cut(stretch, &mut outline));
        outline
    };
    leaves.into_iter().map(cut_all).collect()
}
