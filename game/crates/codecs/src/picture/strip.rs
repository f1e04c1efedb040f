//! Converts a picture to one indexed PNG that has its frames side by side.

use pilaster_api::Palette;
use world::Picture;

use super::dither::Ditherer;
use super::{PaletteMapper, PictureFormat, decode_with, gif, png};
use crate::{FormatError, Result};

#[derive(Clone, Copy)]
pub enum Colouring {
    Nearest,
    Dithered,
}

/// Describes pixels that were moved to another palette index to free an index for transparency. This happens when a
/// picture uses all 256 indices.
pub struct ColourMerge {
    pub from: u8,
    pub into: u8,
    pub pixels: usize,
}

pub struct PngStrip {
    pub png: Vec<u8>,
    pub frames: usize,
    pub frame_size: [usize; 2],
    pub merge: Option<ColourMerge>,
}

impl PngStrip {
    pub fn new(file: &str, bytes: &[u8], palette: &Palette, colouring: Colouring) -> Result<Self> {
        check_width(file, bytes)?;
        let mut mapper = PaletteMapper::new(palette.clone());
        let mut ditherer = Ditherer::default();
        let mut anchor = None;
        let animation = decode_with(file, bytes, |frame| {
            anchor = frame.anchor;
            match colouring {
                Colouring::Nearest => mapper.picture(frame),
                Colouring::Dithered => ditherer.picture(frame, &mut mapper),
            }
        })?;
        let pictures = Vec::from_iter(animation.frames());
        let &Picture { width, height, .. } = pictures[0];
        let frames = pictures.len();
        let rows = (0..height).flat_map(|y| pictures.iter().map(move |frame| (frame, y * width..(y + 1) * width)));
        let pixels = rows.flat_map(|(frame, row)| row.map(|at| frame.opaque[at].then_some(frame.indices[at])));

        let mut uses = [0; 256];
        for index in pixels.clone().flatten() {
            uses[usize::from(index)] += 1;
        }
        let has_transparency = uses.iter().sum::<usize>() < frames * width * height;
        let unused = (0..=255).rfind(|&index: &u8| uses[usize::from(index)] == 0);
        let merge = if has_transparency && unused.is_none() { cheapest_merge(&uses, palette) } else { None };
        let transparent_index = merge.as_ref().map(|merge| merge.from).or(unused).filter(|_| has_transparency);
        let indices = Vec::from_iter(pixels.map(|pixel| match (pixel, &merge) {
            (Some(index), Some(merge)) if index == merge.from => merge.into,
            _ => pixel.or(transparent_index).unwrap_or_default(),
        }));
        let png = png::encode(
            &indices,
            frames * width,
            palette,
            png::PngOptions { transparent_index, anchor, ..Default::default() },
        );
        Ok(Self {
            png: png.map_err(|fault| FormatError::new(file, fault))?,
            frames,
            frame_size: [width, height],
            merge,
        })
    }
}

/// Checks that the strip will be narrow enough for Pilaster to read back as a picture.
fn check_width(file: &str, bytes: &[u8]) -> Result<()> {
    if PictureFormat::of(bytes) == Some(PictureFormat::Gif) {
        let info = PictureFormat::Gif.in_file(file, gif::GifInfo::of(bytes))?;
        let frames = info.frames();
        let width = info.size[0];
        let limit = Picture::MAX_SIDE;
        if frames * width > limit {
            let message = format!(
                "its {frames} frames side by side are {} wide, and the limit is {limit}; shrink it, or cut it to {}",
                frames * width,
                limit / width
            );
            return Err(FormatError::new(file, message + " frame(s)"));
        }
    }
    Ok(())
}

/// Returns the merge that adds the least squared colour error.
fn cheapest_merge(uses: &[usize; 256], palette: &Palette) -> Option<ColourMerge> {
    let merges = (0..=255).flat_map(|from: u8| {
        (0..=255).filter(move |&into| into != from).map(move |into| ColourMerge {
            from,
            into,
            pixels: uses[usize::from(from)],
        })
    });
    merges.min_by_key(|merge| {
        let [from, into] = [merge.from, merge.into].map(|index| palette.colours()[usize::from(index)]);
        let distance: u64 = from.into_iter().zip(into).map(|(from, into)| u64::from(from.abs_diff(into)).pow(2)).sum();
        distance * merge.pixels as u64
    })
}
