//! Finds a palette's nearest colour by Euclidean distance. The lowest index wins a tie.
//!
//! The search for a whole table skips most palette entries. Here, a colour's brightness is the sum of its channels. If
//! two colours differ in brightness by `gap`, their squared distance is at least `gap² / 3`. That minimum occurs when
//! each channel differs by a third of the gap. So after the search finds an entry at a squared distance of `d`, only
//! entries within `√(3d)` in brightness can be as near or nearer.

use std::array::from_fn;

type Colour = [u8; 3];

/// The number of colours that are searched for at once. Every CPU's SIMD registers hold this many 16-bit numbers.
const LANES: usize = 8;
/// The first pass tries the entries in the same brightness range as the wanted colours, plus this many darker and this
/// many brighter entries.
const MARGIN: usize = 8;

/// Finds the nearest entry to one colour, by trying every entry.
pub fn find_one(entries: &[Colour; 256], colour: Colour) -> u8 {
    let ranks = entries.iter().enumerate().map(|(index, &entry)| rank(entry, index as u8, colour.map(i16::from)));
    ranks.fold(i32::MAX, i32::min) as u8
}

/// Finds the nearest entry to each of `colours`. The search is fastest when `colours[i]` and `colours[j]` are similar
/// in brightness wherever `entries[i]` and `entries[j]` are, which is true of a tinted palette.
pub fn find_each(entries: &[Colour; 256], colours: &[Colour; 256]) -> [u8; 256] {
    // Each sort key has the entry's brightness in the high bits, and its index in the low byte.
    let mut sorted: [u32; 256] = from_fn(|index| brightness(entries[index]) << 8 | index as u32);
    sorted.sort_unstable();
    let darker_than = |limit: u32| sorted.partition_point(|key| key >> 8 < limit);
    let sorted = sorted.map(|key| key as u8);

    let mut table = [0; 256];
    for indices in sorted.as_chunks::<LANES>().0 {
        let wanted = indices.map(|index| colours[usize::from(index)]);
        let (darkest, brightest) = wanted
            .into_iter()
            .map(brightness)
            .fold((u32::MAX, 0), |(darkest, brightest), own| (darkest.min(own), brightest.max(own)));
        let mut search = BatchSearch::new(wanted);

        let tried = darker_than(darkest).saturating_sub(MARGIN)..(darker_than(brightest) + MARGIN).min(sorted.len());
        search.consider(entries, &sorted[tried.clone()]);
        let brightness_range = search.brightness_range();
        search.consider(
            entries,
            &sorted[darker_than(darkest.saturating_sub(brightness_range)).min(tried.start)..tried.start],
        );
        search.consider(entries, &sorted[tried.end..darker_than(brightest + brightness_range + 1).max(tried.end)]);

        for (&index, rank) in indices.iter().zip(search.best) {
            table[usize::from(index)] = rank as u8;
        }
    }
    table
}

/// A search for `LANES` colours. They are stored by channel, so that one entry is compared with all of them at once.
struct BatchSearch {
    channels: [[i16; LANES]; 3],
    /// The lowest [`rank`] found so far for each colour.
    best: [i32; LANES],
}

impl BatchSearch {
    fn new(wanted: [Colour; LANES]) -> Self {
        Self { channels: from_fn(|channel| wanted.map(|colour| colour[channel].into())), best: [i32::MAX; LANES] }
    }

    /// Tries the entries at `indices`. The compiler does not always vectorise this function if it is inlined.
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

    /// The largest difference in brightness at which an entry could still be the nearest to one of the colours.
    fn brightness_range(&self) -> u32 {
        (3 * (self.best.into_iter().fold(0, i32::max) as u32 >> 8)).isqrt()
    }
}

/// Packs the squared distance into the high bits and the index into the low byte. The minimum rank is then the nearest
/// entry, and the lowest index wins a tie.
#[inline]
fn rank(entry: Colour, index: u8, colour: [i16; 3]) -> i32 {
    let squared = |channel: usize| {
        // The square of a byte fits in 16 unsigned bits, and 16-bit multiplication is the cheapest.
        let difference = colour[channel].wrapping_sub(entry[channel].into());
        i32::from(difference.wrapping_mul(difference) as u16)
    };
    (squared(0) + squared(1) + squared(2)) << 8 | i32::from(index)
}

fn brightness([red, green, blue]: Colour) -> u32 {
    u32::from(red) + u32::from(green) + u32::from(blue)
}
