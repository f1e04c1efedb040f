//! Where plugins' libraries are.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use formats::{did_you_mean, fold};

const OWN_PREFIX: &str = "pilaster_";

/// Cargo turns `-` into `_` in a library's name, so the two are alike.
pub fn same_name(a: &str, b: &str) -> bool {
    fold(a).replace('-', "_") == fold(b).replace('-', "_")
}

/// `plugins` beside the config file, `plugins` beside the program, and the program's own folder.
pub struct Folders {
    own: Vec<PathBuf>,
    /// Other programs' libraries may be here too, so only those named `pilaster_...` count.
    shared: Option<PathBuf>,
}

impl Folders {
    pub fn new(config_folder: Option<&Path>) -> Self {
        let shared = std::env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
        let mut own =
            Vec::from_iter(config_folder.into_iter().chain(shared.as_deref()).map(|near| near.join("plugins")));
        own.dedup();
        Self { own, shared }
    }

    /// For a message.
    pub fn names(&self) -> String {
        Vec::from_iter(self.own.iter().chain(&self.shared).map(|folder| folder.display().to_string())).join(", ")
    }

    /// Each name, with the first library that has it.
    pub fn installed(&self) -> Vec<(String, PathBuf)> {
        let own = self.own.iter().flat_map(|folder| libraries(folder));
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
            anyhow!("there is no plugin {name:?}{hint} in {}; build it, or give its path with `--plugin` or the key `library`", self.names())
        })
    }

    /// From a library's path, a crate's folder, or an installed plugin's name.
    pub fn resolve(&self, typed: &Path) -> Result<PathBuf> {
        match typed.to_str() {
            Some(name) if pilaster_api::host::is_name(name) && !typed.is_file() && !is_crate(typed) => {
                self.by_name(name)
            }
            _ => library_at(typed),
        }
    }
}

fn is_crate(folder: &Path) -> bool {
    folder.join("Cargo.toml").is_file()
}

/// The path itself; for a crate, its release build; for another folder, the library in it.
pub(crate) fn library_at(path: &Path) -> Result<PathBuf> {
    let path = path.parent().filter(|_| path.ends_with("Cargo.toml")).unwrap_or(path);
    if !path.is_dir() && !is_crate(path) {
        return Ok(path.to_owned());
    }
    let folder = if is_crate(path) { path.join("target").join("release") } else { path.to_owned() };
    match libraries(&folder).as_slice() {
        [(_, library)] => Ok(library.clone()),
        [] if is_crate(path) => bail!(
            "{} has no library; run `cargo build --release` in {}, or if cargo builds it elsewhere, give the library's path",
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

pub(crate) fn debug_twin(library: &Path) -> Option<PathBuf> {
    let folder = library.parent().filter(|folder| folder.ends_with("target/release"))?;
    // In a workspace, any debug build of the whole would set off every plugin.
    let is_own_crate = folder.parent()?.parent()?.join("src/lib.rs").is_file();
    is_own_crate.then(|| folder.with_file_name("debug").join(library.file_name().unwrap_or_default()))
}

/// The library's own folder and, if cargo built it there, its crate's.
pub(crate) fn picture_folders(library: &Path) -> Vec<PathBuf> {
    let library = std::path::absolute(library).unwrap_or_else(|_| library.to_owned());
    let target = library.ancestors().skip(2).take(2).find(|folder| folder.ends_with("target"));
    library
        .parent()
        .into_iter()
        .chain(target.and_then(Path::parent).filter(|folder| is_crate(folder)))
        .map(Path::to_owned)
        .collect()
}

/// In order of name, each without the system's prefix and suffix.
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
