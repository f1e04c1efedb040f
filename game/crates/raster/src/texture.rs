//! Textures, stored in the layout that the kernels read.
//!
//! A picture rarely uses more than a few dozen of the 256 colours. So each texture has its own small palette, and its
//! texels are indices into that palette. The texture also has its own short lookup table for each light level. SIMD
//! code looks up a short table in a few shuffles, while a full table takes sixteen.
//!
//! A *hole* is a transparent texel.

use crate::vector_size::WIDEST_VECTOR;

/// A lookup table that maps each palette index to another palette index.
pub type ColourTable = [u8; 256];

/// The number of pixels in a SIMD lane. The pixels of a span share their texture loads in groups of this size. A
/// texture is padded with this many extra lines, and each line with at least this many extra texels. The padding
/// repeats the texture.
pub(crate) const LANE: usize = 16;
/// The value that marks a hole in a texture's opacity mask.
pub(crate) const HOLE: u8 = 0;

/// A texture's size along one axis, in 16.16 fixed point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WrapPeriod(pub u32);

impl WrapPeriod {
    #[inline]
    pub fn wrap(self, position: i64) -> u32 {
        if self.0 & (self.0 - 1) == 0 {
            position as u32 & (self.0 - 1)
        } else {
            position.rem_euclid(self.0.into()) as u32
        }
    }

    /// Returns the bit mask that wraps an integer texel coordinate, if the size is a power of two.
    #[inline]
    pub fn texel_mask(self) -> Option<usize> {
        (self.0 & (self.0 - 1) == 0).then(|| (self.0 as usize >> 16) - 1)
    }

    /// Adds `step` to `position` and wraps the sum. Both arguments must already be wrapped.
    #[inline]
    pub fn advance(self, position: u32, step: u32) -> u32 {
        let next = position + step;
        next.min(next.wrapping_sub(self.0))
    }
}

/// Texels stored line by line, where the lines are either a picture's columns or its rows. Padding makes it safe to
/// read a whole SIMD vector from any texel.
#[derive(Debug)]
pub(crate) struct TexelLines {
    pub texels: Box<[u8]>,
    pub stride: usize,
    /// The length of one line, without padding.
    pub along: WrapPeriod,
    /// The number of lines, without padding.
    pub across: WrapPeriod,
}

impl TexelLines {
    fn new(length: usize, padding: usize, count: usize, texel: impl Fn(usize, usize) -> u8) -> Self {
        let stride = length + padding;
        let mut texels = Vec::with_capacity(stride * (count + LANE) + WIDEST_VECTOR);
        for line in (0..count).cycle().take(count + LANE) {
            let start = texels.len();
            texels.extend((0..length).map(|along| texel(line, along)));
            for earlier in start..start + padding {
                texels.push(texels[earlier]);
            }
        }
        texels.extend([HOLE; WIDEST_VECTOR]);
        let [along, across] = [length, count].map(|size| WrapPeriod((size as u32) << 16));
        Self { texels: texels.into(), stride, along, across }
    }

    /// Returns the texels from the start of line `index` to the end of the buffer.
    #[inline]
    pub fn line(&self, index: usize) -> &[u8] {
        &self.texels[index * self.stride..]
    }
}

/// The texels of one picture, stored twice: column by column and row by row.
#[derive(Debug)]
pub(crate) struct TexelLayouts {
    /// Each column is padded with one whole SIMD vector of texels, which repeat the column.
    pub columns: TexelLines,
    pub rows: TexelLines,
}

impl TexelLayouts {
    fn new(width: usize, height: usize, texels: &[u8]) -> Self {
        Self {
            columns: TexelLines::new(height, WIDEST_VECTOR, width, |x, y| texels[y * width + x]),
            rows: TexelLines::new(width, LANE, height, |y, x| texels[y * width + x]),
        }
    }
}

/// A colour table of which only the first `count` entries are ever looked up.
#[derive(Clone, Copy)]
pub(crate) struct ColourLookup<'a> {
    pub table: &'a ColourTable,
    pub count: usize,
}

impl<'a> ColourLookup<'a> {
    #[inline]
    pub fn full(table: &'a ColourTable) -> Self {
        Self { table, count: table.len() }
    }
}

