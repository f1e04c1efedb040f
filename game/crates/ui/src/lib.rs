//! The game's own overlays. They use the same [`pilaster_api::Overlay`] trait as anyone else's, and read the game only
//! through [`pilaster_api::World`].
//!
//! Sizes here are in dots. The screen is 400 dots high, whatever the frame's size.

mod automap;
mod backdrop;
mod canvas;
mod cards;
mod frame_counter;
mod hud;
mod label;
mod lettering;
pub mod menu;
mod notices;
mod shapes;
mod text;
mod weapon;
mod weapon_light;

pub use automap::{Automap, AutomapMarks, AutomapOptions, AutomapPrompt};
pub use backdrop::{Backdrop, dim};
pub use cards::{Card, TitleCard};
pub use frame_counter::FrameCounter;
pub use hud::{Crosshair, HitMarker, Hud, HudOptions, HudStyle, Strike};
pub use lettering::Font;
pub use notices::Notices;
pub use weapon::{PowerEffect, WeaponOverlay};
