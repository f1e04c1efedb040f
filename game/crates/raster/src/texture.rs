//! A picture laid out for the kernels.
//!
//! A picture seldom uses more than a few dozen of the 256 colours. So its texels number its own colours, and it has
//! its own short table for each light, which a vector looks up in a few shuffles where the whole table takes sixteen.

use crate::WIDEST_VECTOR;

/// What each index becomes.
pub type Table = [u8; 256];

/// The pixels of a span that share their loads. Lines and their texels go on for this many more, wrapping round.
pub(crate) const LANE: usize = 16;
/// The texel of a hole, in a texture's shape.
pub(crate) const HOLE: u8 = 0;

/// A texture's size along one axis, in 16.16 fixed point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Period(pub u32);

impl Period {
    #[inline]
    pub fn wrap(self, position: i64) -> u32 {
        if self.0 & (self.0 - 1) == 0 {
            position as u32 & (self.0 - 1)
        } else {
            position.rem_euclid(self.0.into()) as u32
        }
    }

    /// What wraps a whole number of texels, if the size is a power of two.
    #[inline]
    pub fn texel_mask(self) -> Option<usize> {
        (self.0 & (self.0 - 1) == 0).then(|| (self.0 as usize >> 16) - 1)
    }

    /// Both arguments must be wrapped already.
    #[inline]
    pub fn advance(self, position: u32, step: u32) -> u32 {
        let next = position + step;
        next.min(next.wrapping_sub(self.0))
    }
}

/// Texels in parallel lines: a picture's columns, or its rows. A whole vector can be read from any texel.
#[derive(Debug)]
pub(crate) struct Lines {
    pub texels: Box<[u8]>,
    pub stride: usize,
    pub along: Period,
    pub across: Period,
}

impl Lines {
    fn new(length: usize, extra: usize, count: usize, texel: impl Fn(usize, usize) -> u8) -> Self {
        let stride = length + extra;
        let mut texels = Vec::with_capacity(stride * (count + LANE) + WIDEST_VECTOR);
        for line in (0..count).cycle().take(count + LANE) {
            let start = texels.len();
            texels.extend((0..length).map(|along| texel(line, along)));
            (start..start + extra).for_each(|earlier| texels.push(texels[earlier]));
        }
        texels.extend([HOLE; WIDEST_VECTOR]);
        let [along, across] = [length, count].map(|size| Period((size as u32) << 16));
        Self { texels: texels.into(), stride, along, across }
    }

    /// From that line on.
    #[inline]
    pub fn line(&self, index: usize) -> &[u8] {
        &self.texels[index * self.stride..]
    }
}

#[derive(Debug)]
pub(crate) struct Texels {
    /// Each goes on round for a whole vector.
    pub columns: Lines,
    pub rows: Lines,
}

impl Texels {
    fn new(width: usize, height: usize, texels: &[u8]) -> Self {
        Self {
            columns: Lines::new(height, WIDEST_VECTOR, width, |x, y| texels[y * width + x]),
            rows: Lines::new(width, LANE, height, |y, x| texels[y * width + x]),
        }
    }
}

/// A table of which only the first `count` entries are ever asked for.
#[derive(Clone, Copy)]
pub(crate) struct Light<'a> {
    pub table: &'a Table,
    pub count: usize,
}

impl<'a> Light<'a> {
    #[inline]
    pub fn whole(table: &'a Table) -> Self {
        Self { table, count: table.len() }
    }
}

#[derive(Debug)]
enum Holes {
    None,
    /// They are the texels that are [`HOLE`].
    Numbered,
    /// All 256 numbers are taken by colours, so the shape is a picture of its own.
    Apart(Box<Texels>),
}

/// A picture of any size that tiles in both directions.
#[derive(Debug)]
pub struct Texture {
    pub(crate) texels: Texels,
    holes: Holes,
    colour_count: usize,
    /// For each light, what each of its colours becomes.
    lit: Box<[u8]>,
}

impl Texture {
    /// From row-major pixels, for drawing in any of `lights`. Each side must be from 1 to 32,767. Where holes are drawn
    /// as if solid, they may all take the first one's index.
    pub fn new(width: usize, height: usize, indices: &[u8], opaque: &[bool], lights: &[Table]) -> Self {
        assert!([width, height].iter().all(|side| (1..1 << 15).contains(side)));
        let pixels = || indices.iter().zip(opaque);
        let mut is_used = [false; 256];
        pixels().for_each(|(&index, &is_opaque)| is_used[usize::from(index)] |= is_opaque);
        let first_hole = pixels().find(|(_, is_opaque)| !**is_opaque).map(|(&index, _)| index);
        let numbered_hole = first_hole.filter(|_| is_used.contains(&false));

        let (mut colours, mut numbers) = (Vec::from_iter(numbered_hole), [HOLE; 256]);
        for index in (0..=u8::MAX).filter(|&index| is_used[usize::from(index)]) {
            numbers[usize::from(index)] = colours.len() as u8;
            colours.push(index);
        }
        let number = |(&index, &is_opaque): (&u8, &bool)| if is_opaque { numbers[usize::from(index)] } else { HOLE };
        let holes = match (first_hole, numbered_hole) {
            (None, _) => Holes::None,
            (_, Some(_)) => Holes::Numbered,
            _ => {
                Holes::Apart(Box::new(Texels::new(width, height, &Vec::from_iter(opaque.iter().map(|&is| is.into())))))
            }
        };
        let lit = lights.iter().flat_map(|light| colours.iter().map(|&index| light[usize::from(index)]));
        Self {
            texels: Texels::new(width, height, &Vec::from_iter(pixels().map(number))),
            holes,
            colour_count: colours.len(),
            lit: lit.chain([0; 256]).collect(),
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

    /// The column and fixed-point row that a fixed-point position wraps to.
    #[inline]
    pub fn wrap(&self, u: i64, v: i64) -> (u16, u32) {
        let Lines { along, across, .. } = self.texels.columns;
        ((across.wrap(u) >> 16) as u16, along.wrap(v))
    }

    #[inline]
    pub(crate) fn light(&self, light: u8) -> Light<'_> {
        let table = self.lit[usize::from(light) * self.colour_count..].first_chunk().expect("there is no such light");
        Light { table, count: self.colour_count }
    }

    /// Texels that are [`HOLE`] just where it has holes, if it has any. They are mostly its own.
    #[inline]
    pub(crate) fn shape(&self) -> Option<&Texels> {
        match &self.holes {
            Holes::None => None,
            Holes::Numbered => Some(&self.texels),
            Holes::Apart(shape) => Some(shape),
        }
    }
}
