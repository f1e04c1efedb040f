//! Reads and writes UDMF, the text map format. Data that UDMF has no field for goes in `user_` fields, which
//! docs/making/wads.md lists.

mod read;
mod syntax;
mod write;

pub(super) use read::{is_compiled_from_toml, read};
pub(super) use write::write;

/// The version of Pilaster's `user_` fields.
const VERSION: u32 = 1;
