//! Reads the parts of a GAMECONF lump that say what a WAD was made for.

use formats::WadArchive;
use serde::Deserialize;

#[derive(Default, Deserialize)]
pub struct GameConf {
    /// The file name of the base game.
    pub iwad: Option<String>,
    /// The port, such as `boom2.02`.
    pub executable: Option<String>,
    /// `commercial` for Doom II, and `registered` or `retail` for Doom.
    pub mode: Option<String>,
}

#[derive(Deserialize)]
struct JsonLump {
    data: GameConf,
}

impl GameConf {
    /// Returns `None` if the WAD has no such lump, or the lump is not valid.
    pub fn of(wad: &WadArchive) -> Option<Self> {
        let bytes = formats::text::strip_bom_bytes(wad.lump("GAMECONF")?);
        serde_json::from_slice::<JsonLump>(bytes).ok().map(|lump| lump.data)
    }
}
