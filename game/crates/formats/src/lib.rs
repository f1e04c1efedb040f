//! Bytes to values and back: TOML maps, game folders, WADs and pictures. It opens no files.
//!
//! A [`Library`] stacks what the player named, and gives out a map with the art that it needs.

mod art;
mod error;
mod game_file;
mod library;
mod name;
mod picture;
mod sky;
mod text;
mod toml_map;
mod wad;

pub use error::{Error, Result};
pub use library::{File, Library, LoadedMap};
pub use name::{did_you_mean, fold, without_accents};
pub use picture::{Mapper, decode_picture, encode_png};
pub use text::{Text, TextFormat};
pub use toml_map::read_map;
pub use wad::{MAX_WAD_BYTES, is_wad};
