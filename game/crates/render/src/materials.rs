//! A map's art, converted to textures for drawing.

use std::collections::HashMap;
use std::sync::Arc;

use pilaster_api::host::ColourTables;
use pilaster_api::world::{BlendTable, ColormapId};
use raster::{ColourTable, Texture};
use world::{Animation, Art, LIGHT_ROWS, Picture, Sector, TextureId, ThingFrame};

use crate::colour_cube::ColourCube;
use crate::lighting::{UNLIT, lights};
use crate::mipmaps::{self, MipChooser};
use crate::texel_colours::TexelColours;

/// The sky's top and bottom rows are repeated this many times, for a player who looks up or down with a wide view.
pub(crate) const SKY_PADDING_ROWS: usize = 64;

/// An index into `Materials::textures`.
pub(crate) type TextureIndex = u32;

/// How a texture relates to its mipmaps, which follow it in `Materials::textures`.
#[derive(Clone, Copy)]
struct MipInfo {
    /// The number of smaller copies that follow this texture.
    smaller_levels: u32,
    /// Texels per map unit, across and down.
    scale: [f64; 2],
    /// The geometric mean of the two scales.
    mean_scale: f64,
    /// The texture's height in map units.
    height: f64,
}

/// One frame of a sprite's animation.
#[derive(Clone, Copy)]
pub(crate) struct SpriteFrame {
    pub texture_index: TextureIndex,
    /// In texels from the top left.
    pub anchor: [i32; 2],
    /// Map units per texel, across and down.
    pub texel_size: [f64; 2],
}

pub struct Materials {
    /// The palette, and the light tables that the textures are lit with now.
    pub colours: Arc<ColourTables>,
    /// The usual tables, and then those of each colormap.
    colormaps: Vec<Arc<ColourTables>>,
    pub(crate) blend_tables: Vec<Arc<BlendTable>>,
    pub(crate) cube: ColourCube,
    pub(crate) texel_colours: TexelColours,
    pub(crate) textures: Vec<Texture>,
    /// One entry for each of `textures`.
    mip_infos: Vec<MipInfo>,
    animations: Vec<Animation<TextureIndex>>,
    /// The animation of each sprite.
    pub(crate) sprites: Vec<Animation<SpriteFrame>>,
    /// The farthest that any sprite's picture reaches to the left or right of its anchor, in map units.
    pub(crate) max_sprite_reach: f64,
    pub(crate) frames: Vec<Option<ThingFrame>>,
    pub(crate) sky: Animation<TextureIndex>,
    /// The sectors' own skies.
    pub(crate) skies: Vec<Animation<TextureIndex>>,
    /// The skies' textures begin here, and end at `void`.
    first_sky: TextureIndex,
    /// The black texture that is drawn where a ray hits nothing.
    pub(crate) void: TextureIndex,
}

/// The textures that have been made so far.
struct TextureList {
    lights: [ColourTable; LIGHT_ROWS + 1],
    textures: Vec<Texture>,
    mip_infos: Vec<MipInfo>,
}

impl TextureList {
    /// Adds a picture followed by its mipmaps, and returns the picture's index.
    fn add(&mut self, picture: &Picture, mipmaps: &[Picture]) -> TextureIndex {
        let first = self.textures.len() as TextureIndex;
        let [width, height] = picture.size_in_units();
        for (level, copy) in std::iter::once(picture).chain(mipmaps).enumerate() {
            self.textures.push(Texture::new(copy.width, copy.height, &copy.indices, &copy.opaque, &self.lights));
            let scale = [copy.width as f64 / width, copy.height as f64 / height];
            self.mip_infos.push(MipInfo {
                smaller_levels: (mipmaps.len() - level) as u32,
                scale,
                mean_scale: (scale[0] * scale[1]).sqrt(),
                height,
            });
        }
        first
    }
}

/// Converts each animation, but only once if several share their frames.
fn convert_shared<Frame>(
    animations: &[Arc<Animation>],
    mut convert: impl FnMut(&Picture) -> Frame,
) -> Vec<Animation<Frame>> {
    let mut converted = HashMap::new();
    let convert_once = |animation: &Arc<Animation>| {
        let shared = converted.entry(animation.frames_address()).or_insert_with(|| animation.map(&mut convert));
        shared.starting_at(animation.index_at(0))
    };
    animations.iter().map(convert_once).collect()
}

fn padded_sky(sky: &Picture) -> Picture {
    Picture::from_fn(sky.width, sky.height + 2 * SKY_PADDING_ROWS, |x, y| {
        sky.indices[y.saturating_sub(SKY_PADDING_ROWS).min(sky.height - 1) * sky.width + x]
    })
}

