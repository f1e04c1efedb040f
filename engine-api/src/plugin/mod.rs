//! Write an effect in safe Rust, and see it in the running game.
//!
//! Implement [`Plugin`], name it in [`export_plugin!`](crate::export_plugin), and build a `cdylib`.
//! `pilaster plugin new DIR` writes such a crate, and [`Harness`] tests one with no game.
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
//! Points are `[east, north, up]` in map units, where the player is 56 high. Pixels count from the top left.

/// Calls one of the game's functions, through the `link` of an SDK type.
macro_rules! call {
    ($link:expr, $function:ident($($argument:expr),*)) => {{
        let host: *mut $crate::abi::Host = $link.host;
        // SAFETY: a link lasts no longer than its callback and cannot leave its thread, and each
        // caller passes pointers to as much as the function reads.
        unsafe { ((*host).$function)(host, $($argument),*) }
    }};
}

/// The same, for a function that points to a size-prefixed struct.
macro_rules! fetch {
    ($link:expr, $function:ident($($argument:expr),*)) => {{
        let found = call!($link, $function($($argument),*));
        // SAFETY: it is null or lasts until the next call, and each such struct allows zeros.
        unsafe { $crate::abi::read_sized(found) }
    }};
}

mod canvas;
pub(crate) mod event;
mod export;
mod harness;
mod input;
mod link;
mod scene;
mod setup;
mod sprite;
mod test_room;
mod value;
mod world;

pub use canvas::{Canvas, SKY_DEPTH};
pub use event::EventKind;
pub use harness::Harness;
pub use input::{Action, Control, Input};
pub use link::Level;
pub use scene::Scene;
pub use setup::Setup;
pub use value::Value;
pub use world::{Camera, World};

pub use crate::abi::{Actor, Event, Line, Picture, Projection, Sector, Sprite};

/// Why a plugin cannot start. The player is shown its message.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// What [`Plugin::new`] returns.
pub type Result<T> = std::result::Result<T, Error>;

/// When a plugin draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Layer {
    /// After the world and before the HUD.
    UnderHud,
    /// After the HUD.
    OverHud,
}

/// An effect. Each frame calls `input`, then `event` for whatever happens, then `update` and `draw`.
///
/// Every method runs on the game's thread. A panic in one disables the plugin until it is rebuilt.
pub trait Plugin: Sized + 'static {
    /// When it draws, unless the player says otherwise.
    const LAYER: Layer = Layer::UnderHud;

    /// Within its layer, lower is drawn first, unless the player says otherwise.
    const ORDER: i32 = 0;

    /// Set it if two instances cannot live at once, as when it holds a port or a lock. A reload then
    /// drops the old one before it makes the new, and starts the old code again if that fails.
    const EXCLUSIVE: bool = false;

    /// Reads settings, loads pictures, and declares actions and controls. Runs again at each reload.
    fn new(setup: &mut Setup<'_>) -> Result<Self>;

    /// Hears what happens in the game. The first event after `new` is the map's start.
    fn event(&mut self, _world: &World<'_>, _event: &Event<'_>) {}

    /// Works the plugin's controls. This is its only way to change the game.
    fn input(&mut self, _world: &World<'_>, _input: &mut Input<'_>) {}

    /// Adds to the world before it is drawn.
    fn update(&mut self, _world: &World<'_>, _scene: &mut Scene<'_>) {}

    /// Draws on the frame, after the world and before the flip.
    fn draw(&mut self, _world: &World<'_>, _canvas: &mut Canvas<'_>) {}

    /// What to carry over a reload.
    fn save(&self) -> Vec<u8> {
        Vec::new()
    }

    /// Takes what an earlier build saved, if anything, after `new` and the map's start.
    /// If this panics, the plugin starts afresh.
    fn restore(&mut self, _state: &[u8]) {}
}
