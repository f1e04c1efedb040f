//! A segment on its way down the tree, and how a partition sorts or splits it.

use world::{Bounds, Edge, FaceId, Fraction, Map, Point, SectorId, Segment};

#[derive(Clone, Copy)]
pub struct Piece {
    pub segment: Segment,
    pub sector: SectorId,
    /// The ends in map units, rounded: for scoring partitions, never for applying one.
    pub ends: [[f64; 2]; 2],
}

pub enum Place {
    Before,
    Behind,
    Across { at: Fraction, starts_before: bool },
}

impl Piece {
    pub fn whole(map: &Map, face: FaceId, sector: SectorId) -> Self {
        let edge = map.edge(face);
        let segment = Segment { face, edge, from: Fraction::ZERO, to: Fraction::ONE };
        Self { segment, sector, ends: [edge.start, edge.end].map(Point::units) }
    }

    pub fn new(segment: Segment, sector: SectorId) -> Self {
        Self { segment, sector, ends: [segment.from, segment.to].map(|along| segment.edge.at(along.value())) }
    }

    /// A piece that lies along the partition goes to the side that it faces.
    #[inline]
    pub fn place(&self, partition: Edge) -> Place {
        let Segment { edge, from, to, .. } = self.segment;
        let (start, end) = (partition.side(edge.start), partition.side(edge.end));
        if start.min(end) > 0 || start.max(end) < 0 {
            return if start > 0 { Place::Before } else { Place::Behind };
        }
        match (from.scaled_mix(start, end).signum(), to.scaled_mix(start, end).signum()) {
            (0, 0) if edge.direction().dot(partition.direction()) > 0 => Place::Before,
            (first, last) if first.max(last) <= 0 => Place::Behind,
            (first, last) if first.min(last) >= 0 => Place::Before,
            (first, _) => Place::Across { at: Fraction::root(start, end), starts_before: first > 0 },
        }
    }
}

/// One lattice step wider than the rounded ends, so it holds the exact ones.
pub fn bounds(pieces: &[Piece]) -> Bounds {
    let boxes = pieces.iter().flat_map(|piece| piece.ends).map(|end| Bounds::around(Point::from_units(end)));
    boxes.reduce(Bounds::union).unwrap_or_default().grown(1)
}

/// The pieces before the partition, and those behind it; `None`, with nothing changed, if either would be empty.
pub fn part(pieces: &mut Vec<Piece>, partition: Edge) -> Option<[Vec<Piece>; 2]> {
    let mut behind = Vec::with_capacity(pieces.len() / 2 + 1);
    pieces.retain_mut(|piece| match piece.place(partition) {
        Place::Before => true,
        Place::Behind => {
            behind.push(*piece);
            false
        }
        Place::Across { at, starts_before } => {
            let halves = [Segment { to: at, ..piece.segment }, Segment { from: at, ..piece.segment }];
            behind.push(Piece::new(halves[usize::from(starts_before)], piece.sector));
            *piece = Piece::new(halves[usize::from(!starts_before)], piece.sector);
            true
        }
    });
    if pieces.is_empty() || behind.is_empty() {
        pieces.append(&mut behind);
        return None;
    }
    // A small half may wait long for its turn, and must not hold a large half's room meanwhile.
    behind.shrink_to(2 * behind.len() + 64);
    Some([std::mem::take(pieces), behind])
}
