//! Finds a base game for add-ons that were given without one.

mod needs;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use formats::{File, FormatError, WadArchive};
use needs::Needs;

use super::{LOG_TARGET, Part, holds_base_game, installed_games, read_wad};

/// How to find a base game, if the files have none.
#[derive(Clone, Debug)]
pub enum BaseGameSearch {
    Off,
    /// Takes the installed game that fits the add-ons best. Those in `preferred` win over others that fit as well.
    BestFit {
        preferred: Vec<PathBuf>,
    },
    /// Like `BestFit`, for files that a TOML map will be added to. So only Doom's maps need a base game.
    ForDoomMaps,
    /// Takes the installed game that fits the add-ons and a Doom map of this name, whatever the other files are.
    ForMapNamed(String),
    /// Takes the game that a demo or a save was made on.
    Recorded(RecordedBaseGame),
}

impl Default for BaseGameSearch {
    fn default() -> Self {
        Self::BestFit { preferred: Vec::new() }
    }
}

/// The first of the WADs that a demo or a save was made on.
#[derive(Clone)]
pub struct RecordedBaseGame {
    pub name: String,
    pub has_same_content: Arc<dyn Fn(&File) -> bool + Send + Sync>,
    /// How many WADs came after it.
    pub add_ons: usize,
}

impl fmt::Debug for RecordedBaseGame {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)
    }
}

/// What came of a search.
pub enum SearchOutcome {
    NotNeeded,
    Found(PathBuf),
    /// `wanted` names the game, and `places` says where it was looked for.
    Missing {
        wanted: String,
        places: String,
    },
}

impl SearchOutcome {
    pub fn found(&self) -> Option<&PathBuf> {
        if let Self::Found(path) = self { Some(path) } else { None }
    }

    /// Logs the outcome, and returns a shorter form of it for the screen.
    pub fn announce(&self) -> Option<String> {
        match self {
            Self::NotNeeded => None,
            Self::Found(path) => {
                log::info!(target: LOG_TARGET, "the base game is {}; to use another, give it first", path.display());
                Some(format!("The base game is {}", path.file_name().unwrap_or_default().display()))
            }
            Self::Missing { wanted, places } => {
                log::warn!(
                    "{wanted} was not found; put it beside your files, or set DOOMWADDIR to its folder. \
                     Pilaster looked in {places}"
                );
                Some(format!("{wanted} was not found. Put it beside your files"))
            }
        }
    }
}

/// Puts a base game before the other parts, if they need one. Leaves one base game of each zip that has several.
pub fn add_if_missing(parts: &mut Vec<Part>, paths: &[PathBuf], search: &BaseGameSearch) -> Result<SearchOutcome> {
    let wads = Vec::from_iter(parts.iter().filter_map(|part| match part {
        Part::Wad(wad) => Some(wad.clone()),
        _ => None,
    }));
    let (base_games, add_ons): (Vec<File>, Vec<File>) = wads.into_iter().partition(holds_base_game);
    let has_choice = parts.iter().any(|part| matches!(part, Part::BaseGames(_)));
    if has_choice {
        choose_within_zips(parts, &Needs::of(add_ons)?);
        return Ok(SearchOutcome::NotNeeded);
    }
    let doom_map = match search {
        BaseGameSearch::ForMapNamed(name) => Some(name.clone()),
        BaseGameSearch::BestFit { .. } | BaseGameSearch::ForDoomMaps => parts.iter().find_map(doom_map_of),
        _ => None,
    };
    let preferred = if let BaseGameSearch::BestFit { preferred } = search { preferred.as_slice() } else { &[] };
    let outcome = match search {
        _ if !base_games.is_empty() => SearchOutcome::NotNeeded,
        _ if doom_map.is_some() => {
            find_best_fit(&Needs::of(add_ons)?.with_map_named(doom_map.as_deref()), paths, preferred)
        }
        BaseGameSearch::BestFit { preferred } if needs_base_game(parts, false)? => {
            find_best_fit(&Needs::of(add_ons)?, paths, preferred)
        }
        BaseGameSearch::ForDoomMaps if needs_base_game(parts, true)? => find_best_fit(&Needs::of(add_ons)?, paths, &[]),
        BaseGameSearch::Recorded(recorded) if recorded.add_ons == add_ons.len() => find_recorded(recorded, paths),
        _ => SearchOutcome::NotNeeded,
    };
    if let Some(path) = outcome.found() {
        parts.insert(0, Part::Wad(read_wad(path)?));
    }
    Ok(outcome)
}

