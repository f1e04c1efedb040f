//! The plugin package: a zip that holds a manifest, a library for each platform, and the plugin's own files.
//!
//! A package is read into memory and checked as a whole, so a bad one is refused before anything is written.
//! docs/sharing-plugins.md describes the format.

mod archive;
mod manifest;
mod paths;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use plugin_host::{Platform, plugin_platforms};
use session::files;

pub use archive::{MAX_UNPACKED_BYTES, check_limits};
pub use manifest::{MANIFEST_FILE, Manifest};
pub use paths::{PathSet, is_hidden, is_windows_device, normalise_path};

/// The contents of files, by their relative paths. The parts of a path are separated by `/` on every system.
pub type FileContents = BTreeMap<String, Vec<u8>>;

/// A package whose paths, manifest and libraries have been checked.
pub struct Package {
    pub manifest: Manifest,
    /// Every file, including the manifest and the libraries.
    files: FileContents,
}

impl Package {
    /// Reads and checks a package. It runs none of the package's code.
    pub fn read(path: &Path) -> Result<Self> {
        ensure!(!path.is_dir(), "{}: this is a folder; give the zip that `pilaster plugin pack` made", path.display());
        let zip = files::read(path, files::MAX_FILE_BYTES, "a plugin package")?;
        Self::from_zip(&zip.bytes).with_context(|| path.display().to_string())
    }

    fn from_zip(zip: &[u8]) -> Result<Self> {
        let files = without_wrapping_folder(archive::unzip(zip)?);
        let Some(text) = files.get(MANIFEST_FILE) else {
            bail!("this zip has no {MANIFEST_FILE}, so it is not a package; make one with `pilaster plugin pack`");
        };
        let manifest = Manifest::parse(text)?;
        for (platform, path) in &manifest.libraries {
            check_library(&files, platform, path)?;
        }
        Ok(Self { manifest, files })
    }

    /// Returns the files to install on a platform: the manifest, the plugin's own files, and the platform's library.
    /// The library moves to the top of the folder, because the game looks for a plugin's pictures beside it.
    pub fn into_files_for(self, platform: &Platform) -> Result<FileContents> {
        let Self { manifest, mut files } = self;
        let Some(library_path) = manifest.libraries.get(&platform.name()) else {
            let platforms = Vec::from_iter(manifest.libraries.keys().map(String::as_str)).join(", ");
            bail!(
                "this package is for {platforms}, and this computer is {0}; ask its author for a build for {0}",
                platform.name()
            );
        };
        let library = files[library_path].clone();
        for path in manifest.libraries.values() {
            files.remove(path);
        }
        let library_name = platform.library_file_name(&manifest.name);
        let mut paths = PathSet::default();
        for path in files.keys().chain([&library_name]) {
            paths.add_file(path).context("a file has the name that the library needs")?;
        }
        files.insert(library_name, library);
        Ok(files)
    }
}

/// Makes a package's zip. `files` has the libraries that the manifest names, and the plugin's own files.
pub fn write_package(manifest: &Manifest, mut files: FileContents) -> Result<Vec<u8>> {
    files.insert(MANIFEST_FILE.to_owned(), manifest.to_toml()?.into_bytes());
    let zip = archive::zip(&files)?;
    // Reading the package back makes sure that `install` will accept it.
    Package::from_zip(&zip)?;
    Ok(zip)
}

/// Whether the bytes are a zip that has a manifest, and so are probably a package.
pub fn looks_like_package(bytes: &[u8]) -> bool {
    archive::has_file_named(bytes, MANIFEST_FILE)
}

/// Removes the folder that all the files are in, if there is one. Zipping an unzipped package usually adds one.
fn without_wrapping_folder(files: FileContents) -> FileContents {
    let Some((folder, _)) = files.keys().next().and_then(|path| path.split_once('/')) else { return files };
    let prefix = format!("{folder}/");
    if !files.keys().all(|path| path.starts_with(&prefix)) {
        return files;
    }
    files.into_iter().map(|(path, bytes)| (path[prefix.len()..].to_owned(), bytes)).collect()
}

/// Checks that the file which the manifest gives for a platform is a plugin for that platform.
fn check_library(files: &FileContents, platform: &str, path: &str) -> Result<()> {
    let claim = format!("{MANIFEST_FILE} gives {path:?} as the library for {platform:?}");
    let Some(bytes) = files.get(path) else {
        bail!("{claim}, but the package has no such file; pack the plugin again");
    };
    let platforms = plugin_platforms(bytes).with_context(|| claim.clone())?;
    let names = Vec::from_iter(platforms.iter().map(Platform::name));
    let is_as_claimed = names.iter().any(|name| name == platform);
    ensure!(is_as_claimed, "{claim}, but it is for {}; pack the plugin again", names.join(" and "));
    Ok(())
}
