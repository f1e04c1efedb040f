//! Finds what holds for a map where its UMAPINFO entry is silent: the earlier rules, and Doom's numbering of maps.

use std::collections::BTreeMap;

use toml::{Table, Value};

use crate::{File, fold_name};

const MAPS_PER_EPISODE: u32 = 9;
/// Doom has four episodes, and the fourth has no music of its own.
const LAST_EPISODE: u32 = 4;
/// Doom II has this many pieces of music, and the maps after MAP35 begin with the first again.
const NUMBERED_MUSIC: u32 = 35;

/// The `[maps]` and the `chapters` of the rules files so far, as they are written.
#[derive(Default)]
pub struct EarlierRules {
    maps: BTreeMap<String, Table>,
    pub chapters: Vec<Value>,
}

impl EarlierRules {
    pub fn read(files: &[File]) -> Self {
        let mut rules = Self::default();
        for mut file in files.iter().filter_map(|file| toml::from_slice::<Table>(&file.bytes).ok()) {
            match file.remove("chapters") {
                Some(Value::Array(chapters)) => rules.chapters = chapters,
                Some(chapter) => rules.chapters = vec![chapter],
                None => {}
            }
            let Some(Value::Table(maps)) = file.remove("maps") else { continue };
            for (name, table) in maps {
                if let Value::Table(table) = table {
                    rules.add_map(fold_name(&name), table);
                }
            }
        }
        rules
    }

    /// A table whose `like` is its own name adds to the earlier table, and any other replaces it.
    fn add_map(&mut self, name: String, mut table: Table) {
        if table.get("like").and_then(Value::as_str).is_some_and(|like| fold_name(like) == name) {
            table.remove("like");
            self.maps.entry(name).or_default().extend(table);
        } else {
            self.maps.insert(name, table);
        }
    }

    pub fn map(&self, name: &str) -> Option<&Table> {
        self.maps.get(&fold_name(name))
    }

    /// A map's table. A map that is past Doom's own leads to the next number, and borrows another map's music.
    pub fn defaults(&self, name: &str) -> Table {
        let mut table = self.map(name).cloned().unwrap_or_default();
        let Some(number) = MapNumber::of(name) else { return table };
        if !number.ends_doom() {
            table.entry("next").or_insert(number.following().name().into());
        }
        if let Some(music) = self.map(&number.with_same_music().name()).and_then(|other| other.get("music")) {
            table.entry("music").or_insert(music.clone());
        }
        table
    }
}

/// A name such as MAP07, which has no episode, or such as E2M5.
#[derive(Clone, Copy)]
pub struct MapNumber {
    pub episode: Option<u32>,
    pub map: u32,
}

impl MapNumber {
    pub fn of(name: &str) -> Option<Self> {
        let name = name.to_ascii_uppercase();
        let number = |digits: &str| digits.parse::<u16>().ok().map(u32::from);
        if let Some(map) = name.strip_prefix("MAP") {
            return Some(Self { episode: None, map: number(map)? });
        }
        let (episode, map) = name.strip_prefix('E')?.split_once('M')?;
        Some(Self { episode: Some(number(episode)?), map: number(map)? })
    }

    pub fn name(self) -> String {
        match self.episode {
            Some(episode) => format!("E{episode}M{}", self.map),
            None => format!("MAP{:02}", self.map),
        }
    }

    pub fn following(self) -> Self {
        Self { map: self.map + 1, ..self }
    }

    /// The map that ends this map's episode, if that is one of Doom's four.
    pub fn episode_finale(self) -> Option<Self> {
        self.episode.filter(|episode| (1..=LAST_EPISODE).contains(episode)).map(|_| Self { map: 8, ..self })
    }

    fn ends_doom(self) -> bool {
        match self.episode {
            Some(_) => self.episode_finale().is_some_and(|finale| finale.map == self.map),
            None => self.map == 30,
        }
    }

    fn with_same_music(self) -> Self {
        let index = self.map.saturating_sub(1);
        match self.episode {
            None => Self { episode: None, map: index % NUMBERED_MUSIC + 1 },
            Some(episode) => {
                let episode = (episode + index / MAPS_PER_EPISODE).min(LAST_EPISODE);
                Self { episode: Some(episode), map: index % MAPS_PER_EPISODE + 1 }
            }
        }
    }
}
