//! Decodes and encodes TOML maps, game folders, rules, patches and WADs. This crate works on bytes and opens no
//! files. The `codecs` crate decodes its pictures and sounds.
//!
//! A [`Library`] holds the files that the player named, with later files overriding earlier ones. The library loads a
//! map together with the art that the map needs.

mod appearance;
mod apply_rules;
mod art;
mod art_limit;
mod catalogue;
mod dehacked;
mod exchange;
mod file_role;
mod finding;
mod game_file;
pub mod interface;
mod interface_check;
mod library;
mod loading;
mod map_info;
mod name;
mod origin;
mod palette_builder;
mod placeholder;
mod rules;
mod scales;
mod sky;
mod sound_files;
mod texture_names;
mod toml_map;
mod unknown_kinds;
mod used_frames;
mod used_names;
mod wad;

pub use art::NamedPictures;
pub use catalogue::Catalogue;
pub use codecs::picture::{
    ColourMerge, Colouring, PaletteMapper, PngStrip, decode_any_palette, decode_picture, encode_png,
};
pub use codecs::{
    File, FormatError, LoopedRecording, Music, Result, TextFormat, TomlText, decode_genmidi, decode_music,
    decode_sound, is_decoding, text,
};
pub use dehacked::{DoomGame, MAX_PATCH_BYTES, PatchFile, is_patch};
pub use exchange::{Export, Import, export, import};
pub use finding::{Finding, FindingKind, ParsedMap};
pub use game_file::{Episode, TitleDemo, have_same_rules};
pub use library::{FolderFile, Library, WadRole};
pub use loading::{LoadedMap, RulesAndArt};
pub use name::{did_you_mean, fold_name, unknown_name_message, without_accents};
pub use origin::{Origin, Origins};
pub use palette_builder::{BuiltPalette, ColourError, PaletteRequest, build_palette};
pub use rules::spread_over_mask;
pub use sound_files::SoundFile;
pub use toml_map::{DEFAULT_CEILING, DEFAULT_LIGHT, doom_map_name, validate_toml_map};
pub use wad::{CompiledMap, MAX_WAD_BYTES, WadArchive, authored_lumps, is_base_game, is_wad};
