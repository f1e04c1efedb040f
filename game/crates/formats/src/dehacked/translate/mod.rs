//! Translates patched tables into a rules file in the format of `game.toml`.

use super::tables::Tables;
use super::warnings::Warnings;

/// Returns the rules that turn Doom's rules into the patched game. `has_player_rules` says whether Doom's player.toml
/// is among the earlier rules.
pub fn rules(_patched: &Tables, _has_player_rules: bool, _warnings: &mut Warnings) -> String {
    "version = 1\n".to_owned()
}
