//! Decodes and encodes PNG files.

use std::io::Cursor;

use pilaster_api::Palette;

use super::{DecodeResult, FrameSink, RgbaFrame, check_length, checked_size};

pub const PNG_SIGNATURE: &[u8] = b"\x89PNG";
/// The highest possible compression ratio of Deflate: 258 bytes from two bits.
const MAX_COMPRESSION_RATIO: usize = 1032;
/// The chunk in which WAD editors store a sprite's offsets: x and y, as big-endian `i32`s.
const ANCHOR_CHUNK: [u8; 4] = *b"grAb";

pub fn decode(bytes: &[u8], sink: FrameSink<'_>) -> DecodeResult<()> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info()?;
    let size = checked_size(header.width as usize, header.height as usize)?;
    check_length(bytes, (size[0] * header.bits_per_pixel()) / 8 * size[1], MAX_COMPRESSION_RATIO, size)?;
    let mut reader = decoder.read_info()?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
    let channels = reader.next_frame(&mut samples)?.color_type.samples();
    let places = if channels == 2 { [0, 0, 0, 1] } else { [0, 1, 2, 3] };
    let pixels = &mut samples.chunks_exact(channels).map(|pixel| places.map(|place| pixel[place]));
    sink(RgbaFrame { size, pixels, milliseconds: 1, anchor: anchor(bytes) });
    Ok(())
}

/// Finds the sprite offsets by walking the chunks, because the `png` crate drops chunks that it does not know. Each
/// chunk has a length, a name, data and a checksum.
fn anchor(bytes: &[u8]) -> Option<[i32; 2]> {
    let mut rest = bytes.get(8..)?;
    loop {
        let (&length, after) = rest.split_first_chunk()?;
        let (&name, after) = after.split_first_chunk()?;
        let (data, after) = after.split_at_checked(u32::from_be_bytes(length) as usize)?;
        if let (ANCHOR_CHUNK, (&[x, y], [])) = (name, data.as_chunks()) {
            // Clamp to the range of a Doom patch's offsets, so that later sums cannot overflow.
            return Some([x, y].map(|offset| i32::from_be_bytes(offset).clamp(i16::MIN.into(), i16::MAX.into())));
        }
        rest = after.get(4..)?;
    }
}

pub fn colour_table(bytes: &[u8]) -> DecodeResult<Option<Vec<[u8; 3]>>> {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info()?;
    Ok(reader.info().palette.as_ref().map(|table| table.as_chunks().0.to_vec()))
}

/// Encodes row-major palette indices as an indexed PNG.
pub fn encode_png(indices: &[u8], width: usize, palette: &Palette) -> std::io::Result<Vec<u8>> {
    encode(indices, width, palette, PngOptions { compression: png::Compression::Fast, ..PngOptions::default() })
}

/// Encodes row-major colours as a PNG.
pub fn encode_rgb_png(colours: &[[u8; 3]], width: usize) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, (colours.len() / width) as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(colours.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

#[derive(Default)]
pub struct PngOptions {
    /// The index that is transparent.
    pub transparent_index: Option<u8>,
    pub anchor: Option<[i32; 2]>,
    pub compression: png::Compression,
}

pub fn encode(indices: &[u8], width: usize, palette: &Palette, options: PngOptions) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, (indices.len() / width) as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.colours().as_flattened());
    encoder.set_compression(options.compression);
    if let Some(transparent_index) = options.transparent_index {
        encoder.set_trns(Vec::from_iter(
            (0..=transparent_index).map(|index| if index == transparent_index { 0 } else { 255 }),
        ));
    }
    let mut writer = encoder.write_header()?;
    if let Some(anchor) = options.anchor {
        writer.write_chunk(png::chunk::ChunkType(ANCHOR_CHUNK), anchor.map(i32::to_be_bytes).as_flattened())?;
    }
    writer.write_image_data(indices)?;
    writer.finish()?;
    Ok(bytes)
}
