//! Whether a BLOCKMAP lump still fits its map. Other ports collide with only the lines that it lists.
//!
//! It is a header (origin, columns, rows), an offset for each block, and lists of linedefs that end in 0xFFFF.

use std::collections::BTreeSet;

use world::{Map, Point};

use super::Fields;
use super::draft::Numbering;

const BLOCK: f64 = 128.0;
const HEADER_WORDS: usize = 4;
const END_OF_LIST: u16 = u16::MAX;
/// In map units. Builders differ over a line that runs along a border.
const SLACK: f64 = 2.0;

/// A linedef that is not listed in the block where its middle is.
pub fn first_unlisted(lump: &[u8], map: &Map, numbering: &Numbering) -> Option<(u32, Point)> {
    let words = lump.as_chunks::<2>().0;
    // Ports make their own in place of one that is empty, or too long for its offsets.
    if !(HEADER_WORDS..1 << 16).contains(&words.len()) {
        return None;
    }
    let (origin, size) = ([0, 2].map(|at| f64::from(lump.i16_at(at))), [4, 6].map(|at| usize::from(lump.u16_at(at))));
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
    // Builders leave out lines that nothing can touch, so only one that has moved, or a new wall, is a sign.
    let known = BTreeSet::from_iter(
        words.get(HEADER_WORDS + size[0] * size[1]..)?.iter().map(|&word| u16::from_le_bytes(word)),
    );
    let last = known.range(..END_OF_LIST).next_back().map_or(0, |&last| u32::from(last));
    let lines = map.lines.iter().zip(&numbering.lines).filter(|(line, numbered)| match numbered.linedef {
        number if number > last => line.back.is_none(),
        number => known.contains(&(number as u16)),
    });
    lines.map(|(line, numbered)| (numbered.linedef, line.edge.middle())).find(|&(linedef, middle)| {
        let places = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].map(|way| middle.moved(way, SLACK).units());
        !places.into_iter().filter_map(list).flatten().any(|listed| u32::from(listed) == linedef)
    })
}
