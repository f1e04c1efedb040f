//! Mipmaps: smaller copies of a texture, which stop distant surfaces from sparkling.

use world::Picture;

use crate::colour_cube::ColourCube;

/// The side of the largest texel that a mipmap may have, in map units. A light or a decal can show this far
/// beyond its radius.
pub const LARGEST_TEXEL: f64 = 16.0;

/// The level of the smallest mipmap of the finest texture. Level 0 is the texture itself, and each level has half the
/// size of the one before.
pub const MAX_LEVEL: u32 = 10;

/// The first mipmap is used once a square pixel covers this many texels. Each later level needs four times as many.
const FIRST_LEVEL_AREA: f64 = 1.2;

/// What decides which of a texture's mipmaps a pixel shows.
#[derive(Clone, Copy)]
pub struct MipChooser {
    /// The full texture's texels per map unit.
    pub texels_per_unit: f64,
    pub last_level: u32,
}

impl MipChooser {
    /// Allows for a wall's own scale, `repeats`. `scale` is the texels per map unit that the texture then has.
    #[inline]
    pub fn for_wall(self, repeats: [f64; 2], scale: [f64; 2]) -> Self {
        if repeats == [1.0; 2] {
            return self;
        }
        let largest_reduction = (LARGEST_TEXEL * scale[0].min(scale[1])) as u32;
        Self {
            texels_per_unit: (scale[0] * scale[1]).sqrt(),
            last_level: self.last_level.min(largest_reduction.max(1).ilog2()),
        }
    }

    /// Chooses the level for a pixel that covers this many map units, along its two sides.
    ///
    /// On a slanted surface, the longer side alone would blur too much, and the area alone would still sparkle. This
    /// takes the geometric mean of the two choices.
    #[inline(always)]
    pub fn level(self, sides: [f64; 2]) -> u32 {
        const FIRST_THRESHOLD: f64 = FIRST_LEVEL_AREA * FIRST_LEVEL_AREA;
        /// Multiplying a float by 16 adds 4 to its exponent, and so adds this to its bits.
        const BITS_PER_LEVEL: u64 = 4 << (f64::MANTISSA_DIGITS - 1);

        let sides = sides.map(|units| units * self.texels_per_unit);
        let longer = if sides[0] > sides[1] { sides[0] } else { sides[1] };
        let squared_area = longer * longer * sides[0] * sides[1];
        if squared_area >= FIRST_THRESHOLD {
            // Each level's threshold for the squared area is 16 times the one before.
            let later_levels = (squared_area.to_bits() - FIRST_THRESHOLD.to_bits()) / BITS_PER_LEVEL;
            self.last_level.min(1 + later_levels as u32)
        } else {
            0
        }
    }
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

/// Returns the mipmaps of a picture, from level 1 until their texels would be larger than [`LARGEST_TEXEL`].
pub fn build(picture: &Picture, palette: &[[u8; 3]; 256], cube: &ColourCube) -> Vec<Picture> {
    let pixels = picture.indices.iter().map(|&index| palette[usize::from(index)].map(f32::from)).collect();
    let mut larger = TrueColourPicture { width: picture.width, height: picture.height, pixels };
    let mut levels = Vec::new();
    let texel_side = picture.scale[0].max(picture.scale[1]);
    for level in (1..=MAX_LEVEL).take_while(|level| texel_side * f64::from(1 << level) <= LARGEST_TEXEL) {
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
