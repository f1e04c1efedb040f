//! The ways to extend Pilaster, and the few types they share.
//!
//! A [`plugin`] is a library that the game loads, and loads again whenever it is rebuilt. Start there.
//!
//! A program that runs the game itself has three traits, which the game's own window, keyboard,
//! mouse and frame counter use too:
//!
//! - A [`GraphicsBackend`] owns the back buffer and shows it.
//! - An [`InputDevice`] reports controls that players bind in `config.toml`.
//! - An [`Overlay`] draws on each frame, after the world and before the flip.
//!
//! All that these pages show keeps working in later releases, which may add methods, fields and
//! variants. What is hidden from them is the engine's own, and may change in any release.

#![warn(missing_docs, clippy::exhaustive_enums, clippy::exhaustive_structs)]

#[doc(hidden)]
#[allow(clippy::exhaustive_structs, reason = "these grow by their `size`")]
pub mod abi;
mod backend;
mod font;
mod frame;
mod headless;
#[doc(hidden)]
#[allow(clippy::exhaustive_enums, clippy::exhaustive_structs, reason = "only the engine uses these")]
pub mod host;
mod input;
mod nearest;
mod overlay;
mod palette;
pub mod plugin;

pub use backend::{BackendError, GraphicsBackend, Presentation};
pub use font::text_size;
pub use frame::Frame;
pub use headless::HeadlessBackend;
pub use input::{InputDevice, InputEvent};
pub use overlay::{Overlay, OverlayContext};
pub use palette::Palette;
