//! The 256 colours of a game.

/// 256 colours as red, green and blue. No index is reserved.
#[derive(Clone, Debug, PartialEq, Eq)]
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
        // With the index in the low byte, one minimum finds it, and the loop vectorises.
        let ranked = self.0.iter().enumerate().map(|(index, entry)| {
            let squared = |channel: usize| u32::from(entry[channel].abs_diff(colour[channel])).pow(2);
            (squared(0) + squared(1) + squared(2)) << 8 | index as u32
        });
        ranked.fold(u32::MAX, u32::min) as u8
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
