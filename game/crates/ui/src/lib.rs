//! The game's own overlays. They use the same [`pilaster_api::Overlay`] trait as anyone else's.

mod automap;
mod bar;
mod cards;
mod easel;
mod frame_counter;
mod hud;
mod label;
mod lettering;
pub mod menu;
mod notices;
mod weapon;

pub use automap::Automap;
pub use bar::{Backdrop, Bar, Placer};
pub use cards::{Card, TitleCard};
pub use frame_counter::FrameCounter;
pub use hud::{Gauge, Gauges, Sights};
pub use lettering::Font;
pub use notices::Notices;
pub use weapon::{Ink, WeaponView};
