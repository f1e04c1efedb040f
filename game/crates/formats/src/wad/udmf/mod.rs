//! Maps in UDMF, the text format. What it has no field for is in `user_` fields, which docs/making/wads.md lists.

mod read;
mod syntax;
mod write;

pub(super) use read::{is_our_own, read};
pub(super) use write::write;

/// Of our `user_` fields.
const VERSION: u32 = 1;
