//! Loads the game folders, maps, WADs, zips and patches that the player named, on top of the built-in game.

mod base_game;
mod compatibility;
mod doom_rules;
mod folder;
mod game_conf;
pub mod installed_games;
mod launch_rules;
mod patch_files;
mod start_map;
mod stores;
mod zip_file;

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
pub use base_game::{BaseGameSearch, RecordedBaseGame, doom_map_at};
pub use compatibility::parse_compatibility;
pub use doom_rules::{add_game_rules, add_map_rules};
pub use folder::{game_folder_of_map, list_folder, paths_to_watch, read_folder, read_inside};
use formats::{File, FolderFile, FormatError, Library, MAX_WAD_BYTES, PatchFile, WadRole};
use include_dir::{Dir, include_dir};
pub use launch_rules::{LaunchOptions, LaunchRules};
pub use patch_files::has_patch_extension;
pub use start_map::StartMap;
pub use zip_file::{is_unpacking_zip, unpack_zip};

use crate::files::{MAX_FILE_BYTES, cannot_read, has_extension, open, read};

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../../assets");
const ACCEPTED_FILES_HINT: &str = "give a WAD, a zip, a .toml map or a game folder";
/// The target of the log line that says which base game was chosen.
pub const LOG_TARGET: &str = "base_game";

/// Which files to load, and what to add to them.
#[derive(Clone, Debug, Default)]
pub struct ContentOptions {
    pub paths: Vec<PathBuf>,
    pub base_game: BaseGameSearch,
    pub launch: LaunchOptions,
}

impl ContentOptions {
    pub fn new(paths: &[PathBuf], base_game: BaseGameSearch) -> Self {
        Self { paths: paths.to_owned(), base_game, launch: LaunchOptions::default() }
    }
}

/// The loaded library, and what the player's own files added to it.
pub struct LoadedFiles {
    pub library: Library,
    /// The paths that were named, after the path of a base game that was found for them.
    pub paths: Vec<PathBuf>,
    pub has_found_base_game: bool,
    pub launch: LaunchOptions,
    pub own_rules: Vec<File>,
    pub has_toml_maps: bool,
    /// Warnings about the parts of zips that are not used.
    pub unused: Vec<FormatError>,
    /// Tells the player which base game was chosen, or which is missing.
    pub base_game_notice: Option<String>,
}

impl LoadedFiles {
    /// Wraps a library as if the player had named no files.
    pub fn without_user_files(library: Library) -> Self {
        Self {
            library,
            paths: Vec::new(),
            has_found_base_game: false,
            launch: LaunchOptions::default(),
            own_rules: Vec::new(),
            has_toml_maps: false,
            unused: Vec::new(),
            base_game_notice: None,
        }
    }

    /// A warning for each name in the user's theme, screens and cheats that stands for nothing.
    pub fn interface_warnings(&self) -> Result<Vec<FormatError>> {
        if self.own_rules.is_empty() {
            return Ok(Vec::new());
        }
        Ok(self.library.check_interface(&self.own_rules, &*self.library.read_rules()?)?)
    }

    /// A warning for each file and each WAD's lumps that are not read.
    pub fn unread_warnings(&self) -> impl Iterator<Item = FormatError> {
        self.unused.iter().cloned().chain(self.library.ignored_lumps())
    }
}

/// One thing to add to the library. A zip gives several.
pub enum Part {
    Folder(Vec<FolderFile>),
    TomlMap(PathBuf),
    Wad(File),
    /// Several base games from one zip, of which one will be used.
    BaseGames(Vec<File>),
    /// The name of the map that a new game begins in.
    FirstMap(String),
    Patch(PatchFile),
    Warning(FormatError),
}

/// Loads just `paths`, in order, and looks for no base game.
pub fn load(paths: &[PathBuf]) -> Result<LoadedFiles> {
    load_with(&ContentOptions::new(paths, BaseGameSearch::Off))
}

