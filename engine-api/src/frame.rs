//! The frame buffer that overlays, plugins and graphics back ends use.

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

    /// Makes a frame from a buffer whose rows start `stride` bytes apart.
    ///
    /// # Panics
    /// Panics if the width or height is zero or over its limit, if `stride` is less than `width`, or if `pixels` is
    /// shorter than `stride * height`.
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

    /// The width in pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of bytes from the start of one row to the start of the next.
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// All `stride * height` bytes, including any padding after each row.
    pub fn pixels_mut(&mut self) -> &mut [u8] {
        self.pixels
    }

    /// The rows from top to bottom, without padding.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.pixels.chunks_exact(self.stride).map(|row| &row[..self.width])
    }

    /// The mutable rows from top to bottom, without padding.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        self.pixels.chunks_exact_mut(self.stride).map(|row| &mut row[..self.width])
    }

    /// Fills the part of a rectangle that lies within the frame.
    pub fn fill_rect(&mut self, x: i32, y: i32, width: u32, height: u32, colour: u8) {
        self.fill([x.into(), y.into()], [width.into(), height.into()], colour);
    }

    /// Draws the part of a line that lies within the frame. Both ends are included.
    pub fn draw_line(&mut self, from: [i32; 2], to: [i32; 2], thickness: u32, colour: u8) {
        const POSITIVE: i64 = 1 << 32;
        // Step one pixel at a time along the longer axis: 0 for x, or 1 for y.
        let along = usize::from(from[0].abs_diff(to[0]) < from[1].abs_diff(to[1]));
        let [from, to] = if from[along] <= to[along] { [from, to] } else { [to, from] };
        let rise = |axis: usize| f64::from(to[axis]) - f64::from(from[axis]);
        let slope = rise(1 - along) / rise(along).max(1.0);
        let limits = [self.width as i64, self.height as i64];
        let strides = [1, self.stride];
        for step in from[along].max(0)..=to[along].min(limits[along] as i32 - 1) {
            let across = f64::from(from[1 - along]) + (f64::from(step) - f64::from(from[along])) * slope;
            // Adding `POSITIVE` and a half lets the cast do the rounding. `round` is a slow call on baseline x86-64.
            let first = (across + (POSITIVE as f64 + 0.5)) as i64 - POSITIVE - i64::from(thickness / 2);
            for across in first.max(0)..(first + i64::from(thickness)).min(limits[1 - along]) {
                self.pixels[step as usize * strides[along] + across as usize * strides[1 - along]] = colour;
            }
        }
    }

    #[inline]
    pub(crate) fn fill(&mut self, corner: [i64; 2], size: [i64; 2], colour: u8) {
        for row in self.rows_within(corner, size) {
            row.fill(colour);
        }
    }

    /// The rows of a rectangle, clipped to the frame.
    #[inline]
    pub(crate) fn rows_within(&mut self, corner: [i64; 2], size: [i64; 2]) -> impl Iterator<Item = &mut [u8]> {
        let clip = |axis: usize, limit: usize| {
            let clamp = |at: i64| at.clamp(0, limit as i64) as usize;
            clamp(corner[axis])..clamp(corner[axis] + size[axis])
        };
        let columns = clip(0, self.width);
        let rows = clip(1, self.height);
        let rows = self.pixels[rows.start * self.stride..rows.end * self.stride].chunks_mut(self.stride);
        rows.map(move |row| &mut row[columns.clone()])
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
