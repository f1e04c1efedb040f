//! The 3D preview. The game's own renderer draws it with the ray caster, which needs no BSP tree.

use std::collections::HashMap;
use std::sync::Arc;

use formats::{Catalogue, Library, fold_name};
use pilaster_api::Frame;
use pilaster_api::host::Lens;
use raster::Kernels;
use render::{Extras, Materials, Renderer, Visibility};
use world::{Camera, Edge, Grid, Map, Point, Scene, Sprite, Surface, TextureId, TextureUse, Thing};

use super::built_map::BuiltMap;
use super::elements::DragSet;

pub struct Preview {
    /// All the art. The art is loaded once, so that no edit has to wait for a picture.
    pub catalogue: Catalogue,
    pub built: Arc<BuiltMap>,
    /// A copy of the built map, with the catalogue's texture ids, and with dragged elements at their current positions.
    pub map: Map,
    pub grid: Grid,
    /// Each sprite, with the index of its thing in the map.
    pub(super) sprites: Vec<(usize, Sprite)>,
    textures: HashMap<(String, TextureUse), TextureId>,
    materials: Materials,
    renderer: Renderer,
}

impl Preview {
    pub fn new(library: &Library, built: Arc<BuiltMap>, kernels: Kernels) -> Result<Self, String> {
        let catalogue = library.catalogue(&built.reading.map.sky).map_err(|error| error.to_string())?;
        let textures = (0..)
            .map(TextureId)
            .zip(&catalogue.textures)
            .map(|(id, texture)| ((texture.name.clone(), texture.used_as), id));
        let mut preview = Self {
            textures: textures.collect(),
            materials: Materials::new(&catalogue.art),
            renderer: Renderer::new(kernels, 1).map_err(|error| error.to_string())?,
            map: Map::default(),
            grid: built.grid.clone(),
            sprites: Vec::new(),
            built: Arc::clone(&built),
            catalogue,
        };
        preview.show(built);
        Ok(preview)
    }

    /// Finds a texture by name. A wall may use a flat, and a flat may use a wall texture. An unknown name gives the
    /// catalogue's first texture.
    pub fn texture(&self, name: &str, used_as: TextureUse) -> TextureId {
        let uses = [used_as, TextureUse::Wall, TextureUse::Flat];
        uses.into_iter()
            .find_map(|used_as| self.textures.get(&(fold_name(name), used_as)).copied())
            .unwrap_or(TextureId(0))
    }

    pub fn show(&mut self, built: Arc<BuiltMap>) {
        let mut map = built.reading.map.clone();
        let ids = Vec::from_iter(map.textures.iter().map(|texture| self.texture(&texture.name, texture.used_as)));
        let surfaces =
            map.sectors.iter_mut().flat_map(|sector| [&mut sector.floor_surface, &mut sector.ceiling_surface]);
        let flats = surfaces.filter_map(|surface| if let Surface::Texture(id) = surface { Some(id) } else { None });
        let sides = map.lines.iter_mut().flat_map(|line| std::iter::once(&mut line.front).chain(&mut line.back));
        let walls = sides.flat_map(|side| [&mut side.upper, &mut side.middle, &mut side.lower]).flatten();
        for id in flats.chain(walls) {
            *id = ids[id.0 as usize];
        }
        self.map = map;
        self.grid = built.grid.clone();
        self.built = built;
        self.place_sprites();
    }

    /// Moves the existing lines and things for a drag. This is much faster than building the map again.
    pub fn drag(&mut self, drag_set: &DragSet, to: impl Fn(Point) -> Point) {
        let before = &self.built.reading.map;
        let shift = |point: Point| if drag_set.has_vertex(point) { to(point) } else { point };
        for (line, old) in self.map.lines.iter_mut().zip(&before.lines) {
            line.edge = Edge { start: shift(old.edge.start), end: shift(old.edge.end) };
        }
        for ((thing, old), id) in self.map.things.iter_mut().zip(&before.things).zip(&self.built.things) {
            thing.pose.at = if drag_set.things.contains(id) { to(old.pose.at) } else { old.pose.at };
        }
        self.grid = Grid::new(&self.map.lines);
        self.place_sprites();
    }

    fn place_sprites(&mut self) {
        let rules = &self.catalogue.rules;
        let sprite = |(index, thing): (usize, &Thing)| {
            let rule = &rules[*rules.thing_kinds.get(&thing.kind)?];
            let sector = &self.map[self.map.sector_at(&self.grid, thing.pose.at)?];
            let step = rules[rule.idle?];
            let height = rule.ceiling_offset.map_or(sector.floor, |drop| sector.ceiling - drop);
            let light = if step.is_bright { 255 } else { sector.light };
            Some((
                index,
                Sprite { pose: thing.pose, height, light, frame: step.frame?, is_shadow: false, is_translucent: false },
            ))
        };
        self.sprites = self.map.things.iter().enumerate().filter_map(sprite).collect();
    }

    /// Draws the view, and returns its palette indices row by row.
    pub fn draw(&mut self, camera: Camera, [width, height]: [usize; 2]) -> Vec<u8> {
        let mut pixels = vec![0; width * height];
        let sprites = Vec::from_iter(self.sprites.iter().map(|&(_, sprite)| sprite));
        let scene = Scene { map: &self.map, sectors: &self.map.sectors, camera, sprites: &sprites, milliseconds: 0 };
        let mut frame = Frame::new(&mut pixels, width, height, width);
        self.renderer.draw(
            &scene,
            &Extras { uses_mipmaps: true, ..Extras::default() },
            &self.materials,
            Visibility::Grid(&self.grid),
            &mut frame,
            Lens::PLAIN,
        );
        pixels
    }
}
