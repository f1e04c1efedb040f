//! The game without a screen. A [`Session`] owns the loaded content, the campaign, the simulation, demos and saves.
//!
//! This crate knows no SDL, clock, menu, config or renderer. Play, `pilaster replay`, the bot, the editor's playtest
//! and embedding programs all drive a `Session`, and all read it through [`pilaster_api::World`].

mod campaign;
pub mod cards;
pub mod content;
pub mod demo;
mod effects;
mod embedded;
pub mod files;
mod fingerprint;
pub mod gameplay;
mod level;
mod player_input;
pub mod save;
mod session;
pub mod signatures;

pub use campaign::{Campaign, GameOptions, OptionError};
pub use effects::{EffectOptions, Marks};
pub use level::{ActiveLevel, Pictures, StillLevel, Viewpoint, showing_powers};
pub use player_input::PlayerInput;
pub use session::{CARD_DELAY, GAMEPLAY_TOPIC, NOTICE_TOPIC, SavedState, Session, SessionEvent, SessionOptions};
