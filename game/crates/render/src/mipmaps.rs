//! Mipmaps: smaller copies of a texture, which stop distant surfaces from sparkling.

use world::Picture;

use crate::colour_cube::ColourCube;

/// The level of the smallest mipmap. Level 0 is the texture itself, and each level has half the size of the one before.
pub const LAST_LEVEL: u32 = 4;

/// The first mipmap is used once a square pixel covers this many texels. Each later level needs four times as many.
const FIRST_LEVEL_AREA: f64 = 1.2;

/// Chooses the level for a pixel that covers this many texels of the full texture, along its two sides.
///
/// On a slanted surface, the longer side alone would blur too much, and the area alone would still sparkle. This takes
/// the geometric mean of the two choices.
#[inline(always)]
pub fn level(sides: [f64; 2]) -> u32 {
    let longer = if sides[0] > sides[1] { sides[0] } else { sides[1] };
    let squared_area = longer * longer * sides[0] * sides[1];
    let threshold = |level: u32| (FIRST_LEVEL_AREA * f64::from(1 << (2 * level))).powi(2);
    (0..LAST_LEVEL).map(|level| u32::from(squared_area >= threshold(level))).sum()
}

/// A picture in full colour. Each level is made from the exact colours of the one before, so errors do not add up.
struct TrueColourPicture {
    width: usize,
    height: usize,
    pixels: Vec<[f32; 3]>,
}

impl TrueColourPicture {
    /// Averages squares of four pixels. An odd size is rounded up, and the last pixel then counts twice.
    fn halved(&self) -> Self {
        let width = self.width.div_ceil(2);
        let height = self.height.div_ceil(2);
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            let rows = [2 * y, 2 * y + 1].map(|row| &self.pixels[row.min(self.height - 1) * self.width..]);
            for x in 0..width {
                let left = 2 * x;
                let right = (left + 1).min(self.width - 1);
                let corners = [rows[0][left], rows[0][right], rows[1][left], rows[1][right]];
                pixels.push([0, 1, 2].map(|channel| corners.iter().map(|colour| colour[channel]).sum::<f32>() / 4.0));
            }
        }
        Self { width, height, pixels }
    }
}

/// Returns the mipmaps of a picture, from level 1 to [`LAST_LEVEL`].
pub fn build(picture: &Picture, palette: &[[u8; 3]; 256], cube: &ColourCube) -> Vec<Picture> {
    let pixels = picture.indices.iter().map(|&index| palette[usize::from(index)].map(f32::from)).collect();
    let mut larger = TrueColourPicture { width: picture.width, height: picture.height, pixels };
    let mut levels = Vec::new();
    for level in 1..=LAST_LEVEL {
        let smaller = larger.halved();
        levels.push(Picture::from_fn(smaller.width, smaller.height, |x, y| {
            let colour = smaller.pixels[y * smaller.width + x].map(|channel| (channel + 0.5) as u8);
            // An area of one colour keeps its index, because the palette may have that colour twice, lit in two ways.
            let corner = picture.indices[(y << level) * picture.width + (x << level)];
            if palette[usize::from(corner)] == colour { corner } else { cube.nearest(colour) }
        }));
        larger = smaller;
    }
    levels
}
