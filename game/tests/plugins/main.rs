//! Plugins, as real libraries: built from source, loaded, rebuilt and broken.

#[cfg(unix)]
mod c_abi;
mod drawing;
mod events;
mod faults;
mod input;
mod reloading;
mod rig;
mod sharing;
#[path = "../support/mod.rs"]
pub mod support;
mod tools;
