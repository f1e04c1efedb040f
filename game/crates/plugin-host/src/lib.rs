//! Finds, loads, runs and reloads plugins. It is handed the game's state to read, and can change none of it.
//!
//! The calls themselves are in `pilaster_api::host`, which the SDK's test harness shares.

mod copies;
mod inspect;
mod loader;
mod plugins;
mod search;
mod services;
mod slot;
mod table;
mod watch;

pub use loader::{Loader, Read, Vet};
pub use plugins::{Notice, Plugins};
pub use search::{Folders, same_name};
pub use table::Table;
pub use watch::{Settling, WATCH_PERIOD, Watched};

/// What plugins say, and what is said of them, is logged under this name.
pub const LOG_TARGET: &str = "plugin";
