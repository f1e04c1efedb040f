//! A BSP tree over a map's lines.

use std::ops::Range;

use crate::{Bounds, Edge, FaceId, Fraction, SectorId};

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
