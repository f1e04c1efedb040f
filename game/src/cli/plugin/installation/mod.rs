//! The folder of an installed plugin, which is changed completely or not at all.
//!
//! A receipt in the folder lists the files that `install` put there, with their hashes. Anything else in the folder
//! belongs to the user, and so does a file that has changed since. The user's files are never deleted or replaced.

mod receipt;
mod staging;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use pilaster_api::host::is_valid_name;
use plugin_host::same_name;
use session::files;

use super::package::FileContents;
use receipt::{RECEIPT_FILE, Receipt};
use staging::StagingFolder;

/// The place where one plugin is installed, or will be.
pub struct Installation {
    pub folder: PathBuf,
    /// Whether the plugin is installed now.
    pub exists: bool,
    /// The user's own files, links and empty folders, relative to `folder`.
    pub user_files: Vec<PathBuf>,
}

/// The names of the plugins that `install` has put in a folder, in order.
pub fn installed_names(plugins_folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(plugins_folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if is_valid_name(&name) && is_made_by_install(&entry.path()) {
            names.push(name);
        }
    }
    names.sort();
    names
}

fn is_made_by_install(folder: &Path) -> bool {
    !folder.is_symlink() && folder.join(RECEIPT_FILE).is_file()
}

impl Installation {
    /// Finds a plugin's folder, and the user's files in it. Fails if the folder exists and `install` did not make it.
    pub fn open(plugins_folder: &Path, name: &str) -> Result<Self> {
        let installed_name = installed_names(plugins_folder).into_iter().find(|known| same_name(known, name));
        let folder = plugins_folder.join(installed_name.as_deref().unwrap_or(name));
        let mut installation =
            Self { folder: folder.clone(), exists: installed_name.is_some(), user_files: Vec::new() };
        if installation.exists {
            installation.find_user_files(Path::new(""), &Receipt::read(&folder)?)?;
            installation.user_files.sort();
        } else if folder.symlink_metadata().is_ok() {
            bail!(
                "{}: this is not a folder that `pilaster plugin install` manages, so nothing has changed; \
                 move it away or delete it yourself",
                folder.display()
            );
        }
        Ok(installation)
    }

    /// Adds the user's files in a subfolder to `user_files`. Links are not followed.
    fn find_user_files(&mut self, subfolder: &Path, receipt: &Receipt) -> Result<()> {
        let folder = self.folder.join(subfolder);
        let entries = fs::read_dir(&folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let entries = entries.with_context(|| files::cannot_read(&folder))?;
        if entries.is_empty() && !receipt.has_folder(subfolder) {
            self.user_files.push(subfolder.to_owned());
        }
        for entry in entries {
            let relative = subfolder.join(entry.file_name());
            if is_real_folder(&entry.path()) {
                self.find_user_files(&relative, receipt)?;
            } else if relative != Path::new(RECEIPT_FILE) && !receipt.has_unchanged_file(&relative, &entry.path()) {
                self.user_files.push(relative);
            }
        }
        Ok(())
    }

    /// Installs these files in place of the old ones, and then calls `finish`. If any step fails, the folder is left as
    /// it was. Fails if one of the user's files is where a new file must go.
    pub fn install(&self, contents: &FileContents, finish: impl FnOnce() -> Result<()>) -> Result<()> {
        self.check_user_files_are_safe(contents)?;
        let staging = self.stage_user_files()?;
        for (path, bytes) in contents {
            staging.add_file(path, bytes)?;
        }
        staging.add_file(RECEIPT_FILE, Receipt::of(contents).to_toml()?.as_bytes())?;
        staging.swap(&self.folder, finish)
    }

    /// Removes the installed files, and then calls `finish`. If any step fails, the folder is left as it was.
    pub fn remove(&self, finish: impl FnOnce() -> Result<()>) -> Result<()> {
        self.stage_user_files()?.swap(&self.folder, finish)
    }

    /// Lists the user's files for the report of a command that has kept them. The text is empty if there are none.
    pub fn kept_files_text(&self) -> String {
        let mut text = String::new();
        if !self.user_files.is_empty() {
            text += "\nKept what you have added or changed:";
        }
        for path in &self.user_files {
            text += &format!("\n  {}", self.folder.join(path).display());
        }
        text
    }

    fn check_user_files_are_safe(&self, contents: &FileContents) -> Result<()> {
        let new_paths = Vec::from_iter(contents.keys().map(|path| PathBuf::from(path.to_lowercase())));
        let mut in_the_way = Vec::new();
        for user_file in &self.user_files {
            let path = self.folder.join(user_file);
            let folded = PathBuf::from(user_file.to_string_lossy().to_lowercase());
            let is_replaced = new_paths.iter().any(|new| folded.starts_with(new));
            let is_needed_as_folder = new_paths.iter().any(|new| new.starts_with(&folded));
            if is_replaced || (is_needed_as_folder && !is_real_folder(&path)) {
                in_the_way.push(path.display().to_string());
            }
        }
        ensure!(
            in_the_way.is_empty(),
            "nothing has changed, because the package would replace what you have added or changed: {}; \
             move that away or delete it, and install again",
            in_the_way.join(", ")
        );
        Ok(())
    }

    /// Starts a new version of the folder, which has only the user's files.
    fn stage_user_files(&self) -> Result<StagingFolder> {
        let staging = StagingFolder::beside(&self.folder)?;
        for user_file in &self.user_files {
            staging.keep(user_file, &self.folder.join(user_file))?;
        }
        Ok(staging)
    }
}

/// Whether a path is a folder, and not a link to one.
fn is_real_folder(path: &Path) -> bool {
    path.is_dir() && !path.is_symlink()
}
