//! Checks whether a BLOCKMAP lump still matches its map. Other ports test collisions only with the lines that the lump
//! lists.
//!
//! The lump has a header (origin, columns, rows), an offset for each block, and lists of linedefs that end in 0xFFFF.

use std::collections::BTreeSet;

use world::{Map, Point};

use super::RecordFields;
use super::raw_map::RecordNumbers;

const BLOCK: f64 = 128.0;
const HEADER_WORDS: usize = 4;
const END_OF_LIST: u16 = u16::MAX;
/// The tolerance, in map units. Node builders disagree about a line that runs along the border of a block.
const TOLERANCE: f64 = 2.0;

/// Returns the number and midpoint of the first linedef that is not listed in the block that contains its midpoint.
pub fn first_unlisted(lump: &[u8], map: &Map, numbering: &RecordNumbers) -> Option<(u32, Point)> {
    let words = lump.as_chunks::<2>().0;
    // Ports build their own blockmap if the lump is empty, or too long for its 16-bit offsets.
    if !(HEADER_WORDS..1 << 16).contains(&words.len()) {
        return None;
    }
    let origin = [0, 2].map(|at| f64::from(lump.i16_at(at)));
    let size = [4, 6].map(|at| usize::from(lump.u16_at(at)));
    let list = |place: [f64; 2]| {
        let block = |axis: usize| {
            usize::try_from(((place[axis] - origin[axis]) / BLOCK).floor() as i64)
                .ok()
                .filter(|&block| block < size[axis])
        };
        let offset = u16::from_le_bytes(*words.get(HEADER_WORDS + block(1)? * size[0] + block(0)?)?);
        Some(
            words
                .get(offset.into()..)?
                .iter()
                .map(|&word| u16::from_le_bytes(word))
                .take_while(|&word| word != END_OF_LIST),
        )
    };
    // Node builders leave out lines that nothing can touch. So only a moved line or a new solid wall shows that the
    // lump is out of date.
    let known = BTreeSet::from_iter(
        words.get(HEADER_WORDS + size[0] * size[1]..)?.iter().map(|&word| u16::from_le_bytes(word)),
    );
    let last = known.range(..END_OF_LIST).next_back().map_or(0, |&last| u32::from(last));
    let lines = map.lines.iter().zip(&numbering.lines).filter(|(line, numbered)| match numbered.linedef {
        number if number > last => line.back.is_none(),
        number => known.contains(&(number as u16)),
    });
    lines.map(|(line, numbered)| (numbered.linedef, line.edge.middle())).find(|&(linedef, middle)| {
        let places =
            [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].map(|way| middle.moved(way, TOLERANCE).units());
        !places.into_iter().filter_map(list).flatten().any(|listed| u32::from(listed) == linedef)
    })
}
