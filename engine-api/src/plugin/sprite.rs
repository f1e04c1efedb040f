//! From a picture to a way of showing it.

use super::{Picture, Sprite};
use crate::abi::{PILASTER_AUTOMATIC, PILASTER_CENTRED, own_size};

impl Picture {
    /// The picture at its own size, solid, and playing its frames by the game's time.
    pub fn sprite(&self) -> Sprite {
        let (size, frame, light) = (own_size::<Sprite>(), PILASTER_AUTOMATIC, PILASTER_AUTOMATIC);
        Sprite { size, picture: self.id, frame, light, scale: [1.0; 2], opacity: 1.0, flags: 0 }
    }
}

impl Sprite {
    /// Shows one frame, counting from 0 and wrapping round.
    #[must_use]
    pub fn frame(self, frame: u32) -> Self {
        Self { frame: frame.min(i32::MAX as u32) as i32, ..self }
    }

    /// Makes each of its pixels this many map units in the world, or this many pixels on the frame.
    #[must_use]
    pub fn scale(self, scale: f32) -> Self {
        self.stretch(scale, scale)
    }

    /// The same, with a scale for each direction.
    #[must_use]
    pub fn stretch(self, across: f32, down: f32) -> Self {
        Self { scale: [across, down], ..self }
    }

    /// Lights it as a sector would, from 0 (dark) to 255, which never fades. Left alone, it has
    /// its sector's light in the world and full light on the frame.
    #[must_use]
    pub fn light(self, light: u8) -> Self {
        Self { light: light.into(), ..self }
    }

    /// From 0 (unseen) to 1 (solid), in 16 steps. Only a solid sprite counts in the depth.
    #[must_use]
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Puts its middle at the point given, rather than its foot or its top left corner.
    #[must_use]
    pub fn centred(self) -> Self {
        Self { flags: self.flags | PILASTER_CENTRED, ..self }
    }
}
