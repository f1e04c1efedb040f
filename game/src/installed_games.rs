//! Finds the Doom games that are installed on this computer.

use std::path::PathBuf;

use etcetera::BaseStrategy;
use session::{content, files};

fn paths_in_variable(variable: &str) -> Vec<PathBuf> {
    Vec::from_iter(std::env::var_os(variable).iter().flat_map(std::env::split_paths))
}

/// Returns the directories for application data: first the user's, and then the system's.
pub fn data_folders() -> impl Iterator<Item = PathBuf> {
    let own = etcetera::base_strategy::choose_native_strategy().ok().map(|strategy| strategy.data_dir());
    let shared = if cfg!(unix) { &["/usr/local/share", "/usr/share", "/opt/homebrew/share"][..] } else { &[] };
    own.into_iter().chain(paths_in_variable("XDG_DATA_DIRS")).chain(shared.iter().map(PathBuf::from))
}

/// Returns the directories to search for WADs. The ones that the user has set in environment variables come first.
fn wad_folders() -> Vec<PathBuf> {
    let mut wad_folders = Vec::from_iter(std::env::var_os("DOOMWADDIR").map(PathBuf::from));
    wad_folders.extend(paths_in_variable("DOOMWADPATH"));
    wad_folders.extend(std::env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned())));
    wad_folders
        .extend(data_folders().flat_map(|data| ["pilaster", "games/doom", "doom"].map(|folder| data.join(folder))));
    for steam in data_folders()
        .take(1)
        .chain(paths_in_variable("ProgramFiles(x86)"))
        .map(|root| root.join("Steam/steamapps/common"))
    {
        wad_folders.extend(["Ultimate Doom/base", "Doom 2/base", "Final Doom/base"].map(|folder| steam.join(folder)));
    }
    wad_folders
}

fn wads() -> impl Iterator<Item = PathBuf> {
    wad_folders().into_iter().flat_map(|folder| {
        let mut paths =
            Vec::from_iter(std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()));
        paths.retain(|path| files::has_extension(path, "wad"));
        paths.sort();
        paths
    })
}

/// Returns the installed base games (IWADs). If several have the same file name, only the first is listed.
pub fn base_games() -> Vec<PathBuf> {
    let mut names = std::collections::BTreeSet::new();
    let mut games = Vec::new();
    for path in wads() {
        if content::is_base_game(&path) && names.insert(path.file_name().map(|name| name.to_ascii_lowercase())) {
            games.push(path);
        }
    }
    games
}

/// Returns the installed WAD that has this name, in any letter case and with or without its extension. Returns `path`
/// unchanged if it exists, or if no installed WAD matches.
pub fn resolve_wad_name(path: PathBuf) -> PathBuf {
    let is_named = |own: &PathBuf| {
        [own.file_name(), own.file_stem()].into_iter().flatten().any(|name| name.eq_ignore_ascii_case(&path))
    };
    if path.exists() { path } else { wads().find(is_named).unwrap_or(path) }
}
