//! Finds plugins' library files.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use formats::{did_you_mean, fold_name};

use crate::inspect::Platform;

/// The name of the folder that holds plugins, beside the config file and beside the program.
pub const PLUGINS_FOLDER: &str = "plugins";
const OWN_PREFIX: &str = "pilaster_";

/// Whether two plugin names match. `-` and `_` are equal, because Cargo turns `-` into `_` in a library's name.
pub fn same_name(a: &str, b: &str) -> bool {
    a == b || plain_name(a) == plain_name(b)
}

/// The one spelling of a plugin's name that all its other spellings have in common.
pub(crate) fn plain_name(name: &str) -> String {
    fold_name(name).replace('-', "_")
}

/// The folders that are searched for plugins: `plugins` beside the config file, `plugins` beside the program, and the
/// program's own folder. In a `plugins` folder, a plugin that was installed from a package has a subfolder, and comes
/// before a loose library of the same name.
pub struct PluginFolders {
    dedicated: Vec<PathBuf>,
    /// The program's own folder. Other programs' libraries may be here too, so only files named `pilaster_...` are
    /// used.
    shared: Option<PathBuf>,
}

impl PluginFolders {
    pub fn new(config_folder: Option<&Path>) -> Self {
        let shared = std::env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
        let mut own =
            Vec::from_iter(config_folder.into_iter().chain(shared.as_deref()).map(|near| near.join(PLUGINS_FOLDER)));
        own.dedup();
        Self { dedicated: own, shared }
    }

    /// The folders' paths as one string, for a message.
    pub fn names(&self) -> String {
        Vec::from_iter(self.dedicated.iter().chain(&self.shared).map(|folder| folder.display().to_string())).join(", ")
    }

    /// The name of each installed plugin, with the first library found for that name.
    pub fn installed(&self) -> Vec<(String, PathBuf)> {
        let own = self.dedicated.iter().flat_map(|folder| [package_libraries(folder), libraries(folder)].concat());
        let shared = self.shared.iter().flat_map(|folder| libraries(folder));
        let mut installed: Vec<(String, PathBuf)> = Vec::new();
        for (stem, path) in own.chain(shared.filter(|(stem, _)| stem.starts_with(OWN_PREFIX))) {
            let name = stem.strip_prefix(OWN_PREFIX).unwrap_or(&stem);
            if !installed.iter().any(|(known, _)| same_name(known, name)) {
                installed.push((name.to_owned(), path));
            }
        }
        installed
    }

    pub fn by_name(&self, name: &str) -> Result<PathBuf> {
        let installed = self.installed();
        let found = installed.iter().find(|(known, _)| same_name(known, name)).map(|(_, path)| path.clone());
        found.ok_or_else(|| {
            let hint = did_you_mean(name, installed.iter().map(|(known, _)| known.as_str()));
            anyhow!(
                "there is no plugin {name:?}{hint} in {}; \
                 build it, or give its path with `--plugin` (for play, the config's key `library` works too)",
                self.names()
            )
        })
    }

    /// Finds a library from what the user typed: a library's path, a crate's folder, or an installed plugin's name.
    pub fn resolve(&self, typed: &Path) -> Result<PathBuf> {
        match typed.to_str() {
            Some(name) if pilaster_api::host::is_valid_name(name) && !typed.is_file() && !is_crate(typed) => {
                self.by_name(name)
            }
            _ => library_at(typed),
        }
    }
}

fn is_crate(folder: &Path) -> bool {
    folder.join("Cargo.toml").is_file()
}

/// Finds the library that a path refers to. A file is returned unchanged, a crate gives its release build, and any
/// other folder gives the one library in it.
pub(crate) fn library_at(path: &Path) -> Result<PathBuf> {
    let path = without_manifest(path);
    if !path.is_dir() && !is_crate(path) {
        return Ok(path.to_owned());
    }
    let folder = library_folder(path);
    match libraries(&folder).as_slice() {
        [(_, library)] => Ok(library.clone()),
        [] if is_crate(path) => bail!(
            "{} has no library; run `cargo build --release` in {}, \
             or if cargo builds it elsewhere, give the library's path",
            folder.display(),
            path.display()
        ),
        [] => bail!(
            "{}: this folder has no Cargo.toml and no library; give a plugin's library or its crate",
            path.display()
        ),
        _ => bail!("{} has several libraries; give the path of one", folder.display()),
    }
}

/// A crate may be named by its folder or by its Cargo.toml.
fn without_manifest(path: &Path) -> &Path {
    path.parent().filter(|_| path.ends_with("Cargo.toml")).unwrap_or(path)
}

fn library_folder(folder: &Path) -> PathBuf {
    if is_crate(folder) { folder.join("target").join("release") } else { folder.to_owned() }
}

/// The folder in which [`library_at`] looks for a path's library, and the libraries that are in it now.
pub(crate) fn build_output(path: &Path) -> Vec<PathBuf> {
    let folder = library_folder(without_manifest(path));
    let mut paths = Vec::from_iter(libraries(&folder).into_iter().map(|(_, library)| library));
    paths.push(folder);
    paths
}

/// The path of the debug build that matches a crate's release build.
pub(crate) fn debug_build_path(library: &Path) -> Option<PathBuf> {
    let folder = library.parent().filter(|folder| folder.ends_with("target/release"))?;
    // Skip workspaces, where a debug build of the whole workspace would trigger the warning for every plugin.
    let is_own_crate = folder.parent()?.parent()?.join("src/lib.rs").is_file();
    is_own_crate.then(|| folder.with_file_name("debug").join(library.file_name().unwrap_or_default()))
}

/// The folders to search for a plugin's files: the library's folder, and its crate's folder if Cargo built it there.
pub fn file_folders(library: &Path) -> Vec<PathBuf> {
    let library = std::path::absolute(library).unwrap_or_else(|_| library.to_owned());
    let target = library.ancestors().skip(2).take(2).find(|folder| folder.ends_with("target"));
    library
        .parent()
        .into_iter()
        .chain(target.and_then(Path::parent).filter(|folder| is_crate(folder)))
        .map(Path::to_owned)
        .collect()
}

/// The libraries of the packages that are installed in a folder, as in `NAME/libpilaster_NAME.so`, sorted by name.
fn package_libraries(folder: &Path) -> Vec<(String, PathBuf)> {
    let mut libraries = Vec::new();
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let library = entry.path().join(Platform::current().library_file_name(&name));
        if library.is_file() {
            libraries.push((format!("{OWN_PREFIX}{name}"), library));
        }
    }
    libraries.sort();
    libraries
}

/// The libraries in a folder, sorted by name. The names do not include the system's prefix and suffix.
fn libraries(folder: &Path) -> Vec<(String, PathBuf)> {
    let named = |entry: std::fs::DirEntry| {
        let file = entry.file_name().to_str()?.to_lowercase();
        let stem = file.strip_suffix(DLL_SUFFIX)?;
        Some((stem.strip_prefix(DLL_PREFIX).unwrap_or(stem).to_owned(), entry.path()))
    };
    let mut libraries: Vec<_> = std::fs::read_dir(folder).into_iter().flatten().flatten().filter_map(named).collect();
    libraries.sort();
    libraries
}
