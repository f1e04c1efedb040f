//! Makes a tree give the same sectors as [`Map::sector_at`] does, in a map that has self-referencing sectors.
//!
//! Doom puts a point in the sector of the first seg of its leaf. Beside a bridge, a leaf may have only the bridge's
//! segs, and on a bridge it may have a wall of the room. Such a leaf gets a node above it, along its first segment. The
//! leaf goes on the side with no area, where it is still drawn. Its area goes to markers: leaves that have one segment
//! of no length, from a side of the right sector.
//!
//! ```text
//!            node, along the leaf's first segment, facing away from the leaf
//!           /    \
//!       leaf      a marker, or nodes that share the area among several markers
//! ```

use world::{
    Bridges, BspChild, BspLeaf, BspNode, BspTree, ConvexPolygon, Edge, FaceId, Fraction, Grid, Map, Point, SectorId,
    Segment,
};

use crate::outline::outlines;

/// The number of times that one leaf's area may be cut. After that, each piece goes by its centre.
const MAX_CUTS_PER_LEAF: usize = 256;

/// The sectors in an area.
enum Division {
    Whole(SectorId),
    Cut(Edge, Box<[Division; 2]>),
}

struct MarkerBuilder<'a> {
    map: &'a Map,
    bridges: &'a Bridges,
    grid: Grid,
    /// A face of each sector.
    faces: Vec<Option<FaceId>>,
}

pub fn add(map: &Map, tree: &mut BspTree) {
    let Some(bridges) = &map.bridges else { return };
    let mut faces = vec![None; map.sectors.len()];
    for (face, side) in map.faces() {
        faces[side.sector.0 as usize].get_or_insert(face);
    }
    let builder = MarkerBuilder { map, bridges, grid: Grid::new(&map.lines), faces };
    let outlines = outlines(tree, map.bounds());
    let old_nodes = tree.nodes.len();
    for (node, side) in (0..old_nodes).flat_map(|node| [(node, 0), (node, 1)]) {
        let BspChild::Leaf(index) = tree.nodes[node].children[side] else { continue };
        let leaf = &tree.leaves[index as usize];
        let corners = outlines[index as usize].iter().map(|edge| Point::from_units(edge.ends[0].units()));
        let Some(area) = ConvexPolygon::around(corners.collect()) else { continue };
        let division = builder.divide(&area, leaf.sector, &mut { MAX_CUTS_PER_LEAF });
        if matches!(division, Division::Whole(sector) if sector == leaf.sector) {
            continue;
        }
        let partition = tree.segments[leaf.segments.start].edge.reversed();
        let added = tree.nodes.len();
        let bounds = [tree.nodes[node].bounds[side], area.bounds()];
        tree.nodes.push(BspNode { partition, children: [BspChild::Leaf(index); 2], bounds });
        tree.nodes[added].children[1] = builder.plant(tree, &division, added);
        tree.nodes[node].children[side] = BspChild::Node(added as u32);
    }
    tree.depth = depth(tree);
}

fn depth(tree: &BspTree) -> usize {
    // A node's children come after it in the list.
    let mut depths = vec![1; tree.nodes.len()];
    for (index, node) in tree.nodes.iter().enumerate() {
        for child in node.children {
            if let BspChild::Node(child) = child {
                depths[child as usize] = depths[index] + 1;
            }
        }
    }
    depths.into_iter().max().unwrap_or(0)
}

impl MarkerBuilder<'_> {
    /// Finds the sectors in a part of a leaf of the sector `own`. `cuts_left` limits the recursion.
    fn divide(&self, area: &ConvexPolygon, own: SectorId, cuts_left: &mut usize) -> Division {
        let Some(border) = self.bridges.border_through(area).filter(|_| *cuts_left > 0) else {
            return Division::Whole(self.map.sector_at(&self.grid, area.centre()).unwrap_or(own));
        };
        *cuts_left -= 1;
        match [border, border.reversed()].map(|line| self.divide(&area.in_front_of(line), own, cuts_left)) {
            [Division::Whole(front), Division::Whole(back)] if front == back => Division::Whole(front),
            halves => Division::Cut(border, Box::new(halves)),
        }
    }

    /// Adds the nodes and markers of a division, for the back of the node `top`.
    fn plant(&self, tree: &mut BspTree, division: &Division, top: usize) -> BspChild {
        match division {
            Division::Whole(sector) => {
                let face = self.faces[sector.0 as usize].expect("a point's sector comes from a side");
                let first = tree.segments.len();
                tree.segments.push(Segment {
                    face,
                    edge: self.map.edge(face),
                    from: Fraction::ZERO,
                    to: Fraction::ZERO,
                });
                tree.leaves.push(BspLeaf { sector: *sector, segments: first..first + 1 });
                BspChild::Leaf(tree.leaves.len() as u32 - 1)
            }
            Division::Cut(partition, halves) => {
                let node = tree.nodes.len();
                let bounds = [tree.nodes[top].bounds[1]; 2];
                tree.nodes.push(BspNode { partition: *partition, children: [BspChild::Leaf(0); 2], bounds });
                tree.nodes[node].children = halves.each_ref().map(|half| self.plant(tree, half, top));
                BspChild::Node(node as u32)
            }
        }
    }
}
