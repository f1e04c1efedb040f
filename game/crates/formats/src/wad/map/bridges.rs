//! Finds a map's self-referencing sectors (see [`Bridges`]), and takes their extent from the WAD's nodes.

use world::{
    Bridges, BspChild, Edge, FaceId, Grid, LineId, Map, Point, SectorBranch, SectorId, SectorNode, SectorTree,
};

use super::regions;
use super::subsectors::{Seg, WadNodes};
use crate::wad::raw_map::RecordNumbers;

/// A deeper tree is ignored, because every look-up might walk all the way down it.
const MAX_DEPTH: usize = 512;
/// How far a line may be from the partition that runs along it, in map units. Node builders round their partitions.
const PARTITION_TOLERANCE: f64 = 2.0;

/// Returns `None` if the map has no bridges. `read_nodes` is called only if it has some.
pub fn find(map: &Map, numbering: &RecordNumbers, read_nodes: impl FnOnce() -> Option<WadNodes>) -> Option<Bridges> {
    if !map.lines.iter().any(|line| line.is_self_referencing()) {
        return None;
    }
    let grid = Grid::new(&map.lines);
    let regions = regions::find(map, &grid);
    // A self-referencing line inside its own sector is common, and is no bridge. It may hold a fence or a trigger.
    let mut bridge_lines = Vec::new();
    let mut is_involved = vec![false; map.sectors.len()];
    for ((id, line), beside) in (0..).map(LineId).zip(&map.lines).zip(&regions.beside_lines) {
        if line.is_self_referencing() && *beside != [Some(line.front.sector); 2] {
            bridge_lines.push(id);
            for sector in beside.iter().flatten().chain([&line.front.sector]) {
                is_involved[sector.0 as usize] = true;
            }
        }
    }
    if bridge_lines.is_empty() {
        return None;
    }
    let tree = read_nodes().and_then(|nodes| {
        let reader = TreeReader { map, nodes: &nodes, faces: faces_of_linedefs(numbering) };
        reader.sector_tree(&bridge_lines, &is_involved)
    });
    Some(tree.map_or(Bridges::FromLines(regions), Bridges::FromNodes))
}

/// The front and back face of each linedef.
fn faces_of_linedefs(numbering: &RecordNumbers) -> Vec<[Option<FaceId>; 2]> {
    let mut faces = vec![[None; 2]; numbering.linedefs];
    for (id, line) in (0..).map(LineId).zip(&numbering.lines) {
        let [front, back] = &mut faces[line.linedef as usize];
        if line.is_flipped {
            *back = Some(FaceId::new(id, false));
        } else {
            *front = Some(FaceId::new(id, false));
            back.get_or_insert(FaceId::new(id, true));
        }
    }
    faces
}

struct TreeReader<'a> {
    map: &'a Map,
    nodes: &'a WadNodes,
    faces: Vec<[Option<FaceId>; 2]>,
}

impl TreeReader<'_> {
    /// Keeps the branches that lead to the sectors that `is_involved` marks. Returns `None` if the nodes are damaged, or
    /// were built before the bridges' lines were last changed.
    fn sector_tree(&self, bridge_lines: &[LineId], is_involved: &[bool]) -> Option<SectorTree> {
        if !self.is_shallow_tree() || !self.has_lines(bridge_lines) {
            return None;
        }
        let leaf = |subsector: usize| {
            let segs = self.nodes.segs.get(self.nodes.subsectors.get(subsector)?.clone())?;
            // A subsector is in the sector of its first seg.
            let sector = segs.iter().find_map(|&seg| self.sector(seg)).filter(|sector| is_involved[sector.0 as usize]);
            Some(sector.map_or(SectorBranch::Ordinary, SectorBranch::Sector))
        };
        let mut nodes = Vec::new();
        let mut branches: Vec<SectorBranch> = Vec::with_capacity(self.nodes.nodes.len());
        for node in &self.nodes.nodes {
            let [front, back] = node.children.map(|child| match child {
                BspChild::Node(index) => Some(branches[index as usize]),
                BspChild::Leaf(index) => leaf(index as usize),
            });
            if front? == back? {
                branches.push(front?);
            } else {
                branches.push(SectorBranch::Node(nodes.len() as u32));
                nodes.push(SectorNode { partition: node.partition, children: [front?, back?] });
            }
        }
        Some(SectorTree { root: *branches.last()?, nodes })
    }

    fn face(&self, seg: Seg) -> Option<FaceId> {
        self.faces.get(seg.linedef)?[usize::from(seg.is_back)]
    }

    fn sector(&self, seg: Seg) -> Option<SectorId> {
        Some(self.map.sides(self.face(seg)?)?.0.sector)
    }

    /// Whether each node comes after its children, no path is too long, and no two subsectors share segs.
    fn is_shallow_tree(&self) -> bool {
        let WadNodes { nodes, subsectors, segs } = self.nodes;
        let mut depths: Vec<usize> = Vec::with_capacity(nodes.len());
        let mut segs_listed = 0_usize;
        for node in nodes {
            let mut depth = 1;
            for child in node.children {
                match child {
                    BspChild::Node(index) => depth = depth.max(1 + depths.get(index as usize).unwrap_or(&MAX_DEPTH)),
                    BspChild::Leaf(index) => {
                        let count = subsectors.get(index as usize).map_or(0, |range| range.len());
                        segs_listed = segs_listed.saturating_add(count);
                    }
                }
            }
            if depth > MAX_DEPTH {
                return false;
            }
            depths.push(depth);
        }
        segs_listed <= segs.len()
    }

    /// Whether each of these two-sided lines has a seg, and lies along a partition.
    fn has_lines(&self, lines: &[LineId]) -> bool {
        let mut has_seg = vec![false; self.map.lines.len()];
        for face in self.nodes.segs.iter().filter_map(|&seg| self.face(seg)) {
            has_seg[face.line().0 as usize] = true;
        }
        lines.iter().all(|&line| has_seg[line.0 as usize] && self.is_on_partition(self.map[line].edge))
    }

    /// Whether the way down the tree to an edge's middle passes a partition that runs through that point.
    fn is_on_partition(&self, edge: Edge) -> bool {
        let middle = edge.middle();
        let mut next = self.nodes.nodes.last();
        while let Some(node) = next {
            let side = node.partition.side(middle);
            let distance = side.abs() as f64 / node.partition.length() / f64::from(Point::STEPS_PER_UNIT.pow(2));
            if distance <= PARTITION_TOLERANCE {
                return true;
            }
            next = match node.children[usize::from(side < 0)] {
                BspChild::Node(index) => self.nodes.nodes.get(index as usize),
                BspChild::Leaf(_) => None,
            };
        }
        false
    }
}
