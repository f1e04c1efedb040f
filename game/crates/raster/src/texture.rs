//! Textures, stored in the layout that the kernels read.
//!
//! A picture rarely uses more than a few dozen of the 256 colours. So each texture has its own small palette, and its
//! texels are indices into that palette. The texture also has its own short lookup table for each light level. SIMD
//! code looks up a short table in a few shuffles, while a full table takes sixteen.
//!
//! A *hole* is a transparent texel.

use crate::alignment::{AlignedBytes, WIDEST_VECTOR};
use crate::lanes::{BLOCK_WIDTH, Lanes};

/// The size of one texel in the 16.16 fixed point that columns and spans use.
pub const TEXEL: f64 = 65536.0;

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

    /// Creates lines of zeros, with the same padding as a texture's columns.
    pub fn blank(length: usize, count: usize) -> Self {
        let stride = length + WIDEST_VECTOR;
        let [along, across] = [length, count].map(|size| WrapPeriod((size as u32) << 16));
        Self { texels: vec![0; stride * (count + LANE) + WIDEST_VECTOR].into(), stride, along, across }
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
#[derive(Clone, Copy, Debug)]
pub struct ColourLookup<'a> {
    pub(crate) table: &'a ColourTable,
    pub(crate) count: usize,
}

impl<'a> ColourLookup<'a> {
    #[inline]
    pub fn full(table: &'a ColourTable) -> Self {
        Self { table, count: table.len() }
    }

    /// Returns the number of entries that are looked up.
    #[inline]
    pub fn count(self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn get(self, texel: u8) -> u8 {
        self.table[usize::from(texel)]
    }

    /// Returns a lookup with the same number of entries, taken from another table.
    #[inline]
    pub fn replaced_by(self, table: &ColourTable) -> ColourLookup<'_> {
        ColourLookup { table, count: self.count }
    }
}

/// A texture's tables for all light levels.
#[derive(Clone, Copy)]
pub(crate) struct TextureLights<'a> {
    entries: &'a [u8],
    stride: usize,
    /// The number of entries that are looked up in each table.
    pub count: usize,
}

impl<'a> TextureLights<'a> {
    /// Returns the same tables, with this many entries looked up in each.
    #[inline(always)]
    pub fn with_count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    #[inline(always)]
    pub fn get(self, light: u8) -> ColourLookup<'a> {
        let table = self.entries[usize::from(light) * self.stride..].first_chunk();
        ColourLookup { table: table.expect("the light index is out of range"), count: self.count }
    }
}

/// A texture that is repeated to fill 64x64 texels, which is the size of Doom's flats. Each line is then one AVX-512
/// vector.
#[cfg(target_arch = "x86_64")]
#[derive(Debug)]
#[repr(align(64))]
pub(crate) struct Flat {
    pub rows: [[u8; Flat::SIZE]; Flat::SIZE],
    pub columns: [[u8; Flat::SIZE]; Flat::SIZE],
}

#[cfg(target_arch = "x86_64")]
impl Flat {
    pub const SIZE: usize = 64;

    /// Returns `None` unless whole copies of the texture fill the square.
    fn new(texture: &Texture) -> Option<Box<Self>> {
        use std::array::from_fn;

        let width = texture.width() as usize;
        let height = texture.height() as usize;
        let fits = Self::SIZE.is_multiple_of(width) && Self::SIZE.is_multiple_of(height);
        let texel = |x: usize, y: usize| texture.texel((x & (width - 1)) as u32, (y & (height - 1)) as u32);
        fits.then(|| {
            Box::new(Self {
                rows: from_fn(|y| from_fn(|x| texel(x, y))),
                columns: from_fn(|x| from_fn(|y| texel(x, y))),
            })
        })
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
    #[cfg(target_arch = "x86_64")]
    pub(crate) flat: Option<Box<Flat>>,
    holes: Holes,
    /// The palette index of each of the texture's own colours.
    colours: Box<[u8]>,
    /// For each light level, the lit palette index of each of the texture's own colours.
    lit_colours: AlignedBytes,
    /// The distance between two light levels in `lit_colours`.
    light_stride: usize,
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
        let light_stride = colours.len().next_multiple_of(WIDEST_VECTOR);
        let lit_colours = AlignedBytes::zeroed(lights.len() * light_stride + size_of::<ColourTable>());
        let texels = Vec::from_iter(pixels().map(to_texel));
        let mut texture = Self {
            texels: TexelLayouts::new(width, height, &texels),
            #[cfg(target_arch = "x86_64")]
            flat: None,
            holes,
            colours: colours.into(),
            lit_colours,
            light_stride,
        };
        texture.set_lights(lights);
        texture
    }

    /// Replaces the light tables with as many others.
    pub fn set_lights(&mut self, lights: &[ColourTable]) {
        for (light, entries) in lights.iter().zip(self.lit_colours.chunks_mut(self.light_stride)) {
            for (entry, &index) in entries.iter_mut().zip(&self.colours) {
                *entry = light[usize::from(index)];
            }
        }
    }

    /// Spends some memory to draw this texture's spans faster. The pixels are the same.
    pub fn prepare_for_spans(&mut self) {
        #[cfg(target_arch = "x86_64")]
        if self.flat.is_none() {
            self.flat = Flat::new(self);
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

    /// Returns one texel, which is an index into the tables that [`light`](Self::light) returns.
    #[inline(always)]
    pub fn texel(&self, x: u32, y: u32) -> u8 {
        self.texels.rows.texels[y as usize * self.texels.rows.stride + x as usize]
    }

    /// Returns neighbouring texels of a row, from `x` rightwards. The row repeats.
    #[inline(always)]
    pub fn texels_across(&self, x: u32, y: u32) -> &Lanes<u8> {
        self.texels.rows.line(y as usize)[x as usize..].first_chunk().expect("each row is padded")
    }

    /// Returns neighbouring texels of a column, from `y` downwards. The column repeats.
    #[inline(always)]
    pub fn texels_down(&self, x: u32, y: u32) -> &Lanes<u8> {
        self.texels.columns.line(x as usize)[y as usize..].first_chunk().expect("each column is padded")
    }

    /// Fills `out` with texels of column `x` that are `step` apart, from row `v` downwards. Both are in fixed point. The
    /// column repeats.
    pub fn copy_column(&self, x: u32, mut v: u32, step: u32, out: &mut [Lanes<u8>]) {
        let height = self.texels.columns.along;
        if step == TEXEL as u32 {
            let group_step = height.wrap(i64::from(step) * BLOCK_WIDTH as i64);
            for texels in out {
                *texels = *self.texels_down(x, v >> 16);
                v = height.advance(v, group_step);
            }
        } else {
            let column = self.texels.columns.line(x as usize);
            let step = height.wrap(step.into());
            for texel in out.as_flattened_mut() {
                *texel = column[v as usize >> 16];
                v = height.advance(v, step);
            }
        }
    }

    /// Returns the palette index of each of the texture's own colours, at one of the light levels that the texture was
    /// created with.
    #[inline]
    pub fn light(&self, light: u8) -> ColourLookup<'_> {
        self.light_tables().get(light)
    }

    #[inline(always)]
    pub(crate) fn light_tables(&self) -> TextureLights<'_> {
        TextureLights { entries: &self.lit_colours, stride: self.light_stride, count: self.colours.len() }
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
