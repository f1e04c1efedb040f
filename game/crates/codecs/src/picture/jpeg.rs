//! Decodes JPEG files, and turns them upright as their EXIF data asks.

use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{DecodeResult, FrameSink, RgbaFrame, check_length, checked_size};
use crate::panic_guard::guarded;

/// The highest possible number of pixels for each byte: each block of 8x8 pixels takes at least one bit.
const MAX_PIXELS_PER_BYTE: usize = 64 * 8;
const ORIENTATION_TAG: u16 = 0x0112;
const EXIF_ENTRY_BYTES: usize = 12;
const DAMAGED: &str = "it is damaged";

type Decoder<'a> = JpegDecoder<ZCursor<&'a [u8]>>;

pub fn decode(bytes: &[u8], sink: FrameSink<'_>) -> DecodeResult<()> {
    let (mut decoder, stored_size) = read_headers(bytes)?;
    let orientation = decoder.exif().and_then(|exif| Orientation::in_exif(exif)).unwrap_or_default();
    let [width, height] = orientation.upright_size(stored_size);
    let size = checked_size(width, height)?;
    check_length(bytes, width * height, MAX_PIXELS_PER_BYTE, size)?;
    let samples = guarded(|| decoder.decode()).ok_or(DAMAGED)?.map_err(describe)?;
    let (colours, _) = samples.as_chunks::<3>();
    if colours.len() != width * height {
        return Err(DAMAGED.into());
    }
    let pixel_at = |x: usize, y: usize| {
        let [red, green, blue] = colours[orientation.stored_index([x, y], stored_size)];
        [red, green, blue, u8::MAX]
    };
    let pixels = &mut (0..height).flat_map(|y| (0..width).map(move |x| pixel_at(x, y)));
    sink(RgbaFrame { size, pixels, milliseconds: 1, anchor: None });
    Ok(())
}

/// The width and height as they are stored, before any turn.
pub fn stored_size(bytes: &[u8]) -> Option<[usize; 2]> {
    read_headers(bytes).ok().map(|(_, size)| size)
}

/// Returns a decoder that is ready for the pixels, and their width and height.
fn read_headers(bytes: &[u8]) -> DecodeResult<(Decoder<'_>, [usize; 2])> {
    // The decoder's own limits on size are lifted, so that the message is the same as for other formats.
    let options = DecoderOptions::default()
        .jpeg_set_out_colorspace(ColorSpace::RGB)
        .set_max_width(u16::MAX.into())
        .set_max_height(u16::MAX.into());
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    // In this mode a file that is cut short is an error. Strict mode would also refuse cameras' harmless oddities.
    decoder.set_incremental_mode(true);
    guarded(|| decoder.decode_headers()).ok_or(DAMAGED)?.map_err(describe)?;
    let info = decoder.info().ok_or(DAMAGED)?;
    Ok((decoder, [info.width, info.height].map(usize::from)))
}

fn describe(error: DecodeErrors) -> String {
    if error.is_recoverable_eof() {
        return "it is cut short".into();
    }
    let details = error.to_string();
    let details = details.lines().next().unwrap_or_default().trim_matches(['"', ' ', '.']);
    format!("{DAMAGED}, or of a rare kind ({details})")
}

/// How to get from a place in the upright picture to its place in the stored one. The axes are swapped first.
#[derive(Clone, Copy, Default)]
struct Orientation {
    swaps_axes: bool,
    flips_x: bool,
    flips_y: bool,
}

impl Orientation {
    /// Reads the orientation from EXIF data, which is a TIFF header and lists of tagged entries.
    fn in_exif(exif: &[u8]) -> Option<Self> {
        let is_big_endian = exif.starts_with(b"MM");
        let short = |at: usize| {
            let bytes = *exif.get(at..)?.first_chunk()?;
            Some(if is_big_endian { u16::from_be_bytes(bytes) } else { u16::from_le_bytes(bytes) })
        };
        // EXIF data is shorter than 64 KiB, so the low half of the first list's offset is enough.
        let list = usize::from(short(if is_big_endian { 6 } else { 4 })?);
        let mut entries = (0..usize::from(short(list)?)).map(|index| list + 2 + index * EXIF_ENTRY_BYTES);
        let entry = entries.find(|&entry| short(entry) == Some(ORIENTATION_TAG))?;
        let value = short(entry + 8)?;
        Some(Self {
            swaps_axes: matches!(value, 5..=8),
            flips_x: matches!(value, 2 | 3 | 7 | 8),
            flips_y: matches!(value, 3 | 4 | 6 | 7),
        })
    }

    fn upright_size(self, [width, height]: [usize; 2]) -> [usize; 2] {
        if self.swaps_axes { [height, width] } else { [width, height] }
    }

    fn stored_index(self, [x, y]: [usize; 2], [width, height]: [usize; 2]) -> usize {
        let [x, y] = if self.swaps_axes { [y, x] } else { [x, y] };
        let column = if self.flips_x { width - 1 - x } else { x };
        let row = if self.flips_y { height - 1 - y } else { y };
        row * width + column
    }
}
