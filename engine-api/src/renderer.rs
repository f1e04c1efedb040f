//! Drawing the world.

use std::sync::Arc;

use crate::world::{ActorId, Animation, Decal, Light};
use crate::{BackendError, Frame, World};

/// Draws the world into each frame, before any overlay. Every method is called on the thread that runs the game.
///
/// ```
/// use pilaster_api::{Frame, RenderContext, WorldRenderer};
///
/// /// Shows nothing but the horizon.
/// struct Horizon;
///
/// impl WorldRenderer for Horizon {
///     fn name(&self) -> &str {
///         "horizon"
///     }
///
///     fn draw(&mut self, frame: &mut Frame<'_>, context: &RenderContext<'_>) {
///         let world = context.world();
///         let horizon = world.camera().horizon(frame.height());
///         for (y, row) in frame.rows_mut().enumerate() {
///             let colour = if (y as f64) < horizon { [90, 140, 220] } else { [70, 60, 40] };
///             row.fill(world.palette().nearest(colour));
///         }
///     }
/// }
/// ```
pub trait WorldRenderer {
    /// A short name, which the frame counter shows.
    fn name(&self) -> &str;

    /// Called before the first frame of each map, so that the renderer can build its trees and caches.
    ///
    /// The game shows an error to the player, and goes on calling [`draw`](Self::draw).
    fn load_map(&mut self, _world: World<'_>) -> Result<(), BackendError> {
        Ok(())
    }

    /// Draws the world from its camera. The frame's old contents are not kept, so write every pixel.
    fn draw(&mut self, frame: &mut Frame<'_>, context: &RenderContext<'_>);

    /// For each pixel of the last frame, row by row, its distance ahead of the eye in map units.
    ///
    /// This is needed only after a frame that [wanted depth](RenderContext::wants_depth). Plugins that read depth,
    /// such as fog, get none from a renderer that gives `None`.
    fn depth(&self) -> Option<&[u16]> {
        None
    }
}

/// What a renderer is asked to draw.
#[derive(Clone, Copy, Debug)]
pub struct RenderContext<'a> {
    world: World<'a>,
    effect_sprites: &'a [EffectSprite],
    added_lights: &'a [Light],
    added_decals: &'a [Decal],
    wants_depth: bool,
}

impl<'a> RenderContext<'a> {
    /// A request for the world alone, with no effect sprites and no depth.
    pub fn new(world: World<'a>) -> Self {
        Self { world, effect_sprites: &[], added_lights: &[], added_decals: &[], wants_depth: false }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_effect_sprites(self, effect_sprites: &'a [EffectSprite]) -> Self {
        Self { effect_sprites, ..self }
    }

    /// Adds lights of your own to this frame, after the world's. A second call replaces the first call's lights.
    ///
    /// ```
    /// use pilaster_api::world::Light;
    /// use pilaster_api::{RenderContext, World};
    ///
    /// let world = World::empty();
    /// let lantern = [Light::new(world.camera().position, [1.0, 0.8, 0.5], 256.0)];
    /// assert_eq!(RenderContext::new(world).with_lights(&lantern).lights().count(), 1);
    /// ```
    #[must_use]
    pub fn with_lights(self, lights: &'a [Light]) -> Self {
        Self { added_lights: lights, ..self }
    }

    /// Adds decals of your own to this frame, over the world's. A second call replaces the first call's decals.
    #[must_use]
    pub fn with_decals(self, decals: &'a [Decal]) -> Self {
        Self { added_decals: decals, ..self }
    }

    /// Sets [`wants_depth`](Self::wants_depth).
    #[must_use]
    pub fn with_depth(self, wants_depth: bool) -> Self {
        Self { wants_depth, ..self }
    }

    /// The world to draw.
    pub fn world(&self) -> World<'a> {
        self.world
    }

    /// The sprites that plugins have added or changed in this frame. Draw them among the world's own sprites.
    pub fn effect_sprites(&self) -> &'a [EffectSprite] {
        self.effect_sprites
    }

    /// The lights to draw: the world's, and then those from [`with_lights`](Self::with_lights).
    pub fn lights(&self) -> impl Iterator<Item = Light> + use<'a> {
        self.world.lights().chain(self.added_lights.iter().copied())
    }

    /// The decals to draw: the world's, and then those from [`with_decals`](Self::with_decals).
    pub fn decals(&self) -> impl Iterator<Item = Decal> + use<'a> {
        self.world.decals().chain(self.added_decals.iter().copied())
    }

    /// Whether [`WorldRenderer::depth`] will be read after this frame.
    pub fn wants_depth(&self) -> bool {
        self.wants_depth
    }
}

/// A sprite that a plugin has added to one frame, or an actor's sprite that a plugin has changed.
#[derive(Clone, Debug)]
#[allow(clippy::exhaustive_structs, reason = "a hidden field lets it grow, and lets the engine make it")]
pub struct EffectSprite {
    /// The point in the world on which the anchor goes.
    pub position: [f64; 3],
    /// The pictures of the rotation that faces the camera. The same `Arc` comes in each frame until its pixels change,
    /// so a renderer can cache by it.
    pub animation: Arc<Animation>,
    /// Which frame of the animation to draw.
    pub frame: usize,
    /// The width and height of one of the picture's pixels, in map units.
    pub scale: [f32; 2],
    /// The point of the picture, from its top left, that goes on `position`.
    pub anchor: [f32; 2],
    /// The light on the sprite, from 0 to 255.
    pub light: u8,
    /// From 1, which is nearly clear, to 16, which hides what is behind.
    pub opacity: u8,
    /// Whether the sprite only darkens what is behind it, like Doom's spectre.
    pub is_shadow: bool,
    /// The actor that the sprite shows, if it shows one.
    pub actor: Option<ActorId>,
    #[doc(hidden)]
    pub _more: (),
}
