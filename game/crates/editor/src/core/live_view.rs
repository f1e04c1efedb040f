//! Draws a map with the game's own level and renderer, so that the editor shows what the game shows.

use std::sync::Arc;

use formats::{Library, Origins, ParsedMap};
use pilaster_api::{EffectSprite, Frame, RenderContext, WorldRenderer};
use raster::Kernels;
use render::{RendererKind, SoftwareRenderer};
use session::StillLevel;
use world::appearance::MapAppearance;
use world::{Art, Camera, Map, Rules, Sector, Surface};

pub struct LiveView {
    /// Every texture and sprite, with the skies, colormaps and blend tables of the map that was last shown.
    art: Art,
    /// What those skies and tables were loaded for. See [`tables_of`].
    tables: Map,
    /// Whether the renderer has converted `art` as it is now.
    is_art_converted: bool,
    /// `None` after the map has changed, until it is next drawn.
    level: Option<StillLevel>,
    renderer: SoftwareRenderer,
}

/// A map with no textures or things, which needs the same skies, colormaps and blend tables as `map`.
fn tables_of(map: &Map) -> Map {
    let MapAppearance { colormaps, blend_tables, skies, .. } = &map.appearance;
    let appearance = MapAppearance {
        colormaps: colormaps.clone(),
        blend_tables: blend_tables.clone(),
        skies: skies.clone(),
        ..MapAppearance::default()
    };
    let sectors = vec![Sector::plain([0.0; 2], [Surface::Sky; 2], 0)];
    Map { sky: map.sky.clone(), sectors, appearance, ..Map::default() }
}

impl LiveView {
    /// `art` must have been loaded with the sky that is named `sky`.
    pub fn new(art: Art, sky: &str, kernels: Kernels) -> Result<Self, String> {
        let renderer = SoftwareRenderer::with_kernels(RendererKind::Grid, 1, kernels);
        Ok(Self {
            art,
            tables: tables_of(&Map { sky: sky.to_owned(), ..Map::default() }),
            is_art_converted: false,
            level: None,
            renderer: renderer.map_err(|error| error.to_string())?,
        })
    }

    /// Loads the skies and tables that a map needs, unless they are those of the last map. If they cannot be loaded, the
    /// map loses the looks that need them. The map check reports the reason.
    pub fn load_tables(&mut self, library: &Library, reading: &mut ParsedMap) {
        let tables = tables_of(&reading.map);
        if tables == self.tables {
            return;
        }
        // The map's own rule has been applied already, and would now add triggers for things that are not there.
        let mut only_tables = ParsedMap { doom_map: None, ..reading_of(tables.clone(), reading) };
        match library.load_rules_and_art(&mut only_tables) {
            Ok(loaded) => {
                self.art.sky = loaded.art.sky;
                self.art.skies = loaded.art.skies;
                self.art.other_lights = loaded.art.other_lights;
                self.art.blend_tables = loaded.art.blend_tables;
                self.tables = tables;
                self.is_art_converted = false;
            }
            Err(_) => reading.map.appearance = MapAppearance::default(),
        }
    }

    pub fn map_changed(&mut self) {
        self.level = None;
    }

    /// Draws `map` into `frame`. A map with no lines leaves the frame as it is.
    pub fn draw(&mut self, map: &Map, rules: &Arc<Rules>, shot: &Shot<'_>, frame: &mut Frame<'_>) {
        let is_new = self.level.is_none();
        if is_new {
            self.level = StillLevel::new(map.clone(), Arc::clone(rules), self.art.clone());
        }
        let Some(level) = &mut self.level else { return };
        let world = level.seen_from(shot.camera, shot.shows_lights);
        if is_new {
            self.renderer.load_edited_map(world, self.is_art_converted);
            self.is_art_converted = true;
        }
        self.renderer.draw(frame, &RenderContext::new(world).with_effect_sprites(shot.markers));
    }
}

/// How one picture of the map is taken.
pub struct Shot<'a> {
    pub camera: Camera,
    pub shows_lights: bool,
    pub markers: &'a [EffectSprite],
}

/// Wraps `map` so that the rules can be applied to it, as if it had been read from the file of `original`.
pub fn reading_of(map: Map, original: &ParsedMap) -> ParsedMap {
    let mut origins = Origins::default();
    origins.triggers.clone_from(&original.origins.triggers);
    ParsedMap {
        map,
        origins,
        findings: Vec::new(),
        base_game: original.base_game,
        doom_map: original.doom_map.clone(),
        saved_tree: None,
        linedef_triggers: original.linedef_triggers.clone(),
    }
}
