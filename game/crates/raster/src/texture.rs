//! A picture laid out for the kernels.

/// Each line goes on for this many texels, wrapping round, so that a vector load needs no wrap.
pub(crate) const EXTRA_TEXELS: usize = 32;
/// And the lines themselves go on for this many more.
const EXTRA_LINES: usize = 16;

/// A texture's size along one axis, in 16.16 fixed point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Period(pub u32);

impl Period {
    #[inline]
    pub fn wrap(self, position: i64) -> u32 {
        if self.0.is_power_of_two() {
            position as u32 & (self.0 - 1)
        } else {
            position.rem_euclid(self.0.into()) as u32
        }
    }

    /// What wraps a whole number of texels, if the size is a power of two.
    #[inline]
    pub fn texel_mask(self) -> Option<usize> {
        self.0.is_power_of_two().then(|| (self.0 as usize >> 16) - 1)
    }

    /// Both arguments must be wrapped already.
    #[inline]
    pub fn advance(self, position: u32, step: u32) -> u32 {
        let next = position + step;
        next.min(next.wrapping_sub(self.0))
    }
}

/// Texels in parallel lines: a picture's columns, or its rows.
#[derive(Debug)]
pub(crate) struct Lines {
    pub texels: Box<[u8]>,
    pub stride: usize,
    pub along: Period,
    pub across: Period,
}

impl Lines {
    fn new(length: usize, count: usize, texel: impl Fn(usize, usize) -> u8) -> Self {
        let stride = length + EXTRA_TEXELS;
        let mut texels = Vec::with_capacity(stride * (count + EXTRA_LINES));
        for line in (0..count).cycle().take(count + EXTRA_LINES) {
            texels.extend((0..length).cycle().take(stride).map(|along| texel(line, along)));
        }
        let [along, across] = [length, count].map(|size| Period((size as u32) << 16));
        Self { texels: texels.into(), stride, along, across }
    }

    #[inline]
    pub fn line(&self, index: usize) -> &[u8] {
        &self.texels[index * self.stride..][..self.stride]
    }
}

/// A picture of any size that tiles in both directions.
#[derive(Debug)]
pub struct Texture {
    pub(crate) columns: Lines,
    pub(crate) rows: Lines,
    /// By column, 255 or 0. Absent when there are no holes.
    pub(crate) opacity: Option<Lines>,
}

impl Texture {
    /// From row-major pixels. Each side must be from 1 to 32,767.
    pub fn new(width: usize, height: usize, indices: &[u8], opaque: &[bool]) -> Self {
        assert!([width, height].iter().all(|side| (1..1 << 15).contains(side)));
        let opacity = |x: usize, y: usize| if opaque[y * width + x] { 255 } else { 0 };
        Self {
            columns: Lines::new(height, width, |x, y| indices[y * width + x]),
            rows: Lines::new(width, height, |y, x| indices[y * width + x]),
            opacity: opaque.contains(&false).then(|| Lines::new(height, width, opacity)),
        }
    }

    #[inline]
    pub fn width(&self) -> u32 {
        self.rows.along.0 >> 16
    }

    #[inline]
    pub fn height(&self) -> u32 {
        self.columns.along.0 >> 16
    }

    #[inline]
    pub fn has_holes(&self) -> bool {
        self.opacity.is_some()
    }

    /// The column and fixed-point row that a fixed-point position wraps to.
    #[inline]
    pub fn wrap(&self, u: i64, v: i64) -> (u16, u32) {
        ((self.columns.across.wrap(u) >> 16) as u16, self.columns.along.wrap(v))
    }
}
