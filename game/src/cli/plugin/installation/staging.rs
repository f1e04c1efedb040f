//! Builds a new version of a folder beside the old one, and then swaps the two.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::is_real_folder;

/// A temporary folder beside a plugin's folder. It holds the new version until the swap, and the old one after it.
pub struct StagingFolder {
    temporary: TempDir,
    /// The new version. It does not exist if nothing has been put in it.
    new_folder: PathBuf,
}

impl StagingFolder {
    /// Starts an empty new version of `folder`.
    pub fn beside(folder: &Path) -> Result<Self> {
        // Moving the current folder would change the meaning of every relative path, and Windows does not allow it.
        ensure!(
            !contains_current_folder(folder),
            "{}: this folder is in use; run this command from another folder",
            folder.display()
        );
        let parent = folder.parent().unwrap_or(folder);
        let temporary = fs::create_dir_all(parent).and_then(|()| TempDir::with_prefix_in(".staging-", parent));
        let temporary = temporary.with_context(|| format!("cannot write in {}", parent.display()))?;
        Ok(Self { new_folder: temporary.path().join("new"), temporary })
    }

    /// Adds a file to the new version. Fails if that path is taken.
    pub fn add_file(&self, relative: &str, bytes: &[u8]) -> Result<()> {
        let path = self.new_folder.join(relative);
        write_new_file(&path, bytes).with_context(|| format!("cannot write {}", path.display()))
    }

    /// Adds a file, a link or an empty folder that is in the old version, at `source`.
    pub fn keep(&self, relative: &Path, source: &Path) -> Result<()> {
        duplicate(source, &self.new_folder.join(relative))
            .with_context(|| format!("cannot keep {}; move it away, and try again", source.display()))
    }

    /// Puts the new version in the place of `folder`, and calls `finish`. After an error, the old version is put back.
    pub fn swap(self, folder: &Path, finish: impl FnOnce() -> Result<()>) -> Result<()> {
        let old_folder = self.temporary.path().join("old");
        move_if_present(folder, &old_folder)?;
        let Err(error) = move_if_present(&self.new_folder, folder).and_then(|()| finish()) else { return Ok(()) };
        let undone = move_if_present(folder, &self.new_folder).and_then(|()| move_if_present(&old_folder, folder));
        if undone.is_err() {
            let kept = self.temporary.keep();
            return Err(error.context(format!("the change cannot be undone; any old files are in {}", kept.display())));
        }
        Err(error.context("nothing has changed"))
    }
}

fn contains_current_folder(folder: &Path) -> bool {
    let Ok(folder) = folder.canonicalize() else { return false };
    Path::new(".").canonicalize().is_ok_and(|current| current.starts_with(folder))
}

fn move_if_present(from: &Path, to: &Path) -> Result<()> {
    if !from.exists() {
        return Ok(());
    }
    fs::rename(from, to).with_context(|| format!("cannot move {} to {}", from.display(), to.display()))
}

/// Makes a file, a link or an empty folder appear at a second path too.
fn duplicate(source: &Path, target: &Path) -> std::io::Result<()> {
    if is_real_folder(source) {
        return fs::create_dir_all(target);
    }
    fs::create_dir_all(target.parent().unwrap_or(target))?;
    // A hard link keeps the file's dates and permissions, but some disks cannot make one.
    match fs::hard_link(source, target) {
        Err(_) if source.is_file() && !source.is_symlink() => fs::copy(source, target).map(drop),
        linked => linked,
    }
}

/// Writes a file and its folders. Fails if the file exists, so it can never write through a link to a user's file.
fn write_new_file(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut file = fs::File::create_new(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}
