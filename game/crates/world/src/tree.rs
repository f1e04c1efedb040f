//! A BSP tree over a map's lines.

use std::ops::Range;

use crate::{Bounds, Edge, FaceId, Fraction, Point, SectorId};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tree {
    /// `None` for a map with no lines.
    pub root: Option<Child>,
    pub nodes: Vec<Node>,
    pub leaves: Vec<Leaf>,
    pub segments: Vec<Segment>,
    /// The most nodes on any path from the root.
    pub depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Child {
    Node(u32),
    Leaf(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub partition: Edge,
    /// In front of the partition, then behind it.
    pub children: [Child; 2],
    /// A box round each child's segments.
    pub bounds: [Bounds; 2],
}

/// Segments of one sector, none behind another, so that they can be drawn in any order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leaf {
    pub sector: SectorId,
    pub segments: Range<usize>,
}

/// A piece of a face. Its ends are exact shares of the face's length, so a split moves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub face: FaceId,
    /// The whole face.
    pub edge: Edge,
    pub from: Fraction,
    pub to: Fraction,
}

/// A place in 1/65536 of a unit, which is how a WAD's nodes hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FinePoint(pub [i64; 2]);

impl FinePoint {
    pub const PER_UNIT: i64 = 65536;
    const PER_STEP: i64 = Self::PER_UNIT / Point::STEPS_PER_UNIT as i64;

    /// Rounded from the exact place, so that pieces which meet there have the same end.
    pub fn along(edge: Edge, Fraction { numerator, denominator }: Fraction) -> Self {
        let (Self([x, y]), run, denominator) = (edge.start.into(), edge.direction(), i128::from(denominator));
        let moved = |run: i64| {
            (2 * i128::from(run * Self::PER_STEP) * i128::from(numerator) + denominator).div_euclid(2 * denominator)
                as i64
        };
        Self([x + moved(run.x), y + moved(run.y)])
    }

    pub fn units(self) -> [f64; 2] {
        self.0.map(|fine| fine as f64 / Self::PER_UNIT as f64)
    }
}

impl From<Point> for FinePoint {
    fn from(Point { x, y }: Point) -> Self {
        Self([x, y].map(|steps| i64::from(steps) * Self::PER_STEP))
    }
}

/// One stretch of a leaf's whole outline, which runs clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Border {
    pub ends: [FinePoint; 2],
    /// With none, it runs along a partition.
    pub face: Option<FaceId>,
}

/// A node of a tree that was saved. The rest follows from the partitions, which were the hard part to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    pub partition: Edge,
    /// Indices into the same list, whose last is the root; `None` for a leaf.
    pub children: [Option<u32>; 2],
}