/// Like [`load`], and then adds a game folder that has already been read.
pub fn load_with_folder(paths: &[PathBuf], folder: Vec<FolderFile>) -> Result<LoadedFiles> {
    let mut parts = read_all_parts(paths)?;
    parts.push(Part::Folder(folder));
    load_parts(parts, &ContentOptions::new(paths, BaseGameSearch::Off))
}

/// Loads the files in order. The built-in game is always loaded first, so that any map can use its art.
pub fn load_with(options: &ContentOptions) -> Result<LoadedFiles> {
    load_parts(read_all_parts(&options.paths)?, options)
}

/// Like [`load_with`], but takes the files of these folders as they are given, and not from the disk.
pub fn load_with_read_folders(
    options: &ContentOptions,
    folders: &BTreeMap<PathBuf, Vec<FolderFile>>,
) -> Result<LoadedFiles> {
    let mut parts = Vec::new();
    for path in &options.paths {
        match folders.get(path) {
            Some(files) => parts.push(Part::Folder(files.clone())),
            None => parts.extend(read_parts(path)?),
        }
    }
    load_parts(parts, options)
}

fn load_parts(mut parts: Vec<Part>, options: &ContentOptions) -> Result<LoadedFiles> {
    let outcome = base_game::add_if_missing(&mut parts, &options.paths, &options.base_game)?;
    let mut files = assemble(parts, &options.launch)?;
    options.launch.to_rules()?.add_to(&mut files.library)?;
    files.launch = options.launch.clone();
    files.has_found_base_game = outcome.found().is_some();
    files.base_game_notice = outcome.announce();
    files.paths = outcome.found().into_iter().chain(&options.paths).cloned().collect();
    Ok(files)
}

fn read_all_parts(paths: &[PathBuf]) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    for path in paths {
        parts.extend(read_parts(path)?);
    }
    Ok(parts)
}

fn read_parts(path: &Path) -> Result<Vec<Part>> {
    if path.is_dir() {
        return Ok(vec![Part::Folder(read_folder(path)?)]);
    }
    if has_extension(path, "toml") {
        return Ok(vec![Part::TomlMap(path.to_owned())]);
    }
    let start = read_start(path)?;
    if start.starts_with(b"PK") {
        unpack_zip(&read(path, zip_file::MAX_BYTES, "a zip")?)
    } else if !formats::is_wad(&start) && (has_patch_extension(path) || formats::is_patch(&start)) {
        Ok(vec![Part::Patch(patch_files::read_patch(path)?)])
    } else {
        Ok(vec![Part::Wad(read_wad(path)?)])
    }
}

/// As in dsda-doom, all the lumps come before all the files, so a file overrides any lump.
fn read_patches(library: &mut Library, parts: &[Part], launch: &LaunchOptions) -> Result<()> {
    for part in parts.iter().filter(|_| !launch.no_wad_patches) {
        if let Part::Wad(wad) = part {
            library.read_patch_lumps(wad)?;
        }
    }
    for part in parts {
        if let Part::Patch(patch) = part {
            library.read_patch_file(patch);
        }
    }
    Ok(())
}

