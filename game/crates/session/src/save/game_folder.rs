//! Finds the folder in `saves` that belongs to a game.
//!
//! A game is the list of files that it was started with. Each game's folder has a `game.json`, which lists their paths
//! and fingerprints. So a game keeps its folder when a file is edited where it is, and when one is renamed or moved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use formats::fold_name;
use serde::{Deserialize, Serialize};

use crate::{content, files, fingerprint};

pub const EXTENSION: &str = "save";
const MANIFEST: &str = "game.json";
const MAX_MANIFEST_BYTES: u64 = 1 << 20;
/// The folder for the built-in game, which is started with no files. This folder needs no manifest.
const BUILT_IN: &str = "built-in";
const MAX_NAME_CHARS: usize = 60;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Manifest {
    files: Vec<GameFile>,
    /// The names of the folders beside this one that hold the game's saves from an older release.
    older_folders: BTreeSet<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct GameFile {
    path: String,
    fingerprint: String,
}

/// The paths and fingerprints that distinguish one game from another.
pub struct GameIdentity(Manifest);

/// A game's folder, which may not exist yet.
pub struct GameFolder {
    pub path: PathBuf,
    /// The folders that hold the game's saves from an older release.
    pub older: Vec<PathBuf>,
    /// The manifest to write to the folder, if the folder has none or an outdated one.
    new_manifest: Option<Manifest>,
}

impl GameIdentity {
    pub fn new(paths: &[PathBuf], older_folders: &[PathBuf]) -> Self {
        let file = |path: &PathBuf| GameFile {
            path: path.canonicalize().unwrap_or_else(|_| path.clone()).to_string_lossy().into_owned(),
            // A file that cannot be read now is still identified by its path.
            fingerprint: fingerprint::of_path(path).unwrap_or_default(),
        };
        let name = |folder: &PathBuf| folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self(Manifest {
            files: paths.iter().map(file).collect(),
            older_folders: older_folders.iter().map(name).collect(),
        })
    }

    pub fn find_folder(&self, saves: &Path) -> GameFolder {
        if self.0.files.is_empty() {
            return GameFolder::fixed(saves.join(BUILT_IN));
        }
        let known = Vec::from_iter(folders_in(saves).filter_map(|folder| Some((read_manifest(&folder)?, folder))));
        let find = |is_same: fn(&GameFile, &GameFile) -> bool| {
            known.iter().find(|(manifest, _)| {
                manifest.files.len() == self.0.files.len()
                    && manifest.files.iter().zip(&self.0.files).all(|(old, new)| is_same(old, new))
            })
        };
        let Some((old, folder)) = find(|old, new| old.path == new.path).or_else(|| find(is_same_file)) else {
            let older = self.0.older_paths(saves);
            return GameFolder { path: self.free_folder(saves), older, new_manifest: Some(self.0.clone()) };
        };
        // A copy of a base game shares the original's saves. Keep the original's path, so it still finds them.
        let current = |(old, new): (&GameFile, &GameFile)| {
            if old.path != new.path && Path::new(&old.path).exists() { old.clone() } else { new.clone() }
        };
        let manifest = Manifest {
            files: old.files.iter().zip(&self.0.files).map(current).collect(),
            older_folders: &old.older_folders | &self.0.older_folders,
        };
        GameFolder {
            path: folder.clone(),
            older: manifest.older_paths(saves),
            new_manifest: (manifest != *old).then_some(manifest),
        }
    }

    /// Returns an unused folder path, named after the game's files. A number is added if that name is taken.
    fn free_folder(&self, saves: &Path) -> PathBuf {
        let names = self.0.files.iter().map(|file| Path::new(&file.path).file_name().unwrap_or_default());
        let name = safe_name(&Vec::from_iter(names.map(|name| name.to_string_lossy())).join("-"));
        let mut folder = saves.join(&name);
        let mut number = 1;
        while folder.exists() || folder.ends_with(BUILT_IN) {
            number += 1;
            folder = saves.join(format!("{name}-{number}"));
        }
        folder
    }
}

impl Manifest {
    fn older_paths(&self, saves: &Path) -> Vec<PathBuf> {
        self.older_folders.iter().map(|name| saves.join(name)).collect()
    }
}

impl GameFolder {
    /// A folder that belongs to its game by its name alone, and so needs no manifest.
    pub fn fixed(path: PathBuf) -> Self {
        Self { path, older: Vec::new(), new_manifest: None }
    }

    /// Writes the manifest, which assigns the folder to this game or records the new paths of the game's files.
    pub fn claim(&self) -> Result<()> {
        let Some(manifest) = &self.new_manifest else { return Ok(()) };
        files::replace_with_folders(&self.path.join(MANIFEST), &serde_json::to_vec_pretty(manifest)?)
    }
}

/// Whether two entries are the same game file. While the original exists, a copy counts as a different game, because
/// copies are made to be edited. Copies of a base game are the exception, as nobody edits them.
fn is_same_file(old: &GameFile, new: &GameFile) -> bool {
    let old_path = Path::new(&old.path);
    let has_same_content = old.fingerprint == new.fingerprint && !new.fingerprint.is_empty();
    old.path == new.path || (has_same_content && (!old_path.exists() || content::is_base_game(old_path)))
}

/// The folders in `saves` that no game has claimed.
pub fn unclaimed_folders(saves: &Path) -> impl Iterator<Item = PathBuf> {
    folders_in(saves).filter(|folder| !folder.join(MANIFEST).exists())
}

fn folders_in(saves: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = std::fs::read_dir(saves).into_iter().flatten().flatten();
    let mut folders = Vec::from_iter(entries.map(|entry| entry.path()).filter(|path| path.is_dir()));
    folders.sort();
    folders.into_iter()
}

fn read_manifest(folder: &Path) -> Option<Manifest> {
    serde_json::from_slice(&files::read(&folder.join(MANIFEST), MAX_MANIFEST_BYTES, "a list of files").ok()?.bytes).ok()
}

/// A name that is safe as one part of a path, on every platform.
pub fn safe_name(name: &str) -> String {
    fold_name(name)
        .chars()
        .take(MAX_NAME_CHARS)
        .map(|letter| if letter.is_alphanumeric() { letter } else { '-' })
        .collect()
}

/// The paths of the save files in a folder.
pub fn saves_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| files::has_extension(path, EXTENSION))
}
