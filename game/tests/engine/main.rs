//! The engine, end to end, with nothing but what is in the repository.

mod command_line;
mod config;
mod damage;
mod generated_maps;
mod pictures;
mod playing;
mod scenery;
mod sprites;
mod studio;
#[path = "../support/mod.rs"]
pub mod support;
mod toml_maps;
mod wads;
