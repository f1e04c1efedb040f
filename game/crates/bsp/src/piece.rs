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
    pub fn whole(map: &Map, face: FaceId) -> Option<Self> {
        let segment = Segment { face, edge: map.edge(face), from: Fraction::ZERO, to: Fraction::ONE };
        Some(Self::new(segment, map.sides(face)?.0.sector))
    }

    fn new(segment: Segment, sector: SectorId) -> Self {
        Self { segment, sector, ends: [segment.from, segment.to].map(|along| segment.edge.at(along.value())) }
    }

    /// A piece that lies along the partition goes to the side that it faces.
    pub fn place(&self, partition: Edge) -> Place {
        let Segment { edge, from, to, .. } = self.segment;
        let (start, end) = (partition.side(edge.start), partition.side(edge.end));
        match (from.scaled_mix(start, end).signum(), to.scaled_mix(start, end).signum()) {
            (0, 0) if edge.direction().dot(partition.direction()) > 0 => Place::Before,
            (first, last) if first.max(last) <= 0 => Place::Behind,
            (first, last) if first.min(last) >= 0 => Place::Before,
            (first, _) => Place::Across { at: Fraction::root(start, end), starts_before: first > 0 },
        }
    }

    /// One lattice step wider than the rounded ends, so it holds the exact ones.
    pub fn bounds(&self) -> Bounds {
        let [start, end] = self.ends.map(Point::from_units);
        Edge { start, end }.bounds().grown(1)
    }
}

/// The pieces before the partition, and those behind it.
pub fn part(pieces: &[Piece], partition: Edge) -> [Vec<Piece>; 2] {
    let mut halves = [(); 2].map(|()| Vec::with_capacity(pieces.len() / 2 + 1));
    for piece in pieces {
        match piece.place(partition) {
            Place::Before => halves[0].push(*piece),
            Place::Behind => halves[1].push(*piece),
            Place::Across { at, starts_before } => {
                halves[usize::from(!starts_before)].push(Piece::new(Segment { to: at, ..piece.segment }, piece.sector));
                halves[usize::from(starts_before)]
                    .push(Piece::new(Segment { from: at, ..piece.segment }, piece.sector));
            }
        }
    }
    // A small half may wait long for its turn, and must not hold a large half's room meanwhile.
    halves.iter_mut().for_each(Vec::shrink_to_fit);
    halves
}
