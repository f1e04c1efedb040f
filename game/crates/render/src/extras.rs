//! What a frame has besides its scene: lights, decals, the sprites that plugins add, and options.

use std::sync::Arc;

use pilaster_api::host::{ColourTables, ResolvedSprite};
use pilaster_api::world::{Decal, Glow, Light};
use raster::Texture;
use world::{Grid, Picture, Point};

use crate::lighting::lights;

/// One plugin's images, converted to textures for drawing.
#[derive(Clone)]
pub struct ExtraImages(pub(crate) Arc<[Texture]>);

impl ExtraImages {
    pub fn new(images: &[Picture], colours: &ColourTables) -> Self {
        let lights = lights(colours);
        let texture = |image: &Picture| Texture::new(image.width, image.height, &image.indices, &image.opaque, &lights);
        Self(images.iter().map(texture).collect())
    }
}

pub struct ExtraSprite {
    pub at: Point,
    /// The height of the sprite's anchor point.
    pub height: f64,
    pub images: ExtraImages,
    pub look: ResolvedSprite,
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
    pub wants_depth: bool,
    pub uses_mipmaps: bool,
}
