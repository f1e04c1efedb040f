//! The game's own overlays. They use the same [`pilaster_api::Overlay`] trait as anyone else's.

mod automap;
mod cards;
mod easel;
mod frame_counter;
mod hud;
mod label;
pub mod menu;
mod notices;
mod weapon;

pub use automap::Automap;
pub use cards::{Card, TitleCard};
pub use frame_counter::FrameCounter;
pub use hud::{Gauge, Hud};
pub use notices::Notices;
pub use weapon::WeaponView;
