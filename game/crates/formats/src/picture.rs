//! GIF, PNG and PCX files, mapped to a palette; and PNG out.

use std::io::Cursor;

use pilaster_api::Palette;
use world::{Animation, Picture};

use crate::{Error, Result};

type Fault = Box<dyn std::error::Error>;
/// Takes one frame: its width and height, its RGBA pixels, and how many milliseconds it lasts.
type Sink<'a> = &'a mut dyn FnMut([usize; 2], &mut dyn Iterator<Item = [u8; 4]>, u32);

pub(crate) const PNG_SIGNATURE: &[u8] = b"\x89PNG";

/// Finds nearest colours, and remembers them.
pub struct Mapper {
    palette: Palette,
    /// By 24-bit colour, its index plus one. Only the pages that are touched take up memory.
    known: Vec<u16>,
}

impl Mapper {
    pub fn new(palette: Palette) -> Self {
        Self { palette, known: vec![0; 1 << 24] }
    }

    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    pub fn index(&mut self, colour @ [red, green, blue]: [u8; 3]) -> u8 {
        let known = &mut self.known[u32::from_be_bytes([0, red, green, blue]) as usize];
        if *known == 0 {
            *known = u16::from(self.palette.nearest(colour)) + 1;
        }
        (*known - 1) as u8
    }
}

/// A pixel that is under half opaque is a hole.
pub fn decode_picture(file: &str, bytes: &[u8], mapper: &mut Mapper) -> Result<Animation> {
    let mut frames = Vec::new();
    decode(file, bytes, &mut |[width, height], pixels, lasts| {
        let mut picture = Picture::from_fn(width, height, |_, _| 0);
        for (at, [red, green, blue, alpha]) in pixels.enumerate().take(width * height) {
            picture.opaque[at] = alpha >= 128;
            picture.indices[at] = mapper.index(if alpha >= 128 { [red, green, blue] } else { [0; 3] });
        }
        frames.push((picture, lasts));
    })?;
    Animation::new(frames).ok_or_else(|| Error::new(file, "this GIF has no frames; export it again"))
}

/// A picture of exactly 256 pixels, read row by row.
pub(crate) fn decode_palette(file: &str, bytes: &[u8]) -> Result<Palette> {
    let mut colours = Vec::new();
    decode(file, bytes, &mut |_, pixels, _| {
        colours = pixels.take(257).map(|[red, green, blue, _]| [red, green, blue]).collect()
    })?;
    let colours = colours.try_into();
    colours
        .map(Palette::new)
        .map_err(|_| Error::new(file, "a palette must have one pixel for each of its 256 colours; make it 16x16"))
}

fn decode(file: &str, bytes: &[u8], sink: Sink<'_>) -> Result<()> {
    let (format, outcome) = match bytes {
        [b'G', b'I', b'F', ..] => ("GIF", decode_gif(bytes, sink)),
        [10, 0..=5, 0 | 1, ..] => ("PCX", decode_pcx(bytes, sink)),
        _ if bytes.starts_with(PNG_SIGNATURE) => ("PNG", decode_png(bytes, sink)),
        _ => return Err(Error::new(file, "this is not a GIF, PNG or PCX picture; export it as one")),
    };
    outcome.map_err(|fault| {
        Error::new(
            file,
            format!("cannot read this {format}: {}; export it again", fault.to_string().trim_end_matches('.')),
        )
    })
}

pub(crate) fn checked_size(width: usize, height: usize) -> std::result::Result<[usize; 2], String> {
    let limit = Picture::MAX_SIDE;
    let fits = [width, height].iter().all(|side| (1..=limit).contains(side));
    fits.then_some([width, height])
        .ok_or_else(|| format!("it is {width}x{height}, and the limits are 1x1 and {limit}x{limit}"))
}

