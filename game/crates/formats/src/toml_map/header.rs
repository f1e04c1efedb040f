//! Finds out whether a TOML map is a Doom map, without building the map.

use serde::Deserialize;

use crate::File;

#[derive(Deserialize)]
struct MapHeader {
    doom_map: Option<String>,
}

/// A map's `doom_map` property, in upper case. Returns `None` if the map has none, or cannot be parsed.
pub fn doom_map_name(source: &File) -> Option<String> {
    let text = source.text().ok()?.as_str();
    // Parsing a large map takes time, so the maps that never mention the property are not parsed.
    if !text.contains("doom_map") {
        return None;
    }
    let name = toml::from_str::<MapHeader>(text).ok()?.doom_map?;
    Some(name.trim().to_ascii_uppercase())
}
