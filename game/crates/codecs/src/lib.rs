//! Decodes and encodes single files: pictures, sounds, music and TOML text. This crate works on bytes and opens no
//! files.
//!
//! It knows nothing of maps, rules or games. The `formats` crate builds on it, and exports what the other crates need
//! of it. The loops over pixels and samples are here so that they are optimised for speed, as `formats` is not.

mod error;
mod file;
mod music;
mod panic_guard;
pub mod picture;
mod sound;
pub mod text;
mod toml_text;

pub use error::{FormatError, Result};
pub use file::File;
pub use music::{Music, decode_genmidi, decode_music};
pub use panic_guard::is_decoding;
pub use sound::{LoopedRecording, decode_sound};
pub use toml_text::{TextFormat, TomlText};
