//! A segment that is being sorted into the tree, and how a partition classifies or splits it.

use world::{Bounds, Edge, FaceId, Fraction, Map, Point, SectorId, Segment};

/// A segment with the extra data that the builder needs. Variables of this type are called pieces.
#[derive(Clone, Copy)]
pub struct BuildSegment {
    pub segment: Segment,
    pub sector: SectorId,
    /// The rounded end points, in map units. They are used to score a partition, but never to apply one.
    pub ends: [[f64; 2]; 2],
}

pub enum PartitionSide {
    Front,
    Back,
    Spanning { at: Fraction, starts_in_front: bool },
}

impl BuildSegment {
    pub fn whole(map: &Map, face: FaceId, sector: SectorId) -> Self {
        let edge = map.edge(face);
        let segment = Segment { face, edge, from: Fraction::ZERO, to: Fraction::ONE };
        Self { segment, sector, ends: [edge.start, edge.end].map(Point::units) }
    }

    pub fn new(segment: Segment, sector: SectorId) -> Self {
        Self { segment, sector, ends: [segment.from, segment.to].map(|along| segment.edge.at(along.value())) }
    }

    /// Finds which side of a partition the segment is on. A segment that lies along the partition goes to the side that
    /// it faces.
    #[inline]
    pub fn classify(&self, partition: Edge) -> PartitionSide {
        let Segment { edge, from, to, .. } = self.segment;
        let (start, end) = (partition.side(edge.start), partition.side(edge.end));
        if start.min(end) > 0 || start.max(end) < 0 {
            return if start > 0 { PartitionSide::Front } else { PartitionSide::Back };
        }
        match (from.scaled_lerp(start, end).signum(), to.scaled_lerp(start, end).signum()) {
            (0, 0) if edge.direction().dot(partition.direction()) > 0 => PartitionSide::Front,
            (first, last) if first.max(last) <= 0 => PartitionSide::Back,
            (first, last) if first.min(last) >= 0 => PartitionSide::Front,
            (first, _) => PartitionSide::Spanning { at: Fraction::root(start, end), starts_in_front: first > 0 },
        }
    }
}

/// The bounding box of the segments. The box is one lattice step wider than the rounded ends, so it contains the exact
/// ends.
pub fn bounds(pieces: &[BuildSegment]) -> Bounds {
    let boxes = pieces.iter().flat_map(|piece| piece.ends).map(|end| Bounds::around(Point::from_units(end)));
    boxes.reduce(Bounds::union).unwrap_or_default().grown(1)
}

/// Returns the segments in front of the partition and the segments behind it. If either half would be empty, returns
/// `None` and leaves the segments in `pieces`.
pub fn split_set(pieces: &mut Vec<BuildSegment>, partition: Edge) -> Option<[Vec<BuildSegment>; 2]> {
    let mut behind = Vec::with_capacity(pieces.len() / 2 + 1);
    pieces.retain_mut(|piece| match piece.classify(partition) {
        PartitionSide::Front => true,
        PartitionSide::Back => {
            behind.push(*piece);
            false
        }
        PartitionSide::Spanning { at, starts_in_front } => {
            let halves = [Segment { to: at, ..piece.segment }, Segment { from: at, ..piece.segment }];
            behind.push(BuildSegment::new(halves[usize::from(starts_in_front)], piece.sector));
            *piece = BuildSegment::new(halves[usize::from(!starts_in_front)], piece.sector);
            true
        }
    });
    if pieces.is_empty() || behind.is_empty() {
        pieces.append(&mut behind);
        return None;
    }
    // A small half may wait a long time to be processed, and must not keep a large half's memory until then.
    behind.shrink_to(2 * behind.len() + 64);
    Some([std::mem::take(pieces), behind])
}
