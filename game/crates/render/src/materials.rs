//! A map's art, laid out for drawing.

use std::collections::HashMap;
use std::sync::Arc;

use pilaster_api::host::Colours;
use raster::Texture;
use world::{Animation, Art, Picture, TextureId, ThingFrame};

use crate::lighting::lights;

/// An index into `Materials::paints`.
pub(crate) type Paint = u32;

pub struct Materials {
    pub colours: Arc<Colours>,
    pub(crate) paints: Vec<Texture>,
    textures: Vec<Animation<Paint>>,
    /// Each frame with its anchor.
    pub(crate) sprites: Vec<Animation<(Paint, [i32; 2])>>,
    pub(crate) frames: Vec<Option<ThingFrame>>,
    pub(crate) sky: Animation<Paint>,
    /// For where a ray meets nothing at all.
    pub(crate) void: Paint,
}

impl Materials {
    pub fn new(art: &Art) -> Self {
        let colours = Arc::new(Colours::new(art.palette.clone(), *art.light));
        let (mut paints, lights) = (Vec::new(), lights(&colours));
        let mut add = |picture: &Picture| {
            paints.push(Texture::new(picture.width, picture.height, &picture.indices, &picture.opaque, &lights));
            paints.len() as Paint - 1
        };
        let mut added = HashMap::new();
        let mut add_once = |animation: &Arc<Animation>| {
            added
                .entry(Arc::as_ptr(animation))
                .or_insert_with(|| animation.map(|picture| (add(picture), picture.anchor)))
                .clone()
        };
        let textures = art.textures.iter().map(|texture| add_once(texture).map(|&(paint, _)| paint)).collect();
        let sprites = art.sprites.iter().map(add_once).collect();
        let sky = art.sky.map(&mut add);
        let void = add(&Picture::from_fn(1, 1, |_, _| art.palette.nearest([0; 3])));
        Self { colours, paints, textures, sprites, frames: art.frames.clone(), sky, void }
    }

    /// The frame that a texture shows at that time.
    #[inline]
    pub(crate) fn paint(&self, texture: TextureId, milliseconds: u64) -> Paint {
        *self.textures[texture.0 as usize].at(milliseconds)
    }

    #[inline]
    pub(crate) fn texture(&self, paint: Paint) -> &Texture {
        &self.paints[paint as usize]
    }
}
