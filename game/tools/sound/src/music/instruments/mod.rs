//! The orchestra. Each instrument takes a pitch and the note's written length in seconds, and may ring for longer.

pub mod bowed;
pub mod drums;
pub mod mallets;
mod partials;
pub mod plucked;
mod sustained;
pub mod textures;
pub mod voices;
pub mod winds;
