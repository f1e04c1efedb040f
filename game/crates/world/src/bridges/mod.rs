//! Where a map's self-referencing sectors are. Mappers use them for invisible bridges and deep water, and this module
//! calls them all bridges.
//!
//! A bridge's lines have the bridge on both sides, so they do not say which side is inside. Doom takes a point's sector
//! from the map's nodes, and so do we. For a map with no nodes, the shapes that the lines make decide.

mod polygon;
mod regions;
mod sector_tree;

pub use polygon::ConvexPolygon;
pub use regions::{Regions, UnclosedBridge};
pub use sector_tree::{SectorBranch, SectorNode, SectorTree};

use crate::Edge;

#[derive(Clone, Debug, PartialEq)]
pub enum Bridges {
    FromNodes(SectorTree),
    FromLines(Regions),
}

impl Bridges {
    /// A line through a polygon that may have different sectors on its two sides. The polygon must contain none of the
    /// map's lines. With `None`, all of the polygon is in one sector, except for slivers at its edges.
    pub fn border_through(&self, polygon: &ConvexPolygon) -> Option<Edge> {
        match self {
            Self::FromNodes(tree) => tree.partition_through(polygon),
            Self::FromLines(regions) => regions.border_through(polygon),
        }
    }
}
