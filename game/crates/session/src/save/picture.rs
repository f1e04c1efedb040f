//! The small picture of the view that a save shows in the menus.

use std::io::{Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use pilaster_api::Palette;
use pilaster_api::world::Picture;

const PALETTE_BYTES: usize = 256 * 3;

/// The picture's palette, as red, green and blue, followed by its pixels row by row.
#[derive(Clone)]
pub struct SavePicture(Vec<u8>);

impl SavePicture {
    /// The width and height, in square pixels.
    pub const SIZE: [usize; 2] = [160, 100];
    const BYTES: usize = PALETTE_BYTES + Self::SIZE[0] * Self::SIZE[1];

    /// `draw` fills in the pixels.
    pub fn new(palette: &Palette, draw: impl FnOnce(&mut [u8])) -> Self {
        let mut bytes = palette.colours().as_flattened().to_vec();
        bytes.resize(Self::BYTES, 0);
        draw(&mut bytes[PALETTE_BYTES..]);
        Self(bytes)
    }

    /// Converts the picture to a palette, which may have changed since the game was saved.
    pub fn in_palette(&self, palette: &Palette) -> Picture {
        let (colours, pixels) = self.0.split_at(PALETTE_BYTES);
        let table = Vec::from_iter(colours.as_chunks().0.iter().map(|&colour| palette.nearest(colour)));
        let [width, height] = Self::SIZE;
        Picture::from_fn(width, height, |x, y| table[usize::from(pixels[y * width + x])])
    }

    /// Compresses the picture with zlib, and writes it in Base64.
    pub(super) fn to_text(&self) -> std::io::Result<String> {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(&self.0)?;
        Ok(BASE64_STANDARD.encode(encoder.finish()?))
    }

    /// Gives `None` for text that is damaged.
    pub(super) fn from_text(text: &str) -> Option<Self> {
        let packed = BASE64_STANDARD.decode(text).ok()?;
        let mut bytes = vec![0; Self::BYTES];
        ZlibDecoder::new(packed.as_slice()).read_exact(&mut bytes).ok()?;
        Some(Self(bytes))
    }
}
