//! Fuzzes GIF, JPEG, PCX and PNG pictures, and the palette file formats.

use std::cell::RefCell;

use formats::{Colouring, PaletteMapper, PngStrip, decode_any_palette, decode_picture};
use pilaster_api::Palette;

use crate::Target;
use crate::picture_seeds::{CMYK_JPEG, GREY_JPEG, PROGRESSIVE_JPEG, gif, pcx, png, turned_jpeg};

/// Larger GIFs are skipped. A valid GIF can put one pixel on a huge canvas, and filling that wastes a fuzzer's time.
const MAX_GIF_PIXELS: usize = 1 << 16;

pub const PICTURE: Target = Target {
    run: |bytes| {
        thread_local! {
            static MAPPER: RefCell<PaletteMapper> = RefCell::new(PaletteMapper::new(greys()));
        }
        let side = |at: usize| bytes.get(at..at + 2).map_or(0, |side| usize::from(side[0]) | usize::from(side[1]) << 8);
        if bytes.starts_with(b"GIF") && side(6).max(side(8)) <= 8192 && side(6) * side(8) > MAX_GIF_PIXELS {
            return false;
        }
        let is_palette = decode_any_palette("a", bytes).is_ok_and(|palette| palette.is_some());
        let picture = MAPPER.with_borrow_mut(|mapper| decode_picture("a", bytes, mapper));
        if picture.as_ref().is_ok_and(|picture| picture.at(0).indices.len() <= 256) {
            drop(PngStrip::new("a", bytes, &greys(), Colouring::Dithered));
        }
        is_palette || picture.is_ok()
    },
    seeds: || {
        let lists =
            ["GIMP Palette\nName: a\n#\n0 0 0 black\n255 9 9 red\n", "JASC-PAL\r\n0100\r\n2\r\n0 0 0\r\n255 9 9\r\n"];
        [gif(&[1, 2, 3]), pcx(7), turned_jpeg(6, true), png(3, 3, |x, y| (x != y).then_some(9))]
            .into_iter()
            .chain([PROGRESSIVE_JPEG, GREY_JPEG, CMYK_JPEG].map(Vec::from))
            .chain(lists.map(Vec::from))
            .collect()
    },
    words: "",
};

fn greys() -> Palette {
    Palette::new(std::array::from_fn(|level| [level as u8; 3]))
}
