//! Builds a map's BSP tree. The builder is a pure function, uses exact arithmetic, and does not recurse without a small
//! limit.
//!
//! A set of segments that is convex and lies in one sector becomes a leaf. Any other set is divided in two by a
//! partition line. Segments that cross the partition are split, and each half is then treated in the same way.

mod choose;
mod convex;
mod grow;
mod markers;
mod outline;
mod segment;
mod stray;

use std::fmt;

use choose::PartitionChooser;
use grow::{NodeSplit, grow};
pub use outline::outlines;
use segment::{BuildSegment, PartitionSide, split_set};
use world::{BspTree, Map, SavedBspNode};

/// The limit on the number of segment splits. Lines that cross each other can make the size of a tree grow as the
/// square of their number.
const MAX_SPLITS: usize = 4_000_000;

#[derive(Debug)]
pub struct TooManySplits;

impl fmt::Display for TooManySplits {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "its BSP tree passes the limit of {MAX_SPLITS} splits; look for lines that cross, with `pilaster check`"
        )
    }
}

impl std::error::Error for TooManySplits {}

/// Builds the tree. `progress` is called from time to time with the fraction of the work that is done.
pub fn build(map: &Map, progress: impl FnMut(f64)) -> Result<BspTree, TooManySplits> {
    let mut chooser = PartitionChooser::default();
    let divide = |(), pieces: &mut Vec<BuildSegment>| {
        let split_along = |partition, pieces: &mut Vec<BuildSegment>| {
            let halves = split_set(pieces, partition)?;
            Some(NodeSplit { partition, halves, plans: [(); 2] })
        };
        // Try each way of dividing the set in turn. If none works, the set becomes a leaf.
        let split = chooser
            .partition(pieces)
            .and_then(|partition| split_along(partition, pieces))
            .or_else(|| split_along(convex::dividing_line(pieces)?, pieces))
            .or_else(|| {
                stray::halving_partitions(pieces)?.into_iter().find_map(|partition| split_along(partition, pieces))
            })
            .or_else(|| {
                let (partition, halves) = stray::separate(map, pieces)?;
                Some(NodeSplit { partition, halves, plans: [(); 2] })
            });
        Some(split)
    };
    let mut tree = grow(map, (), divide, progress).ok_or(TooManySplits)?;
    markers::add(map, &mut tree);
    Ok(tree)
}

/// Rebuilds a tree by applying saved partitions to the map as it is now. Returns `None` if the result is not a valid
/// tree.
///
/// Nothing else in the saved file is trusted, so a stale or damaged tree is never used for drawing.
pub fn restore(map: &Map, saved_nodes: &[SavedBspNode]) -> Option<BspTree> {
    /// A tree that is deeper than this on average would be slower to restore than to build.
    const MAX_MEAN_DEPTH: usize = 256;
    let mut work_left = MAX_MEAN_DEPTH * 2 * map.lines.len();
    let divide = |index: Option<u32>, pieces: &mut Vec<BuildSegment>| {
        work_left = work_left.checked_sub(pieces.len())?;
        // Below a node that leads to markers (see `markers`), only the leaf in front has anything to draw.
        let leads_to_markers = |node: &SavedBspNode| {
            let faces_away = |piece: &BuildSegment| piece.segment.edge == node.partition.reversed();
            let is_behind = |piece: &BuildSegment| matches!(piece.classify(node.partition), PartitionSide::Back);
            node.children[0].is_none() && pieces.iter().any(faces_away) && pieces.iter().all(is_behind)
        };
        let Some(index) = index.filter(|&index| !saved_nodes.get(index as usize).is_some_and(leads_to_markers)) else {
            let is_valid_leaf = convex::dividing_line(pieces).is_none() && !stray::is_mixed(pieces);
            return is_valid_leaf.then_some(None);
        };
        let SavedBspNode { partition, children } = *saved_nodes.get(index as usize)?;
        let halves = split_set(pieces, partition).or_else(|| {
            // The saved partition may be one that separated stray segments from a convex set.
            if convex::dividing_line(pieces).is_some() {
                return None;
            }
            let (stray_line, halves) = stray::separate(map, pieces)?;
            (stray_line == partition).then_some(halves)
        })?;
        Some(Some(NodeSplit { partition, halves, plans: children }))
    };
    grow(map, (saved_nodes.len() as u32).checked_sub(1), divide, |_| {})
}
