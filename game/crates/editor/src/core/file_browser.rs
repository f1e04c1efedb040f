//! The state of a file dialog: the folder that it shows, and the name that has been typed or clicked.

use std::path::{Component, Path, PathBuf};

use formats::fold_name;

use super::host::{Folders, ListedFile};

/// What the chosen file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrowserMode {
    /// The file must exist.
    Open,
    /// The file must not exist.
    Create,
    /// The file may exist. The caller asks before it replaces one.
    Save,
}

pub struct FileBrowser {
    /// The text of the name field: a file's name, or a path.
    pub name: String,
    /// Why the last step failed.
    pub error: Option<String>,
    mode: BrowserMode,
    /// The extensions of the files to list, in lower case. A new file gets the first.
    extensions: &'static [&'static str],
    folder: PathBuf,
    entries: Vec<ListedFile>,
}

impl FileBrowser {
    /// `folder` must be an absolute path.
    pub fn new(mode: BrowserMode, extensions: &'static [&'static str], folder: &Path, folders: &dyn Folders) -> Self {
        let mut browser =
            Self { name: String::new(), error: None, mode, extensions, folder: folder.into(), entries: Vec::new() };
        browser.enter(folder, folders);
        browser
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The folders and then the files, each in alphabetical order. Hidden ones are left out.
    pub fn entries(&self) -> &[ListedFile] {
        &self.entries
    }

    /// Shows another folder. If that folder cannot be read, the present one stays.
    pub fn enter(&mut self, folder: &Path, folders: &dyn Folders) {
        let mut entries = match folders.list(folder) {
            Ok(entries) => entries,
            Err(error) => return self.error = Some(error),
        };
        entries.retain(|entry| {
            let is_hidden = entry.name.as_encoded_bytes().starts_with(b".");
            !is_hidden && (entry.is_folder || self.has_listed_extension(Path::new(&entry.name)))
        });
        entries.sort_by_cached_key(|entry| (!entry.is_folder, fold_name(&entry.name.to_string_lossy())));
        self.entries = entries;
        self.folder = without_parent_steps(folder);
        self.error = None;
    }

    /// The position in the list of the entry whose name is in the name field.
    pub fn selected(&self) -> Option<usize> {
        self.entries.iter().position(|entry| entry.name.to_string_lossy() == self.name)
    }

    pub fn select(&mut self, index: usize) {
        if let Some(entry) = self.entries.get(index) {
            self.name = entry.name.to_string_lossy().into_owned();
        }
    }

    /// Acts on the name field. Enters it if it is a folder. Otherwise returns the file's path, or sets `error`.
    pub fn accept(&mut self, folders: &dyn Folders) -> Option<PathBuf> {
        let Some(mut path) = self.typed_path(folders) else {
            self.error = Some("Choose a file, or type a name".into());
            return None;
        };
        if folders.is_folder(&path) {
            self.name.clear();
            self.enter(&path, folders);
            return None;
        }
        let is_complete = self.has_listed_extension(&path) || (self.mode == BrowserMode::Open && folders.exists(&path));
        if !is_complete {
            path.add_extension(self.extensions[0]);
        }
        let shown = path.display();
        self.error = match (self.mode, folders.exists(&path)) {
            (BrowserMode::Open, false) => Some(format!("{shown} does not exist")),
            (BrowserMode::Create, true) => Some(format!("{shown} already exists; choose another name")),
            _ => {
                let missing_folder = path.parent().filter(|folder| !folders.is_folder(folder));
                missing_folder.map(|folder| format!("The folder {} does not exist", folder.display()))
            }
        };
        self.error.is_none().then_some(path)
    }

    fn typed_path(&self, folders: &dyn Folders) -> Option<PathBuf> {
        // The list has the name exactly, even if it is not Unicode or has spaces at its ends.
        if let Some(index) = self.selected() {
            return Some(self.folder.join(&self.entries[index].name));
        }
        // Windows puts quotes round a path that is copied from its file manager.
        let typed = Path::new(self.name.trim().trim_matches('"'));
        if typed.as_os_str().is_empty() {
            return None;
        }
        let path = match (typed.strip_prefix("~"), folders.home()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => self.folder.join(typed),
        };
        Some(without_parent_steps(&path))
    }

    fn has_listed_extension(&self, path: &Path) -> bool {
        path.extension().is_some_and(|own| self.extensions.iter().any(|listed| own.eq_ignore_ascii_case(listed)))
    }
}

/// Resolves each `..` as a file manager does: it removes the name before it.
fn without_parent_steps(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => _ = resolved.pop(),
            other => resolved.push(other),
        }
    }
    resolved
}
