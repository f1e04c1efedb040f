//! The engine, end to end, with nothing but what is in the repository.

mod accessibility;
mod automap;
mod bindings;
mod bulk;
mod check;
mod command_line;
mod compile;
mod config;
mod confinement;
mod convert;
mod damage;
mod decals;
mod demos;
#[cfg(target_os = "linux")]
mod disks;
mod doom;
mod embedding;
mod episode;
mod fights;
mod flow;
mod generated_maps;
mod hud;
mod journey;
mod layout;
mod light_rules;
mod lights;
#[cfg(target_os = "linux")]
mod limits;
mod lit_pictures;
mod live_config;
mod menus;
mod pictures;
mod placing;
mod playing;
mod progress;
mod replacing_files;
mod rig;
mod rules;
mod save_folders;
mod saves;
mod scenery;
mod screens;
mod shadows;
mod shooting_range;
mod sound;
mod sprites;
mod studio;
#[path = "../support/mod.rs"]
pub mod support;
mod toml_maps;
mod tracing;
mod version_1;
mod version_1_games;
mod wad_maps;
mod wads;
