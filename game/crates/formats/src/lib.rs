//! Bytes to values and back: TOML maps, game folders, rules, WADs, pictures and sounds. It opens no files.
//!
//! A [`Library`] stacks what the player named, and gives out a map with the art that it needs.

mod art;
mod error;
mod game_file;
mod library;
mod name;
mod picture;
mod role;
mod rules;
mod sky;
mod sound;
mod text;
mod toml_map;
mod wad;
mod wiring;

pub use error::{Error, Result};
pub use game_file::Episode;
pub use library::{File, Library, LoadedMap};
pub use name::{did_you_mean, fold, offer, without_accents};
pub use picture::{Colouring, Mapper, Merge, Strip, decode_any_palette, decode_picture, encode_png};
pub use sound::decode_sound;
pub use text::{Text, TextFormat};
pub use toml_map::read_map;
pub use wad::{MAX_WAD_BYTES, is_wad};
