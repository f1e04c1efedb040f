//! Decodes and encodes TOML maps, game folders, rules, WADs, pictures and sounds. This crate works on bytes and opens
//! no files.
//!
//! A [`Library`] holds the files that the player named, with later files overriding earlier ones. The library loads a
//! map together with the art that the map needs.

mod appearance;
mod apply_rules;
mod art;
mod art_limit;
mod catalogue;
mod dehacked;
mod error;
mod exchange;
mod file;
mod file_role;
mod finding;
mod game_file;
pub mod interface;
mod interface_check;
mod library;
mod loading;
mod map_info;
mod music;
mod name;
mod origin;
mod palette_builder;
mod panic_guard;
mod picture;
mod placeholder;
mod rules;
mod scales;
mod sky;
mod sound;
mod sound_files;
pub mod text;
mod texture_names;
mod toml_map;
mod toml_text;
mod unknown_kinds;
mod used_frames;
mod used_names;
mod wad;

pub use art::NamedPictures;
pub use catalogue::Catalogue;
pub use dehacked::{DoomGame, MAX_PATCH_BYTES, PatchFile, is_patch};
pub use error::{FormatError, Result};
pub use exchange::{Export, Import, export, import};
pub use file::File;
pub use finding::{Finding, FindingKind, ParsedMap};
pub use game_file::{Episode, TitleDemo, have_same_rules};
pub use library::{FolderFile, Library, WadRole};
pub use loading::{LoadedMap, RulesAndArt};
pub use music::{Music, decode_genmidi, decode_music};
pub use name::{did_you_mean, fold_name, unknown_name_message, without_accents};
pub use origin::{Origin, Origins};
pub use palette_builder::{BuiltPalette, ColourError, PaletteRequest, build_palette};
pub use panic_guard::is_decoding;
pub use picture::{ColourMerge, Colouring, PaletteMapper, PngStrip, decode_any_palette, decode_picture, encode_png};
pub use rules::spread_over_mask;
pub use sound::{LoopedRecording, decode_sound};
pub use sound_files::SoundFile;
pub use toml_map::{DEFAULT_CEILING, DEFAULT_LIGHT, doom_map_name, validate_toml_map};
pub use toml_text::{TextFormat, TomlText};
pub use wad::{CompiledMap, MAX_WAD_BYTES, WadArchive, authored_lumps, is_base_game, is_wad};
