//! The types that both the plugin SDK and the plugin host use.

mod event;
mod value;

pub use event::{EVENT_KINDS, EventKind};
pub use value::Value;

use crate::abi;

/// The point in each frame at which a plugin draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Layer {
    /// The plugin draws after the world and before the HUD.
    UnderHud,
    /// The plugin draws after the HUD.
    OverHud,
}

/// The severity of a log message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u32)]
pub enum Level {
    /// Something failed. The plugin keeps running.
    Error = abi::PILASTER_LOG_ERROR,
    /// Something looks wrong.
    Warning = abi::PILASTER_LOG_WARNING,
    /// General information.
    Info = abi::PILASTER_LOG_INFO,
    /// A debug message, which is shown only with `RUST_LOG=plugin=debug`.
    Debug = abi::PILASTER_LOG_DEBUG,
}
