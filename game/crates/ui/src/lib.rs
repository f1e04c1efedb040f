//! The game's own overlays. They use the same [`pilaster_api::Overlay`] trait as anyone else's, and read the game only
//! through [`pilaster_api::World`].
//!
//! Sizes here are in dots. The screen is 400 dots high, whatever the frame's size.

mod automap;
mod backdrop;
mod canvas;
mod captions;
pub mod cards;
mod frame_counter;
mod heading;
mod hud;
mod label;
mod lettering;
mod melt;
pub mod menu;
mod notices;
mod panel;
mod shapes;
mod text;
mod theme;
mod weapon;
mod weapon_light;

pub use automap::{Automap, AutomapMarks, AutomapOptions, AutomapPrompt};
pub use backdrop::{Backdrop, dim, is_tile};
pub use captions::Captions;
pub use frame_counter::FrameCounter;
pub use hud::{Crosshair, HitMarker, Hud, HudOptions, HudStyle, Strike};
pub use lettering::Font;
pub use melt::Melt;
pub use notices::Notices;
pub use theme::{Style, Theme};
pub use weapon::{PowerEffect, WeaponOverlay};

/// The colours that the HUD, the automap and the menus look for in a game's palette, besides those of their pictures.
pub fn interface_colours() -> Vec<[u8; 3]> {
    let shared = [canvas::GOLD, canvas::RED, canvas::BACKGROUND, label::TEXT_COLOUR, notices::ERROR_COLOUR];
    [&shared[..], &hud::COLOURS, &automap::COLOURS, &menu::COLOURS].concat()
}
