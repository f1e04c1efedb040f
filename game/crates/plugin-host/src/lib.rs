//! Finds, loads, runs and reloads plugins. This crate cannot change the game's state. It hands a plugin's gameplay
//! part to the session, which runs it.
//!
//! The code that calls a plugin is in `pilaster_api::host`, so that the SDK's test harness can share it.

mod config;
mod copies;
mod frame_calls;
mod gameplay;
mod inspect;
mod loader;
mod plugins;
mod saved_games;
mod search;
mod services;
mod slot;

pub use config::PluginConfig;
pub use inspect::{Platform, plugin_platforms};
pub use loader::{PluginLoader, ReadFileFn, TestLoadFn};
pub use plugins::Plugins;
pub use search::{PLUGINS_FOLDER, PluginFolders, file_folders, same_name};
pub use slot::PluginNotice;

/// The log target for messages from plugins and about plugins.
pub const LOG_TARGET: &str = "plugin";
