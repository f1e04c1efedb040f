//! The perspective that the renderers draw in, and that plugins' points are projected by.

/// What shapes the picture, besides the frame's size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// A pixel's height over its width.
    pub pixel_aspect: f64,
    /// At 1, a 4:3 picture sees 90 degrees across. Wider ones see more.
    pub zoom: f64,
}

impl Lens {
    pub const PLAIN: Self = Self { pixel_aspect: 1.0, zoom: 1.0 };

    /// The focal lengths in pixels, across and up, and the row whose top edge is the horizon. The world
    /// is shown 1.2 times as tall as it is, which is the shape that its art is drawn for.
    #[inline]
    pub fn focus(self, height: usize, pitch: f64) -> ([f64; 2], f64) {
        let zoomed = height as f64 * self.zoom;
        let focal = [zoomed * self.pixel_aspect.clamp(0.5, 2.0) * 2.0 / 3.0, zoomed * 0.8];
        (focal, (height / 2) as f64 + (pitch * focal[1]).round())
    }
}
