//! Works out how a map looks from its actions and its WADs' lumps.

mod actions;
pub(crate) mod cycles;
pub(crate) mod tables;
mod texture_lists;
