//! Loads the game folders, maps and WADs that the player named, on top of the built-in game.

mod doom_rules;

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
pub use doom_rules::{add_game_rules, add_map_rules};
use formats::{File, FolderFile, FormatError, Library, MAX_WAD_BYTES, WadRole};
use include_dir::{Dir, include_dir};

use crate::files::{MAX_FILE_BYTES, cannot_read, has_extension, open, read, refuse_dangling_link};

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../../assets");
const ACCEPTED_FILES_HINT: &str = "give a WAD, a .toml map or a game folder";

/// The loaded library, and what the player's own files added to it.
pub struct LoadedFiles {
    pub library: Library,
    pub own_rules: Vec<File>,
    pub has_toml_maps: bool,
}

impl LoadedFiles {
    /// Wraps a library as if the player had named no files.
    pub fn without_user_files(library: Library) -> Self {
        Self { library, own_rules: Vec::new(), has_toml_maps: false }
    }

    /// A warning for each name in the user's theme, screens and cheats that stands for nothing.
    pub fn interface_warnings(&self) -> Result<Vec<FormatError>> {
        if self.own_rules.is_empty() {
            return Ok(Vec::new());
        }
        Ok(self.library.check_interface(&self.own_rules, &*self.library.read_rules()?)?)
    }
}

/// Loads `paths` in order. The built-in game is always loaded first, so that any map can use its art.
pub fn load(paths: &[PathBuf]) -> Result<LoadedFiles> {
    let mut library = Library::default();
    library.add_folder(BUILT_IN.files().chain(BUILT_IN.dirs().flat_map(Dir::files)).map(|file| {
        let path = file.path().to_string_lossy().replace('\\', "/");
        FolderFile { file: File::embedded(format!("built-in {path}"), file.contents()), relative_path: path }
    }))?;
    let restore_built_in_maps = library.set_maps_aside();
    let mut own_rules = Vec::new();
    let mut has_doom_rules = false;
    for path in paths {
        if path.is_dir() {
            let earlier = library.rules().len();
            library.add_folder(read_folder(path)?)?;
            own_rules.extend_from_slice(&library.rules()[earlier..]);
        } else if has_extension(path, "toml") {
            add_map(&mut library, path)?;
        } else {
            let role = library.add_wad(read_wad(path)?)?;
            if role != WadRole::CompiledMaps && !has_doom_rules {
                has_doom_rules = true;
                add_map_rules(&mut library)?;
            }
            if role == WadRole::BaseGame {
                add_game_rules(&mut library)?;
            }
        }
    }
    let has_toml_maps = library.map_names().any(|name| library.map_file(name).is_some());
    restore_built_in_maps(&mut library);
    Ok(LoadedFiles { library, own_rules, has_toml_maps })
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

pub fn read_wad(path: &Path) -> Result<File> {
    let mut start = Vec::new();
    open(path)?.take(16).read_to_end(&mut start).with_context(|| cannot_read(path))?;
    match start.as_slice() {
        start if formats::is_wad(start) => read(path, MAX_WAD_BYTES, "a WAD"),
        [] => bail!("{}: this file is empty; {ACCEPTED_FILES_HINT}", path.display()),
        start if crate::signatures::is_save(start) => {
            bail!("{0}: this is a save; load it with `--load {0}`", path.display())
        }
        [b'p', b'i', b'l', b'a', ..] => {
            bail!("{0}: this looks like a demo; watch it with `--demo {0}`", path.display())
        }
        [b'P', b'K', ..] => bail!("{}: this is a zip archive; unpack it, and {ACCEPTED_FILES_HINT}", path.display()),
        _ => bail!("{}: this is not a WAD, which begins with IWAD or PWAD; {ACCEPTED_FILES_HINT}", path.display()),
    }
}

/// A file that has been found in a game folder, and not yet read.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct FolderEntry {
    /// The path from the folder's root, with `/` between its parts.
    pub relative_path: String,
    /// The path by which the file is opened.
    pub path: PathBuf,
}

