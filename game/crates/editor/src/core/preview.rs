//! The map as the real renderer draws it, by the ray caster, which needs no tree.

use std::collections::HashMap;
use std::sync::Arc;

use formats::{Catalogue, Library, fold};
use pilaster_api::Frame;
use pilaster_api::host::Lens;
use raster::Kernels;
use render::{Extras, Materials, Renderer, Visibility};
use world::{Camera, Edge, Grid, Map, Point, Scene, Sprite, Surface, TextureId, TextureUse, Thing};

use super::parts::Grip;
use super::survey::Survey;

pub struct Preview {
    /// All the art is loaded once, so no edit waits for a picture.
    pub catalogue: Catalogue,
    pub survey: Arc<Survey>,
    /// The survey's, with the catalogue's textures, and with what is being dragged where it now is.
    pub map: Map,
    pub grid: Grid,
    /// With each one's place among the map's things.
    pub(super) sprites: Vec<(usize, Sprite)>,
    textures: HashMap<(String, TextureUse), TextureId>,
    materials: Materials,
    renderer: Renderer,
}

impl Preview {
    pub fn new(library: &Library, survey: Arc<Survey>, kernels: Kernels) -> Result<Self, String> {
        let catalogue = library.catalogue(&survey.reading.map.sky).map_err(|error| error.to_string())?;
        let textures = (0..)
            .map(TextureId)
            .zip(&catalogue.textures)
            .map(|(id, texture)| ((texture.name.clone(), texture.used_as), id));
        let mut preview = Self {
            textures: textures.collect(),
            materials: Materials::new(&catalogue.art),
            renderer: Renderer::new(kernels, 1).map_err(|error| error.to_string())?,
            map: Map::default(),
            grid: survey.grid.clone(),
            sprites: Vec::new(),
            survey: Arc::clone(&survey),
            catalogue,
        };
        preview.show(survey);
        Ok(preview)
    }

    /// A wall's name may be a flat's, and a missing one's is the catalogue's first.
    pub fn texture(&self, name: &str, used_as: TextureUse) -> TextureId {
        let uses = [used_as, TextureUse::Wall, TextureUse::Flat];
        uses.into_iter().find_map(|used_as| self.textures.get(&(fold(name), used_as)).copied()).unwrap_or(TextureId(0))
    }

    pub fn show(&mut self, survey: Arc<Survey>) {
        let mut map = survey.reading.map.clone();
        let ids = Vec::from_iter(map.textures.iter().map(|texture| self.texture(&texture.name, texture.used_as)));
        let surfaces =
            map.sectors.iter_mut().flat_map(|sector| [&mut sector.floor_surface, &mut sector.ceiling_surface]);
        let flats = surfaces.filter_map(|surface| if let Surface::Texture(id) = surface { Some(id) } else { None });
        let sides = map.lines.iter_mut().flat_map(|line| std::iter::once(&mut line.front).chain(&mut line.back));
        let walls = sides.flat_map(|side| [&mut side.upper, &mut side.middle, &mut side.lower]).flatten();
        flats.chain(walls).for_each(|id| *id = ids[id.0 as usize]);
        (self.map, self.grid, self.survey) = (map, survey.grid.clone(), survey);
        self.place_sprites();
    }

    /// Moves the ends of the lines that are there, which is far quicker than reading the plan again.
    pub fn drag(&mut self, grip: &Grip, to: impl Fn(Point) -> Point) {
        let before = &self.survey.reading.map;
        let shift = |point: Point| if grip.holds(point) { to(point) } else { point };
        for (line, old) in self.map.lines.iter_mut().zip(&before.lines) {
            line.edge = Edge { start: shift(old.edge.start), end: shift(old.edge.end) };
        }
        for ((thing, old), id) in self.map.things.iter_mut().zip(&before.things).zip(&self.survey.things) {
            thing.pose.at = if grip.things.contains(id) { to(old.pose.at) } else { old.pose.at };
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
            let height = rule.hangs.map_or(sector.floor, |drop| sector.ceiling - drop);
            let light = if step.is_bright { 255 } else { sector.light };
            Some((index, Sprite { pose: thing.pose, height, light, frame: step.frame?, is_shadow: false }))
        };
        self.sprites = self.map.things.iter().enumerate().filter_map(sprite).collect();
    }

    /// Palette indices, by rows.
    pub fn draw(&mut self, camera: Camera, [width, height]: [usize; 2]) -> Vec<u8> {
        let mut pixels = vec![0; width * height];
        let sprites = Vec::from_iter(self.sprites.iter().map(|&(_, sprite)| sprite));
        let scene = Scene { map: &self.map, sectors: &self.map.sectors, camera, sprites: &sprites, milliseconds: 0 };
        let mut frame = Frame::new(&mut pixels, width, height, width);
        self.renderer.draw(
            &scene,
            &Extras::default(),
            &self.materials,
            Visibility::Grid(&self.grid),
            &mut frame,
            Lens::PLAIN,
        );
        pixels
    }
}
