//! Opens maps with their games, and imports and exports them, for the editor.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use editor::core::{Document, EditorHost, ExportJob, MapLocation, MapResources, OpenedMap, SaveError};
use formats::{Import, Library, import};
use pilaster_api::gameplay::GameplayPlugin;
use session::content::{self, BaseGameSearch, ContentOptions, doom_map_at};
use session::files;

use super::recent_maps::{RecentMap, RecentMaps};
use crate::cli::content_args::load_and_warn;
use crate::cli::export;
use crate::cli::output::{OutputFile, OutputKind};

const BLANK_MAP: &str = include_str!("../../../template/blank.toml");

pub struct DesktopHost {
    /// The files and flags of the command line.
    pub content: ContentOptions,
    /// The editor offers the things and actions of these plugins.
    pub gameplay: Vec<GameplayPlugin>,
    pub recent_maps: RecentMaps,
}

impl DesktopHost {
    /// Opens a TOML map with the art and rules of `files` and of its game. The map need not exist.
    pub fn open_toml(&self, path: &Path, files: &[PathBuf]) -> Result<OpenedMap> {
        let shown = path.display();
        let is_rules = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("game"));
        ensure!(
            files::has_extension(path, "toml") && !is_rules,
            "{shown}: give a WAD that exists, or a map whose name ends in .toml and is not game.toml"
        );
        let path = std::path::absolute(path)?;
        ensure!(path.parent().is_some_and(Path::is_dir), "{shown}: its folder does not exist; make that first");
        let document = Document::open(&path, self, BLANK_MAP).map_err(|error| anyhow!(error))?;
        let resources = self.resources(&path, files)?;
        Ok(OpenedMap { source: MapLocation::Toml(path), document, resources, losses: Vec::new() })
    }

    /// Loads a WAD or a zip, on top of the files of the command line.
    pub fn load_wad(&self, path: &Path) -> Result<content::LoadedFiles> {
        let mut content = self.content.clone();
        content.paths.retain(|other| other != path);
        content.paths.push(path.to_owned());
        load_and_warn(&content)
    }

    /// Converts a map of a loaded WAD to TOML. The document gets a path in `folder`, and is not saved.
    pub fn open_wad_map(
        &self,
        wad: &Path,
        loaded: &content::LoadedFiles,
        map: &str,
        folder: &Path,
    ) -> Result<OpenedMap> {
        let library = &loaded.library;
        ensure!(library.map_file(map).is_none(), "{}: this WAD has no such map; name one with --map", wad.display());
        let map = library.find_map(map)?;
        let Import { text, left_out: losses } = import(library, Some(map))?;
        for loss in &losses {
            log::warn!("{}, map {map}: {loss}", wad.display());
        }
        let name = format!("{}-{map}", wad.file_stem().unwrap_or_default().display()).to_lowercase();
        let name = name.replace(|letter: char| !letter.is_alphanumeric(), "-") + ".toml";
        let document = Document::from_text(&folder.join(name), text.as_bytes()).map_err(|error| anyhow!(error))?;
        let in_wad = |map: String| MapLocation::Wad { path: wad.to_owned(), map };
        let resources = MapResources {
            library: session::gameplay::with_plugins_files(library, &self.gameplay)?,
            files: loaded.paths.clone(),
            game_folder: None,
            maps: wad_maps(library).into_iter().map(in_wad).collect(),
        };
        Ok(OpenedMap { source: in_wad(map.to_owned()), document, resources, losses })
    }

    /// Loads `files`, and then the game folder that the map at `path` is in.
    pub fn library_for(&self, path: &Path, files: &[PathBuf]) -> Result<Library> {
        let mut content = ContentOptions { paths: files.to_owned(), ..self.content.clone() };
        content.paths.extend(content::game_folder_of_map(path).map(Path::to_owned));
        if let BaseGameSearch::BestFit { .. } = content.base_game {
            content.base_game = doom_map_at(path).map_or(BaseGameSearch::ForDoomMaps, BaseGameSearch::ForMapNamed);
        }
        Ok(load_and_warn(&content)?.library)
    }

    fn resources(&self, path: &Path, files: &[PathBuf]) -> Result<MapResources> {
        let library = self.library_for(path, files)?;
        if path.is_file()
            && let Err(error) = self.recent_maps.add(RecentMap { path: path.to_owned(), files: files.to_owned() })
        {
            log::warn!("cannot update the list of recent maps: {error:#}");
        }
        let game_folder = content::game_folder_of_map(path);
        let maps = game_folder.map(maps_of_game).transpose()?.unwrap_or_default();
        Ok(MapResources {
            library: session::gameplay::with_plugins_files(&library, &self.gameplay)?,
            files: files.to_owned(),
            game_folder: game_folder.map(Path::to_owned),
            maps: maps.into_iter().map(MapLocation::Toml).collect(),
        })
    }

    /// The files that a map was last edited with, if it had any and they all still exist.
    pub fn remembered_files(&self, path: &Path) -> Option<Vec<PathBuf>> {
        let recent = self.recent_maps.list().into_iter().find(|recent| recent.path == path)?;
        Some(recent.files).filter(|files| !files.is_empty() && files.iter().all(|file| file.exists()))
    }

    /// The files for a map that is opened after `previous`, and has none of its own.
    fn inherited_files(&self, path: &Path, previous: &Document, previous_files: &[PathBuf]) -> Vec<PathBuf> {
        if home_of(path) != home_of(previous.path()) {
            return Vec::new();
        }
        if !previous.model.came_from_wad() {
            return previous_files.to_owned();
        }
        // An imported map's WADs suit a new map beside it. They do not suit older maps, or the maps of a game.
        if content::game_folder_of_map(path).is_some() {
            self.content.paths.clone()
        } else if path.exists() {
            Vec::new()
        } else {
            previous_files.to_owned()
        }
    }

    fn open(&self, location: &MapLocation, previous: &Document, previous_files: &[PathBuf]) -> Result<OpenedMap> {
        match location {
            MapLocation::Toml(path) => {
                let files = self.remembered_files(path);
                self.open_toml(path, &files.unwrap_or_else(|| self.inherited_files(path, previous, previous_files)))
            }
            MapLocation::Wad { path, map } => {
                let folder = previous.path().parent().unwrap_or(previous.path());
                self.open_wad_map(path, &self.load_wad(path)?, map, folder)
            }
        }
    }
}

