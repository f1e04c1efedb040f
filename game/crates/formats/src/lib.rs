//! Bytes to values and back: TOML maps, game folders, rules, WADs, pictures and sounds. It opens no files.
//!
//! A [`Library`] stacks what the player named, and gives out a map with the art that it needs.

mod art;
mod art_limit;
mod cast;
mod catalogue;
mod error;
mod finding;
mod game_file;
mod library;
mod loading;
mod music;
mod name;
mod origin;
mod picture;
mod role;
mod rules;
mod sky;
mod sound;
mod stand_in;
mod text;
mod texture_names;
mod toml_map;
mod unknown;
mod wad;
mod wiring;

pub use catalogue::Catalogue;
pub use error::{Error, Result};
pub use finding::{Fault, Finding, Reading};
pub use game_file::Episode;
pub use library::{File, Library, WadRole};
pub use loading::LoadedMap;
pub use music::{Music, decode_music};
pub use name::{did_you_mean, fold, offer, without_accents};
pub use origin::{Origin, Origins};
pub use picture::{Colouring, Mapper, Merge, Strip, decode_any_palette, decode_picture, encode_png};
pub use sound::decode_sound;
pub use text::{Text, TextFormat};
pub use toml_map::{DEFAULT_CEILING, DEFAULT_LIGHT, vet_toml_map};
pub use wad::{Archive, Compiled, MAX_WAD_BYTES, authored_lumps, is_base_game, is_wad};
