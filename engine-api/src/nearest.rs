//! The search for a palette's nearest colour: by Euclidean distance, and the lowest index if several tie.
//!
//! A whole table is found without trying most entries. Call the sum of a colour's channels its
//! brightness. Two colours whose brightnesses are `gap` apart have a squared distance of at least
//! `gap² / 3`, which is when each channel takes a third of the gap. So once an entry is known at a
//! squared distance of `d`, only those within `√(3d)` in brightness can beat it or tie.

use std::array::from_fn;

type Colour = [u8; 3];

/// How many colours are sought together: as many 16-bit numbers as every CPU's vectors hold.
const LANES: usize = 8;
/// How many darker and brighter entries are tried for a first answer, besides those as bright as the colours sought.
const MARGIN: usize = 8;

/// The nearest entry to one colour. It tries them all.
pub fn one(entries: &[Colour; 256], colour: Colour) -> u8 {
    let ranks = entries.iter().enumerate().map(|(index, &entry)| rank(entry, index as u8, colour.map(i16::from)));
    ranks.fold(i32::MAX, i32::min) as u8
}

/// The nearest entry to each of `colours`. It is quickest when entries that are alike in brightness
/// have colours that are too, as a tint leaves them.
pub fn each(entries: &[Colour; 256], colours: &[Colour; 256]) -> [u8; 256] {
    // An entry's brightness, over its index in the low byte.
    let mut sorted: [u32; 256] = from_fn(|index| brightness(entries[index]) << 8 | index as u32);
    sorted.sort_unstable();
    let darker_than = |limit: u32| sorted.partition_point(|key| key >> 8 < limit);
    let sorted = sorted.map(|key| key as u8);

    let mut table = [0; 256];
    for places in sorted.as_chunks::<LANES>().0 {
        let sought = places.map(|place| colours[usize::from(place)]);
        let (least, most) = sought
            .into_iter()
            .map(brightness)
            .fold((u32::MAX, 0), |(least, most), own| (least.min(own), most.max(own)));
        let mut search = Search::new(sought);

        let tried = darker_than(least).saturating_sub(MARGIN)..(darker_than(most) + MARGIN).min(sorted.len());
        search.consider(entries, &sorted[tried.clone()]);
        let reach = search.reach();
        search.consider(entries, &sorted[darker_than(least.saturating_sub(reach)).min(tried.start)..tried.start]);
        search.consider(entries, &sorted[tried.end..darker_than(most + reach + 1).max(tried.end)]);

        for (&place, rank) in places.iter().zip(search.best) {
            table[usize::from(place)] = rank as u8;
        }
    }
    table
}

/// Some colours, laid out by channel so that one entry is compared with them all at once.
struct Search {
    channels: [[i16; LANES]; 3],
    /// For each, the least [`rank`] so far.
    best: [i32; LANES],
}

impl Search {
    fn new(sought: [Colour; LANES]) -> Self {
        Self { channels: from_fn(|channel| sought.map(|colour| colour[channel].into())), best: [i32::MAX; LANES] }
    }

    /// Inlined, it is not always vectorised.
    #[inline(never)]
    fn consider(&mut self, entries: &[Colour; 256], indices: &[u8]) {
        let [red, green, blue] = self.channels;
        for &index in indices {
            let entry = entries[usize::from(index)];
            for lane in 0..LANES {
                self.best[lane] = self.best[lane].min(rank(entry, index, [red[lane], green[lane], blue[lane]]));
            }
        }
    }

    /// How far off in brightness an entry can be, and still matter to one of the colours.
    fn reach(&self) -> u32 {
        (3 * (self.best.into_iter().fold(0, i32::max) as u32 >> 8)).isqrt()
    }
}

/// The squared distance, over the index in the low byte, so that one minimum applies the tie rule too.
#[inline]
fn rank(entry: Colour, index: u8, colour: [i16; 3]) -> i32 {
    let squared = |channel: usize| {
        // The square of a byte fits in 16 unsigned bits, where multiplying is cheapest.
        let difference = colour[channel].wrapping_sub(entry[channel].into());
        i32::from(difference.wrapping_mul(difference) as u16)
    };
    (squared(0) + squared(1) + squared(2)) << 8 | i32::from(index)
}

fn brightness([red, green, blue]: Colour) -> u32 {
    u32::from(red) + u32::from(green) + u32::from(blue)
}
