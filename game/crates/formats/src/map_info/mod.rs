//! Reads the UMAPINFO and MUSINFO lumps of WADs, and translates them into a rules file in the format of `game.toml`.
//!
//! Nothing else knows these lumps. Demos and saves carry the rules file, and later game folders override it, as they do
//! any other. docs/making/umapinfo.md says what each key becomes.

mod blocks;
mod boss_actions;
mod copying;
mod defaults;
mod musinfo;
mod references;
mod tokens;
mod translate;
mod umapinfo;
mod warnings;

use std::collections::{BTreeMap, BTreeSet};

pub use copying::properties_of_map;
use defaults::{EarlierRules, MapNumber};
use musinfo::Tracks;
pub use references::ReferenceKind;
use toml::Table;
use translate::set;
use umapinfo::{EpisodeChange, MapEntry};
use warnings::Warnings;

use crate::dehacked::Tables;
use crate::interface::{MapScreens, Screens};
use crate::wad::Lump;
use crate::{File, FormatError, fold_name};

/// The limit on all the UMAPINFO and MUSINFO lumps of one WAD together.
const MAX_BYTES: usize = 1 << 20;
const MAX_LUMPS: usize = 16;
const MAX_MAPS: usize = 4096;
const MAX_EPISODES: usize = 32;

/// What the lumps of all the WADs so far say.
#[derive(Clone, Default)]
pub struct MapInfo {
    /// Keyed by each map's name in upper case.
    maps: BTreeMap<String, DescribedMap>,
    /// The first map of each episode that the lumps have added.
    episode_starts: Vec<String>,
    /// The name for the next rules file, which is that of the last lump.
    source: String,
    /// The maps that have changed since the last rules file.
    changed_maps: BTreeSet<String>,
    /// The changes to the episodes since the last rules file, each with the map whose entry made it.
    episode_changes: Vec<(String, EpisodeChange)>,
}

#[derive(Clone, Default)]
struct DescribedMap {
    /// The map's last UMAPINFO entry, which replaces any earlier one as a whole.
    entry: Option<MapEntry>,
    tracks: Tracks,
    /// The map's rule and screens from before any lump described it.
    defaults: Option<(Table, MapScreens)>,
}

impl MapInfo {
    /// Reads one WAD's lumps, and returns a warning for each fault. Boss actions may name the things in `patched`.
    pub fn read(&mut self, lumps: &[Lump], patched: &Tables) -> Vec<FormatError> {
        let mut errors = Vec::new();
        let mut total_bytes = 0;
        let own_lumps = lumps.iter().filter(|lump| ["UMAPINFO", "MUSINFO"].contains(&lump.name.as_str()));
        for (index, lump) in own_lumps.enumerate() {
            total_bytes += lump.bytes().len();
            if total_bytes > MAX_BYTES || index == MAX_LUMPS {
                let message = format!(
                    "it is not read, since it passes the limit of {} MiB and {MAX_LUMPS} lumps for a WAD's UMAPINFO \
                     and MUSINFO; shorten them",
                    MAX_BYTES >> 20
                );
                errors.push(FormatError::new(lump.place(), message));
                break;
            }
            self.source = lump.place();
            let mut warnings = Warnings::new(lump.place());
            let tokens = tokens::read(lump.bytes(), &mut warnings);
            if lump.name == "UMAPINFO" {
                for block in blocks::read(&tokens, &mut warnings) {
                    if let Err(message) = self.add_entry(&block, patched, &mut warnings) {
                        warnings.add(block.name.line, message);
                    }
                }
            } else {
                for (name, tracks) in musinfo::read(&tokens, &mut warnings) {
                    match self.change_map(&name) {
                        Ok(map) => map.tracks = tracks,
                        Err(message) => warnings.add(1, message),
                    }
                }
            }
            errors.extend(warnings.into_errors());
        }
        errors
    }

    fn change_map(&mut self, name: &str) -> Result<&mut DescribedMap, String> {
        if self.maps.len() == MAX_MAPS && !self.maps.contains_key(name) {
            return Err(format!("the maps past the limit of {MAX_MAPS} are left out; describe fewer"));
        }
        self.changed_maps.insert(name.to_owned());
        Ok(self.maps.entry(name.to_owned()).or_default())
    }

