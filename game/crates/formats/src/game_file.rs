//! `game.toml`: which map comes first, and what each thing looks like.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::TextFormat;
use crate::text::Units;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameFile {
    version: Option<u32>,
    pub first_map: Option<Spanned<String>>,
    #[serde(default)]
    pub things: BTreeMap<String, ThingRule>,
}

impl TextFormat for GameFile {
    const VERSION: u32 = 1;

    fn version(&self) -> Option<u32> {
        self.version
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThingRule {
    /// What WAD maps call it.
    pub number: Option<u16>,
    /// With none, the thing is not seen.
    pub sprite: Option<String>,
    /// For a sprite in a WAD, the letters of the frames that it loops through.
    pub frames: Option<String>,
    /// How long each of those lasts.
    pub ticks: Option<u16>,
    #[serde(default)]
    pub bright: bool,
    #[serde(default)]
    pub radius: Units,
    pub hangs: Option<Units>,
}
