//! Lists and reads the files of a game folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use formats::{FolderFile, Library};

use super::ACCEPTED_FILES_HINT;
use crate::files::{MAX_FILE_BYTES, cannot_read, has_extension, read, refuse_dangling_link};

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
