//! Reads a plugin crate's Cargo.toml, and finds the crate's release builds. Cargo itself is not needed.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use session::files;
use toml::{Table, Value};

pub const CARGO_MANIFEST: &str = "Cargo.toml";
const MAX_MANIFEST_BYTES: u64 = 1 << 20;
/// The environment variables that move Cargo's target folder.
const TARGET_VARIABLES: [&str; 2] = ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"];

/// What `plugin pack` needs to know about a crate.
pub struct CargoCrate {
    /// The package's name, such as `pilaster-my-plugin`.
    pub name: String,
    pub description: Option<String>,
    pub version: Option<String>,
    /// The library's file name without the system's prefix and suffix, such as `pilaster_my_plugin`.
    library_stem: String,
    /// The folders that Cargo may have built the crate in, with the most likely one first.
    target_folders: Vec<PathBuf>,
}

/// The workspace that a crate is in.
struct Workspace {
    folder: PathBuf,
    /// The `[workspace]` table.
    table: Value,
}

impl CargoCrate {
    /// Reads the crate in a folder. Returns `None` if the folder has no Cargo.toml.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(CARGO_MANIFEST);
        if !path.exists() {
            return Ok(None);
        }
        let manifest = read_manifest(&path)?;
        let workspace = find_workspace(folder);
        let field = |key: &str| package_field(&manifest, workspace.as_ref(), key);
        let name = field("name")
            .with_context(|| format!("{}: this names no [package]; give the plugin's own crate", path.display()))?;
        let library_name = manifest.get("lib").and_then(|library| library.get("name")?.as_str());
        let library_stem = library_name.unwrap_or(&name).replace('-', "_");

        let moved = TARGET_VARIABLES.iter().filter_map(std::env::var_os).filter(|path| !path.is_empty());
        let mut target_folders = Vec::from_iter(moved.map(PathBuf::from));
        if let Some(workspace) = &workspace {
            target_folders.push(workspace.folder.join("target"));
        }
        target_folders.push(folder.join("target"));
        Ok(Some(Self {
            name,
            description: field("description"),
            version: field("version"),
            library_stem,
            target_folders,
        }))
    }

    /// The crate's release builds for every platform, from the first target folder that has any. The newest is last.
    pub fn release_builds(&self) -> Vec<PathBuf> {
        for target in &self.target_folders {
            let mut builds = self.builds_in(&target.join("release"));
            for triple in fs::read_dir(target).into_iter().flatten().flatten() {
                builds.extend(self.builds_in(&triple.path().join("release")));
            }
            if !builds.is_empty() {
                builds.sort_by_cached_key(|build| build.metadata().and_then(|about| about.modified()).ok());
                return builds;
            }
        }
        Vec::new()
    }

    fn builds_in(&self, folder: &Path) -> Vec<PathBuf> {
        let stem = &self.library_stem;
        let names = [format!("lib{stem}.so"), format!("lib{stem}.dylib"), format!("{stem}.dll")];
        names.iter().map(|name| folder.join(name)).filter(|path| path.is_file()).collect()
    }
}

fn read_manifest(path: &Path) -> Result<Table> {
    let file = files::read(path, MAX_MANIFEST_BYTES, "a crate's manifest")?;
    let text = file.text()?;
    let table = text.as_str().parse::<Table>();
    Ok(table.map_err(|error| text.error(error.span().unwrap_or_default(), error.message().trim_end()))?)
}

/// Finds the nearest Cargo.toml that has a `[workspace]` table, in the crate's folder or above it.
fn find_workspace(crate_folder: &Path) -> Option<Workspace> {
    for folder in crate_folder.canonicalize().ok()?.ancestors() {
        let Ok(mut manifest) = read_manifest(&folder.join(CARGO_MANIFEST)) else { continue };
        if let Some(table) = manifest.remove("workspace") {
            return Some(Workspace { folder: folder.to_owned(), table });
        }
    }
    None
}

/// Returns a text field of `[package]`. A field such as `version.workspace = true` comes from the workspace.
fn package_field(manifest: &Table, workspace: Option<&Workspace>, key: &str) -> Option<String> {
    let mut value = manifest.get("package")?.get(key)?;
    if value.is_table() {
        value = workspace?.table.get("package")?.get(key)?;
    }
    value.as_str().map(str::to_owned)
}
