//! The 3D preview: the built map with the game's rules applied, ready to draw and to pick from.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use formats::{Catalogue, Library, fold_name};
use pilaster_api::Frame;
use raster::Kernels;
use world::appearance::FalsePlanes;
use world::{
    Animation, Camera, Edge, Grid, Map, Picture, Point, Rules, Surface, TextureId, TextureName, TextureUse, TypeRef,
};

use super::built_map::BuiltMap;
use super::elements::DragSet;
use super::live_view::{LiveView, Shot, reading_of};
use super::thing_shapes::{MarkerPictures, ThingShape, thing_shapes};

/// What the 3D view shows besides the map's surfaces and sprites.
#[derive(Clone, Copy, PartialEq)]
pub struct ViewOptions {
    /// Coloured lights, glowing floors and shadows are drawn.
    pub shows_lights: bool,
    /// Each invisible thing has a marker, by which it can be picked.
    pub shows_markers: bool,
}

impl Default for ViewOptions {
    fn default() -> Self {
        Self { shows_lights: true, shows_markers: true }
    }
}

pub struct Preview {
    /// All the art. The art is loaded once, so that no edit has to wait for a picture.
    pub catalogue: Catalogue,
    /// The catalogue's rules, and the members of families that the map uses.
    pub rules: Arc<Rules>,
    pub built: Arc<BuiltMap>,
    /// A copy of the built map, with the catalogue's texture ids, and with dragged elements at their current positions.
    pub map: Map,
    pub grid: Grid,
    pub options: ViewOptions,
    library: Library,
    /// The members of families that `rules` was read for.
    members: BTreeSet<TypeRef>,
    things: Vec<ThingShape>,
    markers: MarkerPictures,
    textures: HashMap<(String, TextureUse), TextureId>,
    /// A clear texture with no name. It is drawn where a wall's texture names a colormap or a blend table.
    clear_texture: TextureId,
    view: LiveView,
}

impl Preview {
    pub fn new(library: &Library, built: Arc<BuiltMap>, kernels: Kernels) -> Result<Self, String> {
        let sky = &built.reading.map.sky;
        let mut catalogue = library.catalogue(sky).map_err(|error| error.to_string())?;
        let textures = (0..)
            .map(TextureId)
            .zip(&catalogue.textures)
            .map(|(id, texture)| ((texture.name.clone(), texture.used_as), id))
            .collect();
        let clear_texture = TextureId(catalogue.textures.len() as u32);
        let clear_picture = Picture::empty(1, 1, catalogue.art.palette.nearest([0; 3]));
        catalogue.textures.push(TextureName { name: String::new(), used_as: TextureUse::Wall });
        catalogue.art.textures.push(Arc::new(Animation::still(clear_picture)));
        let mut preview = Self {
            rules: Arc::clone(&catalogue.rules),
            built: Arc::clone(&built),
            map: Map::default(),
            grid: built.grid.clone(),
            options: ViewOptions::default(),
            library: library.clone(),
            members: BTreeSet::new(),
            things: Vec::new(),
            markers: MarkerPictures::default(),
            textures,
            clear_texture,
            view: LiveView::new(catalogue.art.clone(), sky, kernels)?,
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
        self.read_members(&built.reading.map);
        let mut reading = reading_of(built.reading.map.clone(), &built.reading);
        self.library.apply_rules(&mut reading, &self.rules);
        self.view.load_tables(&self.library, &mut reading);
        self.map = reading.map;
        // The rules may have given the map another sky, which the view now has.
        self.map.sky.clone_from(&built.reading.map.sky);
        self.use_catalogue_textures();
        self.grid = built.grid.clone();
        self.built = built;
        self.map_changed();
    }

    /// Reads the rules again if the map has new actions or effects that the catalogue lacks. They may be members of
    /// families.
    fn read_members(&mut self, map: &Map) {
        let known = &self.catalogue.rules;
        let actions = map.triggers.iter().map(|trigger| &trigger.action);
        let effects = map.sectors.iter().filter_map(|sector| sector.effect.as_ref());
        let actions = actions.filter(|kind| !known.action_kinds.contains_key(kind));
        let effects = effects.filter(|kind| !known.effect_kinds.contains_key(kind));
        let members = BTreeSet::from_iter(actions.chain(effects).cloned());
        if !members.is_subset(&self.members)
            && let Ok(rules) = self.library.read_rules_for(map)
        {
            self.rules = rules;
            self.members = members;
        }
    }

    /// Changes the map's own texture ids to the catalogue's.
    fn use_catalogue_textures(&mut self) {
        let in_catalogue = |(own_id, texture): (u32, &TextureName)| match self.texture(&texture.name, texture.used_as) {
            TextureId(0) if self.map.appearance.table_names.contains(&TextureId(own_id)) => self.clear_texture,
            id => id,
        };
        let ids = Vec::from_iter((0..).zip(&self.map.textures).map(in_catalogue));
        let map = &mut self.map;
        let surfaces =
            map.sectors.iter_mut().flat_map(|sector| [&mut sector.floor_surface, &mut sector.ceiling_surface]);
        let flats = surfaces.filter_map(|surface| if let Surface::Texture(id) = surface { Some(id) } else { None });
        let sides = map.lines.iter_mut().flat_map(|line| std::iter::once(&mut line.front).chain(&mut line.back));
        let walls = sides.flat_map(|side| [&mut side.upper, &mut side.middle, &mut side.lower]).flatten();
        let beds = map.appearance.sectors.values_mut().filter_map(|sector| match &mut sector.false_planes {
            Some(FalsePlanes::Fixed(planes)) => planes.bed.as_mut(),
            _ => None,
        });
        for id in flats.chain(walls).chain(beds).chain(map.switches.iter_mut().flatten()) {
            *id = ids[id.0 as usize];
        }
        map.textures.clone_from(&self.catalogue.textures);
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
        self.map_changed();
    }

    fn map_changed(&mut self) {
        self.things = thing_shapes(&self.map, &self.grid, &self.rules, &self.catalogue.art);
        self.view.map_changed();
    }

    /// The things that show as pictures or as markers.
    pub(super) fn shown_things(&self) -> impl Iterator<Item = &ThingShape> {
        self.things.iter().filter(|shape| self.options.shows_markers || shape.marker.is_none())
    }

    /// Draws the view, and returns its palette indices row by row.
    pub fn draw(&mut self, camera: Camera, [width, height]: [usize; 2]) -> Vec<u8> {
        let palette = &self.catalogue.art.palette;
        let marked = self.things.iter().filter(|_| self.options.shows_markers);
        let markers = Vec::from_iter(marked.filter_map(|shape| self.markers.sprite(shape, palette)));
        let shot = Shot { camera, shows_lights: self.options.shows_lights, markers: &markers };
        let mut pixels = vec![palette.nearest([0; 3]); width * height];
        self.view.draw(&self.map, &self.rules, &shot, &mut Frame::new(&mut pixels, width, height, width));
        pixels
    }
}