/// How a texture stores its holes.
#[derive(Debug)]
enum Holes {
    None,
    /// The holes are the texels whose value is [`HOLE`].
    InTexels,
    /// The colours use all 256 texel values, so the opacity mask is a separate picture.
    SeparateMask(Box<TexelLayouts>),
}

/// A picture of any size that tiles in both directions.
#[derive(Debug)]
pub struct Texture {
    pub(crate) texels: TexelLayouts,
    holes: Holes,
    colour_count: usize,
    /// For each light level, the lit palette index of each of the texture's own colours.
    lit_colours: Box<[u8]>,
}

impl Texture {
    /// Creates a texture from row-major pixels. The texture can be drawn with any of the tables in `lights`. The width
    /// and height must be from 1 to 32,767. If the texture is drawn as solid, all its holes may show the palette index
    /// of the first hole.
    pub fn new(width: usize, height: usize, indices: &[u8], opaque: &[bool], lights: &[ColourTable]) -> Self {
        assert!([width, height].iter().all(|side| (1..1 << 15).contains(side)));
        let pixels = || indices.iter().zip(opaque);
        let mut is_used = [false; 256];
        for (&index, &is_opaque) in pixels() {
            is_used[usize::from(index)] |= is_opaque;
        }
        let first_hole = pixels().find(|(_, is_opaque)| !**is_opaque).map(|(&index, _)| index);
        // Holes get their own texel value only if the colours leave one of the 256 values free.
        let hole_colour = first_hole.filter(|_| is_used.contains(&false));

        let mut colours = Vec::from_iter(hole_colour);
        let mut texel_of_index = [HOLE; 256];
        for index in (0..=u8::MAX).filter(|&index| is_used[usize::from(index)]) {
            texel_of_index[usize::from(index)] = colours.len() as u8;
            colours.push(index);
        }
        let to_texel =
            |(&index, &is_opaque): (&u8, &bool)| if is_opaque { texel_of_index[usize::from(index)] } else { HOLE };
        let holes = match (first_hole, hole_colour) {
            (None, _) => Holes::None,
            (_, Some(_)) => Holes::InTexels,
            _ => {
                let mask = Vec::from_iter(opaque.iter().map(|&is_opaque| u8::from(is_opaque)));
                Holes::SeparateMask(Box::new(TexelLayouts::new(width, height, &mask)))
            }
        };
        let lit_colours = lights.iter().flat_map(|light| colours.iter().map(|&index| light[usize::from(index)]));
        Self {
            texels: TexelLayouts::new(width, height, &Vec::from_iter(pixels().map(to_texel))),
            holes,
            colour_count: colours.len(),
            lit_colours: lit_colours.chain([0; 256]).collect(),
        }
    }

    #[inline]
    pub fn width(&self) -> u32 {
        self.texels.rows.along.0 >> 16
    }

    #[inline]
    pub fn height(&self) -> u32 {
        self.texels.columns.along.0 >> 16
    }

    #[inline]
    pub fn has_holes(&self) -> bool {
        !matches!(self.holes, Holes::None)
    }

    /// Wraps a fixed-point position into the texture. Returns the integer column and the fixed-point row.
    #[inline]
    pub fn wrap(&self, u: i64, v: i64) -> (u16, u32) {
        let TexelLines { along, across, .. } = self.texels.columns;
        ((across.wrap(u) >> 16) as u16, along.wrap(v))
    }

    #[inline]
    pub(crate) fn light(&self, light: u8) -> ColourLookup<'_> {
        let table = self.lit_colours[usize::from(light) * self.colour_count..]
            .first_chunk()
            .expect("the light index is out of range");
        ColourLookup { table, count: self.colour_count }
    }

    /// Returns texels that are [`HOLE`] exactly where the texture has holes, or `None` if it has no holes. Usually
    /// these are the texture's colour texels themselves.
    #[inline]
    pub(crate) fn opacity_mask(&self) -> Option<&TexelLayouts> {
        match &self.holes {
            Holes::None => None,
            Holes::InTexels => Some(&self.texels),
            Holes::SeparateMask(opacity_mask) => Some(opacity_mask),
        }
    }
}
