//! The picture that hooks and back ends see.

/// A borrowed row-major picture of palette indices, with the origin at the top left.
#[derive(Debug)]
pub struct Frame<'a> {
    pixels: &'a mut [u8],
    width: usize,
    height: usize,
    stride: usize,
}

impl<'a> Frame<'a> {
    /// The widest frame that the engine draws.
    pub const MAX_WIDTH: usize = 7680;
    /// The tallest frame that the engine draws.
    pub const MAX_HEIGHT: usize = 4320;

    /// Wraps rows that start `stride` bytes apart.
    ///
    /// # Panics
    /// If a side is zero or past its limit, `stride` is under `width`, or `pixels` is shorter
    /// than `stride * height`.
    pub fn new(pixels: &'a mut [u8], width: usize, height: usize, stride: usize) -> Self {
        assert!(
            (1..=Self::MAX_WIDTH).contains(&width) && (1..=Self::MAX_HEIGHT).contains(&height),
            "a frame cannot be {width}x{height}"
        );
        assert!(
            stride >= width && pixels.len() / stride >= height,
            "{} bytes at a stride of {stride} cannot hold a {width}x{height} frame",
            pixels.len()
        );
        Self { pixels: &mut pixels[..stride * height], width, height, stride }
    }

    /// Pixels across.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Pixels down.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Bytes from the start of one row to the start of the next.
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// All `stride * height` bytes, with any padding after each row.
    pub fn pixels_mut(&mut self) -> &mut [u8] {
        self.pixels
    }

    /// The rows from top to bottom, without padding.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.pixels.chunks_exact(self.stride).map(|row| &row[..self.width])
    }

    /// Fills the part of a rectangle that lies within the frame.
    pub fn fill_rect(&mut self, x: i32, y: i32, width: u32, height: u32, colour: u8) {
        let clip = |start: i32, length: u32, limit: usize| {
            let clamp = |at: i64| at.clamp(0, limit as i64) as usize;
            clamp(start.into())..clamp(i64::from(start) + i64::from(length))
        };
        let columns = clip(x, width, self.width);
        for row in clip(y, height, self.height) {
            self.pixels[row * self.stride..][columns.clone()].fill(colour);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rectangle_is_clipped_to_the_frame_and_spares_the_padding() {
        let mut pixels = [0; 8];
        let mut frame = Frame::new(&mut pixels, 3, 2, 4);
        frame.fill_rect(1, -5, u32::MAX, 6, 7);
        frame.fill_rect(i32::MAX, i32::MIN, u32::MAX, u32::MAX, 9);
        assert_eq!(pixels, [0, 7, 7, 0, 0, 0, 0, 0]);
    }

    #[test]
    #[should_panic(expected = "cannot hold")]
    fn too_few_bytes_are_refused() {
        Frame::new(&mut [0; 7], 3, 2, 4);
    }
}
