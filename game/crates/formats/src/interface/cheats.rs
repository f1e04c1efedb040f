//! The `[cheats]` table: codes that the player types during play.

use serde::Deserialize;

use super::lists;
use super::names::AssetName;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cheat {
    #[serde(rename = "do", deserialize_with = "lists::items")]
    pub effects: Vec<CheatEffect>,
    /// Pickups, whose contents the player gets.
    #[serde(deserialize_with = "lists::names")]
    pub gives: Vec<AssetName>,
    /// A power that is turned on, or off if it is on.
    pub power: Option<AssetName>,
    /// Whether that power stays on in the next map.
    pub keeps_power: bool,
    pub message: String,
    /// The message when the cheat turns something off. Without one, `message` is shown.
    pub off_message: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CheatEffect {
    /// Raises the player's health to its starting value.
    Heal,
    /// Gives every weapon, with all the ammunition that can be carried.
    Weapons,
    Keys,
    /// Turns walking through walls on or off.
    NoClip,
    /// Begins a new game in the map that the code's two digits name.
    Warp,
    /// Plays the music of the map that the code's two digits name.
    Music,
    /// Shows where the player is.
    Position,
}
