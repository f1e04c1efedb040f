//! Lists and reads the files of a game folder.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use formats::{File, FolderFile, Library};

use super::ACCEPTED_FILES_HINT;
use crate::files::{MAX_FILE_BYTES, cannot_read, has_extension, read, refuse_dangling_link};

const MAX_ENTRIES_IN_SUBFOLDERS: usize = 1 << 16;

/// A file or folder that has been found in a game folder, and not yet read.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct FolderEntry {
    /// The path from the folder's root, with `/` between its parts.
    pub relative_path: String,
    /// The path by which the file is opened.
    pub path: PathBuf,
}

/// What has been found in a game folder.
#[derive(Default)]
struct FolderListing {
    /// The entries at the top of the game folder, and in the folders that the engine reads.
    files: Vec<FolderEntry>,
    /// The folders that were read, even empty ones.
    folders: Vec<PathBuf>,
    /// A warning for each subfolder that was left out.
    warnings: Vec<String>,
}

/// Walks through a game folder, shallowest folders first. No subfolder is read twice, so links cannot make a loop.
struct FolderWalker {
    real_root: PathBuf,
    pending: VecDeque<FolderEntry>,
    /// Links to subfolders wait for the real folders, so that a folder is found under its own path if it can be.
    pending_links: VecDeque<FolderEntry>,
    real_paths_seen: BTreeSet<PathBuf>,
    entries_in_subfolders: usize,
    listing: FolderListing,
}

impl FolderWalker {
    fn read(&mut self, folder: &FolderEntry) -> Result<()> {
        let is_subfolder = folder.relative_path.contains('/');
        let shown = folder.path.display();
        let real_path = folder.path.canonicalize().with_context(|| cannot_read(&folder.path))?;
        ensure!(
            !is_subfolder || real_path.starts_with(&self.real_root),
            "{shown}: this links to a folder outside the game's folder; copy the folder in"
        );
        if !self.real_paths_seen.insert(real_path) && is_subfolder {
            return Ok(());
        }
        let room = if is_subfolder { MAX_ENTRIES_IN_SUBFOLDERS - self.entries_in_subfolders } else { usize::MAX };
        let mut paths = Vec::new();
        for entry in fs::read_dir(&folder.path).with_context(|| cannot_read(&folder.path))? {
            ensure!(
                paths.len() < room,
                "{shown}: with this, the subfolders pass the limit of {MAX_ENTRIES_IN_SUBFOLDERS} files; move some out"
            );
            paths.push(entry.with_context(|| cannot_read(&folder.path))?.path());
        }
        self.entries_in_subfolders += if is_subfolder { paths.len() } else { 0 };
        self.listing.folders.push(folder.path.clone());
        paths.sort();
        for path in paths {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let relative_path = format!("{}/{name}", folder.relative_path).trim_start_matches('/').to_owned();
            self.add(FolderEntry { relative_path, path });
        }
        Ok(())
    }

    fn add(&mut self, entry: FolderEntry) {
        let depth = entry.relative_path.matches('/').count();
        if depth > Library::MAX_SUBFOLDER_DEPTH && entry.path.is_dir() {
            self.listing.warnings.push(format!(
                "{}: this is not read, since it passes the limit of {} levels of subfolders; move it up",
                entry.path.display(),
                Library::MAX_SUBFOLDER_DEPTH
            ));
        } else if !Library::reads_folder(&entry.relative_path) || !entry.path.is_dir() {
            self.listing.files.push(entry);
        } else if depth > 0 && entry.path.is_symlink() {
            self.pending_links.push_back(entry);
        } else {
            self.pending.push_back(entry);
        }
    }
}

