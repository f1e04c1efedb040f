//! The game's own overlays. They use the same [`pilaster_api::Overlay`] trait as anyone else's.

mod font;
mod frame_counter;

pub use frame_counter::FrameCounter;
