//! Finds the Doom games that are installed on this computer.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::{is_base_game, stores};
use crate::files::{self, has_extension};

/// The environment variable that, when set to 0, limits the search for base games to folders that the user named.
const SEARCH_VARIABLE: &str = "PILASTER_FIND_WADS";

fn paths_in_variable(variable: &str) -> Vec<PathBuf> {
    Vec::from_iter(std::env::var_os(variable).iter().flat_map(std::env::split_paths))
}

/// Returns the directories for application data: first the user's, and then the system's.
pub fn data_folders() -> impl Iterator<Item = PathBuf> {
    let own = etcetera::base_strategy::choose_native_strategy().ok().map(|strategy| strategy.data_dir());
    let shared = if cfg!(unix) { &["/usr/local/share", "/usr/share", "/opt/homebrew/share"][..] } else { &[] };
    own.into_iter().chain(paths_in_variable("XDG_DATA_DIRS")).chain(shared.iter().map(PathBuf::from))
}

fn searches_usual_places() -> bool {
    std::env::var_os(SEARCH_VARIABLE).is_none_or(|value| value != "0")
}

fn usual_places() -> Vec<PathBuf> {
    let mut places = Vec::from_iter(std::env::current_dir());
    places.extend(std::env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned())));
    places.extend(data_folders().flat_map(|data| ["pilaster", "games/doom", "doom"].map(|folder| data.join(folder))));
    if let Ok(user) = etcetera::base_strategy::choose_native_strategy() {
        places.extend(stores::wad_folders(user.home_dir(), &user.data_dir()));
    }
    places
}

/// Returns the directories to search for WADs, in order: those that hold `files`, those that the user has set in
/// environment variables, and the usual places. Each directory exists, and is listed once.
pub(super) fn wad_folders(files: &[PathBuf]) -> Vec<PathBuf> {
    let folder_of = |file: &PathBuf| Some(std::path::absolute(file).ok()?.parent()?.to_owned());
    let mut folders = Vec::from_iter(files.iter().filter_map(folder_of));
    folders.extend(std::env::var_os("DOOMWADDIR").map(PathBuf::from));
    folders.extend(paths_in_variable("DOOMWADPATH"));
    if searches_usual_places() {
        folders.extend(usual_places());
    }
    let mut seen = BTreeSet::new();
    folders.retain(|folder| folder.canonicalize().is_ok_and(|real| seen.insert(real)));
    folders
}

/// Says where a search of `folders` has looked.
pub(super) fn describe_search(folders: &[PathBuf]) -> String {
    let list = Vec::from_iter(folders.iter().map(|folder| folder.display().to_string())).join(", ");
    let list = if list.is_empty() { "no folder".to_owned() } else { list };
    if searches_usual_places() {
        format!("{list} (the other usual folders, Steam's and GOG's among them, are not on this computer)")
    } else {
        format!("{list} (and nowhere else, since {SEARCH_VARIABLE} is 0)")
    }
}

/// Returns the base games (IWADs) in `folders`, in the folders' order.
pub(super) fn base_games_in(folders: &[PathBuf]) -> Vec<PathBuf> {
    let entries = folders.iter().flat_map(|folder| files::sorted_entries(folder));
    entries.filter(|path| has_extension(path, "wad") && is_base_game(path)).collect()
}

/// Keeps only the first of the paths that have the same file name.
pub(super) fn without_copies(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut names = BTreeSet::new();
    paths.retain(|path| names.insert(path.file_name().map(|name| name.to_ascii_lowercase())));
    paths
}

/// Returns the installed base games. If several have the same file name, only the first is listed.
pub fn base_games() -> Vec<PathBuf> {
    without_copies(base_games_in(&wad_folders(&[])))
}

/// Returns the installed WAD, zip or patch that has this name in any letter case. A WAD's extension may be left out.
/// Returns `path` unchanged if it exists, or if nothing matches.
pub fn resolve_wad_name(path: PathBuf) -> PathBuf {
    if path.exists() {
        return path;
    }
    let matches = |name: Option<&std::ffi::OsStr>| name.is_some_and(|name| name.eq_ignore_ascii_case(&path));
    let is_doom_file = |own: &Path| ["wad", "zip", "pk3", "deh", "bex"].iter().any(|kind| has_extension(own, kind));
    let is_named = |own: &PathBuf| {
        (is_doom_file(own) && matches(own.file_name())) || (has_extension(own, "wad") && matches(own.file_stem()))
    };
    let found = wad_folders(&[]).iter().flat_map(|folder| files::sorted_entries(folder)).find(is_named);
    found.unwrap_or(path)
}
