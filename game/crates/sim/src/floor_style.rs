//! The parts of a floor that an action can change or copy to another sector.

use world::rules::EffectId;
use world::{Surface, TextureId};

/// A sector's floor texture and its effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloorStyle {
    /// `None` is the sky.
    pub texture: Option<u32>,
    pub effect: Option<EffectId>,
}

impl FloorStyle {
    pub fn new(surface: Surface, effect: Option<EffectId>) -> Self {
        Self { texture: surface.texture().map(|texture| texture.0), effect }
    }

    pub fn surface(self) -> Surface {
        self.texture.map_or(Surface::Sky, |texture| Surface::Texture(TextureId(texture)))
    }
}
