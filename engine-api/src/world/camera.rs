//! Where a frame is seen from.

use crate::lens::Lens;

/// The eye's place, its direction and its field of view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The eye's x, y and z.
    pub position: [f64; 3],
    /// The direction in which the eye looks.
    pub angle: f64,
    /// The slope of the line of sight. Positive looks up. The picture is sheared, not tilted.
    pub pitch: f64,
    /// At 1, a 4:3 picture sees 90 degrees across. A larger zoom sees less.
    pub zoom: f64,
    /// A pixel's height over its width, as it is shown: 1.2 at 320x200.
    pub pixel_aspect: f64,
    #[doc(hidden)]
    pub _more: (),
}

impl Default for Camera {
    fn default() -> Self {
        Self { position: [0.0; 3], angle: 0.0, pitch: 0.0, zoom: 1.0, pixel_aspect: 1.0, _more: () }
    }
}

impl Camera {
    /// How many pixels one map unit covers at a distance of one unit: across, and up.
    pub fn focal_lengths(&self, frame_height: usize) -> [f64; 2] {
        self.lens().focal_lengths(frame_height)
    }

    /// The row of the frame whose top edge is the horizon.
    pub fn horizon(&self, frame_height: usize) -> f64 {
        self.lens().horizon(frame_height, self.pitch)
    }

    #[doc(hidden)]
    pub fn lens(&self) -> Lens {
        Lens { pixel_aspect: self.pixel_aspect, zoom: self.zoom }
    }
}
