//! A private temporary folder that holds a copy of each loaded library.
//!
//! A loaded library file must never change: that crashes the process on Unix, and Windows forbids it. Also, glibc
//! returns the old code for a path that it has loaded before. So the game always loads a copy with a unique name.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

const PREFIX: &str = "pilaster-plugins-";
const LOCK: &str = "in-use";

pub struct LibraryCopies {
    _lock: File,
    folder: TempDir,
    count: u32,
}

impl LibraryCopies {
    pub fn new() -> io::Result<Self> {
        remove_stale_folders();
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir()?;
        let mut lock = File::create(folder.path().join(LOCK))?;
        // Write to the file only after locking it. `remove_stale_folders` skips empty lock files, so it cannot remove a
        // folder that is still being set up.
        if lock.lock().is_ok() {
            lock.write_all(b"\n")?;
        }
        Ok(Self { _lock: lock, folder, count: 0 })
    }

    pub fn add(&mut self, original: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
        self.count += 1;
        let stem = original.file_stem().unwrap_or_default().to_string_lossy();
        let path = self.folder.path().join(format!("{}-{stem}{}", self.count, std::env::consts::DLL_SUFFIX));
        fs::write(&path, bytes)?;
        Ok(path)
    }
}

/// Removes the folders of games that are no longer running. A game leaves its folder behind if it crashes, and always
/// on Windows.
fn remove_stale_folders() {
    let entries = fs::read_dir(std::env::temp_dir()).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX)) {
        let lock = entry.path().join(LOCK);
        let was_locked = fs::symlink_metadata(&lock).is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
        if was_locked && File::open(lock).is_ok_and(|lock| lock.try_lock().is_ok()) {
            // Removal fails if the folder belongs to another user. Such a folder should stay.
            fs::remove_dir_all(entry.path()).ok();
        }
    }
}
