//! Builds a tree from the root down. The caller supplies the partitions, which may be newly chosen or saved.

use world::{BspChild, BspLeaf, BspNode, BspTree, Edge, Map};

use crate::MAX_SPLITS;
use crate::segment::{self, BuildSegment};

const LEAVES_PER_PROGRESS_REPORT: usize = 1024;

/// A partition and the two halves that it makes: first the front, and then the back. Neither half is empty.
pub struct NodeSplit<Plan> {
    pub partition: Edge,
    pub halves: [Vec<BuildSegment>; 2],
    /// The value to pass to `divide` with each half.
    pub plans: [Plan; 2],
}

/// A set of segments that still needs a subtree.
struct SubtreeJob<Plan> {
    pieces: Vec<BuildSegment>,
    plan: Plan,
    /// The index of the parent node, and which of its two children this subtree becomes.
    parent: Option<(usize, usize)>,
    depth: usize,
    /// This job's fraction of the total work, for progress reports.
    share: f64,
}

/// Builds a tree by calling `divide` on each set of segments. `divide` returns `Some(Some(split))` to split the set,
/// `Some(None)` to make the set a leaf, or `None` to give up.
///
/// Returns `None` if `divide` gives up, or if more than `MAX_SPLITS` segments are split.
pub fn grow<Plan>(
    map: &Map,
    plan: Plan,
    mut divide: impl FnMut(Plan, &mut Vec<BuildSegment>) -> Option<Option<NodeSplit<Plan>>>,
    mut progress: impl FnMut(f64),
) -> Option<BspTree> {
    let mut pieces = Vec::with_capacity(2 * map.lines.len());
    pieces.extend(map.faces().map(|(face, side)| BuildSegment::whole(map, face, side.sector)));
    let mut tree = BspTree { segments: Vec::with_capacity(pieces.len() * 3 / 2), ..BspTree::default() };
    let mut splits = 0;
    let mut done = 0.0;
    let mut jobs = Vec::new();
    if !pieces.is_empty() {
        jobs.push(SubtreeJob { pieces, plan, parent: None, depth: 0, share: 1.0 });
    }
    while let Some(SubtreeJob { mut pieces, plan, parent, depth, share }) = jobs.pop() {
        tree.depth = tree.depth.max(depth);
        let old_count = pieces.len();
        let child = match divide(plan, &mut pieces)? {
            Some(NodeSplit { partition, halves, plans }) => {
                let node = tree.nodes.len();
                let new_count = halves[0].len() + halves[1].len();
                splits = splits + new_count - old_count;
                if splits > MAX_SPLITS {
                    return None;
                }
                // The children are placeholders. Each job pushed below replaces one of them with its subtree.
                tree.nodes.push(BspNode { partition, children: [BspChild::Leaf(0); 2], bounds: Default::default() });
                for (side, (pieces, plan)) in halves.into_iter().zip(plans).enumerate().rev() {
                    let share = share * pieces.len() as f64 / new_count as f64;
                    jobs.push(SubtreeJob { pieces, plan, parent: Some((node, side)), depth: depth + 1, share });
                }
                BspChild::Node(node as u32)
            }
            None => {
                done += share;
                if tree.leaves.len().is_multiple_of(LEAVES_PER_PROGRESS_REPORT) {
                    progress(done);
                }
                if let Some((node, side)) = parent {
                    tree.nodes[node].bounds[side] = segment::bounds(&pieces);
                }
                add_leaf(&mut tree, pieces)
            }
        };
        match parent {
            Some((node, side)) => tree.nodes[node].children[side] = child,
            None => tree.root = Some(child),
        }
    }
    // A node's children come after the node in the list, so going backwards computes their bounds first.
    for node in (0..tree.nodes.len()).rev() {
        for side in 0..2 {
            if let BspChild::Node(child) = tree.nodes[node].children[side] {
                let [front, behind] = tree.nodes[child as usize].bounds;
                tree.nodes[node].bounds[side] = front.union(behind);
            }
        }
    }
    Some(tree)
}

fn add_leaf(tree: &mut BspTree, mut pieces: Vec<BuildSegment>) -> BspChild {
    // When two lines overlap, the one that comes first in the map is visible, as in the ray caster.
    pieces.sort_unstable_by_key(|piece| piece.segment.face);
    let first = tree.segments.len();
    tree.segments.extend(pieces.iter().map(|piece| piece.segment));
    tree.leaves.push(BspLeaf { sector: pieces[0].sector, segments: first..tree.segments.len() });
    BspChild::Leaf(tree.leaves.len() as u32 - 1)
}
