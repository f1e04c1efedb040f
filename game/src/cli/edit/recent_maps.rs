//! The maps that were edited last, each with the files that it was edited with.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use session::files;

const FILE_NAME: &str = "recent-maps.json";
const MAX_MAPS: usize = 12;
const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(Deserialize, Serialize)]
pub struct RecentMap {
    pub path: PathBuf,
    /// The WADs and other files that gave the map its art and rules.
    pub files: Vec<PathBuf>,
}

/// The list is read from its file at each use, because several editors may share the file.
pub struct RecentMaps {
    /// `None` if the user has no data folder.
    path: Option<PathBuf>,
}

impl RecentMaps {
    pub fn in_folder(data_folder: Option<&Path>) -> Self {
        Self { path: data_folder.map(|folder| folder.join(FILE_NAME)) }
    }

    /// The maps that still exist, newest first. A missing or damaged file is an empty list.
    pub fn list(&self) -> Vec<RecentMap> {
        let file = self.path.as_ref().and_then(|path| files::read(path, MAX_FILE_BYTES, "a list of maps").ok());
        let mut maps: Vec<RecentMap> =
            file.and_then(|file| serde_json::from_slice(&file.bytes).ok()).unwrap_or_default();
        maps.retain(|map| map.path.is_file());
        maps
    }

    /// Puts a map at the top of the list.
    pub fn add(&self, map: RecentMap) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let mut maps = self.list();
        maps.retain(|other| other.path != map.path);
        maps.insert(0, map);
        maps.truncate(MAX_MAPS);
        files::replace_with_folders(path, &serde_json::to_vec_pretty(&maps)?)
    }
}
