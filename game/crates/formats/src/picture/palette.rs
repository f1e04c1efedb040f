//! Palettes from pictures, and from the files in which paint programs keep them.

use pilaster_api::Palette;

use super::{Format, decode, gif, pcx, png};
use crate::{Error, Result};

const RAW_BYTES: usize = 768;

/// A picture of exactly 256 pixels, read row by row.
pub fn decode_palette(file: &str, bytes: &[u8]) -> Result<Palette> {
    swatches(file, bytes)?
        .ok_or_else(|| Error::new(file, "a palette must have one pixel for each of its 256 colours; make it 16x16"))
}

/// A 256-pixel picture, another picture's colour table, a GIMP or JASC palette, or raw colours.
/// `None` if it is no such kind of file.
pub fn decode_any_palette(file: &str, bytes: &[u8]) -> Result<Option<Palette>> {
    let colours = match (Format::of(bytes), raw(bytes)) {
        // A dark first colour can pass for the start of a PCX.
        (Some(Format::Pcx), Some(colours)) if pcx::colour_table(bytes).is_err() => colours,
        (Some(format), _) => match swatches(file, bytes)? {
            Some(palette) => return Ok(Some(palette)),
            None => colour_table(file, bytes, format)?,
        },
        _ if bytes.starts_with(b"JASC-PAL") => listed(file, bytes, 3)?,
        _ if bytes.starts_with(b"GIMP Palette") => listed(file, bytes, 1)?,
        (None, Some(colours)) => colours,
        (None, None) => return Ok(None),
    };
    if !(1..=256).contains(&colours.len()) {
        return Err(Error::new(file, format!("this palette has {} colours; give it from 1 to 256", colours.len())));
    }
    // Copies of the first colour are never the nearest, so they add nothing to a short palette.
    Ok(Some(Palette::new(std::array::from_fn(|index| *colours.get(index).unwrap_or(&colours[0])))))
}

fn swatches(file: &str, bytes: &[u8]) -> Result<Option<Palette>> {
    let mut colours = Vec::new();
    decode(file, bytes, &mut |frame| {
        colours = frame.pixels.take(257).map(|[red, green, blue, _]| [red, green, blue]).collect()
    })?;
    Ok(colours.try_into().ok().map(Palette::new))
}

fn colour_table(file: &str, bytes: &[u8], format: Format) -> Result<Vec<[u8; 3]>> {
    let table = match format {
        Format::Gif => gif::colour_table(bytes),
        Format::Pcx => pcx::colour_table(bytes),
        Format::Png => png::colour_table(bytes),
    };
    let message =
        "this picture has no colour table; export it as an indexed one, or make it 16x16 with a colour a pixel";
    format.in_file(file, table)?.ok_or_else(|| Error::new(file, message))
}

/// One palette; a PLAYPAL's 14 or 28, of which the first is the plain one; or an `.act` that ends with its count.
fn raw(bytes: &[u8]) -> Option<Vec<[u8; 3]>> {
    let (colours, rest) = bytes.split_at_checked(RAW_BYTES)?;
    let count = match *rest {
        [0, count @ 1..=255, _, _] => count.into(),
        [_, _, _, _] => 256,
        _ => [1, 14, 28].map(|palettes| palettes * RAW_BYTES).contains(&bytes.len()).then_some(256)?,
    };
    Some(colours.as_chunks().0[..count].to_vec())
}

/// After the heading, a colour a line, with perhaps a name. GIMP also has comments and `Key: value` lines.
fn listed(file: &str, bytes: &[u8], heading_lines: usize) -> Result<Vec<[u8; 3]>> {
    let is_remark = |word: &str| word.starts_with('#') || word.ends_with(':');
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace('\r', "\n");
    let lines = text.lines().zip(1_usize..).skip(heading_lines);
    let colour = |(line, number): (&str, usize)| {
        let levels: Vec<u8> = line.split_whitespace().take(3).map_while(|word| word.parse().ok()).collect();
        let fault = |_| Error::new(format!("{file}:{number}"), "this is no colour; give three numbers from 0 to 255");
        levels.try_into().map_err(fault)
    };
    lines.filter(|(line, _)| !line.split_whitespace().next().is_none_or(is_remark)).map(colour).collect()
}
