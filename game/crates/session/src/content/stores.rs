//! Finds the folders in which Steam and GOG install the Doom games.

use std::path::{Path, PathBuf};

use crate::files;

/// Where Steam may be under the home folder: its own links, Flatpak and Snap.
const STEAM_IN_HOME: [&str; 6] = [
    ".steam/steam",
    ".steam/root",
    ".steam/debian-installation",
    ".var/app/com.valvesoftware.Steam/.local/share/Steam",
    ".var/app/com.valvesoftware.Steam/data/Steam",
    "snap/steam/common/.local/share/Steam",
];
/// Where a game's folder may have base games. The original releases come before the later ones.
const WAD_FOLDERS: [&str; 14] = [
    "base",
    "base/doom2",
    "base/tnt",
    "base/plutonia",
    "finaldoombase",
    "doom2",
    "tnt",
    "plutonia",
    "",
    "rerelease",
    "rerelease/DOOM_Data/StreamingAssets",
    "rerelease/DOOM II_Data/StreamingAssets",
    "DOOM_Data/StreamingAssets",
    "base/wads",
];
const MAX_LIBRARY_LIST_BYTES: u64 = 1 << 20;

/// Returns the stores' folders that may have WADs. `data` is the user's folder for application data.
pub fn wad_folders(home: &Path, data: &Path) -> Vec<PathBuf> {
    let variable = |name: &str| std::env::var_os(name).map(PathBuf::from);
    let program_files = Vec::from_iter(["ProgramFiles(x86)", "ProgramFiles"].into_iter().filter_map(variable));

    let mut steams = vec![data.join("Steam")];
    steams.extend(STEAM_IN_HOME.map(|folder| home.join(folder)));
    steams.extend(program_files.iter().map(|folder| folder.join("Steam")));
    let libraries = steams.iter().flat_map(|steam| steam_libraries(steam));
    let mut stores = Vec::from_iter(libraries.filter_map(|library| descend(&library, "steamapps/common")));

    stores.extend(["GOG Games", "Games/Heroic"].map(|folder| home.join(folder)));
    stores.extend(program_files.iter().map(|folder| folder.join("GOG Galaxy/Games")));
    stores.extend(variable("SystemDrive").map(|drive| PathBuf::from(format!("{}\\GOG Games", drive.display()))));

    let is_doom =
        |game: &PathBuf| game.file_name().unwrap_or_default().to_string_lossy().to_lowercase().contains("doom");
    let games = Vec::from_iter(stores.iter().flat_map(|store| files::sorted_entries(store)).filter(is_doom));
    WAD_FOLDERS.iter().flat_map(|folder| games.iter().filter_map(move |game| descend(game, folder))).collect()
}

/// Returns Steam's own folder, and the libraries that its `libraryfolders.vdf` lists.
fn steam_libraries(steam: &Path) -> Vec<PathBuf> {
    let mut libraries = vec![steam.to_owned()];
    for list in ["steamapps/libraryfolders.vdf", "config/libraryfolders.vdf"] {
        let file = descend(steam, list).and_then(|path| files::read(&path, MAX_LIBRARY_LIST_BYTES, "a list").ok());
        if let Some(file) = file {
            libraries.extend(String::from_utf8_lossy(&file.bytes).lines().filter_map(library_on_line));
        }
    }
    libraries
}

/// Reads a line such as `"path"  "D:\\Games"`. Older versions of Steam have a number in the place of `path`.
fn library_on_line(line: &str) -> Option<PathBuf> {
    let [_, key, _, value, _] = <[&str; 5]>::try_from(Vec::from_iter(line.split('"'))).ok()?;
    let path = PathBuf::from(value.replace("\\\\", "\\"));
    let is_library = key.eq_ignore_ascii_case("path") || key.parse::<u32>().is_ok();
    (is_library && path.is_absolute()).then_some(path)
}

/// Follows a relative path in any letter case. Returns `None` if there is nothing at its end.
fn descend(root: &Path, relative: &str) -> Option<PathBuf> {
    let mut path = root.to_owned();
    for part in relative.split_terminator('/') {
        let is_part = |entry: &PathBuf| entry.file_name().is_some_and(|name| name.eq_ignore_ascii_case(part));
        path = files::sorted_entries(&path).into_iter().find(is_part)?;
    }
    path.exists().then_some(path)
}
