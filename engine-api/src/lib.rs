//! The three ways to extend Pilaster, and the few types they share.
//!
//! - A [`GraphicsBackend`] owns the back buffer and shows it.
//! - An [`InputDevice`] reports controls that players bind in `config.toml`.
//! - An [`Overlay`] draws on each frame, after the world and before the flip.
//!
//! The game's own window, keyboard, mouse and frame counter use these same traits.

#![warn(missing_docs)]

mod backend;
mod frame;
mod headless;
mod input;
mod overlay;
mod palette;

pub use backend::{BackendError, GraphicsBackend};
pub use frame::Frame;
pub use headless::HeadlessBackend;
pub use input::{InputDevice, InputEvent};
pub use overlay::{Overlay, OverlayContext};
pub use palette::Palette;
