//! Makes a sprite from a picture, and sets the sprite's drawing options.

use super::{Picture, Sprite};
use crate::abi::{PILASTER_AUTOMATIC, PILASTER_CENTRED, own_size};

impl Picture {
    /// Makes an opaque sprite of the picture at scale 1. An animated picture plays in game time.
    pub fn sprite(&self) -> Sprite {
        Sprite {
            size: own_size::<Sprite>(),
            picture: self.id,
            frame: PILASTER_AUTOMATIC,
            light: PILASTER_AUTOMATIC,
            scale: [1.0; 2],
            opacity: 1.0,
            flags: 0,
        }
    }
}

impl Sprite {
    /// Shows one animation frame. Frames count from 0, and wrap round after the last.
    #[must_use]
    pub fn frame(self, frame: u32) -> Self {
        Self { frame: frame.min(i32::MAX as u32) as i32, ..self }
    }

    /// Sets the size of one pixel of the picture: in map units in the world, or in pixels on the frame.
    #[must_use]
    pub fn scale(self, scale: f32) -> Self {
        self.stretch(scale, scale)
    }

    /// Like [`scale`](Self::scale), with separate horizontal and vertical scales.
    #[must_use]
    pub fn stretch(self, across: f32, down: f32) -> Self {
        Self { scale: [across, down], ..self }
    }

    /// Sets the sprite's light level, which works like a sector's: 0 is dark, and 255 never fades with distance. The
    /// default is the sector's light for a sprite in the world, and full light for a sprite drawn on the frame.
    #[must_use]
    pub fn light(self, light: u8) -> Self {
        Self { light: light.into(), ..self }
    }

    /// Sets the opacity, from 0 (invisible) to 1 (opaque), in 16 steps. Only an opaque sprite affects the depth buffer.
    #[must_use]
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Puts the sprite's centre at the given point, instead of its base (in the world) or top left corner (on the
    /// frame).
    #[must_use]
    pub fn centred(self) -> Self {
        Self { flags: self.flags | PILASTER_CENTRED, ..self }
    }
}
