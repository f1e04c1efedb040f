//! Grows a tree from the root down, wherever its partitions come from.

use world::{Child, Edge, Leaf, Map, Node, Tree};

use crate::MAX_SPLITS;
use crate::piece::{self, Piece};

const LEAVES_A_REPORT: usize = 1024;

/// Before the partition, then behind it. Neither half is empty.
pub struct Parting<Plan> {
    pub partition: Edge,
    pub halves: [Vec<Piece>; 2],
    pub plans: [Plan; 2],
}

/// Pieces that still need a subtree, and the node and side that wait for it.
struct Job<Plan> {
    pieces: Vec<Piece>,
    plan: Plan,
    parent: Option<(usize, usize)>,
    depth: usize,
    /// Of all the work.
    share: f64,
}

/// `divide` parts a set, or leaves it to be a leaf, or gives up. So does this, past the limit on splits.
pub fn grow<Plan>(
    map: &Map,
    plan: Plan,
    mut divide: impl FnMut(Plan, &mut Vec<Piece>) -> Option<Option<Parting<Plan>>>,
    mut progress: impl FnMut(f64),
) -> Option<Tree> {
    let mut pieces = Vec::with_capacity(2 * map.lines.len());
    pieces.extend(map.faces().map(|(face, side)| Piece::whole(map, face, side.sector)));
    let mut tree = Tree { segments: Vec::with_capacity(pieces.len() * 3 / 2), ..Tree::default() };
    let (mut splits, mut done) = (0, 0.0);
    let mut jobs =
        Vec::from_iter((!pieces.is_empty()).then_some(Job { pieces, plan, parent: None, depth: 0, share: 1.0 }));
    while let Some(Job { mut pieces, plan, parent, depth, share }) = jobs.pop() {
        tree.depth = tree.depth.max(depth);
        let before = pieces.len();
        let child = match divide(plan, &mut pieces)? {
            Some(Parting { partition, halves, plans }) => {
                let (node, after) = (tree.nodes.len(), halves[0].len() + halves[1].len());
                splits = Some(splits + after - before).filter(|&splits| splits <= MAX_SPLITS)?;
                // Each job below puts its subtree in its place.
                tree.nodes.push(Node { partition, children: [Child::Leaf(0); 2], bounds: Default::default() });
                for (side, (pieces, plan)) in halves.into_iter().zip(plans).enumerate().rev() {
                    let share = share * pieces.len() as f64 / after as f64;
                    jobs.push(Job { pieces, plan, parent: Some((node, side)), depth: depth + 1, share });
                }
                Child::Node(node as u32)
            }
            None => {
                done += share;
                if tree.leaves.len().is_multiple_of(LEAVES_A_REPORT) {
                    progress(done);
                }
                parent.into_iter().for_each(|(node, side)| tree.nodes[node].bounds[side] = piece::bounds(&pieces));
                add_leaf(&mut tree, pieces)
            }
        };
        match parent {
            Some((node, side)) => tree.nodes[node].children[side] = child,
            None => tree.root = Some(child),
        }
    }
    // A node's children come after it.
    for node in (0..tree.nodes.len()).rev() {
        for side in 0..2 {
            if let Child::Node(child) = tree.nodes[node].children[side] {
                let [before, behind] = tree.nodes[child as usize].bounds;
                tree.nodes[node].bounds[side] = before.union(behind);
            }
        }
    }
    Some(tree)
}

fn add_leaf(tree: &mut Tree, mut pieces: Vec<Piece>) -> Child {
    // Of two lines that lie on each other, the first in the map is seen, as in the ray caster.
    pieces.sort_unstable_by_key(|piece| piece.segment.face);
    let first = tree.segments.len();
    tree.segments.extend(pieces.iter().map(|piece| piece.segment));
    tree.leaves.push(Leaf { sector: pieces[0].sector, segments: first..tree.segments.len() });
    Child::Leaf(tree.leaves.len() as u32 - 1)
}
