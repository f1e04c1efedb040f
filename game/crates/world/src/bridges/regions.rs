//! The sectors of the regions that a map's lines enclose, for a map with bridges and no nodes.

use super::polygon::ConvexPolygon;
use crate::{Bounds, Edge, Point, SectorId};

#[derive(Clone, Debug, PartialEq)]
pub struct Regions {
    /// For each line, the sector of the region in front of it and of the region behind it. `None` is outside the map.
    pub beside_lines: Vec<[Option<SectorId>; 2]>,
    pub unclosed: Vec<UnclosedBridge>,
}

/// A bridge whose lines enclose nothing. It covers their convex hull.
#[derive(Clone, Debug, PartialEq)]
pub struct UnclosedBridge {
    pub sector: SectorId,
    /// The sector of the region that the lines are in.
    pub host: SectorId,
    pub hull: ConvexPolygon,
    pub bounds: Bounds,
}

impl Regions {
    /// The unclosed bridges whose hulls contain a point.
    pub fn unclosed_at(&self, point: Point) -> impl Iterator<Item = &UnclosedBridge> {
        let near = self.unclosed.iter().filter(move |bridge| bridge.bounds.touches(Bounds::around(point)));
        near.filter(move |bridge| bridge.hull.contains(point))
    }

    /// An edge of an unclosed bridge's hull whose line cuts a polygon.
    pub(super) fn border_through(&self, polygon: &ConvexPolygon) -> Option<Edge> {
        let bounds = polygon.bounds();
        let near = self.unclosed.iter().filter(|bridge| bridge.bounds.touches(bounds));
        near.flat_map(|bridge| bridge.hull.edges()).find(|&edge| polygon.is_cut_by(edge))
    }
}
