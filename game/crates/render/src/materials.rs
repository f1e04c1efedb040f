//! A map's art, converted to textures for drawing.

use std::collections::HashMap;
use std::sync::Arc;

use pilaster_api::host::ColourTables;
use raster::Texture;
use world::{Animation, Art, Picture, TextureId, ThingFrame};

use crate::lighting::lights;

/// An index into `Materials::textures`.
pub(crate) type TextureIndex = u32;

pub struct Materials {
    pub colours: Arc<ColourTables>,
    pub(crate) textures: Vec<Texture>,
    animations: Vec<Animation<TextureIndex>>,
    /// The animation of each sprite. Each frame is a texture and its anchor point.
    pub(crate) sprites: Vec<Animation<(TextureIndex, [i32; 2])>>,
    pub(crate) frames: Vec<Option<ThingFrame>>,
    pub(crate) sky: Animation<TextureIndex>,
    /// The black texture that is drawn where a ray hits nothing.
    pub(crate) void: TextureIndex,
}

impl Materials {
    pub fn new(art: &Art) -> Self {
        let colours = Arc::new(ColourTables::new(art.palette.clone(), *art.light));
        let mut textures = Vec::new();
        let lights = lights(&colours);
        let mut add = |picture: &Picture| {
            textures.push(Texture::new(picture.width, picture.height, &picture.indices, &picture.opaque, &lights));
            textures.len() as TextureIndex - 1
        };
        let mut added = HashMap::new();
        let mut add_once = |animation: &Arc<Animation>| {
            added
                .entry(Arc::as_ptr(animation))
                .or_insert_with(|| animation.map(|picture| (add(picture), picture.anchor)))
                .clone()
        };
        let animations =
            art.textures.iter().map(|texture| add_once(texture).map(|&(texture_index, _)| texture_index)).collect();
        let sprites = art.sprites.iter().map(add_once).collect();
        let sky = art.sky.map(&mut add);
        let void = add(&Picture::from_fn(1, 1, |_, _| art.palette.nearest([0; 3])));
        Self { colours, textures, animations, sprites, frames: art.frames.clone(), sky, void }
    }

    /// Returns the animation frame that a map texture shows at the given time.
    #[inline]
    pub(crate) fn current_frame(&self, texture: TextureId, milliseconds: u64) -> TextureIndex {
        *self.animations[texture.0 as usize].at(milliseconds)
    }

    #[inline]
    pub(crate) fn texture(&self, texture_index: TextureIndex) -> &Texture {
        &self.textures[texture_index as usize]
    }
}
