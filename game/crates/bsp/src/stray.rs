//! Where sectors are unclosed, a convex set can mix them, and none of its lines has anything behind it.

use world::{Edge, Map};

use crate::choose;
use crate::piece::Piece;

/// Taking them off one by one would take a time that grows as the square of more than this.
const FEW: usize = 64;

pub fn is_mixed(pieces: &[Piece]) -> bool {
    pieces.iter().any(|piece| piece.sector != pieces[0].sector)
}

/// Partitions that may halve a large mixed set.
pub fn cut(pieces: &[Piece]) -> Option<[Edge; 2]> {
    (pieces.len() > FEW && is_mixed(pieces)).then(|| choose::middle_cuts(pieces))
}

/// Stray pieces go to a leaf of no area behind their own line, which keeps the order right.
pub fn peel(map: &Map, pieces: &[Piece]) -> Option<(Edge, [Vec<Piece>; 2])> {
    let face = |piece: &&Piece| piece.segment.face;
    // The ground belongs to a line that bounds something, and not to an invisible bridge beside it.
    let owner = pieces.iter().min_by_key(|piece| (map[face(piece).line()].is_within_a_sector(), face(piece)))?;
    let strays = || pieces.iter().filter(|piece| piece.sector != owner.sector);
    let line = strays().max_by_key(face)?.segment.edge;
    let lies_on_line =
        |piece: &&Piece| [piece.segment.edge.start, piece.segment.edge.end].iter().all(|&end| line.side(end) == 0);
    let mut peeled = Vec::from_iter(strays().filter(lies_on_line).map(|piece| face(&piece)));
    peeled.sort_unstable();
    let peeled = &peeled[peeled.len() / 2..];
    let (behind, before) = pieces.iter().partition(|piece| peeled.binary_search(&face(piece)).is_ok());
    Some((line, [before, behind]))
}
