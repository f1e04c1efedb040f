//! A back end with no display.

use crate::{BackendError, Frame, GraphicsBackend, Palette};

/// Buffers begin on a cache line, as a real display's do.
const ALIGNMENT: usize = 64;

/// Keeps frames in memory: for screenshots, benchmarks and tests.
#[derive(Debug)]
pub struct HeadlessBackend {
    back: Vec<u8>,
    front: Vec<u8>,
    width: usize,
    height: usize,
    pixel_aspect: f64,
    palette: Palette,
}

impl HeadlessBackend {
    /// A back end with square pixels.
    ///
    /// # Panics
    /// If the size is not one that a [`Frame`] can have.
    pub fn new(width: usize, height: usize) -> Self {
        let mut back = vec![0; width.min(Frame::MAX_WIDTH) * height.min(Frame::MAX_HEIGHT) + ALIGNMENT];
        Frame::new(&mut back, width, height, width);
        let palette = Palette::new([[0; 3]; 256]);
        Self { front: back.clone(), back, width, height, pixel_aspect: 1.0, palette }
    }

    /// Sets what [`GraphicsBackend::pixel_aspect`] reports.
    #[must_use]
    pub fn with_pixel_aspect(self, pixel_aspect: f64) -> Self {
        Self { pixel_aspect, ..self }
    }

    /// The frame last flipped: `width * height` palette indices, row by row.
    pub fn front_buffer(&self) -> &[u8] {
        &self.front[padding(&self.front)..][..self.width * self.height]
    }

    /// The palette last set.
    pub fn palette(&self) -> &Palette {
        &self.palette
    }
}

impl GraphicsBackend for HeadlessBackend {
    fn back_buffer(&mut self) -> Frame<'_> {
        let start = padding(&self.back);
        Frame::new(&mut self.back[start..], self.width, self.height, self.width)
    }

    fn set_palette(&mut self, palette: &Palette) -> Result<(), BackendError> {
        self.palette.clone_from(palette);
        Ok(())
    }

    fn flip(&mut self) -> Result<(), BackendError> {
        std::mem::swap(&mut self.back, &mut self.front);
        Ok(())
    }

    fn pixel_aspect(&self) -> f64 {
        self.pixel_aspect
    }
}

fn padding(buffer: &[u8]) -> usize {
    buffer.as_ptr().addr().wrapping_neg() % ALIGNMENT
}
