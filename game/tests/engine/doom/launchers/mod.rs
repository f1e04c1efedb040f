//! Zips, finding the base game, and launchers' command lines.

mod base_games;
mod command_lines;
mod zips;

use crate::support::wad::{room, wad};

/// A PWAD with one room.
fn map(name: &'static str) -> Vec<u8> {
    wad(&room(name, "STONE", "STONE"))
}
