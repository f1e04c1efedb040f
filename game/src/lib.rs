//! Runs Pilaster with your own back end, devices and overlays. `examples/terminal.rs` plays it in a terminal.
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

mod actions;
mod bindings;
mod cli;
mod clock;
// `tools` gives out some of it, undocumented.
#[doc(hidden)]
mod config;
mod controls;
mod course;
mod demo;
mod display;
mod doom;
mod files;
mod fingerprint;
mod game;
mod input_names;
mod inputs;
mod level;
mod luggage;
mod menus;
mod output;
mod plugin_view;
mod plugins;
mod save;
mod screenshot;
mod settings;
mod soundfont;
mod sources;
mod speaker;
mod stack;
#[doc(hidden)]
pub mod tools;

#[doc(hidden)]
pub use cli::run_command_line;
pub use game::{Game, Options};
pub use pilaster_api as api;

/// Why the game could not start or go on, in words fit for a player.
pub type Error = Box<dyn std::error::Error + Send + Sync>;
