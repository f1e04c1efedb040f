//! The 256 colours of a game.

use crate::nearest;

/// 256 colours as red, green and blue. No index is reserved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Palette([[u8; 3]; 256]);

impl Palette {
    /// A palette of these colours.
    pub fn new(colours: [[u8; 3]; 256]) -> Self {
        Self(colours)
    }

    /// The colours, by index.
    pub fn colours(&self) -> &[[u8; 3]; 256] {
        &self.0
    }

    /// The index whose colour is nearest by Euclidean distance; the lowest, if several are.
    pub fn nearest(&self, colour: [u8; 3]) -> u8 {
        nearest::one(&self.0, colour)
    }

    /// For each index, the one nearest to what `change` makes of its colour. It takes some tens of
    /// microseconds, so make tables once and keep them.
    ///
    /// ```
    /// let greys = pilaster_api::Palette::new(std::array::from_fn(|level| [level as u8; 3]));
    /// let darker = greys.table(|colour| colour.map(|channel| channel / 2));
    /// assert_eq!(darker[200], 100);
    /// ```
    pub fn table(&self, change: impl FnMut([u8; 3]) -> [u8; 3]) -> [u8; 256] {
        nearest::each(&self.0, &self.0.map(change))
    }

    /// The [`table`](Self::table) that moves each colour towards `colour`, by a share from 0 to 1.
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
