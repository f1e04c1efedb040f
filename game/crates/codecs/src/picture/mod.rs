//! Decodes GIF, JPEG, PNG and PCX files to palette indices, and encodes PNG files.

mod dither;
mod gif;
mod jpeg;
mod light_tables;
mod mapper;
mod palette;
mod pcx;
mod png;
mod strip;

use world::{Animation, Picture};

pub use self::light_tables::{decode_light_tables, encode_light_tables};
pub use self::mapper::PaletteMapper;
pub use self::palette::decode_any_palette;
pub use self::palette::decode_palette;
pub use self::png::encode_png;
pub use self::png::{PNG_SIGNATURE, encode_rgb_png};
pub use self::strip::{ColourMerge, Colouring, PngStrip};
use crate::{FormatError, Result};

type DecodeResult<Value> = std::result::Result<Value, Box<dyn std::error::Error>>;
type FrameSink<'a> = &'a mut dyn FnMut(RgbaFrame<'_>);

/// One whole frame, in the file's own colours.
struct RgbaFrame<'a> {
    size: [usize; 2],
    /// RGBA, row by row.
    pixels: &'a mut dyn Iterator<Item = [u8; 4]>,
    milliseconds: u32,
    anchor: Option<[i32; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PictureFormat {
    Gif,
    Jpeg,
    Pcx,
    Png,
}

impl PictureFormat {
    fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'G', b'I', b'F', b'8', ..] => Some(Self::Gif),
            [0xff, 0xd8, 0xff, ..] => Some(Self::Jpeg),
            [10, 0..=5, 0 | 1, ..] => Some(Self::Pcx),
            _ => bytes.starts_with(PNG_SIGNATURE).then_some(Self::Png),
        }
    }

    fn in_file<Value>(self, file: &str, outcome: DecodeResult<Value>) -> Result<Value> {
        let name = match self {
            Self::Gif => "GIF",
            Self::Jpeg => "JPEG",
            Self::Pcx => "PCX",
            Self::Png => "PNG",
        };
        outcome.map_err(|fault| {
            let fault = fault.to_string();
            FormatError::new(file, format!("cannot read this {name}: {}; export it again", fault.trim_end_matches('.')))
        })
    }
}

/// Decodes a picture file. A pixel that is less than half opaque becomes transparent.
pub fn decode_picture(file: &str, bytes: &[u8], mapper: &mut PaletteMapper) -> Result<Animation> {
    decode_with(file, bytes, |frame| mapper.picture(frame))
}

/// Returns the width and height from a picture file's header, without reading any pixels.
pub fn declared_size(bytes: &[u8]) -> Option<[usize; 2]> {
    let short = |at: usize| Some(usize::from(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?)));
    let long = |at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    Some(match PictureFormat::of(bytes)? {
        PictureFormat::Gif => [short(6)?, short(8)?],
        PictureFormat::Jpeg => jpeg::stored_size(bytes)?,
        PictureFormat::Pcx => [(short(8)? + 1).checked_sub(short(4)?)?, (short(10)? + 1).checked_sub(short(6)?)?],
        PictureFormat::Png => [long(16)?, long(20)?],
    })
}

/// Whether a lump holds a picture file. Raw pixels may begin as a JPEG does, so a JPEG must have valid headers too.
pub fn is_png_or_jpeg(bytes: &[u8]) -> bool {
    match PictureFormat::of(bytes) {
        Some(PictureFormat::Png) => true,
        Some(PictureFormat::Jpeg) => jpeg::stored_size(bytes).is_some(),
        _ => false,
    }
}

/// A picture in its file's own colours.
pub struct TrueColourPicture {
    pub size: [usize; 2],
    /// Row by row. A transparent pixel is `None`.
    pub pixels: Vec<Option<[u8; 3]>>,
}

/// Decodes a picture file, and passes each frame to `take`.
pub fn decode_true_colour(file: &str, bytes: &[u8], take: &mut dyn FnMut(TrueColourPicture)) -> Result<()> {
    decode(file, bytes, &mut |frame| {
        take(TrueColourPicture { size: frame.size, pixels: frame.pixels.map(opaque_colour).collect() });
    })
}

fn decode_with(file: &str, bytes: &[u8], mut colour: impl FnMut(RgbaFrame<'_>) -> Picture) -> Result<Animation> {
    let mut frames = Vec::new();
    decode(file, bytes, &mut |frame| {
        let milliseconds = frame.milliseconds;
        let anchor = frame.anchor;
        let picture = colour(frame);
        frames.push((Picture { anchor: anchor.unwrap_or(picture.anchor), ..picture }, milliseconds));
    })?;
    Animation::new(frames).ok_or_else(|| FormatError::new(file, "this GIF has no frames; export it again"))
}

fn decode(file: &str, bytes: &[u8], sink: FrameSink<'_>) -> Result<()> {
    let format = PictureFormat::of(bytes)
        .ok_or_else(|| FormatError::new(file, "this is not a GIF, JPEG, PNG or PCX picture; export it as one"))?;
    let outcome = match format {
        PictureFormat::Gif => gif::decode(bytes, sink),
        PictureFormat::Jpeg => jpeg::decode(bytes, sink),
        PictureFormat::Pcx => pcx::decode(bytes, sink),
        PictureFormat::Png => png::decode(bytes, sink),
    };
    format.in_file(file, outcome)
}

fn opaque_colour([red, green, blue, alpha]: [u8; 4]) -> Option<[u8; 3]> {
    (alpha >= 128).then_some([red, green, blue])
}

/// Returns the size if a picture may have it, or else a message that gives the limits.
pub fn checked_size(width: usize, height: usize) -> std::result::Result<[usize; 2], String> {
    let limit = Picture::MAX_SIDE;
    let fits = [width, height].iter().all(|side| (1..=limit).contains(side));
    fits.then_some([width, height])
        .ok_or_else(|| format!("it is {width}x{height}, and the limits are 1x1 and {limit}x{limit}"))
}

/// Returns an error if the file is too short to hold `unpacked` bytes, even at its format's highest compression ratio.
fn check_length(
    bytes: &[u8],
    unpacked: usize,
    max_compression_ratio: usize,
    [width, height]: [usize; 2],
) -> DecodeResult<()> {
    if unpacked / max_compression_ratio > bytes.len() {
        return Err(format!("it is cut short, as {} bytes cannot hold {width}x{height} pixels", bytes.len()).into());
    }
    Ok(())
}