impl EditorHost for DesktopHost {
    fn open_map(
        &self,
        location: &MapLocation,
        previous: &Document,
        previous_files: &[PathBuf],
    ) -> Result<OpenedMap, String> {
        self.open(location, previous, previous_files).map_err(message)
    }

    fn load_resources(&self, path: &Path, files: &[PathBuf]) -> Result<MapResources, String> {
        self.resources(path, files).map_err(message)
    }

    fn recent_maps(&self) -> Vec<PathBuf> {
        self.recent_maps.list().into_iter().map(|recent| recent.path).collect()
    }

    fn maps_in_wad(&self, path: &Path) -> Result<Vec<String>, String> {
        let maps = wad_maps(&self.load_wad(path).map_err(message)?.library);
        if maps.is_empty() { Err(format!("{} has no maps in a WAD's formats", path.display())) } else { Ok(maps) }
    }

    fn export(&self, job: &ExportJob) -> Result<Vec<String>, SaveError> {
        let refused = |error: anyhow::Error| SaveError::Refused(message(error));
        let marker = export::marker_for(&job.map, Some(&job.map_name)).map_err(refused)?;
        let wad = export::export_map(&job.map, &job.map_path, &job.files, &marker).map_err(refused)?;
        let kind = OutputKind::ExportedMap;
        let output = OutputFile { path: &job.wad_path, kind, input: Some(&job.map_path), force: job.overwrites };
        output.check().map_err(|_| SaveError::Changed)?;
        output.write(&wad.bytes).map_err(refused)?;
        Ok(wad.left_out)
    }
}

/// A map's game folder, or else the folder that it is in.
fn home_of(map: &Path) -> Option<&Path> {
    content::game_folder_of_map(map).or(map.parent())
}

fn message(error: anyhow::Error) -> String {
    format!("{error:#}")
}

/// The names of the WADs' maps. A base game's maps are listed only if no other WAD has any.
fn wad_maps(library: &Library) -> Vec<String> {
    let mut maps = Vec::from_iter(library.map_names().filter(|name| library.map_file(name).is_none()));
    if !maps.iter().all(|name| library.is_base_map(name)) {
        maps.retain(|name| !library.is_base_map(name));
    }
    maps.into_iter().map(str::to_owned).collect()
}

/// The paths of a game folder's maps, in alphabetical order.
pub fn maps_of_game(game: &Path) -> Result<Vec<PathBuf>> {
    let entries = content::list_folder(game).with_context(|| files::cannot_read(game))?;
    let is_map = |path: &str| Library::reads_path(path) && formats::fold_name(path).starts_with("maps/");
    let mut maps = Vec::from_iter(entries.into_iter().filter(|entry| is_map(&entry.relative_path)));
    maps.sort_by_cached_key(|entry| formats::fold_name(&entry.relative_path));
    Ok(maps.into_iter().map(|entry| entry.path).collect())
}
