//! Picks a partition that splits few pieces and leaves even halves.
//!
//! Only a sample is tried, so a node costs no more than its size. The scores are estimates in
//! floating point: a poor one makes a larger tree, never a wrong one.

use world::{Edge, Point};

use crate::piece::Piece;

const CANDIDATES: usize = 24;
const PIECES_SCORED: usize = 1024;
/// How much imbalance, in pieces, is worth avoiding one split.
const SPLIT_COST: usize = 12;
/// In map units: nearer than this, a rounded end is scored as lying on the partition.
const ON_LINE: f64 = 1e-6;

pub fn partition(pieces: &[Piece]) -> Option<Edge> {
    let scored = |edge: Edge| Some((cost(edge, pieces)?, edge));
    let own_lines = sample(pieces, CANDIDATES).filter_map(|candidate| scored(candidate.segment.edge));
    let best = own_lines.min_by_key(|&(cost, _)| cost)?;
    // Round a pillar, each line parts only itself from the rest. A cut through the middle halves them.
    let cuts = (pieces.len() > CANDIDATES).then(|| middle_cuts(pieces)).into_iter().flatten().filter_map(scored);
    std::iter::once(best).chain(cuts).min_by_key(|&(cost, _)| cost).map(|(_, edge)| edge)
}

/// North-south and east-west, each through the median corner.
fn middle_cuts(pieces: &[Piece]) -> [Edge; 2] {
    let mut corners: Vec<Point> = sample(pieces, PIECES_SCORED).map(|piece| piece.segment.edge.start).collect();
    let middle = corners.len() / 2;
    let x = corners.select_nth_unstable_by_key(middle, |corner| corner.x).1.x;
    let y = corners.select_nth_unstable_by_key(middle, |corner| corner.y).1.y;
    let unit = Point::STEPS_PER_UNIT;
    [
        Edge { start: Point { x, y: 0 }, end: Point { x, y: unit } },
        Edge { start: Point { x: 0, y }, end: Point { x: unit, y } },
    ]
}

fn sample(pieces: &[Piece], most: usize) -> impl Iterator<Item = &Piece> {
    // An odd stride does not fall into step with the pairs of faces that openings have.
    pieces.iter().step_by(pieces.len().div_ceil(most) | 1)
}

/// `None` if one half would be empty.
fn cost(partition: Edge, pieces: &[Piece]) -> Option<usize> {
    let (origin, end) = (partition.start.units(), partition.end.units());
    let [east, north] = [0, 1].map(|axis| (end[axis] - origin[axis]) / partition.length());
    let (mut before, mut behind, mut splits) = (0_usize, 0_usize, 0_usize);
    for piece in sample(pieces, PIECES_SCORED) {
        let [start, end] = piece.ends.map(|[x, y]| (x - origin[0]) * north - (y - origin[1]) * east);
        let (mut is_before, mut is_behind) = (start.max(end) > ON_LINE, start.min(end) < -ON_LINE);
        if !(is_before | is_behind) {
            is_before = piece.segment.edge.direction().dot(partition.direction()) > 0;
            is_behind = !is_before;
        }
        before += usize::from(is_before);
        behind += usize::from(is_behind);
        splits += usize::from(is_before & is_behind);
    }
    (before > 0 && behind > 0).then(|| splits * SPLIT_COST + before.abs_diff(behind))
}
