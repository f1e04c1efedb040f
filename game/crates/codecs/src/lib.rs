//! Decodes and encodes single files: pictures, sounds, music and TOML text. This crate works on bytes and opens no
//! files.
//!
//! It knows nothing of maps, rules or games. The `formats` crate builds on it, and exports what the other crates need
//! of it. This crate is optimised for speed, whereas `formats` is optimised for size so that it builds sooner.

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
