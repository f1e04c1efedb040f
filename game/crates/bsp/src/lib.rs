//! Builds a map's BSP tree: a pure function, in exact arithmetic, with no recursion.
//!
//! A set of segments that is convex and in one sector is a leaf. Any other is parted in two,
//! splitting the segments that cross the partition, and each half is treated likewise.

mod choose;
mod convex;
mod grow;
mod outline;
mod piece;
mod stray;

use std::fmt;

use choose::Chooser;
use grow::{Parting, grow};
pub use outline::outlines;
use piece::{Piece, part};
use world::{Cut, Map, Tree};

/// Lines that cross each other can make a tree as large as their number squared.
const MAX_SPLITS: usize = 4_000_000;

#[derive(Debug)]
pub struct TooTangled;

impl fmt::Display for TooTangled {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "its BSP tree passes the limit of {MAX_SPLITS} splits; look for lines that cross, with `pilaster check`"
        )
    }
}

impl std::error::Error for TooTangled {}

/// `progress` is told, now and then, what share of the work is done.
pub fn build(map: &Map, progress: impl FnMut(f64)) -> Result<Tree, TooTangled> {
    let mut chooser = Chooser::default();
    let divide = |(), pieces: &mut Vec<Piece>| {
        let along = |partition, pieces: &mut Vec<Piece>| Some((partition, part(pieces, partition)?));
        let parted = chooser
            .partition(pieces)
            .and_then(|partition| along(partition, pieces))
            .or_else(|| along(convex::dividing_line(pieces)?, pieces))
            .or_else(|| stray::cut(pieces).into_iter().flatten().find_map(|partition| along(partition, pieces)))
            .or_else(|| stray::peel(map, pieces));
        Some(parted.map(|(partition, halves)| Parting { partition, halves, plans: [(); 2] }))
    };
    grow(map, (), divide, progress).ok_or(TooTangled)
}

/// The tree that saved partitions make of the map as it is now; `None` unless that is a sound one.
///
/// Nothing else in the file is trusted, so a tree that is stale or damaged can never be drawn with.
pub fn restore(map: &Map, cuts: &[Cut]) -> Option<Tree> {
    /// A tree that is deeper than this on average would be slower to restore than to build.
    const MEAN_DEPTH: usize = 256;
    let mut effort = MEAN_DEPTH * 2 * map.lines.len();
    let divide = |cut: Option<u32>, pieces: &mut Vec<Piece>| {
        effort = effort.checked_sub(pieces.len())?;
        let Some(cut) = cut else {
            return (convex::dividing_line(pieces).is_none() && !stray::is_mixed(pieces)).then_some(None);
        };
        let Cut { partition, children } = *cuts.get(cut as usize)?;
        let halves = part(pieces, partition).or_else(|| {
            let (peeled, halves) = convex::dividing_line(pieces).is_none().then(|| stray::peel(map, pieces))??;
            (peeled == partition).then_some(halves)
        })?;
        Some(Some(Parting { partition, halves, plans: children }))
    };
    grow(map, (cuts.len() as u32).checked_sub(1), divide, |_| {})
}
