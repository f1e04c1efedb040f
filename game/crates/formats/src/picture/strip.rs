//! A picture's frames side by side, as one indexed PNG.

use pilaster_api::Palette;
use world::Picture;

use super::dither::Ditherer;
use super::{Format, Mapper, decode_with, gif, png};
use crate::{Error, Result};

#[derive(Clone, Copy)]
pub enum Colouring {
    Nearest,
    Dithered,
}

/// The pixels that gave up their index to the holes, in a picture that used all 256.
pub struct Merge {
    pub from: u8,
    pub into: u8,
    pub pixels: usize,
}

pub struct Strip {
    pub png: Vec<u8>,
    pub frames: usize,
    pub frame_size: [usize; 2],
    pub merge: Option<Merge>,
}

impl Strip {
    pub fn new(file: &str, bytes: &[u8], palette: &Palette, colouring: Colouring) -> Result<Self> {
        check_width(file, bytes)?;
        let (mut mapper, mut ditherer) = (Mapper::new(palette.clone()), Ditherer::default());
        let mut anchor = None;
        let animation = decode_with(file, bytes, |frame| {
            anchor = frame.anchor;
            match colouring {
                Colouring::Nearest => mapper.picture(frame),
                Colouring::Dithered => ditherer.picture(frame, &mut mapper),
            }
        })?;
        let pictures = Vec::from_iter(animation.frames());
        let (&Picture { width, height, .. }, frames) = (pictures[0], pictures.len());
        let rows = (0..height).flat_map(|y| pictures.iter().map(move |frame| (frame, y * width..(y + 1) * width)));
        let pixels = rows.flat_map(|(frame, row)| row.map(|at| frame.opaque[at].then_some(frame.indices[at])));

        let mut uses = [0; 256];
        pixels.clone().flatten().for_each(|index| uses[usize::from(index)] += 1);
        let has_holes = uses.iter().sum::<usize>() < frames * width * height;
        let unused = (0..=255).rfind(|&index: &u8| uses[usize::from(index)] == 0);
        let merge = if has_holes && unused.is_none() { least_missed(&uses, palette) } else { None };
        let hole = merge.as_ref().map(|merge| merge.from).or(unused).filter(|_| has_holes);
        let indices = Vec::from_iter(pixels.map(|pixel| match (pixel, &merge) {
            (Some(index), Some(merge)) if index == merge.from => merge.into,
            _ => pixel.or(hole).unwrap_or_default(),
        }));
        let png = png::encode(&indices, frames * width, palette, png::Extras { hole, anchor, ..Default::default() });
        Ok(Self { png: png.map_err(|fault| Error::new(file, fault))?, frames, frame_size: [width, height], merge })
    }
}

/// A strip is a picture too, and must be one that can be read.
fn check_width(file: &str, bytes: &[u8]) -> Result<()> {
    if Format::of(bytes) == Some(Format::Gif) {
        let survey = Format::Gif.in_file(file, gif::Survey::of(bytes))?;
        let (frames, width, limit) = (survey.frames(), survey.size[0], Picture::MAX_SIDE);
        if frames * width > limit {
            let message = format!(
                "its {frames} frames side by side are {} wide, and the limit is {limit}; shrink it, or cut it to {}",
                frames * width,
                limit / width
            );
            return Err(Error::new(file, message + " frame(s)"));
        }
    }
    Ok(())
}

/// The merge that adds the least squared error.
fn least_missed(uses: &[usize; 256], palette: &Palette) -> Option<Merge> {
    let merges = (0..=255).flat_map(|from: u8| {
        (0..=255).filter(move |&into| into != from).map(move |into| Merge {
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
