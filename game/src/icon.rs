//! A game's icon: a PNG in full colour, which can be resized to a square.

use std::io::Cursor;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use png::{BitDepth, ColorType, Transformations};
use session::files;

const MAX_SIDE: u32 = 4096;
const MAX_FILE_BYTES: u64 = 128 << 20;
const INVALID_PNG: &str = "export this icon again, since it is not a valid PNG";

pub struct Icon {
    pub width: usize,
    pub height: usize,
    /// Red, green, blue and alpha, row by row.
    pub pixels: Vec<[u8; 4]>,
}

impl Icon {
    pub fn pilaster() -> Result<Self> {
        Self::decode(include_bytes!("../packaging/pilaster.png"))
    }

    pub fn read(path: &Path) -> Result<Self> {
        let file = files::read(path, MAX_FILE_BYTES, "an icon")?;
        Self::decode(&file.bytes).with_context(|| path.display().to_string())
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        let mut reader = decoder.read_info().context(INVALID_PNG)?;
        let (width, height) = reader.info().size();
        ensure!(
            width.max(height) <= MAX_SIDE,
            "its size of {width}x{height} passes the limit of {MAX_SIDE}x{MAX_SIDE}; scale it down"
        );
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut samples).context(INVALID_PNG)?;
        let to_rgba = |pixel: &[u8]| match *pixel {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => unreachable!("the decoder adds alpha to every kind of PNG"),
        };
        let pixels = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples()).map(to_rgba).collect();
        Ok(Self { width: frame.width as usize, height: frame.height as usize, pixels })
    }

    /// Fits the icon into the middle of a transparent square. Shrinking averages pixels, and enlarging repeats them.
    pub fn resized(&self, side: usize) -> Self {
        let longer = self.width.max(self.height);
        // The source pixels that one pixel of the square covers, along one axis.
        let covered = |position: usize, length: usize| {
            let start = position * longer / side;
            let end = ((position + 1) * longer / side).max(start + 1);
            let margin = (longer - length) / 2;
            start.saturating_sub(margin).min(length)..end.saturating_sub(margin).min(length)
        };
        let mut pixels = Vec::with_capacity(side * side);
        for y in 0..side {
            for x in 0..side {
                pixels.push(self.average(covered(x, self.width), covered(y, self.height)));
            }
        }
        Self { width: side, height: side, pixels }
    }

    /// Weights each colour by its alpha, so that the colour of transparent pixels makes no fringe.
    fn average(&self, columns: Range<usize>, rows: Range<usize>) -> [u8; 4] {
        let count = (columns.len() * rows.len()) as u64;
        let mut colour_sums = [0_u64; 3];
        let mut alpha_sum = 0;
        for y in rows {
            for &[red, green, blue, alpha] in &self.pixels[y * self.width..][columns.clone()] {
                for (sum, channel) in colour_sums.iter_mut().zip([red, green, blue]) {
                    *sum += u64::from(channel) * u64::from(alpha);
                }
                alpha_sum += u64::from(alpha);
            }
        }
        if alpha_sum == 0 {
            return [0; 4];
        }
        let [red, green, blue] = colour_sums.map(|sum| (sum / alpha_sum) as u8);
        [red, green, blue, (alpha_sum / count) as u8]
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(ColorType::Rgba);
        encoder.set_depth(BitDepth::Eight);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}
