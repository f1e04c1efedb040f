//! Maps RGB colours to palette indices.

use pilaster_api::Palette;
use world::Picture;

use super::{RgbaFrame, opaque_colour};

/// Finds the nearest palette index for a colour, and caches the result.
pub struct PaletteMapper {
    palette: Palette,
    /// For each 24-bit colour, the palette index plus one, or zero if not yet known. Only the pages that are touched
    /// use memory.
    known: Vec<u16>,
}

impl PaletteMapper {
    pub fn new(palette: Palette) -> Self {
        Self { palette, known: vec![0; 1 << 24] }
    }

    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    pub fn index(&mut self, colour @ [red, green, blue]: [u8; 3]) -> u8 {
        let known = &mut self.known[u32::from_be_bytes([0, red, green, blue]) as usize];
        if *known == 0 {
            *known = u16::from(self.palette.nearest(colour)) + 1;
        }
        (*known - 1) as u8
    }

    /// Returns a fully transparent picture. Transparent pixels are drawn black on a solid wall.
    pub(super) fn blank(&mut self, [width, height]: [usize; 2]) -> Picture {
        Picture::empty(width, height, self.index([0; 3]))
    }

    pub(super) fn picture(&mut self, frame: RgbaFrame<'_>) -> Picture {
        let mut picture = self.blank(frame.size);
        for ((index, opaque), pixel) in picture.indices.iter_mut().zip(&mut picture.opaque).zip(frame.pixels) {
            if let Some(colour) = opaque_colour(pixel) {
                (*index, *opaque) = (self.index(colour), true);
            }
        }
        picture
    }
}
