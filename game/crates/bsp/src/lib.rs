//! Builds a map's BSP tree: a pure function, in exact arithmetic, with no recursion.
//!
//! A set of segments that is convex and in one sector is a leaf. Any other is parted in two,
//! splitting the segments that cross the partition, and each half is treated likewise.

mod choose;
mod convex;
mod piece;

use piece::Piece;
use world::{Bounds, Child, Edge, FaceId, Leaf, LineId, Map, Node, Tree};

/// Pieces that still need a subtree, and the node and side that wait for it.
struct Job {
    pieces: Vec<Piece>,
    parent: Option<(usize, usize)>,
    depth: usize,
}

pub fn build(map: &Map) -> Tree {
    let faces = (0..map.lines.len() as u32).flat_map(|line| [false, true].map(|back| FaceId::new(LineId(line), back)));
    let pieces: Vec<Piece> = faces.filter_map(|face| Piece::whole(map, face)).collect();
    let mut tree = Tree::default();
    let mut jobs = Vec::from_iter((!pieces.is_empty()).then_some(Job { pieces, parent: None, depth: 0 }));
    while let Some(Job { mut pieces, parent, depth }) = jobs.pop() {
        tree.depth = tree.depth.max(depth);
        let child = match divide(&mut pieces) {
            Some((partition, halves)) => {
                let node = tree.nodes.len();
                let bounds = halves.each_ref().map(|half| bounds(half));
                // Each job below puts its subtree in its place.
                tree.nodes.push(Node { partition, children: [Child::Leaf(0); 2], bounds });
                for (side, pieces) in halves.into_iter().enumerate().rev() {
                    jobs.push(Job { pieces, parent: Some((node, side)), depth: depth + 1 });
                }
                Child::Node(node as u32)
            }
            None => add_leaf(&mut tree, pieces),
        };
        match parent {
            Some((node, side)) => tree.nodes[node].children[side] = child,
            None => tree.root = Some(child),
        }
    }
    tree
}

/// A partition with the pieces before and behind it, neither half empty; `None` for a leaf.
fn divide(pieces: &mut [Piece]) -> Option<(Edge, [Vec<Piece>; 2])> {
    let along = |partition: Edge, pieces: &[Piece]| {
        let halves = piece::part(pieces, partition);
        halves.iter().all(|half| !half.is_empty()).then_some((partition, halves))
    };
    choose::partition(pieces)
        .and_then(|partition| along(partition, pieces))
        .or_else(|| along(convex::dividing_line(pieces)?, pieces))
        .or_else(|| peel_foreign_piece(pieces))
}

/// Where sectors are unclosed, a convex set can mix them, and none of its lines has anything behind
/// it. A stray piece then becomes a leaf of no area behind its own line, which keeps the order right.
fn peel_foreign_piece(pieces: &[Piece]) -> Option<(Edge, [Vec<Piece>; 2])> {
    let first = pieces.iter().min_by_key(|piece| piece.segment.face)?;
    let stray = pieces.iter().filter(|piece| piece.sector != first.sector).max_by_key(|piece| piece.segment.face)?;
    let (behind, before) = pieces.iter().partition(|piece| piece.segment.face == stray.segment.face);
    Some((stray.segment.edge, [before, behind]))
}

fn add_leaf(tree: &mut Tree, mut pieces: Vec<Piece>) -> Child {
    // Of two lines that lie on each other, the first in the map is seen, as in the ray caster.
    pieces.sort_unstable_by_key(|piece| piece.segment.face);
    let first = tree.segments.len();
    tree.segments.extend(pieces.iter().map(|piece| piece.segment));
    tree.leaves.push(Leaf { sector: pieces[0].sector, segments: first..tree.segments.len() });
    Child::Leaf(tree.leaves.len() as u32 - 1)
}

fn bounds(pieces: &[Piece]) -> Bounds {
    pieces.iter().map(Piece::bounds).reduce(Bounds::union).unwrap_or_default()
}