/// The `doom_map` property of a part that is a TOML map.
fn doom_map_of(part: &Part) -> Option<String> {
    let Part::TomlMap(path) = part else { return None };
    doom_map_at(path)
}

/// The `doom_map` property of the TOML map at `path`. Returns `None` if the map has none, or cannot be read.
pub fn doom_map_at(path: &Path) -> Option<String> {
    formats::doom_map_name(&crate::files::read(path, crate::files::MAX_FILE_BYTES, "a map").ok()?)
}

/// Doom's maps need a base game, unless a game folder comes before them. Doom's art, music and patches need one unless
/// they are given with a game folder or a map of Pilaster's own.
fn needs_base_game(parts: &[Part], mut has_own_content: bool) -> Result<bool> {
    let mut has_resources = false;
    for part in parts {
        match part {
            Part::Folder(_) if !has_resources => return Ok(false),
            Part::Folder(_) | Part::TomlMap(_) => has_own_content = true,
            Part::Wad(wad) => {
                let wad = WadArchive::open_leniently(wad.clone())?;
                if wad.is_compiled_from_toml() {
                    has_own_content = true;
                } else if wad.map_names().next().is_some() {
                    return Ok(true);
                } else {
                    has_resources = true;
                }
            }
            Part::Patch(_) => has_resources = true,
            Part::BaseGames(_) | Part::FirstMap(_) | Part::Warning(_) => {}
        }
    }
    Ok(has_resources && !has_own_content)
}

fn find_best_fit(needs: &Needs, paths: &[PathBuf], preferred: &[PathBuf]) -> SearchOutcome {
    let folders = installed_games::wad_folders(paths);
    let candidates = installed_games::without_copies([preferred, &installed_games::base_games_in(&folders)].concat());
    match needs.best_fit(&candidates, preferred, |path| read_wad(path).ok()) {
        Some(path) => SearchOutcome::Found(path.clone()),
        None => SearchOutcome::Missing { wanted: needs.describe(), places: installed_games::describe_search(&folders) },
    }
}

/// If nothing is found, the demo or the save gives an error that names its WADs.
fn find_recorded(recorded: &RecordedBaseGame, paths: &[PathBuf]) -> SearchOutcome {
    let has_name = |path: &&PathBuf| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(&recorded.name));
    let has_content = |path: &&PathBuf| read_wad(path).is_ok_and(|wad| (recorded.has_same_content)(&wad));
    let mut candidates = installed_games::base_games_in(&installed_games::wad_folders(paths));
    candidates.sort_by_key(|path| !has_name(&path));
    let found = candidates.iter().find(has_content).or_else(|| candidates.iter().find(has_name));
    found.cloned().map_or(SearchOutcome::NotNeeded, SearchOutcome::Found)
}

fn choose_within_zips(parts: &mut Vec<Part>, needs: &Needs) {
    let mut warnings = Vec::new();
    for part in parts.iter_mut() {
        let Part::BaseGames(games) = part else { continue };
        let names = Vec::from_iter(games.iter().map(|game| PathBuf::from(&game.name)));
        let named = |name: &Path| games.iter().find(|game| Path::new(&game.name) == name).cloned();
        let chosen = needs.best_fit(&names, &[], named).and_then(|name| named(name));
        let chosen = chosen.unwrap_or_else(|| games[0].clone());
        for other in games.iter().filter(|game| game.name != chosen.name) {
            let message = format!("this is left out, since {} is the base game; unpack it to play it", chosen.name);
            warnings.push(Part::Warning(FormatError::new(&other.name, message)));
        }
        *part = Part::Wad(chosen);
    }
    parts.extend(warnings);
}
