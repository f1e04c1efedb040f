//! A frame cut into upright strips, so that each thread draws its own columns.

use std::marker::PhantomData;
use std::ops::Range;

use pilaster_api::Frame;

/// Strips begin at multiples of this, so that two threads seldom share a cache line.
const ALIGNMENT: usize = 64;

/// Sole access to some columns of a frame, on every row.
pub struct Strip<'a> {
    frame: *mut u8,
    stride: usize,
    height: usize,
    columns: Range<usize>,
    borrow: PhantomData<&'a mut [u8]>,
}

// SAFETY: a strip stands for a `&mut` to bytes that no other strip can reach.
unsafe impl Send for Strip<'_> {}

impl<'a> Strip<'a> {
    /// At most `count` strips of nearly equal width, from left to right.
    pub fn split(frame: &'a mut Frame<'_>, count: usize) -> impl Iterator<Item = Self> + Send {
        let whole = Self {
            stride: frame.stride(),
            height: frame.height(),
            columns: 0..frame.width(),
            frame: frame.pixels_mut().as_mut_ptr(),
            borrow: PhantomData,
        };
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

    /// Row `y`, from column `x` of the frame to the strip's right edge.
    #[inline]
    pub fn row_from(&mut self, x: usize, y: usize) -> &mut [u8] {
        assert!(y < self.height && self.columns.contains(&x));
        // SAFETY: `Frame` holds `stride * height` bytes with `width <= stride`, and the assertion
        // keeps this slice within one row and within the columns that this strip alone owns.
        unsafe { std::slice::from_raw_parts_mut(self.frame.add(y * self.stride + x), self.columns.end - x) }
    }
}
