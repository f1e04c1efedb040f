//! Writes the map's UMAPINFO entry, which gives its title, sky and music, and its MUSINFO entry. Each is written only if
//! the map needs it.

use std::collections::BTreeMap;

use world::rules::MapRule;

use super::NamedLump;
use crate::exchange::losses::Losses;
use crate::map_info::properties_of_map;
use crate::wad::{RawMap, conventions};
use crate::{File, Library, without_accents};

/// The properties of an add-on's entry that are copied. The others name maps and pictures that are not exported.
const COPIED_KEYS: [&str; 5] = ["levelname", "label", "author", "partime", "bossaction"];
const OWN_MUSIC_LUMP: &str = "D_OWNMUS";
const NEXT_MAP_LOSS: &str = "the next map (the exit follows Doom's order)";

pub struct MapInfoEntry<'a> {
    library: &'a Library,
    base_game: Option<&'a File>,
    marker: &'a str,
    /// Each property's key, and its value as UMAPINFO writes it.
    properties: Vec<(String, String)>,
    /// The map has another name than its `doom_map`, so ports would give it another map's music.
    is_renamed: bool,
    /// The lines of the MUSINFO entry.
    tracks: Vec<String>,
    music_lumps: BTreeMap<String, Vec<u8>>,
}

/// Text in quotes, in the letters that ports can show.
fn quoted(text: &str) -> String {
    let letters = without_accents(text).replace(|letter: char| !letter.is_ascii() || letter.is_control(), "?");
    format!("\"{}\"", letters.replace('\\', "/").replace('"', "'"))
}

impl<'a> MapInfoEntry<'a> {
    pub fn new(
        records: &RawMap,
        library: &'a Library,
        base_game: Option<&'a File>,
        marker: &'a str,
        map_rule: Option<&MapRule>,
        losses: &mut Losses,
    ) -> Self {
        let mut entry = Self {
            library,
            base_game,
            marker,
            properties: Vec::new(),
            is_renamed: records.doom_map.as_ref().is_some_and(|name| name != marker),
            tracks: Vec::new(),
            music_lumps: BTreeMap::new(),
        };
        if let Some(doom_map) = &records.doom_map {
            let lump = library.lumps.get("umapinfo").filter(|lump| base_game.is_none_or(|file| !lump.is_in(file)));
            for (key, value) in lump.map(|lump| properties_of_map(lump.bytes(), doom_map, quoted)).unwrap_or_default() {
                if COPIED_KEYS.contains(&key.as_str()) {
                    entry.properties.push((key, value));
                } else if !["skytexture", "music"].contains(&key.as_str()) {
                    losses.add_named("UMAPINFO properties", &key);
                }
            }
            if let Some(rule) = map_rule.filter(|_| entry.is_renamed) {
                if !rule.death_triggers.is_empty() && entry.properties.iter().all(|(key, _)| key != "bossaction") {
                    losses.add_named("the boss actions that Doom has only for the map's old name", doom_map);
                }
                if let Some(next) = rule.normal_exit.next_map.as_ref().filter(|_| records.map.next.is_none()) {
                    losses.add_named(NEXT_MAP_LOSS, next);
                }
            }
        }
        if records.doom_map.as_ref() != Some(&records.map.title) {
            entry.properties.retain(|(key, _)| key != "levelname");
            entry.properties.push(("levelname".into(), quoted(&records.map.title)));
        }
        if let Some(next) = &records.map.next {
            losses.add_named(NEXT_MAP_LOSS, next);
        }
        entry
    }

    /// `texture` is the sky's name in the WAD, or `None` if no sector shows the sky.
    pub fn set_sky(&mut self, texture: Option<&str>) {
        if let Some(texture) = texture.filter(|&texture| texture != conventions::sky(self.marker)) {
            self.properties.push(("skytexture".into(), quoted(texture)));
        }
    }

    /// Sets the map's music, and the tracks that its things can change to.
    pub fn set_music(&mut self, own: Option<&String>, map_rule: Option<&MapRule>, losses: &mut Losses) {
        for (number, name) in map_rule.into_iter().flat_map(|rule| &rule.music_tracks) {
            match self.copy_music(name, &format!("D_OWN{number}")) {
                Some(lump_name) => self.tracks.push(format!("{number} {lump_name}\n")),
                None => losses.add_named("missing music", name),
            }
        }
        let Some(name) = own.or(map_rule.and_then(|rule| rule.music.as_ref())) else { return };
        let Some(lump_name) = self.copy_music(name, OWN_MUSIC_LUMP) else {
            if own.is_some() {
                losses.add_named("missing music", name);
            }
            return;
        };
        // The music of a map that has no entry is found by the map's name.
        if own.is_some() || self.is_renamed || !self.properties.is_empty() {
            self.properties.push(("music".into(), quoted(&lump_name)));
        }
    }

    /// Copies music unless the base game has it, and returns its lump's name. Music from a game folder gets `spare_name`.
    fn copy_music(&mut self, name: &str, spare_name: &str) -> Option<String> {
        let file = self.library.music(name)?;
        // A patch may have put a lump of another name in the place of `name`.
        let lump =
            self.library.lumps.values().find(|lump| file.name.ends_with(&lump.name) && lump.place() == file.name);
        let lump_name = lump.map_or(spare_name, |lump| &lump.name).to_owned();
        if lump.zip(self.base_game).is_none_or(|(lump, base_game)| !lump.is_in(base_game)) {
            self.music_lumps.insert(lump_name.clone(), file.bytes.to_vec());
        }
        Some(lump_name)
    }

    pub fn into_lumps(self, losses: &mut Losses) -> Vec<NamedLump> {
        let is_numbered = |digits: &str| !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
        let episode_and_map = self.marker.strip_prefix('E').and_then(|rest| rest.split_once('M'));
        let is_usual_name =
            self.marker.strip_prefix("MAP").is_some_and(|digits| digits.len() >= 2 && is_numbered(digits))
                || episode_and_map.is_some_and(|(episode, map)| is_numbered(episode) && is_numbered(map));
        let mut lumps = Vec::from_iter(self.music_lumps);
        if !self.tracks.is_empty() {
            lumps.push(("MUSINFO".into(), format!("{}\n{}", self.marker, self.tracks.concat()).into_bytes()));
        }
        if !is_usual_name {
            for (key, _) in &self.properties {
                losses.add_named("UMAPINFO properties (they need a map name such as MAP01 or E1M1)", key);
            }
        } else if !self.properties.is_empty() {
            let lines = String::from_iter(self.properties.iter().map(|(key, value)| format!("  {key} = {value}\n")));
            lumps.push(("UMAPINFO".into(), format!("map {}\n{{\n{lines}}}\n", self.marker).into_bytes()));
        }
        lumps
    }
}
