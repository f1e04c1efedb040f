//! Chooses a partition that splits few segments and leaves two halves of similar size.
//!
//! Only a sample of the lines is tried, so the cost of a node is at most proportional to its size. The scores are
//! floating-point estimates. A poor estimate makes the tree larger, but never wrong.

use world::{Edge, Point};

use crate::segment::BuildSegment;

const MAX_CANDIDATES: usize = 32;
const MAX_SCORED: usize = 1024;
/// One split costs as much as this difference between the sizes of the two halves.
const SPLIT_COST: usize = 16;
/// A segment's rounded end is scored as lying on the partition if it is within this distance, in map units.
const ON_LINE: f32 = 1.0 / 256.0;

/// Holds the end points of the sampled segments. Each coordinate has its own list, so that scoring vectorises. The
/// coordinates are relative to one of the segments, which keeps them precise enough as `f32`.
#[derive(Default)]
pub struct PartitionChooser {
    origin: [f64; 2],
    ends: [Vec<f32>; 4],
}

impl PartitionChooser {
    /// Returns the best partition among the candidates, or `None` if no candidate has a segment behind it.
    pub fn partition(&mut self, pieces: &[BuildSegment]) -> Option<Edge> {
        self.origin = pieces[0].ends[0];
        for (place, list) in self.ends.iter_mut().enumerate() {
            list.clear();
            list.extend(
                sample(pieces, MAX_SCORED)
                    .map(|piece| (piece.ends[place / 2][place % 2] - self.origin[place % 2]) as f32),
            );
        }
        let scored = |edge: Edge| Some((self.cost(edge)?, edge));
        // The two faces of a two-sided line are next to each other in the list and have the same score, so the second
        // is skipped.
        let mut last = None;
        let candidates = sample(pieces, MAX_CANDIDATES).map(|piece| piece.segment);
        let lines = candidates.filter(|segment| last.replace(segment.face.line()) != Some(segment.face.line()));
        let best = lines.filter_map(|segment| scored(segment.edge)).min_by_key(|&(cost, _)| cost)?;
        // Each line of a round pillar separates only itself from the rest. A partition through the middle of the pillar
        // halves the lines.
        let cuts =
            (pieces.len() > MAX_CANDIDATES).then(|| median_partitions(pieces)).into_iter().flatten().filter_map(scored);
        std::iter::once(best).chain(cuts).min_by_key(|&(cost, _)| cost).map(|(_, edge)| edge)
    }

    /// Scores a partition; lower is better. Returns `None` if one half would be empty.
    fn cost(&self, partition: Edge) -> Option<usize> {
        let start = partition.start.units();
        let end = partition.end.units();
        let length = partition.length();
        let [east, north] = [0, 1].map(|axis| (end[axis] - start[axis]) / length);
        let offset = ((start[0] - self.origin[0]) * north - (start[1] - self.origin[1]) * east) as f32;
        let (east, north) = (east as f32, north as f32);
        let (mut front, mut behind) = (0_u32, 0_u32);
        let [start_x, start_y, end_x, end_y] = &self.ends;
        for ((&start_x, &start_y), (&end_x, &end_y)) in start_x.iter().zip(start_y).zip(end_x.iter().zip(end_y)) {
            let start = start_x * north - start_y * east - offset;
            let end = end_x * north - end_y * east - offset;
            let is_in_front = (start > ON_LINE) | (end > ON_LINE);
            let is_behind = (start < -ON_LINE) | (end < -ON_LINE);
            let same_direction = (end_x - start_x) * east + (end_y - start_y) * north > 0.0;
            front += u32::from(is_in_front | (!is_behind & same_direction));
            behind += u32::from(is_behind | (!is_in_front & !same_direction));
        }
        let splits = (front + behind) as usize - start_x.len();
        (front > 0 && behind > 0).then(|| splits * SPLIT_COST + front.abs_diff(behind) as usize)
    }
}

/// A north-south and an east-west partition, through the median x and the median y of a sample of vertices.
pub fn median_partitions(pieces: &[BuildSegment]) -> [Edge; 2] {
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

fn sample(pieces: &[BuildSegment], max_count: usize) -> impl Iterator<Item = &BuildSegment> {
    // The stride is odd, so that it does not always pick the same face from the pairs that two-sided lines have.
    pieces.iter().step_by(pieces.len().div_ceil(max_count) | 1)
}
