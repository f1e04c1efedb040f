//! Lookup tables for palette expansion. When a frame is shown, each palette index becomes an opaque `0xAARRGGBB` pixel
//! in the machine's byte order.

use pilaster_api::Palette;

use crate::texture::ColourTable;

/// A palette, stored in each of the layouts that the `expand` kernels read.
#[repr(C, align(64))]
pub struct Expansion {
    pub(crate) pixels: [[u8; 4]; 256],
    /// One table for each of the four bytes of a pixel. Each table starts on a cache line.
    pub(crate) channels: [ColourTable; 4],
    /// Two neighbouring pixels per entry, indexed by their two palette indices read as a little-endian `u16`. One frame
    /// uses only a small part of this table.
    pub(crate) pairs: Box<[[u8; 8]; 1 << 16]>,
}

impl Expansion {
    pub fn new(palette: &Palette) -> Self {
        let pairs = vec![[0; 8]; 1 << 16].try_into().expect("the vector has the length of the array");
        let mut expansion = Self { pixels: [[0; 4]; 256], channels: [[0; 256]; 4], pairs };
        expansion.set(palette);
        expansion
    }

    /// Replaces the palette. This does not allocate, because a screen flash changes the palette on every frame.
    pub fn set(&mut self, palette: &Palette) {
        let pixels =
            palette.colours().map(|[red, green, blue]| u32::from_be_bytes([255, red, green, blue]).to_ne_bytes());
        self.channels = [0, 1, 2, 3].map(|channel| pixels.map(|pixel| pixel[channel]));
        let words = pixels.map(|pixel| u64::from(u32::from_le_bytes(pixel)));
        for (pairs, second) in self.pairs.chunks_exact_mut(256).zip(words) {
            for (pair, first) in pairs.iter_mut().zip(&words) {
                *pair = (first | second << 32).to_le_bytes();
            }
        }
        self.pixels = pixels;
    }
}
