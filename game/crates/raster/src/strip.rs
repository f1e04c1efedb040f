//! Splits a frame into vertical strips, so that each thread draws its own columns.

use std::marker::PhantomData;
use std::ops::Range;

use pilaster_api::Frame;

use crate::tile::TILE_WIDTH;

/// Exclusive access to a range of columns, on every row of a frame or of its depth buffer.
pub struct FrameStrip<'a, Pixel = u8> {
    frame: *mut Pixel,
    stride: usize,
    height: usize,
    columns: Range<usize>,
    borrow: PhantomData<&'a mut [Pixel]>,
}

// SAFETY: a strip acts as a `&mut` to pixels that no other strip can access.
unsafe impl<Pixel: Send> Send for FrameStrip<'_, Pixel> {}

impl<'a> FrameStrip<'a> {
    /// Creates one strip with all the columns of a frame.
    pub fn of_frame(frame: &'a mut Frame<'_>) -> Self {
        let width = frame.width();
        let stride = frame.stride();
        Self::of_rows(frame.pixels_mut(), width, stride)
    }
}

impl<'a, Pixel: Send> FrameStrip<'a, Pixel> {
    /// Creates one strip with all the columns of any row-major buffer.
    pub fn of_rows(rows: &'a mut [Pixel], width: usize, stride: usize) -> Self {
        assert!((1..=stride).contains(&width));
        Self { stride, height: rows.len() / stride, columns: 0..width, frame: rows.as_mut_ptr(), borrow: PhantomData }
    }

    /// Removes the columns to the left of frame column `border`, and returns them as a new strip. `border` must be a
    /// multiple of [`TILE_WIDTH`], or the strip's right edge. So no border splits a SIMD vector, and two threads rarely
    /// share a cache line.
    pub fn split_off_left(&mut self, border: usize) -> Self {
        assert!(border == self.columns.end || (self.columns.contains(&border) && border.is_multiple_of(TILE_WIDTH)));
        let start = std::mem::replace(&mut self.columns.start, border);
        Self { columns: start..border, ..*self }
    }

    /// Returns the columns of this strip, in frame coordinates.
    #[inline]
    pub fn columns(&self) -> Range<usize> {
        self.columns.clone()
    }

    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// Returns a pointer to a rectangle's top left pixel, and the frame's stride. Returns `None` unless the whole
    /// rectangle is inside the strip.
    #[inline]
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    pub(crate) fn rectangle(&mut self, x: usize, y: usize, [width, height]: [usize; 2]) -> Option<(*mut Pixel, usize)> {
        let fits = self.columns.start <= x && x + width <= self.columns.end && y + height <= self.height;
        fits.then(|| (self.frame.wrapping_add(y * self.stride + x), self.stride))
    }

    /// Returns row `y`, from frame column `x` to the strip's right edge.
    #[inline]
    pub fn row_from(&mut self, x: usize, y: usize) -> &mut [Pixel] {
        assert!(y < self.height && self.columns.contains(&x));
        // SAFETY: there are `stride * height` pixels with `width <= stride`, and the assertion
        // keeps this slice within one row and within the columns that this strip alone owns.
        unsafe { std::slice::from_raw_parts_mut(self.frame.add(y * self.stride + x), self.columns.end - x) }
    }
}