fn sideways_reach(picture: &Picture) -> f64 {
    let anchor = picture.anchor_in_units()[0];
    anchor.max(picture.size_in_units()[0] - anchor)
}

impl Materials {
    pub fn new(art: &Art) -> Self {
        let colours = Arc::new(ColourTables::new(art.palette.clone(), *art.light));
        let cube = ColourCube::for_palette(art.palette.colours());
        let mut list = TextureList { lights: lights(&colours), textures: Vec::new(), mip_infos: Vec::new() };
        let animations = convert_shared(&art.textures, |picture| {
            // A texture with holes has no mipmaps, because its thin bars would vanish in the distance.
            let has_holes = picture.opaque.contains(&false);
            let mipmaps = if has_holes { Vec::new() } else { mipmaps::build(picture, art.palette.colours(), &cube) };
            list.add(picture, &mipmaps)
        });
        let sprites = convert_shared(&art.sprites, |picture| SpriteFrame {
            texture_index: list.add(picture, &[]),
            anchor: picture.anchor,
            texel_size: picture.scale,
        });
        let pictures = art.sprites.iter().flat_map(|animation| animation.frames());
        let max_sprite_reach = pictures.map(sideways_reach).fold(0.0, f64::max);
        let first_sky = list.textures.len() as TextureIndex;
        let sky = art.sky.map(|picture| list.add(&padded_sky(picture), &[]));
        let skies = convert_shared(&art.skies, |picture| list.add(picture, &[]));
        let void = list.add(&Picture::from_fn(1, 1, |_, _| art.palette.nearest([0; 3])), &[]);
        let TextureList { textures, mip_infos, .. } = list;
        let texel_colours = TexelColours::new(&colours);
        let others = art.other_lights.iter().map(|light| Arc::new(ColourTables::new(art.palette.clone(), **light)));
        Self {
            colormaps: std::iter::once(Arc::clone(&colours)).chain(others).collect(),
            blend_tables: art.blend_tables.clone(),
            colours,
            cube,
            texel_colours,
            textures,
            mip_infos,
            animations,
            sprites,
            max_sprite_reach,
            frames: art.frames.clone(),
            sky,
            skies,
            first_sky,
            void,
        }
    }

    /// Lights every texture with a colormap, or with the usual tables. Returns whether that is a change.
    ///
    /// A change takes a few milliseconds, and in return a colormap costs nothing while it is drawn.
    pub fn set_colormap(&mut self, colormap: Option<ColormapId>) -> bool {
        let wanted = &self.colormaps[colormap.map_or(0, |id| id.0 as usize + 1)];
        if Arc::ptr_eq(wanted, &self.colours) {
            return false;
        }
        self.colours = Arc::clone(wanted);
        let mut lights = lights(&self.colours);
        let (lit, skies) = self.textures[..self.void as usize].split_at_mut(self.first_sky as usize);
        for texture in lit {
            texture.set_lights(&lights);
        }
        if colormap.is_some() {
            lights[usize::from(UNLIT)] = lights[0];
        }
        self.texel_colours.fill(&self.colours, &lights[usize::from(UNLIT)]);
        for texture in skies {
            texture.set_lights(&lights);
        }
        true
    }

    /// Makes the floors and ceilings of these sectors faster to draw.
    #[must_use]
    pub fn prepared_for(mut self, sectors: &[Sector]) -> Self {
        let surfaces = sectors.iter().flat_map(|sector| [sector.floor_surface, sector.ceiling_surface]);
        for texture in surfaces.filter_map(world::Surface::texture) {
            for &first in self.animations[texture.0 as usize].frames() {
                let last = first + self.mip_infos[first as usize].smaller_levels;
                self.textures[first as usize..=last as usize].iter_mut().for_each(Texture::prepare_for_spans);
            }
        }
        self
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

    /// Returns a texture's mipmap of the given level, or its smallest one if it has fewer levels.
    #[inline]
    pub(crate) fn mipmap(&self, texture_index: TextureIndex, level: u32) -> TextureIndex {
        texture_index + level.min(self.mip_infos[texture_index as usize].smaller_levels)
    }

    #[inline]
    pub(crate) fn mip_chooser(&self, texture_index: TextureIndex) -> MipChooser {
        let info = &self.mip_infos[texture_index as usize];
        MipChooser { texels_per_unit: info.mean_scale, last_level: info.smaller_levels }
    }

    #[inline]
    pub(crate) fn height_in_units(&self, texture_index: TextureIndex) -> f64 {
        self.mip_infos[texture_index as usize].height
    }

    /// Returns a texture's texels per map unit, across and down.
    #[inline]
    pub(crate) fn scale(&self, texture_index: TextureIndex) -> [f64; 2] {
        self.mip_infos[texture_index as usize].scale
    }
}
