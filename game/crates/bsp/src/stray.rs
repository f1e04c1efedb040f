//! Handles convex sets that contain segments of more than one sector, which unclosed sectors can cause. No line of such
//! a set has anything behind it, so no line can divide the set. The segments of the other sectors are called strays.

use world::{Edge, Map};

use crate::choose;
use crate::segment::BuildSegment;

/// A mixed set larger than this is halved first, because removing its strays one by one would take quadratic time.
const MAX_SMALL_SET: usize = 64;

pub fn is_mixed(pieces: &[BuildSegment]) -> bool {
    pieces.iter().any(|piece| piece.sector != pieces[0].sector)
}

/// Partitions that may halve a large set of mixed sectors.
pub fn halving_partitions(pieces: &[BuildSegment]) -> Option<[Edge; 2]> {
    (pieces.len() > MAX_SMALL_SET && is_mixed(pieces)).then(|| choose::median_partitions(pieces))
}

/// Moves stray segments into a leaf with no area behind their own line, which keeps the drawing order correct.
pub fn separate(map: &Map, pieces: &[BuildSegment]) -> Option<(Edge, [Vec<BuildSegment>; 2])> {
    let face = |piece: &&BuildSegment| piece.segment.face;
    // The area belongs to the sector of a real boundary line, and not to an invisible bridge (a self-referencing
    // sector) beside that line.
    let owner = pieces.iter().min_by_key(|piece| (map[face(piece).line()].is_self_referencing(), face(piece)))?;
    let strays = || pieces.iter().filter(|piece| piece.sector != owner.sector);
    let line = strays().max_by_key(face)?.segment.edge;
    let lies_on_line = |piece: &&BuildSegment| {
        [piece.segment.edge.start, piece.segment.edge.end].iter().all(|&end| line.side(end) == 0)
    };
    let mut moved = Vec::from_iter(strays().filter(lies_on_line).map(|piece| face(&piece)));
    moved.sort_unstable();
    let moved = &moved[moved.len() / 2..];
    let (behind, front) = pieces.iter().partition(|piece| moved.binary_search(&face(piece)).is_ok());
    Some((line, [front, behind]))
}
