//! Writes the map's UMAPINFO entry, which gives its title, sky and music. A map that needs none gets no UMAPINFO.

use world::rules::MapRule;

use super::NamedLump;
use crate::exchange::losses::Losses;
use crate::map_info::properties_of_map;
use crate::wad::{RawMap, conventions};
use crate::{File, Library, fold_name, without_accents};

/// The properties of an add-on's entry that are copied. The others name maps and pictures that are not exported.
const COPIED_KEYS: [&str; 5] = ["levelname", "label", "author", "partime", "bossaction"];
const OWN_MUSIC_LUMP: &str = "D_OWNMUS";

pub struct MapInfoEntry<'a> {
    library: &'a Library,
    base_game: Option<&'a File>,
    marker: &'a str,
    /// Each property's key, and its value as UMAPINFO writes it.
    properties: Vec<(String, String)>,
    music_lump: Option<NamedLump>,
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
        losses: &mut Losses,
    ) -> Self {
        let mut entry = Self { library, base_game, marker, properties: Vec::new(), music_lump: None };
        if let Some(doom_map) = &records.doom_map {
            let lump = library.lumps.get("umapinfo").filter(|lump| base_game.is_none_or(|file| !lump.is_in(file)));
            for (key, value) in lump.map(|lump| properties_of_map(lump.bytes(), doom_map, quoted)).unwrap_or_default() {
                if COPIED_KEYS.contains(&key.as_str()) {
                    entry.properties.push((key, value));
                } else if !["skytexture", "music"].contains(&key.as_str()) {
                    losses.add_named("the UMAPINFO properties", &key);
                }
            }
            if doom_map != marker {
                losses.add_named("what bosses' deaths do in, and the place in the game of", doom_map);
            }
        }
        if records.doom_map.as_ref() != Some(&records.map.title) {
            entry.properties.retain(|(key, _)| key != "levelname");
            entry.properties.push(("levelname".into(), quoted(&records.map.title)));
        }
        if let Some(next) = &records.map.next {
            losses.add_named("the next map (the exit follows Doom's order)", next);
        }
        entry
    }

    /// `texture` is the sky's name in the WAD, or `None` if no sector shows the sky.
    pub fn set_sky(&mut self, texture: Option<&str>) {
        if let Some(texture) = texture.filter(|&texture| texture != conventions::sky(self.marker)) {
            self.properties.push(("skytexture".into(), quoted(texture)));
        }
    }

    /// Copies the music unless the base game has it.
    pub fn set_music(&mut self, own: Option<&String>, map_rule: Option<&MapRule>, losses: &mut Losses) {
        let Some(name) = own.or(map_rule.and_then(|rule| rule.music.as_ref())) else { return };
        let lump =
            self.library.lumps.get(&fold_name(name)).filter(|_| !self.library.music.contains_key(&fold_name(name)));
        let lump_name = lump.map_or(OWN_MUSIC_LUMP, |lump| &lump.name).to_owned();
        if lump.zip(self.base_game).is_none_or(|(lump, base_game)| !lump.is_in(base_game)) {
            let Some(file) = self.library.music(name) else {
                return losses.add_many("music that no file has", own.is_some().into());
            };
            self.music_lump = Some((lump_name.clone(), file.bytes.to_vec()));
        }
        // The music of a map that has no entry is found by the map's name.
        if own.is_some() || !self.properties.is_empty() {
            self.properties.push(("music".into(), quoted(&lump_name)));
        }
    }

    pub fn into_lumps(self, losses: &mut Losses) -> Vec<NamedLump> {
        let is_numbered = |digits: &str| !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
        let episode_and_map = self.marker.strip_prefix('E').and_then(|rest| rest.split_once('M'));
        let is_usual_name =
            self.marker.strip_prefix("MAP").is_some_and(|digits| digits.len() >= 2 && is_numbered(digits))
                || episode_and_map.is_some_and(|(episode, map)| is_numbered(episode) && is_numbered(map));
        if !is_usual_name {
            for (key, _) in &self.properties {
                losses.add_named("what UMAPINFO would say, since it takes only names such as MAP01 and E1M1", key);
            }
            return Vec::new();
        }
        let mut lumps = Vec::from_iter(self.music_lump);
        if !self.properties.is_empty() {
            let lines = String::from_iter(self.properties.iter().map(|(key, value)| format!("  {key} = {value}\n")));
            lumps.push(("UMAPINFO".into(), format!("map {}\n{{\n{lines}}}\n", self.marker).into_bytes()));
        }
        lumps
    }
}
