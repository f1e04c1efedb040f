//! Puts together what all the plugins have added to one frame, and what they have changed in it.

use std::sync::Arc;

use super::camera::turned;
use super::from_abi::{self, blend_steps};
use super::pictures::{PictureStore, is_game_picture, sprite_picture_id};
use super::state::AttachedSprite;
use super::tints::{Tint, TintCache};
use super::to_abi::narrow;
use super::{ColourTables, PluginContext, PluginState};
use crate::abi::{self, Sprite};
use crate::plugin_types::PlayedSound;
use crate::world::{ActorId, Decal, Light};
use crate::{EffectSprite, World};

/// The changes that the world itself must show in one frame.
#[derive(Default)]
pub struct SceneChanges {
    pub lights: Vec<Light>,
    pub decals: Vec<Decal>,
    /// The decals that join the game's own marks.
    pub lasting_decals: Vec<Decal>,
    /// The actors whose sprites the world must leave out, because they are hidden or changed. The list is sorted.
    pub restyled_actors: Vec<ActorId>,
    /// Those of `restyled_actors` that are hidden, and so have no shadow.
    pub hidden_actors: Vec<ActorId>,
    pub hidden_hud_parts: u32,
}

/// One call that has changed an actor's look.
#[derive(Clone, Copy)]
struct LookChange {
    actor: ActorId,
    /// Counts the frame's calls, so that later ones are applied later.
    order: usize,
    /// The plugin's place among the frame's plugins.
    plugin: usize,
    look: Sprite,
}

/// A sprite with its place, before a camera has chosen its rotation.
struct PlacedSprite {
    sprite: Sprite,
    position: [f64; 3],
    /// The light for a sprite that has none of its own. With `None`, the light of the sector there is used.
    light: Option<u8>,
    is_shadow: bool,
    actor: Option<ActorId>,
}

#[derive(Default)]
pub struct SceneBuilder {
    pub changes: SceneChanges,
    /// The sounds that start in this frame, and the loops that play in it.
    pub sounds: Vec<PlayedSound>,
    /// The result of the last [`build_sprites`](Self::build_sprites).
    pub sprites: Vec<EffectSprite>,
    /// Sorted by actor.
    look_changes: Vec<LookChange>,
    tints: TintCache,
}

impl SceneBuilder {
    /// Collects all but the sprites. Call this once a frame, after every plugin's `update`.
    pub fn gather<'a>(&mut self, plugins: impl Iterator<Item = &'a mut PluginState>) {
        let changes = &mut self.changes;
        changes.lights.clear();
        changes.decals.clear();
        changes.lasting_decals.clear();
        changes.hidden_hud_parts = 0;
        self.sounds.clear();
        self.look_changes.clear();
        self.tints.begin_frame();
        for (plugin, state) in plugins.enumerate() {
            changes.lights.extend(&state.requests.lights);
            changes.decals.extend(&state.requests.decals);
            changes.lasting_decals.append(&mut state.left_decals);
            changes.hidden_hud_parts |= state.requests.hidden_hud_parts;
            self.sounds.append(&mut state.started_sounds);
            self.sounds.extend_from_slice(&state.requests.loops);
            for &(actor, look) in &state.requests.actor_looks {
                self.look_changes.push(LookChange { actor, order: self.look_changes.len(), plugin, look });
            }
        }
        self.list_restyled_actors();
    }

    fn list_restyled_actors(&mut self) {
        self.look_changes.sort_unstable_by_key(|change| (change.actor, change.order));
        self.changes.restyled_actors.clear();
        self.changes.hidden_actors.clear();
        for changes in self.look_changes.chunk_by(|a, b| a.actor == b.actor) {
            self.changes.restyled_actors.push(changes[0].actor);
            if blend_steps(changes.iter().map(|change| change.look.opacity).product()) == 0 {
                self.changes.hidden_actors.push(changes[0].actor);
            }
        }
    }

    /// Makes the effect sprites that the context's camera sees. Give the plugins as [`gather`](Self::gather) had them.
    pub fn build_sprites<'a>(
        &mut self,
        plugins: impl Iterator<Item = &'a PluginState> + Clone,
        context: &PluginContext<'_>,
        colours: &ColourTables,
    ) {
        let world = context.world;
        self.sprites.clear();
        let mut add = |placed: Option<PlacedSprite>, pictures: &PictureStore| {
            let sprite = placed.and_then(|placed| placed.resolve(pictures, context, colours, &mut self.tints));
            self.sprites.extend(sprite);
        };
        // Actors come first, so that a sprite which is attached to an actor is drawn over it.
        for changes in self.look_changes.chunk_by(|a, b| a.actor == b.actor) {
            let last_picture = changes.iter().rfind(|change| change.look.picture != 0).unwrap_or(&changes[0]);
            if let Some(owner) = plugins.clone().nth(last_picture.plugin) {
                add(PlacedSprite::of_restyled_actor(changes, world), &owner.pictures);
            }
        }
        for state in plugins {
            for attached in &state.requests.attached_sprites {
                add(PlacedSprite::attached(attached, world), &state.pictures);
            }
            for &(sprite, position) in &state.requests.sprites {
                add(Some(PlacedSprite::new(sprite, position.map(f64::from), None)), &state.pictures);
            }
        }
    }
}

