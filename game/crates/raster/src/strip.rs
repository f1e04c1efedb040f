//! A frame cut into upright strips, so that each thread draws its own columns.

use std::marker::PhantomData;
use std::ops::Range;

use pilaster_api::Frame;

use crate::TILE_WIDTH;

/// Strips begin on a tile, so that none cuts a vector, and two threads seldom share a cache line.
const ALIGNMENT: usize = TILE_WIDTH;

/// Sole access to some columns of a frame, or of its depths, on every row.
pub struct Strip<'a, Pixel = u8> {
    frame: *mut Pixel,
    stride: usize,
    height: usize,
    columns: Range<usize>,
    borrow: PhantomData<&'a mut [Pixel]>,
}

// SAFETY: a strip stands for a `&mut` to pixels that no other strip can reach.
unsafe impl<Pixel: Send> Send for Strip<'_, Pixel> {}

impl<'a> Strip<'a> {
    /// At most `count` strips of nearly equal width, from left to right.
    pub fn split(frame: &'a mut Frame<'_>, count: usize) -> impl Iterator<Item = Self> + Send {
        let (width, stride) = (frame.width(), frame.stride());
        Self::split_rows(frame.pixels_mut(), width, stride, count)
    }
}

impl<'a, Pixel: Send> Strip<'a, Pixel> {
    /// The same cuts, in any rows that are as wide.
    pub fn split_rows(
        rows: &'a mut [Pixel],
        width: usize,
        stride: usize,
        count: usize,
    ) -> impl Iterator<Item = Self> + Send {
        assert!((1..=stride).contains(&width));
        let height = rows.len() / stride;
        let whole = Self { stride, height, columns: 0..width, frame: rows.as_mut_ptr(), borrow: PhantomData };
        let blocks = whole.columns.end.div_ceil(ALIGNMENT);
        let count = count.clamp(1, blocks);
        (1..=count).scan(whole, move |rest, number| {
            let border = (blocks * number / count * ALIGNMENT).min(rest.columns.end);
            let start = std::mem::replace(&mut rest.columns.start, border);
            Some(Self { columns: start..border, ..*rest })
        })
    }

    /// In the frame's coordinates.
    #[inline]
    pub fn columns(&self) -> Range<usize> {
        self.columns.clone()
    }

    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The top left pixel of a rectangle and the frame's stride, if the strip holds all of it.
    #[inline]
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    pub(crate) fn rectangle(&mut self, x: usize, y: usize, [width, height]: [usize; 2]) -> Option<(*mut Pixel, usize)> {
        let fits = self.columns.start <= x && x + width <= self.columns.end && y + height <= self.height;
        fits.then(|| (self.frame.wrapping_add(y * self.stride + x), self.stride))
    }

    /// Row `y`, from column `x` of the frame to the strip's right edge.
    #[inline]
    pub fn row_from(&mut self, x: usize, y: usize) -> &mut [Pixel] {
        assert!(y < self.height && self.columns.contains(&x));
        // SAFETY: there are `stride * height` pixels with `width <= stride`, and the assertion
        // keeps this slice within one row and within the columns that this strip alone owns.
        unsafe { std::slice::from_raw_parts_mut(self.frame.add(y * self.stride + x), self.columns.end - x) }
    }
}
