//! Writes images as indexed PNG and GIF files.

use std::fs::File;
use std::path::PathBuf;

use anyhow::Result;
use pilaster_api::Palette;

use crate::paint::Image;

/// The palette index of a transparent pixel. This index is the palette's last colour, which no image uses.
const TRANSPARENT_INDEX: u8 = 255;
/// The 2x2 Bayer matrix for ordered dithering, centred on zero.
const BAYER: [[f32; 2]; 2] = [[-0.375, 0.125], [0.375, -0.125]];

pub struct ImageWriter {
    pub root: PathBuf,
    pub palette: Palette,
}

impl ImageWriter {
    /// Returns a writer for another folder, whose path is relative to this writer's root.
    pub fn in_folder(&self, folder: &str) -> Self {
        Self { root: self.root.join(folder), palette: self.palette.clone() }
    }

    pub fn write_png(&self, name: &str, image: &Image) -> Result<()> {
        self.write_png_with_origin(name, image, None)
    }

    /// Writes a PNG whose origin is given from its top left. The default origin is the middle of the bottom edge.
    pub fn write_png_with_origin(&self, name: &str, image: &Image, origin: Option<[i32; 2]>) -> Result<()> {
        let mut encoder = png::Encoder::new(self.create_file(name, "png")?, image.width as u32, image.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_compression(png::Compression::High);
        encoder.set_filter(png::Filter::NoFilter);
        // List only the colours in use. Otherwise the palette would be most of the file in hundreds of small sprites.
        let indices = self.palette_indices(image);
        // `used` is in descending order, so that the transparent colour comes first.
        let used = Vec::from_iter((0..=TRANSPARENT_INDEX).rev().filter(|index| indices.contains(index)));
        encoder.set_palette(Vec::from_iter(used.iter().flat_map(|&index| self.palette.colours()[usize::from(index)])));
        if image.pixels.contains(&None) {
            encoder.set_trns(vec![0]);
        }
        let file_indices =
            Vec::from_iter(indices.iter().map(|index| used.partition_point(|other| other > index) as u8));
        let mut writer = encoder.write_header()?;
        if let Some(origin) = origin {
            writer.write_chunk(png::chunk::ChunkType(*b"grAb"), origin.map(i32::to_be_bytes).as_flattened())?;
        }
        Ok(writer.write_image_data(&file_indices)?)
    }

    pub fn write_gif(&self, name: &str, frames: &[Image], frame_centiseconds: u16) -> Result<()> {
        let width = frames[0].width as u16;
        let height = frames[0].height as u16;
        let mut encoder =
            gif::Encoder::new(self.create_file(name, "gif")?, width, height, self.palette.colours().as_flattened())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        for image in frames {
            let frame =
                gif::Frame::from_indexed_pixels(width, height, self.palette_indices(image), Some(TRANSPARENT_INDEX));
            encoder.write_frame(&gif::Frame {
                delay: frame_centiseconds,
                dispose: gif::DisposalMethod::Background,
                ..frame
            })?;
        }
        Ok(())
    }

    fn create_file(&self, name: &str, extension: &str) -> Result<File> {
        let path = self.root.join(name).with_extension(extension);
        std::fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
        Ok(File::create(path)?)
    }

    fn palette_indices(&self, image: &Image) -> Vec<u8> {
        let mut indices = Vec::with_capacity(image.pixels.len());
        for (position, pixel) in image.pixels.iter().enumerate() {
            let Some(colour) = pixel else {
                indices.push(TRANSPARENT_INDEX);
                continue;
            };
            let row = position / image.width;
            let column = position % image.width;
            let dither_offset = BAYER[row % 2][column % 2] * image.dither;
            let dithered = colour.map(|channel| (channel + dither_offset).round() as u8);
            indices.push(self.palette.nearest(dithered));
        }
        indices
    }
}
