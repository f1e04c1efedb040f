//! Write a mod in safe Rust, and see it in the running game.
//!
//! Implement [`Plugin`], pass the type to [`export_plugin!`](crate::export_plugin), and build a `cdylib`.
//! `pilaster plugin new DIR` creates such a crate, and [`Harness`] tests a plugin without the game.
//!
//! ```
//! use pilaster_api::plugin::{Action, Canvas, Harness, Plugin, Result, Setup, World};
//!
//! struct Crosshair {
//!     colour: u8,
//!     hide: Action,
//! }
//!
//! impl Plugin for Crosshair {
//!     fn new(setup: &mut Setup<'_>) -> Result<Self> {
//!         let colour = setup.colour("colour", [255, 255, 255]);
//!         Ok(Self { colour: setup.palette().nearest(colour), hide: setup.action("hide", &["H"]) })
//!     }
//!
//!     fn draw(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {
//!         let (x, y) = (canvas.width() as i32 / 2, canvas.height() as i32 / 2);
//!         if !world.is_held(self.hide) {
//!             canvas.fill_rect(x - 1, y - 1, 3, 3, self.colour);
//!         }
//!     }
//! }
//!
//! pilaster_api::export_plugin!(Crosshair);
//!
//! let mut harness = Harness::<Crosshair>::new(&[("colour", "#ff0000".into())])?;
//! harness.frame(320, 200, 0.0);
//! assert_eq!(harness.colour_at(160, 100), [255, 0, 0]);
//! # Ok::<(), pilaster_api::plugin::Error>(())
//! ```
//!
//! Points are `[east, north, up]` in map units. The player is 56 units high. Pixel coordinates start at the top left.

/// Calls one of the game's functions, through the `link` of an SDK type.
macro_rules! call {
    ($link:expr, $function:ident($($argument:expr),*)) => {{
        let host: *mut $crate::abi::Host = $link.host;
        // SAFETY: a link cannot outlive its callback or leave its thread, and each caller passes pointers to as much
        // data as the function reads.
        unsafe { ((*host).$function)(host, $($argument),*) }
    }};
}

/// Like `call!`, for a function that returns a pointer to a size-prefixed struct. Gives a copy of the struct, or `None`
/// for null.
macro_rules! fetch {
    ($link:expr, $function:ident($($argument:expr),*)) => {{
        let found = call!($link, $function($($argument),*));
        // SAFETY: the pointer is null or valid until the next call, and all zeros are valid for each such struct.
        unsafe { $crate::abi::read_sized(found) }
    }};
}

mod camera;
mod canvas;
mod export;
mod harness;
mod input;
mod link;
mod loading;
mod scene;
mod setup;
mod test_room;
mod test_services;
mod test_world;
mod world;
mod world_map;
mod world_pictures;

pub use camera::CameraControl;
pub use canvas::{Canvas, SKY_DEPTH};
#[doc(hidden)]
pub use export::NoEffects;
pub(crate) use export::catch_panic;
pub use harness::Harness;
pub use input::{Action, Control, Input};
pub use scene::Scene;
pub use setup::Setup;
pub use test_room::{TestActor, TestPlayer};
pub use test_services::TestFiles;
pub use world::World;

pub use crate::abi::{
    Actor, Ammo, Camera, Decal, Event, Hit, Key, Light, Line, Picture, Pixels, Player, Power, Projection, SceneSprite,
    Sector, SectorLook, Side, Sound, Sprite, Surface, Tally, Weapon,
};
pub use crate::plugin_types::{EventKind, Font, Layer, Level, PictureId, PlayedSound, SurfaceKind, Value};
pub use crate::world::hud::HudPart;
pub use crate::world::{DecalShape, LineAction, Phase};

/// The reason why a plugin cannot start. The game shows the message to the player.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// The result type of [`Plugin::new`].
pub type Result<T> = std::result::Result<T, Error>;

/// A mod that the game loads. Each frame calls `input`, then `event` for each event, then `control_camera`, `update`,
/// `render_world` and `draw`.
///
/// Every method runs on the game's thread. A panic in any method disables the plugin until it is rebuilt.
pub trait Plugin: Sized + 'static {
    /// The layer in which the plugin draws. The player can override the layer.
    const LAYER: Layer = Layer::UnderHud;

    /// The drawing order within the layer. Lower values are drawn first. The player can override the order.
    const ORDER: i32 = 0;

    /// Set this to `true` if two instances cannot exist at once, for example because the plugin holds a port or a lock.
    /// A reload then drops the old instance before it creates the new one. If the new one fails, the old code is
    /// started again.
    const EXCLUSIVE: bool = false;

    /// Set this to `true` if the plugin has a [`render_world`](Self::render_world). The player can then choose the
    /// plugin as the renderer, by its name.
    const IS_RENDERER: bool = false;

    /// Reads settings, loads pictures and sounds, and declares actions and controls. Runs again at each reload.
    fn new(setup: &mut Setup<'_>) -> Result<Self>;

    /// Receives an event from the game. The first event after `new` is [`EventKind::MapStart`].
    fn event(&mut self, _world: &World<'_>, _event: &Event<'_>) {}

    /// Sets the plugin's controls. These and [`gameplay`](crate::gameplay) are the only ways to affect the game.
    fn input(&mut self, _world: &World<'_>, _input: &mut Input<'_>) {}

    /// Moves the camera, or pauses the game. Up to here, [`World::camera`] is the player's own view.
    fn control_camera(&mut self, _world: &World<'_>, _camera: &mut CameraControl<'_>) {}

    /// Adds to the scene and changes it, before the world is drawn.
    fn update(&mut self, _world: &World<'_>, _scene: &mut Scene<'_>) {}

    /// Draws the world in place of the game's renderers, while the player has chosen this one. It must write every
    /// pixel. See [`IS_RENDERER`](Self::IS_RENDERER).
    fn render_world(&mut self, _world: &World<'_>, _canvas: &mut Canvas<'_>) {}

    /// Draws on the frame, after the world is drawn and before the frame is shown.
    fn draw(&mut self, _world: &World<'_>, _canvas: &mut Canvas<'_>) {}

    /// Returns the state to keep across a reload.
    fn save(&self) -> Vec<u8> {
        Vec::new()
    }

    /// Receives the state that an earlier build saved, if there is any, after `new` and the map start event. If this
    /// method panics, the plugin starts again without the state.
    fn restore(&mut self, _state: &[u8]) {}

    /// Returns the data to keep in a saved game, up to 16 MiB. This data also survives a reload.
    ///
    /// The save opens without the plugin too. The data then passes unchanged into later saves of that run, so record
    /// the map's name with anything that belongs to one map.
    fn save_to_game(&self) -> Vec<u8> {
        Vec::new()
    }

    /// Receives the data from a saved game, after the map start event. `data` is `None` when a new game begins, or when
    /// the save has nothing from this plugin. Another version of the plugin may have written the data.
    fn load_from_game(&mut self, _data: Option<&[u8]>) {}
}
