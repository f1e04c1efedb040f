//! What a frame has besides its scene: lights, decals, the sprites that plugins add, and options.

use std::collections::HashMap;
use std::sync::Arc;

use pilaster_api::EffectSprite;
use pilaster_api::host::ColourTables;
use pilaster_api::world::{Decal, Glow, Light};
use raster::Texture;
use world::{Animation, Grid, Picture, Point};

use crate::lighting::lights;
use crate::looks::Looks;

/// An effect sprite, with its picture converted to a texture.
pub struct ExtraSprite {
    pub at: Point,
    /// The height of the sprite's anchor point.
    pub height: f64,
    /// One texture for each frame of the sprite's animation.
    pub textures: Arc<[Texture]>,
    pub frame: usize,
    pub scale: [f32; 2],
    pub anchor: [f32; 2],
    pub light: u8,
    pub opacity: u8,
    pub is_shadow: bool,
}

struct ConvertedAnimation {
    /// While this is held, no other animation can get the original's address.
    original: Arc<Animation>,
    textures: Arc<[Texture]>,
}

/// The textures that have been made for effect sprites, by the address of their animation.
#[derive(Default)]
pub struct EffectTextures(HashMap<usize, ConvertedAnimation>);

impl EffectTextures {
    /// Drops every texture, as is needed when the light tables change.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Drops the textures of the animations that nobody else holds any more.
    pub fn forget_unused(&mut self) {
        self.0.retain(|_, converted| Arc::strong_count(&converted.original) > 1);
    }

    pub fn convert(&mut self, sprite: &EffectSprite, colours: &ColourTables) -> ExtraSprite {
        let EffectSprite { position: [x, y, height], frame, scale, anchor, light, opacity, is_shadow, .. } = *sprite;
        let converted = self.0.entry(Arc::as_ptr(&sprite.animation).addr()).or_insert_with(|| {
            let lights = lights(colours);
            let to_texture = |own: &Picture| Texture::new(own.width, own.height, &own.indices, &own.opaque, &lights);
            let textures = sprite.animation.frames().map(to_texture).collect();
            ConvertedAnimation { original: Arc::clone(&sprite.animation), textures }
        });
        let textures = Arc::clone(&converted.textures);
        ExtraSprite { at: Point::from_units([x, y]), height, textures, frame, scale, anchor, light, opacity, is_shadow }
    }
}

#[derive(Default)]
pub struct Extras {
    pub sprites: Vec<ExtraSprite>,
    pub lights: Vec<Light>,
    /// The map's lines, which stop the lights. Without them, no lights are drawn.
    pub light_blockers: Option<Arc<Grid>>,
    /// The glow of each sector's floor. The list may be empty.
    pub floor_glows: Vec<Option<Glow>>,
    pub decals: Vec<Decal>,
    pub looks: Looks,
    pub wants_depth: bool,
    pub uses_mipmaps: bool,
}
