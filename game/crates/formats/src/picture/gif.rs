//! GIF: images laid one over another on a screen, which is shown after each that has a delay.

use std::io::Read;

use gif::{DisposalMethod, Repeat};
use world::Picture;

use super::{Frame, Outcome, Sink, check_length, checked_size};

/// A 12-bit code stands for at most 4,096 pixels.
const BEST_RATIO: usize = 2731;

/// What a file holds, found without unpacking its pixels.
pub struct Survey {
    pub size: [usize; 2],
    /// For each image, whether it completes a frame.
    shown: Vec<bool>,
}

impl Survey {
    pub fn of(bytes: &[u8]) -> Outcome<Self> {
        let mut decoder = open(bytes, true)?;
        let size = checked_size(decoder.width().into(), decoder.height().into())?;
        let too_many = "its frames pass the limit of 256 Mi pixels in all";
        let (mut shown, mut pixels, mut erases) = (Vec::new(), 0_usize, false);
        while let Some(image) = decoder.next_frame_info()? {
            let own_size = [image.width, image.height].map(usize::from);
            pixels = pixels.saturating_add(own_size[0] * own_size[1]);
            if pixels > Picture::MAX_PIXELS {
                return Err(too_many.into());
            }
            check_length(bytes, pixels, BEST_RATIO, own_size)?;
            erases |= matches!(image.dispose, DisposalMethod::Background | DisposalMethod::Previous);
            shown.push(image.delay > 0);
        }
        // With no delays at all, only looping or erasing tells an animation from one picture in parts.
        if !shown.contains(&true) && (erases || decoder.repeat() != Repeat::default()) {
            shown.fill(true);
        }
        *shown.last_mut().ok_or("it has no frames")? = true;
        let survey = Self { size, shown };
        if survey.frames() > Picture::MAX_PIXELS / (size[0] * size[1]) { Err(too_many.into()) } else { Ok(survey) }
    }

    pub fn frames(&self) -> usize {
        self.shown.iter().filter(|&&shown| shown).count()
    }
}

fn open(bytes: &[u8], skip_pixels: bool) -> Outcome<gif::Decoder<impl Read>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::Indexed);
    options.set_memory_limit(gif::MemoryLimit::Bytes((Picture::MAX_SIDE as u64).pow(2).try_into()?));
    options.skip_frame_decoding(skip_pixels);
    // Some programs leave out the closing byte.
    Ok(options.read_info(bytes.chain(&b";"[..]))?)
}

pub fn decode(bytes: &[u8], sink: Sink<'_>) -> Outcome<()> {
    let Survey { size, shown } = Survey::of(bytes)?;
    let mut decoder = open(bytes, false)?;
    let mut screen = gif_dispose::Screen::new_decoder(&decoder);
    for is_shown in shown {
        let image = decoder.read_next_frame()?.ok_or("it is cut short")?;
        screen.blit_frame(&cropped(image, size))?;
        if is_shown {
            // Browsers show frames with no real delay for a tenth of a second, and files rely on it.
            let milliseconds = if image.delay < 2 { 100 } else { u32::from(image.delay) * 10 };
            let pixels = &mut screen.pixels_rgba().pixels().map(|pixel| [pixel.r, pixel.g, pixel.b, pixel.a]);
            sink(Frame { size, pixels, milliseconds, anchor: None });
        }
    }
    Ok(())
}

/// The first image's, which is the file's unless it has its own.
pub fn colour_table(bytes: &[u8]) -> Outcome<Option<Vec<[u8; 3]>>> {
    let mut decoder = open(bytes, true)?;
    decoder.next_frame_info()?;
    Ok(Some(decoder.palette()?.as_chunks().0.to_vec()))
}

/// An image may reach past the picture's edge, or have no pixels; the compositor allows neither.
fn cropped(image: &gif::Frame<'_>, [width, height]: [usize; 2]) -> gif::Frame<'static> {
    let room = |side: usize, start: u16, length: u16| (side as u16).saturating_sub(start).min(length);
    let (width, height) = (room(width, image.left, image.width), room(height, image.top, image.height));
    if width == 0 || height == 0 {
        return gif::Frame::from_palette_pixels(1, 1, [0], [0; 3], Some(0));
    }
    let rows = image.buffer.chunks(image.width.into()).take(height.into());
    let buffer = rows.flat_map(|row| &row[..width.into()]).copied().collect();
    gif::Frame { width, height, buffer, palette: image.palette.clone(), ..*image }
}
