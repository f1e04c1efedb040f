//! The types that both the plugin SDK and the plugin host use.

mod actors;
mod effects;
mod event;
mod map;
mod sprite;
mod value;
mod vector;

pub use effects::{DECAL_SHAPES, PlayedSound, SoundSamples};
pub use event::{EVENT_KINDS, EventKind};
pub use map::SurfaceKind;
pub use sprite::{Font, PictureId};
pub use value::Value;

use crate::abi;

fn optional_actor(id: u32) -> Option<u32> {
    (id != abi::PILASTER_NO_ACTOR).then_some(id)
}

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
