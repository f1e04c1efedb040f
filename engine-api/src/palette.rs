//! The 256 colours of a game.

use crate::nearest;

/// The number of light tables. Each one maps the palette to one level of brightness.
#[doc(hidden)]
pub const LIGHT_LEVELS: usize = 32;

/// A palette of 256 colours, each as red, green and blue. No index is reserved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Palette([[u8; 3]; 256]);

impl Palette {
    /// Makes a palette from these colours.
    pub fn new(colours: [[u8; 3]; 256]) -> Self {
        Self(colours)
    }

    /// The colours, by index.
    pub fn colours(&self) -> &[[u8; 3]; 256] {
        &self.0
    }

    /// Returns the index of the nearest colour by Euclidean distance. The lowest index wins a tie.
    pub fn nearest(&self, colour: [u8; 3]) -> u8 {
        nearest::find_one(&self.0, colour)
    }

    /// Builds a lookup table that applies `change` to each palette colour, and gives the index nearest to the result.
    /// Building a table takes tens of microseconds, so build it once and keep it.
    ///
    /// ```
    /// let greys = pilaster_api::Palette::new(std::array::from_fn(|level| [level as u8; 3]));
    /// let darker = greys.table(|colour| colour.map(|channel| channel / 2));
    /// assert_eq!(darker[200], 100);
    /// ```
    pub fn table(&self, change: impl FnMut([u8; 3]) -> [u8; 3]) -> [u8; 256] {
        nearest::find_each(&self.0, &self.0.map(change))
    }

    /// Builds a lookup [`table`](Self::table) that blends each colour towards `colour`. `share` runs from 0 (no change)
    /// to 1 (only `colour`).
    pub fn tint(&self, colour: [u8; 3], share: f32) -> [u8; 256] {
        let mix = |own: u8, other: u8| (f32::from(own) * (1.0 - share) + f32::from(other) * share + 0.5) as u8;
        self.table(|own| std::array::from_fn(|channel| mix(own[channel], colour[channel])))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_colour_is_the_first_of_the_closest() {
        let palette = Palette::new(std::array::from_fn(|index| [index as u8 & !1, 0, 0]));
        assert_eq!(palette.nearest([200, 255, 255]), 200);
        assert_eq!(palette.nearest([255, 0, 0]), 254);
    }
}
