//! Writes images as indexed PNG and GIF files.

use std::fs::File;
use std::path::PathBuf;

use anyhow::Result;
use pilaster_api::Palette;

use crate::paint::Image;

/// The palette index of a transparent pixel. It is the palette's last colour, which no image uses.
const TRANSPARENT_INDEX: u8 = 255;
const BAYER: [[f32; 2]; 2] = [[-0.375, 0.125], [0.375, -0.125]];

pub struct ImageWriter {
    pub root: PathBuf,
    pub palette: Palette,
}

impl ImageWriter {
    pub fn png(&self, name: &str, image: &Image) -> Result<()> {
        let mut encoder = png::Encoder::new(self.create(name, "png")?, image.width as u32, image.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_compression(png::Compression::High);
        encoder.set_filter(png::Filter::NoFilter);
        // List only the colours in use. Otherwise the palette would be most of the file in hundreds of small sprites.
        let indices = self.indices(image);
        let used = Vec::from_iter((0..=TRANSPARENT_INDEX).rev().filter(|index| indices.contains(index)));
        encoder.set_palette(Vec::from_iter(used.iter().flat_map(|&index| self.palette.colours()[usize::from(index)])));
        if image.pixels.contains(&None) {
            encoder.set_trns(vec![0]);
        }
        let places = Vec::from_iter(indices.iter().map(|index| used.partition_point(|other| other > index) as u8));
        Ok(encoder.write_header()?.write_image_data(&places)?)
    }

    pub fn gif(&self, name: &str, frames: &[Image], hundredths_a_frame: u16) -> Result<()> {
        let (width, height) = (frames[0].width as u16, frames[0].height as u16);
        let mut encoder =
            gif::Encoder::new(self.create(name, "gif")?, width, height, self.palette.colours().as_flattened())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        for image in frames {
            let frame = gif::Frame::from_indexed_pixels(width, height, self.indices(image), Some(TRANSPARENT_INDEX));
            encoder.write_frame(&gif::Frame {
                delay: hundredths_a_frame,
                dispose: gif::DisposalMethod::Background,
                ..frame
            })?;
        }
        Ok(())
    }

    fn create(&self, name: &str, extension: &str) -> Result<File> {
        let path = self.root.join(name).with_extension(extension);
        std::fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
        Ok(File::create(path)?)
    }

    fn indices(&self, image: &Image) -> Vec<u8> {
        let index = |(at, pixel): (usize, &Option<[f32; 3]>)| {
            let nudge = BAYER[at / image.width % 2][at % image.width % 2] * image.dither;
            pixel.map_or(TRANSPARENT_INDEX, |colour| {
                self.palette.nearest(colour.map(|channel| (channel + nudge).round() as u8))
            })
        };
        image.pixels.iter().enumerate().map(index).collect()
    }
}
