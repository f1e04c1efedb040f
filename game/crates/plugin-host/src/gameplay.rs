//! Takes the gameplay part from a plugin's code, with the files that it has on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use formats::Library;
use pilaster_api::gameplay::GameplayPlugin;
use pilaster_api::host::PluginCode;
use watch::FileWatch;

use crate::loader::{PluginLoader, ReadFileFn};
use crate::search;
use crate::services::{MAX_FILE_BYTES, folder_name};

const RULES_FILE: &str = "game.toml";
const ART_FOLDERS: [&str; 2] = ["sprites", "sounds"];

/// Where one plugin's files are looked for, and the watches on all that was looked at.
pub struct GameplayFiles {
    read: ReadFileFn,
    folders: Vec<PathBuf>,
    pub watches: Vec<FileWatch>,
}

impl GameplayFiles {
    pub fn new(read: ReadFileFn, library: &Path, config_folder: Option<&Path>) -> Self {
        let folders = search::file_folders(library).into_iter().chain(config_folder.map(Path::to_owned)).collect();
        Self { read, folders, watches: Vec::new() }
    }

    /// Gives `None` for a plugin that does not change the game.
    pub fn gameplay_of(&mut self, code: &PluginCode) -> Result<Option<GameplayPlugin>> {
        let Some(mut plugin) = code.gameplay().map_err(anyhow::Error::msg)? else { return Ok(None) };
        let manifest = Arc::make_mut(&mut plugin.manifest);
        for folder in std::mem::take(&mut manifest.folders) {
            manifest.files.extend(self.read_folder(&folder)?);
        }
        Ok(Some(plugin))
    }

    /// Reads the first folder of this name that has any of a game's files.
    fn read_folder(&mut self, name: &str) -> Result<Vec<(String, Vec<u8>)>> {
        for root in self.folders.iter().map(|folder| folder.join(name)) {
            self.watches.push(FileWatch::of_file(&root.join(RULES_FILE)));
            let mut paths = Vec::from_iter(root.join(RULES_FILE).is_file().then(|| RULES_FILE.to_owned()));
            for folder in ART_FOLDERS {
                let is_read = |path: &String| Library::reads_path(path) && root.join(path).is_file();
                paths.extend(list_art(&root, folder).into_iter().filter(is_read));
                let root = root.clone();
                let watched = move || list_art(&root, folder).iter().map(|path| root.join(path)).collect();
                self.watches.push(FileWatch::of_files(watched));
            }
            if !paths.is_empty() {
                let read = |path: String| {
                    let file = (self.read)(&root.join(&path), MAX_FILE_BYTES, "a plugin's file")?;
                    Ok((path, file.bytes.to_vec()))
                };
                return paths.into_iter().map(read).collect();
            }
        }
        let places = Vec::from_iter(self.folders.iter().map(|folder| folder_name(folder))).join(" or ");
        anyhow::bail!("there is no folder {name:?} with a game.toml, sprites or sounds; put it in {places}")
    }
}

/// Lists a folder, its subfolders and their files, as paths from `root`. Links to subfolders are not followed.
fn list_art(root: &Path, folder: &str) -> Vec<String> {
    let mut paths = vec![folder.to_owned()];
    for entry in std::fs::read_dir(root.join(folder)).into_iter().flatten().flatten() {
        let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) && Library::reads_folder(&path) {
            paths.extend(list_art(root, &path));
        } else {
            paths.push(path);
        }
    }
    paths.sort();
    paths
}

impl PluginLoader {
    /// Loads a library ahead of its start, for its gameplay part. A game needs that before it reads its rules.
    pub fn load_gameplay(&mut self, library: &Path, config_folder: Option<&Path>) -> Result<Option<GameplayPlugin>> {
        let code = self.load_ahead(library)?;
        let gameplay = GameplayFiles::new(self.read, library, config_folder).gameplay_of(&code);
        gameplay.with_context(|| format!("plugin {} is refused", code.name))
    }
}
