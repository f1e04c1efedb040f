//! A WAD's own BSP tree, cut down to the branches that lead to bridges and to the sectors round them.

use super::polygon::ConvexPolygon;
use crate::{Edge, Point, SectorId};

#[derive(Clone, Debug, PartialEq)]
pub struct SectorTree {
    pub root: SectorBranch,
    pub nodes: Vec<SectorNode>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectorBranch {
    /// An index into [`SectorTree::nodes`].
    Node(u32),
    Sector(SectorId),
    /// No bridge is near, so the map's lines give the sector.
    Ordinary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SectorNode {
    pub partition: Edge,
    /// The branch in front of the partition, and then the branch behind it.
    pub children: [SectorBranch; 2],
}

impl SectorNode {
    /// The branch that holds a point. A point on the partition counts as just north-east of it.
    #[inline]
    fn branch_at(&self, point: Point) -> SectorBranch {
        let direction = self.partition.direction();
        let is_in_front = (self.partition.side(point), direction.y, -direction.x) > (0, 0, 0);
        self.children[usize::from(!is_in_front)]
    }
}

impl SectorTree {
    /// The sector of the subsector that holds a point, or `None` away from the bridges.
    pub fn sector_at(&self, point: Point) -> Option<SectorId> {
        let mut branch = self.root;
        loop {
            match branch {
                SectorBranch::Node(node) => branch = self.nodes[node as usize].branch_at(point),
                SectorBranch::Sector(sector) => return Some(sector),
                SectorBranch::Ordinary => return None,
            }
        }
    }

    /// The first partition that cuts a polygon.
    pub(super) fn partition_through(&self, polygon: &ConvexPolygon) -> Option<Edge> {
        let centre = polygon.centre();
        let mut branch = self.root;
        while let SectorBranch::Node(node) = branch {
            let node = &self.nodes[node as usize];
            if polygon.is_cut_by(node.partition) {
                return Some(node.partition);
            }
            branch = node.branch_at(centre);
        }
        None
    }
}
