//! Translates patched tables into a rules file in the format of `game.toml`.

use super::tables::{DoomGame, Tables};
use super::warnings::Warnings;

/// Returns the rules that turn Doom's rules into the patched game. `game` says which of Doom's games is
/// among the earlier rules, if either is.
pub fn rules(_patched: &Tables, _game: Option<DoomGame>, _warnings: &mut Warnings) -> String {
    "version = 1\n".to_owned()
}
