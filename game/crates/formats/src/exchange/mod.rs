//! Converts a WAD's map to a TOML map, and a TOML map to a WAD in Doom's format.
//!
//! Both directions pass through a [`RawMap`](crate::wad::RawMap), which holds all that a WAD's records hold.

mod export;
mod import;
mod kinds;
mod losses;
mod records;
mod source_files;

pub use export::{Export, export};
pub use import::{Import, import};
