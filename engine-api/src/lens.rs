//! The perspective projection, which the renderers and the plugins' `project` function share.

/// The parameters of the projection, other than the frame's size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// A pixel's height divided by its width.
    pub pixel_aspect: f64,
    /// The zoom factor. At 1, a 4:3 frame has a horizontal field of view of 90 degrees. Wider frames show more.
    pub zoom: f64,
}

impl Lens {
    pub const PLAIN: Self = Self { pixel_aspect: 1.0, zoom: 1.0 };

    /// Returns the horizontal and vertical focal lengths in pixels, for a frame of this height. The world is stretched
    /// vertically by 1.2, because its art is drawn for that shape.
    #[inline]
    pub fn focal_lengths(self, height: usize) -> [f64; 2] {
        let zoomed = height as f64 * self.zoom;
        [zoomed * self.pixel_aspect.clamp(0.5, 2.0) * 2.0 / 3.0, zoomed * 0.8]
    }

    /// Returns the row whose top edge is the horizon.
    #[inline]
    pub fn horizon(self, height: usize, pitch: f64) -> f64 {
        let [_, vertical] = self.focal_lengths(height);
        (height / 2) as f64 + (pitch * vertical).round()
    }
}