fn assemble(parts: Vec<Part>, launch: &LaunchOptions) -> Result<LoadedFiles> {
    let mut files = LoadedFiles::without_user_files(Library::default());
    let library = &mut files.library;
    library.add_folder(BUILT_IN.files().chain(BUILT_IN.dirs().flat_map(Dir::files)).map(|file| {
        let path = file.path().to_string_lossy().replace('\\', "/");
        FolderFile { file: File::embedded(format!("built-in {path}"), file.contents()), relative_path: path }
    }))?;
    library.end_base_rules();
    let restore_built_in_maps = library.set_maps_aside();
    read_patches(library, &parts, launch)?;
    let has_base_game = parts.iter().any(|part| matches!(part, Part::Wad(wad) if holds_base_game(wad)));
    let mut has_doom_rules = false;
    for part in parts {
        match part {
            Part::Folder(folder) => {
                let earlier = library.rules().len();
                library.add_folder(folder)?;
                files.own_rules.extend_from_slice(&library.rules()[earlier..]);
            }
            Part::TomlMap(path) => add_map(library, &path)?,
            Part::Wad(wad) => {
                let role = library.add_wad(wad.clone())?;
                if role != WadRole::CompiledMaps && !has_doom_rules {
                    has_doom_rules = true;
                    add_map_rules(library)?;
                    if !has_base_game {
                        library.apply_patches(None)?;
                    }
                    library.end_base_rules();
                }
                if role == WadRole::BaseGame {
                    add_game_rules(library)?;
                    library.end_base_rules();
                }
                files.unused.extend(compatibility::add_rule_of_wad(library, wad)?);
            }
            Part::BaseGames(_) => unreachable!("`add_if_missing` leaves one base game in the place of these"),
            Part::FirstMap(name) => {
                let rule = format!("first_map = {}\n", serde_json::to_string(&name)?);
                library.add_rules(&File::new("first map", rule.into()))?;
            }
            Part::Patch(_) => {}
            Part::Warning(warning) => files.unused.push(warning),
        }
    }
    if !has_doom_rules {
        library.warn_of_unused_patches();
    }
    files.has_toml_maps = library.map_names().any(|name| library.map_file(name).is_some());
    restore_built_in_maps(library);
    Ok(files)
}

pub fn add_map(library: &mut Library, path: &Path) -> Result<()> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    ensure!(
        !name.eq_ignore_ascii_case("game"),
        "{}: this file describes a game, not a map; give its folder instead",
        path.display()
    );
    library.add_map(&name, read(path, MAX_FILE_BYTES, "a map")?);
    Ok(())
}

/// Whether the file is a WAD that holds a whole game, such as an IWAD.
pub fn is_base_game(path: &Path) -> bool {
    open(path).is_ok_and(formats::is_base_game)
}

/// Whether a WAD that has been read is a whole game.
pub fn holds_base_game(wad: &File) -> bool {
    formats::is_base_game(std::io::Cursor::new(&wad.bytes[..]))
}

/// Whether a map's name has the form E1M1.
fn is_episode_map(name: &str) -> bool {
    matches!(name.to_ascii_uppercase().as_bytes(), [b'E', b'0'..=b'9', b'M', b'0'..=b'9', ..])
}

/// Whether a map's name has the form MAP01.
fn is_numbered_map(name: &str) -> bool {
    matches!(name.to_ascii_uppercase().as_bytes(), [b'M', b'A', b'P', b'0'..=b'9', b'0'..=b'9', ..])
}

/// Reads enough of a file to tell its kind. A patch may begin with many lines of comments.
fn read_start(path: &Path) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    open(path)?.take(4096).read_to_end(&mut start).with_context(|| cannot_read(path))?;
    Ok(start)
}

pub fn read_wad(path: &Path) -> Result<File> {
    let shown = path.display();
    match read_start(path)?.as_slice() {
        start if formats::is_wad(start) => read(path, MAX_WAD_BYTES, "a WAD"),
        [] => bail!("{shown}: this file is empty; {ACCEPTED_FILES_HINT}"),
        start if crate::signatures::is_save(start) => bail!("{shown}: this is a save; load it with `--load {shown}`"),
        [b'p', b'i', b'l', b'a', ..] => bail!("{shown}: this looks like a demo; watch it with `--demo {shown}`"),
        [b'P', b'K', ..] => bail!("{shown}: this is a zip archive; unpack it, and give one of its WADs"),
        start if has_patch_extension(path) || formats::is_patch(start) => {
            bail!("{shown}: this is a DeHackEd patch, which has no maps; give a WAD")
        }
        [b'7', b'z', ..] | [b'R', b'a', b'r', b'!', ..] => {
            bail!("{shown}: 7z and RAR archives are not supported; unpack it, and give its WADs")
        }
        _ if has_extension(path, "zip") || has_extension(path, "pk3") => {
            bail!("{shown}: this is not a zip, which begins with PK; download it again")
        }
        _ => bail!("{shown}: this is not a WAD, which begins with IWAD or PWAD; {ACCEPTED_FILES_HINT}"),
    }
}
