//! Runs Pilaster inside your own program.
//!
//! - A [`Game`] is the whole game, with its menus and settings. You give it a back end, and may add or replace devices,
//!   overlays, the renderer and the sound. See `examples/terminal.rs`, `own_hud.rs` and `own_renderer.rs`.
//! - A [`Session`] is the game with no screen, which you step a tick at a time. See `examples/agent.rs`.
//!
//! ```
//! use pilaster::api::{GraphicsBackend, HeadlessBackend};
//! use pilaster::{Game, Options};
//!
//! let mut game = Game::open(&Options::default())?;
//! let mut backend = HeadlessBackend::new(320, 240);
//! game.step(&mut backend, std::time::Duration::from_millis(16))?;
//! assert!(backend.front_buffer().iter().any(|&index| index != 0));
//! # Ok::<(), pilaster::Error>(())
//! ```

#![warn(missing_docs)]

mod app;
mod cli;
mod icon;
mod input;
mod menus;
mod packed_game;
mod plugins;
mod presentation;
// `tools` gives some of this module to the project's own tests, without docs.
#[doc(hidden)]
mod settings;
mod sound;
#[doc(hidden)]
pub mod tools;

pub use app::{Game, Options};
#[doc(hidden)]
pub use cli::run_command_line;
pub use pilaster_api as api;
pub use presentation::BuiltInOverlay;
pub use render::{RendererKind, SoftwareRenderer};
use session::content::installed_games;
pub use session::{PlayerInput, SavedState, Session, SessionOptions};

/// Why the game could not start or go on, in words that suit a player.
pub type Error = Box<dyn std::error::Error + Send + Sync>;
