//! What is only seen: lights, glowing floors, shadows and marks. These read the simulation, and never change it.
//!
//! After a tick, one pass over the actors finds those that give light or cast a shadow. A frame visits only those.

mod flicker;
mod lights;
mod map_query;
mod mark;
mod marks;
mod motion;
mod shadows;
mod surfaces;
mod wall_marks;

use formats::fold_name;
use lights::Lights;
pub use map_query::MapQuery;
pub use mark::{Mark, MarkAnchor};
pub use marks::Marks;
pub use motion::FrameState;
use pilaster_api::host::SceneChanges;
use pilaster_api::world::{Decal, Glow, Light};
use shadows::Shadows;
use sim::Sim;
use world::rules::GlowRule;
use world::{Art, Sector};

/// The lists have room for this many more actors than the map has, so that a steady frame allocates nothing.
const SPARE_ROOM: usize = 256;

/// Which effects are shown, and how.
#[derive(Clone, Copy, PartialEq)]
pub struct EffectOptions {
    /// Lights, glowing floors and shadows are shown.
    pub shows_lights: bool,
    /// Attacks leave marks.
    pub shows_marks: bool,
    pub lights_flicker: bool,
    /// The strength of the light of the player's weapon as it fires, from 0 to 1.
    pub muzzle_flash_strength: f64,
}

impl Default for EffectOptions {
    fn default() -> Self {
        Self { shows_lights: true, shows_marks: true, lights_flicker: true, muzzle_flash_strength: 1.0 }
    }
}

pub struct Effects {
    options: EffectOptions,
    /// The glow of each of the map's textures.
    glows: Vec<Option<Glow>>,
    lights: Lights,
    shadows: Shadows,
    marks: Marks,
    /// The decals that plugins have added to this frame only.
    added_decals: Vec<Decal>,
    /// Whether `lights` and `shadows` know the actors as they are now.
    has_current_actors: bool,
    /// Whether the player's weapon gives its light.
    pub has_weapon_light: bool,
}

impl Effects {
    pub fn new(sim: &Sim, options: EffectOptions) -> Self {
        let textures = sim.map().textures.iter();
        let room = sim.map().things.len() + SPARE_ROOM;
        Self {
            options,
            glows: textures.map(|texture| GlowRule::find(&sim.rules().glows, &fold_name(&texture.name))).collect(),
            lights: Lights::with_capacity(room),
            shadows: Shadows::with_capacity(room),
            marks: Marks::with_full_capacity(),
            added_decals: Vec::new(),
            has_current_actors: false,
            has_weapon_light: true,
        }
    }

    pub fn options(&self) -> EffectOptions {
        self.options
    }

    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    pub fn after_tick(&mut self, sim: &Sim, art: &Art) {
        self.has_current_actors = false;
        if self.options.shows_marks {
            self.marks.add_impacts(sim, art);
        }
    }

    /// Call this after the simulation has been put back to a snapshot, with the marks of that moment.
    pub fn restore(&mut self, sim: &Sim, marks: &Marks) {
        self.has_current_actors = false;
        self.marks.replace_with(marks, sim.map());
    }

    /// Brings the lights and the shadows to a frame's moment.
    pub fn update(&mut self, sim: &Sim, art: &Art, frame: &FrameState<'_>, options: EffectOptions) {
        self.options = options;
        self.added_decals.clear();
        if !options.shows_lights || !self.has_current_actors {
            self.lights.clear();
            self.shadows.clear();
            self.has_current_actors = false;
        }
        if !options.shows_lights {
            return;
        }
        if !self.has_current_actors {
            self.has_current_actors = true;
            if self.has_weapon_light {
                self.lights.add_weapon(sim);
            }
            for actor in sim.actors() {
                self.lights.add_actor(sim, art, actor);
                self.shadows.add_actor(sim, art, actor);
            }
        }
        self.lights.update(frame, options.lights_flicker, options.muzzle_flash_strength);
        self.shadows.update(sim, frame);
    }

    /// Adds plugins' lights and decals, unless the player has turned those off.
    pub fn apply_changes(&mut self, sim: &Sim, art: &Art, changes: &SceneChanges) {
        if self.options.shows_lights {
            self.lights.add_to_frame(&changes.lights);
            self.shadows.remove_from_frame(&changes.hidden_actors);
        }
        if self.options.shows_marks {
            self.added_decals.extend(&changes.decals);
            for &decal in &changes.lasting_decals {
                self.marks.add_decal(MapQuery::at_last_tick(sim), art, decal);
            }
        }
    }

    pub fn light(&self, index: usize) -> Option<Light> {
        self.lights.shown().get(index).copied()
    }

    pub fn light_at(&self, sim: &Sim, drawn_sectors: &[Sector], position: [f64; 3]) -> [f32; 3] {
        self.lights.sum_at(MapQuery::with_sectors(sim, drawn_sectors), position)
    }

    /// The marks come first, then the shadows, and then the decals that plugins have added to this frame.
    pub fn decal(&self, index: usize, drawn_sectors: &[Sector]) -> Option<Decal> {
        let mark_count = if self.options.shows_marks { self.marks.count() } else { 0 };
        match index.checked_sub(mark_count) {
            None => Some(self.marks.get(index)?.to_decal(drawn_sectors)),
            Some(later) => self.shadows.shown().iter().chain(&self.added_decals).nth(later).copied(),
        }
    }

    pub fn floor_glow(&self, texture: Option<world::TextureId>) -> Option<Glow> {
        let texture = texture.filter(|_| self.options.shows_lights)?;
        *self.glows.get(texture.0 as usize)?
    }
}
