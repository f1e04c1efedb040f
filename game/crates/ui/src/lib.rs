//! The game's own overlays. They use the same [`pilaster_api::Overlay`] trait as anyone else's.

mod frame_counter;
mod label;
pub mod menu;
mod notices;

pub use frame_counter::FrameCounter;
pub use notices::Notices;
