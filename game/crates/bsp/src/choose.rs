//! Picks a partition that splits few pieces and leaves even halves.
//!
//! Only a sample is tried, so a node costs no more than its size. The scores are estimates in
//! floating point: a poor one makes a larger tree, never a wrong one.

use world::{Edge, Point};

use crate::piece::Piece;

const CANDIDATES: usize = 32;
const PIECES_SCORED: usize = 1024;
/// How much imbalance, in pieces, is worth avoiding one split.
const SPLIT_COST: usize = 16;
/// In map units: nearer than this, a rounded end is scored as lying on the partition.
const ON_LINE: f32 = 1.0 / 256.0;

/// The ends of the sample, a list for each coordinate so that scoring vectorises. They are measured from
/// one of the pieces, which keeps them fine enough in single precision.
#[derive(Default)]
pub struct Chooser {
    origin: [f64; 2],
    ends: [Vec<f32>; 4],
}

impl Chooser {
    /// `None` if no line that was tried has anything behind it.
    pub fn partition(&mut self, pieces: &[Piece]) -> Option<Edge> {
        self.origin = pieces[0].ends[0];
        for (place, list) in self.ends.iter_mut().enumerate() {
            list.clear();
            list.extend(
                sample(pieces, PIECES_SCORED)
                    .map(|piece| (piece.ends[place / 2][place % 2] - self.origin[place % 2]) as f32),
            );
        }
        let scored = |edge: Edge| Some((self.cost(edge)?, edge));
        // The two faces of an opening follow each other, and would score alike.
        let mut last = None;
        let candidates = sample(pieces, CANDIDATES).map(|piece| piece.segment);
        let lines = candidates.filter(|segment| last.replace(segment.face.line()) != Some(segment.face.line()));
        let best = lines.filter_map(|segment| scored(segment.edge)).min_by_key(|&(cost, _)| cost)?;
        // Round a pillar, each line parts only itself from the rest. A cut through the middle halves them.
        let cuts = (pieces.len() > CANDIDATES).then(|| middle_cuts(pieces)).into_iter().flatten().filter_map(scored);
        std::iter::once(best).chain(cuts).min_by_key(|&(cost, _)| cost).map(|(_, edge)| edge)
    }

    /// `None` if one half would be empty.
    fn cost(&self, partition: Edge) -> Option<usize> {
        let (start, end, length) = (partition.start.units(), partition.end.units(), partition.length());
        let [east, north] = [0, 1].map(|axis| (end[axis] - start[axis]) / length);
        let offset = ((start[0] - self.origin[0]) * north - (start[1] - self.origin[1]) * east) as f32;
        let (east, north) = (east as f32, north as f32);
        let (mut before, mut behind) = (0_u32, 0_u32);
        let [start_x, start_y, end_x, end_y] = &self.ends;
        for ((&start_x, &start_y), (&end_x, &end_y)) in start_x.iter().zip(start_y).zip(end_x.iter().zip(end_y)) {
            let (start, end) = (start_x * north - start_y * east - offset, end_x * north - end_y * east - offset);
            let (is_before, is_behind) = ((start > ON_LINE) | (end > ON_LINE), (start < -ON_LINE) | (end < -ON_LINE));
            let runs_with = (end_x - start_x) * east + (end_y - start_y) * north > 0.0;
            before += u32::from(is_before | (!is_behind & runs_with));
            behind += u32::from(is_behind | (!is_before & !runs_with));
        }
        let splits = (before + behind) as usize - start_x.len();
        (before > 0 && behind > 0).then(|| splits * SPLIT_COST + before.abs_diff(behind) as usize)
    }
}

/// North-south and east-west, each through the median corner.
pub fn middle_cuts(pieces: &[Piece]) -> [Edge; 2] {
    const CORNERS: usize = 63;
    let mut corners: Vec<Point> = sample(pieces, CORNERS).map(|piece| piece.segment.edge.start).collect();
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