impl PlacedSprite {
    fn new(sprite: Sprite, position: [f64; 3], light: Option<u8>) -> Self {
        Self { sprite, position, light, is_shadow: false, actor: None }
    }

    fn of_restyled_actor(changes: &[LookChange], world: World<'_>) -> Option<Self> {
        let own = world.actor(changes[0].actor)?.sprite;
        let mut sprite = Sprite::of(sprite_picture_id(Some(own.id))).facing(own.angle as f32);
        for change in changes {
            sprite = sprite.changed_by(&change.look);
        }
        let placed = Self::new(sprite, own.position, Some(own.light));
        Some(Self { is_shadow: own.is_shadow, actor: Some(own.actor), ..placed })
    }

    fn attached(&AttachedSprite { actor, sprite, offset }: &AttachedSprite, world: World<'_>) -> Option<Self> {
        let (feet, angle, sector) = match world.players().find(|player| player.id == actor) {
            Some(player) => (player.position, player.angle, player.sector),
            None => world.actor(actor).map(|actor| (actor.position, actor.angle, actor.sector))?,
        };
        let offset = turned(offset.map(f64::from), angle);
        let position = [0, 1, 2].map(|axis| feet[axis] + offset[axis]);
        let light = world.sector(sector).map(|sector| sector.light);
        Some(Self::new(sprite.facing(sprite.angle + angle as f32), position, light))
    }

    /// Gives `None` for a sprite that cannot be seen.
    fn resolve(
        mut self,
        pictures: &PictureStore,
        context: &PluginContext<'_>,
        colours: &ColourTables,
        tints: &mut TintCache,
    ) -> Option<EffectSprite> {
        let world = context.world;
        context.project(narrow(self.position))?;
        let scale = from_abi::visible_scale(&self.sprite)?;
        if is_game_picture(self.sprite.picture) {
            self.sprite.flags |= abi::PILASTER_ANCHORED;
        }
        let viewer_angle = || context.angle_to_camera(self.position);
        let frame = pictures.choose_frame(&self.sprite, viewer_angle, world, context.view.seconds)?;
        let animation = match Tint::of(&self.sprite, colours) {
            Some(tint) => tints.tinted(frame.animation, tint, colours),
            None => Arc::clone(frame.animation),
        };
        Some(EffectSprite {
            position: self.position,
            animation,
            frame: frame.index,
            scale: [0, 1].map(|axis| scale[axis] * frame.picture().scale[axis] as f32),
            anchor: from_abi::anchor(&self.sprite, frame.picture(), [0.5, 1.0]),
            light: self.sprite.own_light().or(self.light).unwrap_or_else(|| sector_light(world, self.position)),
            opacity: blend_steps(self.sprite.opacity),
            is_shadow: self.is_shadow,
            actor: self.actor,
            _more: (),
        })
    }
}

/// Outside the map, the light is full.
fn sector_light(world: World<'_>, [x, y, _]: [f64; 3]) -> u8 {
    world.sector_at([x, y]).and_then(|id| world.sector(id)).map_or(u8::MAX, |sector| sector.steady_light)
}
