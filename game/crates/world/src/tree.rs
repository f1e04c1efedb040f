//! A BSP tree over a map's lines.

use std::ops::Range;

use crate::{Bounds, Edge, FaceId, Fraction, Point, SectorId};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BspTree {
    /// The root is `None` for a map with no lines.
    pub root: Option<BspChild>,
    pub nodes: Vec<BspNode>,
    pub leaves: Vec<BspLeaf>,
    pub segments: Vec<Segment>,
    /// The largest number of nodes on any path from the root.
    pub depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BspChild {
    Node(u32),
    Leaf(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BspNode {
    pub partition: Edge,
    /// The child in front of the partition, and then the child behind it.
    pub children: [BspChild; 2],
    /// The bounding box of each child's segments.
    pub bounds: [Bounds; 2],
}

/// A convex set of segments in one sector (Doom's subsector). No segment is behind another, so they can be drawn in any
/// order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BspLeaf {
    pub sector: SectorId,
    pub segments: Range<usize>,
}

/// A part of a face (Doom's seg). The ends are exact fractions of the face's length, so splitting a segment causes no
/// rounding error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub face: FaceId,
    /// The edge of the whole face, not only of this segment.
    pub edge: Edge,
    pub from: Fraction,
    pub to: Fraction,
}

/// A position in 1/65536 of a map unit, which is the format that a WAD's nodes use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FixedPoint(pub [i64; 2]);

impl FixedPoint {
    pub const PER_UNIT: i64 = 65536;
    const PER_STEP: i64 = Self::PER_UNIT / Point::STEPS_PER_UNIT as i64;

    /// The point at a fraction of an edge's length. The point is rounded from the exact position, so segments that meet
    /// there get the same end.
    pub fn along(edge: Edge, Fraction { numerator, denominator }: Fraction) -> Self {
        let Self([x, y]) = edge.start.into();
        let run = edge.direction();
        let denominator = i128::from(denominator);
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

impl From<Point> for FixedPoint {
    fn from(Point { x, y }: Point) -> Self {
        Self([x, y].map(|steps| i64::from(steps) * Self::PER_STEP))
    }
}

/// One edge of a leaf's closed outline. The outline runs clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LeafEdge {
    pub ends: [FixedPoint; 2],
    /// The face that this edge lies on, or `None` if the edge runs along a partition.
    pub face: Option<FaceId>,
}

/// A node of a saved tree. Only the partitions are slow to find, and the rest of the tree is rebuilt from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SavedBspNode {
    pub partition: Edge,
    /// Indices into the same list of nodes, or `None` for a leaf. The last node in the list is the root.
    pub children: [Option<u32>; 2],
}
