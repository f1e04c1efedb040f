//! Nearest colours.

use pilaster_api::Palette;
use world::Picture;

use super::{Frame, unless_hole};

/// Finds nearest colours, and remembers them.
pub struct Mapper {
    palette: Palette,
    /// By 24-bit colour, its index plus one. Only the pages that are touched take up memory.
    known: Vec<u16>,
}

impl Mapper {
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

    /// All holes, which are black on a solid wall.
    pub(super) fn blank(&mut self, [width, height]: [usize; 2]) -> Picture {
        Picture::empty(width, height, self.index([0; 3]))
    }

    pub(super) fn picture(&mut self, frame: Frame<'_>) -> Picture {
        let mut picture = self.blank(frame.size);
        for ((index, opaque), pixel) in picture.indices.iter_mut().zip(&mut picture.opaque).zip(frame.pixels) {
            if let Some(colour) = unless_hole(pixel) {
                (*index, *opaque) = (self.index(colour), true);
            }
        }
        picture
    }
}
