//! The rules for Doom's maps, and where its games are installed.

use std::path::PathBuf;

use anyhow::Result;
use etcetera::BaseStrategy;
use formats::{File, Library};

use crate::files;
use crate::stack;

macro_rules! rules {
    ($($name:literal),*) => {
        [$((concat!("built-in Doom ", $name), include_bytes!(concat!("../rules/doom/", $name)).as_slice())),*]
    };
}

/// Lumps that only Heretic's, Hexen's and Strife's base files have.
const OTHER_GAMES: [&str; 2] = ["TINTTAB", "XLATAB"];

fn add(library: &mut Library, files: &[(&str, &'static [u8])]) -> Result<()> {
    Ok(files.iter().try_for_each(|&(name, bytes)| library.add_rules(&File::embedded(name, bytes)))?)
}

/// What the numbers in a map mean.
pub fn add_map_rules(library: &mut Library) -> Result<()> {
    add(library, &rules!["scenery.toml", "pickups.toml", "weapons.toml", "monsters.toml", "actions.toml"])
}

/// The rest of the game, for the base game that has just been added, if it is a Doom.
pub fn add_game_rules(library: &mut Library) -> Result<()> {
    match library.first_map().as_bytes() {
        _ if OTHER_GAMES.iter().any(|lump| library.has_lump(lump)) => Ok(()),
        [b'E', _, b'M', _] => add(library, &rules!["player.toml", "episodes.toml"]),
        _ => add(library, &rules!["player.toml", "numbered.toml"]),
    }
}

fn listed(variable: &str) -> Vec<PathBuf> {
    Vec::from_iter(std::env::var_os(variable).iter().flat_map(std::env::split_paths))
}

/// The user's, and then the system's.
pub fn data_folders() -> impl Iterator<Item = PathBuf> {
    let own = etcetera::base_strategy::choose_native_strategy().ok().map(|strategy| strategy.data_dir());
    let shared = if cfg!(unix) { &["/usr/local/share", "/usr/share", "/opt/homebrew/share"][..] } else { &[] };
    own.into_iter().chain(listed("XDG_DATA_DIRS")).chain(shared.iter().map(PathBuf::from))
}

/// Those that the user has named come first.
fn folders() -> Vec<PathBuf> {
    let mut folders = Vec::from_iter(std::env::var_os("DOOMWADDIR").map(PathBuf::from));
    folders.extend(listed("DOOMWADPATH"));
    folders.extend(std::env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned())));
    folders.extend(data_folders().flat_map(|data| ["pilaster", "games/doom", "doom"].map(|folder| data.join(folder))));
    for steam in
        data_folders().take(1).chain(listed("ProgramFiles(x86)")).map(|root| root.join("Steam/steamapps/common"))
    {
        folders.extend(["Ultimate Doom/base", "Doom 2/base", "Final Doom/base"].map(|folder| steam.join(folder)));
    }
    folders
}

fn wads() -> impl Iterator<Item = PathBuf> {
    folders().into_iter().flat_map(|folder| {
        let mut paths =
            Vec::from_iter(std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()));
        paths.retain(|path| files::has_extension(path, "wad"));
        paths.sort();
        paths
    })
}

/// The base games, one of each name.
pub fn installed() -> Vec<PathBuf> {
    let mut names = std::collections::BTreeSet::new();
    wads()
        .filter(|path| {
            stack::is_base_game(path) && names.insert(path.file_name().map(|name| name.to_ascii_lowercase()))
        })
        .collect()
}

/// A WAD's bare name may stand for one that is installed, in any letter case and with or without its extension.
pub fn found(path: PathBuf) -> PathBuf {
    let is_named = |own: &PathBuf| {
        [own.file_name(), own.file_stem()].into_iter().flatten().any(|name| name.eq_ignore_ascii_case(&path))
    };
    if path.exists() { path } else { wads().find(is_named).unwrap_or(path) }
}
