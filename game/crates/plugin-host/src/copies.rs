//! A private folder for the copies of libraries that are loaded.
//!
//! A loaded file must never change: that crashes Unix, and Windows forbids it. And glibc gives the old
//! code for a path that it has loaded before. So each load is of a copy with a name of its own.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

const PREFIX: &str = "pilaster-plugins-";
const LOCK: &str = "in-use";

pub struct Copies {
    _lock: File,
    folder: TempDir,
    count: u32,
}

impl Copies {
    pub fn new() -> io::Result<Self> {
        sweep();
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir()?;
        let mut lock = File::create(folder.path().join(LOCK))?;
        // Written once it is locked, so that no sweep takes a folder that is just being made.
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

/// A game that crashes leaves its copies behind, and so does any game on Windows.
fn sweep() {
    let entries = fs::read_dir(std::env::temp_dir()).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX)) {
        let lock = entry.path().join(LOCK);
        let was_locked = fs::symlink_metadata(&lock).is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
        if was_locked && File::open(lock).is_ok_and(|lock| lock.try_lock().is_ok()) {
            // Another user's is not ours to remove, and fails.
            fs::remove_dir_all(entry.path()).ok();
        }
    }
}
