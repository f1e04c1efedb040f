//! Plugins, as real libraries: built from source, loaded, rebuilt and broken.

#[cfg(unix)]
mod c_abi;
mod camera;
mod demos;
mod drawing;
mod events;
mod faults;
mod gameplay;
mod gameplay_libraries;
mod gameplay_saves;
mod input;
mod reading;
mod reloading;
mod rig;
mod scene;
mod sharing;
mod shipped_gameplay;
mod sound;
mod sources;
mod stored;
#[path = "../support/mod.rs"]
pub mod support;
mod tools;