/// Lists the entries at the top of a game folder and in the subfolders that the engine reads. Each entry is a path
/// relative to `root`, and the path on disk.
pub fn list_folder(root: &Path) -> Result<Vec<FolderEntry>> {
    let mut files = Vec::new();
    let mut folders = vec![(root.to_owned(), String::new())];
    while let Some((folder, prefix)) = folders.pop() {
        for entry in fs::read_dir(&folder).with_context(|| cannot_read(&folder))? {
            let entry = entry.with_context(|| cannot_read(&folder))?;
            let path = entry.path();
            let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
            if prefix.is_empty() && Library::reads_folder(&name) && path.is_dir() {
                folders.push((path, name + "/"));
            } else {
                files.push(FolderEntry { relative_path: name, path });
            }
        }
    }
    files.sort();
    Ok(files)
}

/// Leaves out each compressed sound whose name another file has too, such as the MP3 that a WAV was made from.
fn without_spare_sounds(mut entries: Vec<FolderEntry>) -> Vec<FolderEntry> {
    // An uncompressed file has the rank `None`, which comes first.
    let rank = |path: &Path| ["flac", "ogg", "mp3"].iter().position(|extension| has_extension(path, extension));
    let key = |entry: &FolderEntry| {
        let (stem, _) = entry.relative_path.rsplit_once('.').filter(|_| Library::reads_path(&entry.relative_path))?;
        Some(formats::fold_name(stem))
    };
    let mut ranked = Vec::from_iter(entries.iter().filter_map(|entry| Some((key(entry)?, entry.path.clone()))));
    ranked.sort_by_key(|(_, path)| rank(path));
    let mut chosen = BTreeMap::new();
    for (key, path) in ranked {
        chosen.entry(key).or_insert(path);
    }
    entries.retain(|entry| {
        let Some(used) = key(entry).map(|key| &chosen[&key]) else { return true };
        let is_spare = rank(&entry.path).is_some() && *used != entry.path;
        if is_spare {
            log::warn!(
                "{}: this is not used, since {} has the same name; remove one",
                entry.path.display(),
                used.display()
            );
        }
        !is_spare
    });
    entries
}

/// Reads the files of a game folder that the engine uses.
pub fn read_folder(root: &Path) -> Result<Vec<FolderFile>> {
    let real_root = root.canonicalize().with_context(|| cannot_read(root))?;
    let mut files = Vec::new();
    for FolderEntry { relative_path: name, path } in without_spare_sounds(list_folder(root)?) {
        let is_among = |others: &[&str]| name.contains('/') && others.iter().any(|other| has_extension(&path, other));
        if Library::reads_path(&name) || Library::reads_folder(&name) {
            refuse_dangling_link(&path)?;
        }
        if Library::reads_path(&name) {
            let inside = path.canonicalize().with_context(|| cannot_read(&path))?.starts_with(&real_root);
            ensure!(inside, "{}: this links to a file outside the game's folder; copy the file in", path.display());
            let file = read(&path, MAX_FILE_BYTES, "a file in a game folder")?;
            files.push(FolderFile { relative_path: name, file });
        } else if is_among(&["jpg", "jpeg", "bmp", "webp", "tga"]) {
            log::warn!("{}: this picture format is not supported; export it as PNG, GIF or PCX", path.display());
        } else if is_among(&["m4a", "aac", "aiff", "opus", "wma"]) {
            log::warn!(
                "{}: this sound format is not supported; export it as Ogg Vorbis, MP3, FLAC or WAV",
                path.display()
            );
        }
    }
    ensure!(
        !files.is_empty(),
        "{}: this is not a game folder: it has no game.toml, maps/, textures/ or sprites/; {ACCEPTED_FILES_HINT}",
        root.display()
    );
    Ok(files)
}
