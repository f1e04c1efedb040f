//! A palette laid out for the flip, which turns each index into an opaque `0xAARRGGBB` in the machine's byte order.

use pilaster_api::Palette;

use crate::Table;

#[repr(C, align(64))]
pub struct Expansion {
    pub(crate) pixels: [[u8; 4]; 256],
    /// Each of those four bytes, as a table that begins on a cache line.
    pub(crate) channels: [Table; 4],
    /// Two neighbouring pixels at once, by their indices as a little-endian number. A frame uses little of it.
    pub(crate) pairs: Box<[[u8; 8]; 1 << 16]>,
}

impl Expansion {
    pub fn new(palette: &Palette) -> Self {
        let pairs = vec![[0; 8]; 1 << 16].try_into().expect("that is its length");
        let mut expansion = Self { pixels: [[0; 4]; 256], channels: [[0; 256]; 4], pairs };
        expansion.set(palette);
        expansion
    }

    /// Allocates nothing, since a flash changes the palette on every frame.
    pub fn set(&mut self, palette: &Palette) {
        let pixels =
            palette.colours().map(|[red, green, blue]| u32::from_be_bytes([255, red, green, blue]).to_ne_bytes());
        self.channels = [0, 1, 2, 3].map(|channel| pixels.map(|pixel| pixel[channel]));
        let words = pixels.map(|pixel| u64::from(u32::from_le_bytes(pixel)));
        for (pairs, second) in self.pairs.chunks_exact_mut(256).zip(words) {
            pairs.iter_mut().zip(&words).for_each(|(pair, first)| *pair = (first | second << 32).to_le_bytes());
        }
        self.pixels = pixels;
    }
}