fn decode_gif(bytes: &[u8], sink: Sink<'_>) -> std::result::Result<(), Fault> {
    let open = |skip_pixels: bool| {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::Indexed);
        options.set_memory_limit(gif::MemoryLimit::Bytes((Picture::MAX_SIDE as u64).pow(2).try_into()?));
        options.skip_frame_decoding(skip_pixels);
        options.read_info(bytes).map_err(Fault::from)
    };
    let mut survey = open(true)?;
    let size = checked_size(survey.width().into(), survey.height().into())?;
    let mut pixels = 0;
    while let Some(frame) = survey.read_next_frame()? {
        pixels += (size[0] * size[1]).max(usize::from(frame.width) * usize::from(frame.height));
        if pixels > Picture::MAX_PIXELS {
            return Err("its frames pass the limit of 256 Mi pixels in all".into());
        }
    }
    let mut decoder = open(false)?;
    let mut screen = gif_dispose::Screen::new_decoder(&decoder);
    while let Some(frame) = decoder.read_next_frame()? {
        screen.blit_frame(&cropped(frame, size))?;
        // Browsers show frames with no real delay for a tenth of a second, and files rely on it.
        let lasts = if frame.delay < 2 { 100 } else { u32::from(frame.delay) * 10 };
        sink(size, &mut screen.pixels_rgba().pixels().map(|pixel| [pixel.r, pixel.g, pixel.b, pixel.a]), lasts);
    }
    Ok(())
}

/// A frame may reach past the picture's edge, or have no pixels; the compositor allows neither.
fn cropped(frame: &gif::Frame<'_>, [width, height]: [usize; 2]) -> gif::Frame<'static> {
    let room = |side: usize, start: u16, length: u16| (side as u16).saturating_sub(start).min(length);
    let (width, height) = (room(width, frame.left, frame.width), room(height, frame.top, frame.height));
    if width == 0 || height == 0 {
        return gif::Frame::from_palette_pixels(1, 1, [0], [0; 3], Some(0));
    }
    let rows = frame.buffer.chunks(frame.width.into()).take(height.into());
    let buffer = rows.flat_map(|row| &row[..width.into()]).copied().collect();
    gif::Frame { width, height, buffer, palette: frame.palette.clone(), ..*frame }
}

fn decode_png(bytes: &[u8], sink: Sink<'_>) -> std::result::Result<(), Fault> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::normalize_to_color8());
    let header = decoder.read_header_info()?;
    let size = checked_size(header.width as usize, header.height as usize)?;
    let mut reader = decoder.read_info()?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
    let channels = reader.next_frame(&mut samples)?.color_type.samples();
    let colour = |pixel: &[u8], channel: usize| pixel[channel.min(channels - 2)];
    let rgba = |pixel: &[u8]| [colour(pixel, 0), colour(pixel, 1), colour(pixel, 2), pixel[channels - 1]];
    sink(size, &mut samples.chunks_exact(channels).map(rgba), 1);
    Ok(())
}

fn decode_pcx(bytes: &[u8], sink: Sink<'_>) -> std::result::Result<(), Fault> {
    let mut reader = pcx::Reader::from_mem(bytes)?;
    let size = checked_size(reader.width().into(), reader.height().into())?;
    let mut rgb = vec![0; size[0] * size[1] * 3];
    if reader.is_paletted() {
        // The crate's own conversion would pass over a file that ends early.
        let (mut colours, mut row) = ([0; 768], vec![0; size[0]]);
        reader.get_palette(&mut colours)?;
        for out in rgb.chunks_exact_mut(size[0] * 3) {
            reader.next_row_paletted(&mut row)?;
            for (out, &index) in out.chunks_exact_mut(3).zip(&row) {
                out.copy_from_slice(&colours[usize::from(index) * 3..][..3]);
            }
        }
    } else {
        reader.read_rgb_pixels(&mut rgb)?;
    }
    sink(size, &mut rgb.chunks_exact(3).map(|pixel| [pixel[0], pixel[1], pixel[2], 255]), 1);
    Ok(())
}

/// An indexed PNG of row-major pixels.
pub fn encode_png(indices: &[u8], width: usize, palette: &Palette) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, (indices.len() / width) as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.colours().as_flattened());
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(indices)?;
    writer.finish()?;
    Ok(bytes)
}
