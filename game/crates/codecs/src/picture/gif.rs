//! Decodes GIF files. A GIF's images are drawn over each other on a canvas, and the canvas is shown after each image
//! that has a delay.

use std::io::Read;

use gif::{DisposalMethod, Repeat};
use world::Picture;

use super::{DecodeResult, FrameSink, RgbaFrame, check_length, checked_size};

/// The highest possible compression ratio: a 12-bit code stands for at most 4,096 pixels.
const MAX_COMPRESSION_RATIO: usize = 2731;

/// The size and frames of a GIF, found without decompressing its pixels.
pub struct GifInfo {
    pub size: [usize; 2],
    /// For each image, whether it completes a frame.
    shown: Vec<bool>,
}

impl GifInfo {
    pub fn of(bytes: &[u8]) -> DecodeResult<Self> {
        let mut decoder = open(bytes, true)?;
        let size = checked_size(decoder.width().into(), decoder.height().into())?;
        let too_many = "its frames pass the limit of 256 Mi pixels in all";
        let mut shown = Vec::new();
        let mut pixels = 0_usize;
        let mut erases = false;
        while let Some(image) = decoder.next_frame_info()? {
            let own_size = [image.width, image.height].map(usize::from);
            pixels = pixels.saturating_add(own_size[0] * own_size[1]);
            if pixels > Picture::MAX_PIXELS {
                return Err(too_many.into());
            }
            check_length(bytes, pixels, MAX_COMPRESSION_RATIO, own_size)?;
            erases |= matches!(image.dispose, DisposalMethod::Background | DisposalMethod::Previous);
            shown.push(image.delay > 0);
        }
        // If no image has a delay, only looping or erasing shows that the file is an animation and not one picture in
        // parts.
        if !shown.contains(&true) && (erases || decoder.repeat() != Repeat::default()) {
            shown.fill(true);
        }
        *shown.last_mut().ok_or("it has no frames")? = true;
        let info = Self { size, shown };
        if info.frames() > Picture::MAX_PIXELS / (size[0] * size[1]) { Err(too_many.into()) } else { Ok(info) }
    }

    pub fn frames(&self) -> usize {
        self.shown.iter().filter(|&&shown| shown).count()
    }
}

fn open(bytes: &[u8], skip_pixels: bool) -> DecodeResult<gif::Decoder<impl Read>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::Indexed);
    options.set_memory_limit(gif::MemoryLimit::Bytes((Picture::MAX_SIDE as u64).pow(2).try_into()?));
    options.skip_frame_decoding(skip_pixels);
    // Add the trailer byte, which some programs leave out.
    Ok(options.read_info(bytes.chain(&b";"[..]))?)
}

pub fn decode(bytes: &[u8], sink: FrameSink<'_>) -> DecodeResult<()> {
    let GifInfo { size, shown } = GifInfo::of(bytes)?;
    let mut decoder = open(bytes, false)?;
    let mut screen = gif_dispose::Screen::new_decoder(&decoder);
    for is_shown in shown {
        let image = decoder.read_next_frame()?.ok_or("it is cut short")?;
        screen.blit_frame(&cropped(image, size))?;
        if is_shown {
            // Browsers show a frame with almost no delay for a tenth of a second, and files rely on that.
            let milliseconds = if image.delay < 2 { 100 } else { u32::from(image.delay) * 10 };
            let pixels = &mut screen.pixels_rgba().pixels().map(|pixel| [pixel.r, pixel.g, pixel.b, pixel.a]);
            sink(RgbaFrame { size, pixels, milliseconds, anchor: None });
        }
    }
    Ok(())
}

/// Returns the first image's local colour table, or the file's global table if the image has none.
pub fn colour_table(bytes: &[u8]) -> DecodeResult<Option<Vec<[u8; 3]>>> {
    let mut decoder = open(bytes, true)?;
    decoder.next_frame_info()?;
    Ok(Some(decoder.palette()?.as_chunks().0.to_vec()))
}

/// Crops an image to the canvas. An image may extend past the canvas or have no pixels, and the compositor allows
/// neither.
fn cropped(image: &gif::Frame<'_>, [width, height]: [usize; 2]) -> gif::Frame<'static> {
    let room = |side: usize, start: u16, length: u16| (side as u16).saturating_sub(start).min(length);
    let width = room(width, image.left, image.width);
    let height = room(height, image.top, image.height);
    if width == 0 || height == 0 {
        return gif::Frame::from_palette_pixels(1, 1, [0], [0; 3], Some(0));
    }
    let rows = image.buffer.chunks(image.width.into()).take(height.into());
    let buffer = rows.flat_map(|row| &row[..width.into()]).copied().collect();
    gif::Frame { width, height, buffer, palette: image.palette.clone(), ..*image }
}
