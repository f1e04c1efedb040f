//! The ways to extend Pilaster, and the few types they share.
//!
//! A [`plugin`] is a library that the game loads, and loads again whenever it is rebuilt. Start there. A plugin
//! can also change the game itself, through [`gameplay`].
//!
//! A program that runs the game itself has five traits. The game's own parts use the same five:
//!
//! | Trait | Job | One that does nothing |
//! |---|---|---|
//! | [`InputDevice`] | Reports the controls that players bind in `config.toml` | [`NoInput`] |
//! | [`WorldRenderer`] | Draws the [`World`] into each frame | [`BlankRenderer`] |
//! | [`Overlay`] | Draws on each frame, after the world and before the flip | [`NoOverlay`] |
//! | [`GraphicsBackend`] | Owns the back buffer, and shows it | [`HeadlessBackend`] |
//! | [`AudioBackend`] | Plays the mixed sound | [`SilentAudio`] |
//!
//! All that these pages show keeps working in later releases, which may add methods, fields and
//! variants. What is hidden from them is the engine's own, and may change in any release.

#![warn(missing_docs, clippy::exhaustive_enums, clippy::exhaustive_structs)]

#[doc(hidden)]
#[allow(clippy::exhaustive_structs, reason = "these grow by their `size`")]
pub mod abi;
mod audio;
mod backend;
mod font;
mod frame;
pub mod gameplay;
mod headless;
#[doc(hidden)]
#[allow(clippy::exhaustive_enums, clippy::exhaustive_structs, reason = "only the engine uses these")]
pub mod host;
mod input;
#[doc(hidden)]
#[allow(clippy::exhaustive_structs, reason = "only the engine uses this")]
mod lens;
mod nearest;
mod overlay;
mod palette;
pub mod plugin;
mod plugin_types;
mod renderer;
mod silent;
pub mod world;

pub use audio::{AudioBackend, AudioSource};
pub use backend::{BackendError, GraphicsBackend, Presentation};
pub use font::text_size;
pub use frame::Frame;
pub use headless::HeadlessBackend;
pub use input::{InputDevice, InputEvent};
pub use overlay::{Overlay, OverlayContext};
pub use palette::Palette;
pub use renderer::{EffectSprite, RenderContext, WorldRenderer};
pub use silent::{BlankRenderer, NoInput, NoOverlay, SilentAudio};
pub use world::World;
