//! A map at the moment that it begins, for an editor to draw.

use std::sync::Arc;

use pilaster_api::World;
use sim::{LightOptions, Sim, SimSetup};
use world::{Art, Camera, Map, Rules};

use super::{ActiveLevel, Pictures, Viewpoint};
use crate::effects::EffectOptions;

/// A level in which no time passes, and whose camera is free. It has the game's lights, shadows, water and skies.
pub struct StillLevel(ActiveLevel);

impl StillLevel {
    /// The rules must have been applied to `map`. The level has the things of every skill, and those that wait to be
    /// summoned. Gives `None` for a map with no lines.
    pub fn new(mut map: Map, rules: Arc<Rules>, art: Art) -> Option<Self> {
        if map.lines.is_empty() {
            return None;
        }
        for thing in &mut map.things {
            thing.tiers = [true; 3];
            thing.waits_for_summon = false;
        }
        let mut level = ActiveLevel::new(Sim::new(map, rules, SimSetup::default()), art, Pictures::Load);
        level.effects.has_weapon_light = false;
        Some(Self(level))
    }

    /// The world as a camera sees it. `shows_lights` covers glowing floors and shadows too.
    pub fn seen_from(&mut self, camera: Camera, shows_lights: bool) -> World<'_> {
        let level = &mut self.0;
        level.set_viewpoint(Viewpoint { camera, player_camera: camera, ..level.viewpoint });
        level.update_scene(LightOptions::default(), EffectOptions { shows_lights, ..EffectOptions::default() });
        level.world()
    }
}
