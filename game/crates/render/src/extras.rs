//! What plugins add to a frame.

use std::sync::Arc;

use pilaster_api::host::{Colours, Image, Look};
use raster::Texture;
use world::Point;

use crate::lighting::lights;

/// One plugin's images, laid out for drawing.
#[derive(Clone)]
pub struct ExtraImages(pub(crate) Arc<[Texture]>);

impl ExtraImages {
    pub fn new(images: &[Image], colours: &Colours) -> Self {
        let lights = lights(colours);
        let texture = |image: &Image| Texture::new(image.width, image.height, &image.indices, &image.opaque, &lights);
        Self(images.iter().map(texture).collect())
    }
}

pub struct ExtraSprite {
    pub at: Point,
    /// Of its anchor.
    pub height: f64,
    pub images: ExtraImages,
    pub look: Look,
}

#[derive(Default)]
pub struct Extras {
    pub sprites: Vec<ExtraSprite>,
    pub wants_depth: bool,
}
