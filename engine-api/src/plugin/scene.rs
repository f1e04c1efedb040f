//! The scene, which a plugin adds to and changes before a frame is drawn.

use super::link::HostLink;
use super::{Camera, Decal, HudPart, Light, Picture, Sound, Sprite};
use crate::abi::PILASTER_HUD_ALL;

/// The scene of the frame that is about to be drawn. Whatever is added or changed lasts for that frame only.
///
/// ```
/// use pilaster_api::plugin::{Harness, Picture, Plugin, Result, Scene, Setup, World};
///
/// struct Beacon(Picture);
///
/// impl Plugin for Beacon {
///     fn new(setup: &mut Setup<'_>) -> Result<Self> {
///         Ok(Self(setup.make_picture(8, 8, |_, _| Some([0, 255, 0]))?))
///     }
///
///     fn update(&mut self, _world: &World<'_>, scene: &mut Scene<'_>) {
///         scene.add_sprite(self.0.sprite().scale(2.0).centred(), [100.0, 0.0, 41.0]);
///     }
/// }
///
/// let mut harness = Harness::<Beacon>::new(&[])?;
/// harness.frame(320, 200, 0.0);
/// assert_eq!(harness.colour_at(160, 100), [0, 255, 0]);
/// # Ok::<(), pilaster_api::plugin::Error>(())
/// ```
pub struct Scene<'a> {
    pub(super) link: HostLink<'a>,
}

impl Scene<'_> {
    /// Adds a sprite that stands on a point in the world. The sprite is lit and occluded like the game's own sprites.
    /// Sprites after the first 65,536 are ignored.
    pub fn add_sprite(&mut self, sprite: Sprite, [x, y, z]: [f32; 3]) {
        call!(self.link, add_sprite(&sprite, x, y, z));
    }

    /// Requests [`Canvas::depth`](super::Canvas::depth) for this frame. The depth buffer takes extra time to make.
    pub fn request_depth(&mut self) {
        call!(self.link, request_depth());
    }

    /// Adds a light. It is left out if the player has turned lights off.
    pub fn add_light(&mut self, light: Light) {
        call!(self.link, add_light(&light));
    }

    /// Adds a decal. It is left out if the player has turned decals off.
    /// [`World::leave_decal`](super::World::leave_decal) adds one that lasts.
    pub fn add_decal(&mut self, decal: Decal) {
        call!(self.link, add_decal(&decal));
    }

    /// Plays a sound in a loop, for as long as every frame calls this with the same sound and `key`. Each call may
    /// change the sound's place, volume and pitch. Loops are silent while a menu is open.
    pub fn loop_sound(&mut self, key: u32, sound: Sound) {
        call!(self.link, loop_sound(key, &sound));
    }

    /// Hides one part of the HUD, the weapon, or what other plugins draw over the HUD.
    pub fn hide(&mut self, part: HudPart) {
        call!(self.link, hide_hud(part as u32));
    }

    /// Hides every part of the HUD. The weapon and other plugins stay.
    pub fn hide_hud(&mut self) {
        call!(self.link, hide_hud(PILASTER_HUD_ALL));
    }

    /// Draws the world from another camera into one of the plugin's own pictures, which takes the new width and height.
    ///
    /// The view is ready before the main view is drawn, so the picture can be a sprite in this same frame. It stays in
    /// the picture until the next call. The game's own renderer draws it, with no weapon and no HUD.
    pub fn draw_view(&mut self, picture: &mut Picture, camera: Camera, [width, height]: [u32; 2]) {
        *picture = fetch!(self.link, draw_view(picture.id, &camera, width, height)).unwrap_or(*picture);
    }
}

/// These change how an actor looks. The changes of several calls and several plugins combine.
impl Scene<'_> {
    /// Draws a sprite in place of an actor's own. The sprite turns with the actor, and has the actor's light.
    pub fn replace_sprite(&mut self, actor: u32, sprite: Sprite) {
        call!(self.link, set_actor_look(actor, &sprite));
    }

    /// Blends an actor's sprite towards a colour. `strength` runs from 0 to 1. The last tint wins.
    pub fn tint_actor(&mut self, actor: u32, colour: [u8; 3], strength: f32) {
        self.replace_sprite(actor, same_picture().tint(colour, strength));
    }

    /// Makes an actor's sprite larger or smaller. The actor's body keeps its size.
    pub fn scale_actor(&mut self, actor: u32, scale: f32) {
        self.replace_sprite(actor, same_picture().scale(scale));
    }

    /// Draws an actor at a light level of its own, from 0 to 255.
    pub fn light_actor(&mut self, actor: u32, light: u8) {
        self.replace_sprite(actor, same_picture().light(light));
    }

    /// Makes an actor see-through. `opacity` runs from 0 (invisible) to 1.
    pub fn fade_actor(&mut self, actor: u32, opacity: f32) {
        self.replace_sprite(actor, same_picture().opacity(opacity));
    }

    /// Hides an actor's sprite and its shadow. The actor is still there.
    pub fn hide_actor(&mut self, actor: u32) {
        self.fade_actor(actor, 0.0);
    }

    /// Adds a sprite that goes with an actor or the player: forward, left and up from their feet. The sprite turns with
    /// them, and has the light of their sector.
    pub fn attach_sprite(&mut self, actor: u32, sprite: Sprite, [forward, left, up]: [f32; 3]) {
        call!(self.link, attach_sprite(actor, &sprite, forward, left, up));
    }
}

/// A look that changes nothing. The picture id 0 keeps the actor's own picture.
fn same_picture() -> Sprite {
    Sprite::of(0)
}
