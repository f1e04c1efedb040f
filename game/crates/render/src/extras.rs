//! The sprites and options that plugins add to a frame.

use std::sync::Arc;

use pilaster_api::host::{ColourTables, ResolvedSprite};
use raster::Texture;
use world::{Picture, Point};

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
    pub wants_depth: bool,
}
