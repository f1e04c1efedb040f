//! What the editor needs from the program that runs it, besides reading and writing one map's file.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use formats::{File, Library};

use super::disk::Disk;
use super::document::{Document, SaveError};

/// Where a map to edit comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MapLocation {
    /// A TOML map, which need not exist yet.
    Toml(PathBuf),
    /// A map in a WAD or a zip, which is converted to TOML as it opens.
    Wad { path: PathBuf, map: String },
}

impl MapLocation {
    /// The map's name, for a menu.
    pub fn name(&self) -> String {
        match self {
            Self::Toml(path) => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            Self::Wad { map, .. } => map.clone(),
        }
    }
}

/// The art and rules that a map is edited with.
pub struct MapResources {
    pub library: Library,
    /// The files that the library was loaded from, apart from the game folder that the map is in.
    pub files: Vec<PathBuf>,
    pub game_folder: Option<PathBuf>,
    /// All the maps of the game or WAD that the map belongs to.
    pub maps: Vec<MapLocation>,
}

pub struct OpenedMap {
    pub source: MapLocation,
    pub document: Document,
    pub resources: MapResources,
    /// What converting a WAD's map left out.
    pub losses: Vec<String>,
}

/// A file or folder, as the file dialog lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedFile {
    pub name: OsString,
    pub is_folder: bool,
}

/// A folder that the file dialog has a button for.
pub struct Bookmark {
    pub label: String,
    pub path: PathBuf,
}

/// The folders that the file dialog shows. Errors are messages for the user.
pub trait Folders {
    /// Lists a folder, in any order.
    fn list(&self, folder: &Path) -> Result<Vec<ListedFile>, String>;
    fn is_folder(&self, path: &Path) -> bool;
    fn exists(&self, path: &Path) -> bool;
    /// The user's home folder, which `~` stands for in a typed path.
    fn home(&self) -> Option<PathBuf>;
    fn bookmarks(&self) -> Vec<Bookmark>;
}

/// Loads games and converts maps for the editor. Errors are messages for the user.
pub trait EditorHost: Disk + Folders {
    /// Opens a map, after `previous`, which had `previous_files`. A WAD's map gets a path beside that one, but is not
    /// saved there yet. A TOML map gets the files that it last had, or else those of `previous` if they suit it.
    fn open_map(
        &self,
        source: &MapLocation,
        previous: &Document,
        previous_files: &[PathBuf],
    ) -> Result<OpenedMap, String>;
    /// Loads `files`, and then the game folder that the map at `path` is in. A map that exists becomes the most recent.
    fn load_resources(&self, path: &Path, files: &[PathBuf]) -> Result<MapResources, String>;
    /// The maps that were edited last, newest first.
    fn recent_maps(&self) -> Vec<PathBuf>;
    /// The names of the maps in a WAD or a zip.
    fn maps_in_wad(&self, path: &Path) -> Result<Vec<String>, String>;
    /// Writes a map as a Doom-format WAD, and returns what that format could not hold.
    fn export(&self, export: &ExportJob) -> Result<Vec<String>, SaveError>;
}

pub struct ExportJob {
    /// The map's text, and the path at which it is saved.
    pub map: File,
    pub map_path: PathBuf,
    /// See [`MapResources::files`].
    pub files: Vec<PathBuf>,
    pub wad_path: PathBuf,
    /// The map's name in the WAD, such as `MAP01`.
    pub map_name: String,
    /// Whether to replace any file, and not only an unchanged export of a map with this name.
    pub overwrites: bool,
}
