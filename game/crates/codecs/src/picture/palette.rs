//! Reads palettes from pictures and from the palette files of paint programs.

use pilaster_api::Palette;

use super::{PictureFormat, decode, gif, pcx, png};
use crate::text::strip_bom_bytes;
use crate::{FormatError, Result};

const RAW_BYTES: usize = 768;

/// Reads a palette from a picture of exactly 256 pixels, row by row.
pub fn decode_palette(file: &str, bytes: &[u8]) -> Result<Palette> {
    palette_from_pixels(file, bytes)?.ok_or_else(|| {
        FormatError::new(file, "a palette must have one pixel for each of its 256 colours; make it 16x16")
    })
}

/// Reads a palette from a 256-pixel picture, another picture's colour table, a GIMP or JASC palette, or raw RGB bytes.
/// Returns `None` if the file is none of these.
pub fn decode_any_palette(file: &str, bytes: &[u8]) -> Result<Option<Palette>> {
    let colours = match (PictureFormat::of(bytes), raw_colours(bytes)) {
        // A raw palette can look like the start of a PCX or JPEG file.
        (Some(PictureFormat::Pcx), Some(colours)) if pcx::colour_table(bytes).is_err() => colours,
        (Some(PictureFormat::Jpeg), Some(colours)) if !super::is_png_or_jpeg(bytes) => colours,
        (Some(format), _) => match palette_from_pixels(file, bytes)? {
            Some(palette) => return Ok(Some(palette)),
            None => colour_table(file, bytes, format)?,
        },
        _ if strip_bom_bytes(bytes).starts_with(b"JASC-PAL") => text_colours(file, bytes, 3)?,
        _ if strip_bom_bytes(bytes).starts_with(b"GIMP Palette") => text_colours(file, bytes, 1)?,
        (None, Some(colours)) => colours,
        (None, None) => return Ok(None),
    };
    if !(1..=256).contains(&colours.len()) {
        return Err(FormatError::new(
            file,
            format!("this palette has {} colours; give it from 1 to 256", colours.len()),
        ));
    }
    // Pad a short palette with its first colour. The copies are never chosen as the nearest colour.
    Ok(Some(Palette::new(std::array::from_fn(|index| *colours.get(index).unwrap_or(&colours[0])))))
}

fn palette_from_pixels(file: &str, bytes: &[u8]) -> Result<Option<Palette>> {
    let mut colours = Vec::new();
    decode(file, bytes, &mut |frame| {
        colours = frame.pixels.take(257).map(|[red, green, blue, _]| [red, green, blue]).collect()
    })?;
    Ok(colours.try_into().ok().map(Palette::new))
}

fn colour_table(file: &str, bytes: &[u8], format: PictureFormat) -> Result<Vec<[u8; 3]>> {
    let table = match format {
        PictureFormat::Gif => gif::colour_table(bytes),
        PictureFormat::Jpeg => Ok(None),
        PictureFormat::Pcx => pcx::colour_table(bytes),
        PictureFormat::Png => png::colour_table(bytes),
    };
    let message =
        "this picture has no colour table; export it as an indexed one, or make it 16x16 with a colour a pixel";
    format.in_file(file, table)?.ok_or_else(|| FormatError::new(file, message))
}

/// Reads raw RGB bytes: one palette; a PLAYPAL lump of 14 or 28 palettes, whose first is the normal one; or an `.act`
/// file that ends with its number of colours.
fn raw_colours(bytes: &[u8]) -> Option<Vec<[u8; 3]>> {
    let (colours, rest) = bytes.split_at_checked(RAW_BYTES)?;
    let count = match *rest {
        [0, count @ 1..=255, _, _] => count.into(),
        [_, _, _, _] => 256,
        _ => [1, 14, 28].map(|palettes| palettes * RAW_BYTES).contains(&bytes.len()).then_some(256)?,
    };
    Some(colours.as_chunks().0[..count].to_vec())
}

/// Reads a text palette. After the heading, each line has one colour and an optional name. GIMP palettes also have
/// comments and `Key: value` lines.
fn text_colours(file: &str, bytes: &[u8], heading_lines: usize) -> Result<Vec<[u8; 3]>> {
    let is_remark = |word: &str| word.starts_with('#') || word.ends_with(':');
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace('\r', "\n");
    let lines = text.lines().zip(1_usize..).skip(heading_lines);
    let colour = |(line, number): (&str, usize)| {
        let levels: Vec<u8> = line.split_whitespace().take(3).map_while(|word| word.parse().ok()).collect();
        let fault =
            |_| FormatError::new(format!("{file}:{number}"), "this is not a colour; give three numbers from 0 to 255");
        levels.try_into().map_err(fault)
    };
    lines.filter(|(line, _)| !line.split_whitespace().next().is_none_or(is_remark)).map(colour).collect()
}