    fn add_entry(
        &mut self,
        block: &blocks::MapBlock<'_>,
        patched: &Tables,
        warnings: &mut Warnings,
    ) -> Result<(), String> {
        let name = block.name.lump_name()?;
        let mut entry = umapinfo::read(block, patched, warnings);
        let place = warnings.place(block.name.line);
        entry.references.insert(0, references::Reference { kind: ReferenceKind::Map, name: name.clone(), place });
        let episodes = std::mem::take(&mut entry.episodes);
        self.change_map(&name)?.entry = Some(entry);
        for change in episodes {
            match change {
                EpisodeChange::Clear => self.episode_starts.clear(),
                EpisodeChange::Add { .. } if self.episode_starts.len() == MAX_EPISODES => {
                    return Err(format!("the episodes past the limit of {MAX_EPISODES} are left out; define fewer"));
                }
                EpisodeChange::Add { .. } => self.episode_starts.push(name.clone()),
            }
            self.episode_changes.push((name.clone(), change));
        }
        Ok(())
    }

    /// Returns a rules file with all that has changed since the last call, if anything has. The file belongs after
    /// `rules`. The screens of the maps that it describes are put back to their defaults, for the file to add to.
    pub fn take_rules(&mut self, rules: &[File], screens: &mut Screens, map_names: &[String]) -> Option<File> {
        if self.maps.is_empty() {
            return None;
        }
        let earlier = EarlierRules::read(rules);
        // An exit may lead to a map that has no entry, and that Doom's rules do not know, such as E6M2.
        let is_unknown = |name: &&String| MapNumber::of(name).is_some() && earlier.map(name).is_none();
        for name in map_names.iter().filter(is_unknown) {
            if self.change_map(&name.to_ascii_uppercase()).is_err() {
                break;
            }
        }
        if self.changed_maps.is_empty() {
            return None;
        }
        let mut map_rules = Table::new();
        let mut map_screens = Table::new();
        for (name, map) in self.maps.iter_mut().filter(|(name, _)| self.changed_maps.contains(*name)) {
            let (mut rule, usual_screens) = map
                .defaults
                .get_or_insert_with(|| (earlier.defaults(name), screens.map(name).cloned().unwrap_or_default()))
                .clone();
            if let Some(entry) = &map.entry {
                translate::apply_to_rule(&mut rule, name, entry, &earlier);
                screens.maps.insert(fold_name(name), usual_screens);
                set(&mut map_screens, name, translate::screens(name, entry));
            }
            if !map.tracks.is_empty() {
                let tracks = map.tracks.iter().map(|(number, music)| (number.to_string(), music.name.as_str().into()));
                set(&mut rule, "music_tracks", Table::from_iter(tracks));
            }
            set(&mut map_rules, name, rule);
        }
        self.changed_maps.clear();

        let mut file = Table::new();
        set(&mut file, "version", 1);
        set(&mut file, "optional_art", true);
        set(&mut file, "maps", map_rules);
        set(&mut file, "screens", Table::from_iter([("maps".to_owned(), map_screens.into())]));
        if !self.episode_changes.is_empty() {
            set(&mut file, "chapters", self.take_chapters(earlier.chapters));
        }
        Some(File::new(&self.source, file.to_string().into()))
    }

    fn take_chapters(&mut self, mut chapters: Vec<toml::Value>) -> Vec<toml::Value> {
        for (map, change) in self.episode_changes.drain(..) {
            match change {
                EpisodeChange::Clear => chapters.clear(),
                EpisodeChange::Add { picture, title } => chapters.push(translate::chapter(&map, &picture, &title)),
            }
        }
        chapters
    }

    /// Leaves out the boss actions that have just been read, for a game that lacks Doom's monsters.
    pub fn forget_boss_actions(&mut self) {
        for entry in self.maps.values_mut().filter_map(|map| map.entry.as_mut()) {
            entry.boss_actions = None;
        }
    }

    pub fn episode_starts(&self) -> &[String] {
        &self.episode_starts
    }

    pub fn has_par_time(&self, map: &str) -> bool {
        let entry = self.maps.get(&map.to_ascii_uppercase()).and_then(|map| map.entry.as_ref());
        entry.is_some_and(|entry| entry.par_seconds.is_some())
    }

    /// Returns warnings about the names that `exists` refuses. What an absent map would need is not reported.
    pub fn missing_names(&self, exists: impl Fn(ReferenceKind, &str) -> bool) -> Vec<FormatError> {
        let mut missing = Vec::new();
        for (name, map) in &self.maps {
            let references = map.entry.iter().flat_map(|entry| &entry.references).chain(map.tracks.values());
            let is_present = exists(ReferenceKind::Map, name);
            let needed = references.filter(|reference| is_present || reference.name == *name);
            missing.extend(needed.filter(|reference| !exists(reference.kind, &fold_name(&reference.name))));
        }
        references::warnings(&missing)
    }
}