/// Lists a game folder. A subfolder that cannot be read is left out.
fn walk_folder(root: &Path) -> Result<FolderListing> {
    let mut walker = FolderWalker {
        real_root: root.canonicalize().with_context(|| cannot_read(root))?,
        pending: VecDeque::from([FolderEntry { relative_path: String::new(), path: root.to_owned() }]),
        pending_links: VecDeque::new(),
        real_paths_seen: BTreeSet::new(),
        entries_in_subfolders: 0,
        listing: FolderListing::default(),
    };
    while let Some(folder) = walker.pending.pop_front().or_else(|| walker.pending_links.pop_front()) {
        match walker.read(&folder) {
            Err(error) if folder.relative_path.contains('/') => walker.listing.warnings.push(format!("{error:#}")),
            outcome => outcome?,
        }
    }
    walker.listing.files.sort();
    Ok(walker.listing)
}

/// Lists the entries at the top of a game folder, and in the folders that the engine reads.
pub fn list_folder(root: &Path) -> Result<Vec<FolderEntry>> {
    Ok(walk_folder(root)?.files)
}

/// The files that are read from a game folder, and the folders in which more of them may appear.
pub fn paths_to_watch(root: &Path) -> Vec<PathBuf> {
    let FolderListing { files, folders, .. } = walk_folder(root).unwrap_or_default();
    let files = files.into_iter().filter(|file| Library::reads_path(&file.relative_path));
    files.map(|file| file.path).chain(folders).collect()
}

/// The game folder whose `maps/` holds a map's file, directly or in a subfolder.
pub fn game_folder_of_map(map: &Path) -> Option<&Path> {
    let mut folders = map.ancestors().skip(1).take(1 + Library::MAX_SUBFOLDER_DEPTH);
    let maps = folders.find(|folder| folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("maps")))?;
    // Any folder may have a `maps/`. A game also has rules or art.
    maps.parent().filter(|game| ["game.toml", "textures", "sprites"].iter().any(|part| game.join(part).exists()))
}

/// Leaves out each compressed sound whose name another file has too, such as the MP3 that a WAV was made from.
pub(super) fn without_spare_sounds(mut entries: Vec<FolderEntry>) -> Vec<FolderEntry> {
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

/// Gives `None` for a file that cannot be read and that the game can do without, after a warning.
pub(super) fn file_unless_skipped(relative_path: String, file: Result<File>) -> Result<Option<FolderFile>> {
    match file {
        Err(error) if Library::may_skip_path(&relative_path) => {
            log::warn!("{error:#}");
            Ok(None)
        }
        file => Ok(Some(FolderFile { relative_path, file: file? })),
    }
}

/// Reads a file of a game folder, and refuses a link to a file elsewhere. `real_root` is the folder's canonical path.
pub fn read_inside(path: &Path, real_root: &Path) -> Result<File> {
    refuse_dangling_link(path)?;
    let inside = path.canonicalize().with_context(|| cannot_read(path))?.starts_with(real_root);
    ensure!(inside, "{}: this links to a file outside the game's folder; copy the file in", path.display());
    read(path, MAX_FILE_BYTES, "a file in a game folder")
}

/// Reads the files of a game folder that the engine uses.
pub fn read_folder(root: &Path) -> Result<Vec<FolderFile>> {
    let real_root = root.canonicalize().with_context(|| cannot_read(root))?;
    let listing = walk_folder(root)?;
    for warning in &listing.warnings {
        log::warn!("{warning}");
    }
    let mut files = Vec::new();
    for FolderEntry { relative_path: name, path } in without_spare_sounds(listing.files) {
        let is_among = |others: &[&str]| name.contains('/') && others.iter().any(|other| has_extension(&path, other));
        if Library::reads_path(&name) {
            files.extend(file_unless_skipped(name, read_inside(&path, &real_root))?);
        } else if !name.contains('/') && Library::reads_folder(&name) {
            refuse_dangling_link(&path)?;
        } else if is_among(&["avif", "bmp", "heic", "heif", "jxl", "tga", "tif", "tiff", "webp"]) {
            log::warn!("{}: this picture format is not supported; export it as PNG, JPEG, GIF or PCX", path.display());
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
