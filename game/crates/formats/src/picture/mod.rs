//! GIF, PNG and PCX files, mapped to a palette; and PNG out.

mod dither;
mod gif;
mod mapper;
mod palette;
mod pcx;
mod png;
mod strip;

use world::{Animation, Picture};

pub use self::mapper::Mapper;
pub use self::palette::decode_any_palette;
pub(crate) use self::palette::decode_palette;
pub(crate) use self::png::PNG_SIGNATURE;
pub use self::png::encode_png;
pub use self::strip::{Colouring, Merge, Strip};
use crate::{Error, Result};

type Outcome<Value> = std::result::Result<Value, Box<dyn std::error::Error>>;
type Sink<'a> = &'a mut dyn FnMut(Frame<'_>);

/// One whole frame, in the file's own colours.
struct Frame<'a> {
    size: [usize; 2],
    /// RGBA, row by row.
    pixels: &'a mut dyn Iterator<Item = [u8; 4]>,
    milliseconds: u32,
    anchor: Option<[i32; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Gif,
    Pcx,
    Png,
}

impl Format {
    fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'G', b'I', b'F', b'8', ..] => Some(Self::Gif),
            [10, 0..=5, 0 | 1, ..] => Some(Self::Pcx),
            _ => bytes.starts_with(PNG_SIGNATURE).then_some(Self::Png),
        }
    }

    fn in_file<Value>(self, file: &str, outcome: Outcome<Value>) -> Result<Value> {
        let name = match self {
            Self::Gif => "GIF",
            Self::Pcx => "PCX",
            Self::Png => "PNG",
        };
        outcome.map_err(|fault| {
            let fault = fault.to_string();
            Error::new(file, format!("cannot read this {name}: {}; export it again", fault.trim_end_matches('.')))
        })
    }
}

/// A pixel that is under half opaque is a hole.
pub fn decode_picture(file: &str, bytes: &[u8], mapper: &mut Mapper) -> Result<Animation> {
    decode_with(file, bytes, |frame| mapper.picture(frame))
}

/// The width and height that a picture file's header gives. No pixel is read.
pub(crate) fn declared_size(bytes: &[u8]) -> Option<[usize; 2]> {
    let short = |at: usize| Some(usize::from(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?)));
    let long = |at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    Some(match Format::of(bytes)? {
        Format::Gif => [short(6)?, short(8)?],
        Format::Pcx => [(short(8)? + 1).checked_sub(short(4)?)?, (short(10)? + 1).checked_sub(short(6)?)?],
        Format::Png => [long(16)?, long(20)?],
    })
}

fn decode_with(file: &str, bytes: &[u8], mut colour: impl FnMut(Frame<'_>) -> Picture) -> Result<Animation> {
    let mut frames = Vec::new();
    decode(file, bytes, &mut |frame| {
        let (milliseconds, anchor) = (frame.milliseconds, frame.anchor);
        let picture = colour(frame);
        frames.push((Picture { anchor: anchor.unwrap_or(picture.anchor), ..picture }, milliseconds));
    })?;
    Animation::new(frames).ok_or_else(|| Error::new(file, "this GIF has no frames; export it again"))
}

fn decode(file: &str, bytes: &[u8], sink: Sink<'_>) -> Result<()> {
    let format =
        Format::of(bytes).ok_or_else(|| Error::new(file, "this is not a GIF, PNG or PCX picture; export it as one"))?;
    let outcome = match format {
        Format::Gif => gif::decode(bytes, sink),
        Format::Pcx => pcx::decode(bytes, sink),
        Format::Png => png::decode(bytes, sink),
    };
    format.in_file(file, outcome)
}

fn unless_hole([red, green, blue, alpha]: [u8; 4]) -> Option<[u8; 3]> {
    (alpha >= 128).then_some([red, green, blue])
}

pub(crate) fn checked_size(width: usize, height: usize) -> std::result::Result<[usize; 2], String> {
    let limit = Picture::MAX_SIDE;
    let fits = [width, height].iter().all(|side| (1..=limit).contains(side));
    fits.then_some([width, height])
        .ok_or_else(|| format!("it is {width}x{height}, and the limits are 1x1 and {limit}x{limit}"))
}

/// Refuses a file that could not unpack to that many bytes even at its format's best ratio.
fn check_length(bytes: &[u8], unpacked: usize, best_ratio: usize, [width, height]: [usize; 2]) -> Outcome<()> {
    if unpacked / best_ratio > bytes.len() {
        return Err(format!("it is cut short, as {} bytes cannot hold {width}x{height} pixels", bytes.len()).into());
    }
    Ok(())
}
