//! Gives the editor its access to files and folders.

use std::fs::{OpenOptions, TryLockError};
use std::path::{Path, PathBuf};

use editor::core::{Bookmark, Disk, Folders, ListedFile, Lock};
use session::files;

use super::host::DesktopHost;

impl Disk for DesktopHost {
    fn read(&self, path: &Path) -> Result<Option<Vec<u8>>, String> {
        let file = path.exists().then(|| files::read(path, files::MAX_FILE_BYTES, "a map")).transpose();
        file.map(|file| file.map(|file| file.bytes.to_vec())).map_err(|error| format!("{error:#}"))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), String> {
        files::replace(path, bytes).map_err(|error| format!("{error:#}"))
    }

    fn remove(&self, path: &Path) {
        // Errors are ignored, because the file usually does not exist.
        _ = std::fs::remove_file(path);
    }

    fn lock(&self, path: &Path) -> Result<Option<Lock>, String> {
        let cannot_lock = |error: std::io::Error| format!("cannot lock {}: {error}", path.display());
        let file = OpenOptions::new().create(true).append(true).read(true).open(path).map_err(cannot_lock)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // Some file systems have no locks. A draft that two editors might share is then better than no draft.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(Box::new(LockFile { path: path.to_owned(), _file: file }))),
        }
    }
}

/// The system releases the lock when the file is closed, even after a crash.
struct LockFile {
    path: PathBuf,
    _file: std::fs::File,
}

impl Drop for LockFile {
    fn drop(&mut self) {
        _ = std::fs::remove_file(&self.path);
    }
}

impl Folders for DesktopHost {
    fn list(&self, folder: &Path) -> Result<Vec<ListedFile>, String> {
        let entries = std::fs::read_dir(folder).map_err(|error| format!("{}: {error}", files::cannot_read(folder)))?;
        let listed =
            entries.flatten().map(|entry| ListedFile { name: entry.file_name(), is_folder: entry.path().is_dir() });
        Ok(listed.collect())
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn home(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }

    fn bookmarks(&self) -> Vec<Bookmark> {
        let mut bookmarks = Vec::new();
        let mut add = |label: &str, path: Option<PathBuf>| {
            if let Some(path) = path.filter(|path| path.is_dir()) {
                bookmarks.push(Bookmark { label: label.into(), path });
            }
        };
        add("Working folder", std::env::current_dir().ok());
        add("Home", self.home());
        for name in ["Desktop", "Documents", "Downloads"] {
            add(name, self.home().map(|home| home.join(name)));
        }
        if cfg!(windows) {
            for letter in 'C'..='Z' {
                add(&format!("{letter}:"), Some(format!("{letter}:\\").into()));
            }
        }
        bookmarks
    }
}
