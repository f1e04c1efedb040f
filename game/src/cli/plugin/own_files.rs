//! Chooses the files in a plugin's folder that go into its package: everything but sources and build products.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use session::files;

use super::package::{self, FileContents, MANIFEST_FILE, MAX_UNPACKED_BYTES, PathSet};

/// What is left out at the top of the plugin's folder, besides `Cargo.*`.
const SOURCE_NAMES: [&str; 5] = ["src", "sdk", "target", "Makefile", "CMakeLists.txt"];
/// The extensions of source files and build products, which are left out in every folder.
const CODE_EXTENSIONS: [&str; 15] =
    ["rs", "c", "h", "cc", "cpp", "hpp", "o", "a", "lib", "exp", "pdb", "so", "dll", "dylib", "dsym"];
/// Cargo puts this file in its target folder, whatever that folder is called.
const BUILD_FOLDER_MARKER: &str = "CACHEDIR.TAG";

/// The files that a plugin needs besides its library, such as its pictures, README and licences.
#[derive(Default)]
pub struct OwnFiles {
    pub contents: FileContents,
    /// The files and folders that are not packed, except hidden ones.
    pub left_out: Vec<String>,
    /// The real paths of more files to leave out.
    excluded: Vec<PathBuf>,
    paths: PathSet,
    total_bytes: u64,
}

impl OwnFiles {
    /// Reads the plugin's own files from its folder, without the files in `excluded`.
    pub fn collect(folder: &Path, excluded: &[&Path]) -> Result<Self> {
        let excluded = excluded.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let mut own_files = Self { excluded, ..Self::default() };
        own_files.add_folder(folder, "")?;
        Ok(own_files)
    }

    /// `prefix` is the folder's path in the package. It is empty, or ends with `/`.
    fn add_folder(&mut self, folder: &Path, prefix: &str) -> Result<()> {
        let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let mut entries = entries.with_context(|| files::cannot_read(folder))?;
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let path = entry.path();
            let name = entry.file_name().to_string_lossy().into_owned();
            if package::is_hidden(&name) {
                continue;
            }
            let relative = format!("{prefix}{name}");
            if self.is_left_out(&path, &relative)? {
                self.left_out.push(relative);
                continue;
            }
            let is_portable = entry.file_name().to_str().is_some() && !name.contains('\\');
            ensure!(is_portable, "{}: this name has a backslash or is not UTF-8; rename it", path.display());
            if path.is_dir() {
                ensure!(!path.is_symlink(), "{}: this is a link to a folder; copy the folder here", path.display());
                self.add_folder(&path, &format!("{relative}/"))?;
            } else {
                let bytes = files::read(&path, MAX_UNPACKED_BYTES, "a plugin package")?.bytes.to_vec();
                self.add_file(&relative, bytes).with_context(|| path.display().to_string())?;
            }
        }
        Ok(())
    }

    fn is_left_out(&self, path: &Path, relative: &str) -> Result<bool> {
        let is_source = SOURCE_NAMES.contains(&relative) || relative.starts_with("Cargo.");
        let is_code = CODE_EXTENSIONS.iter().any(|extension| files::has_extension(path, extension));
        let is_build_folder = path.join(BUILD_FOLDER_MARKER).exists();
        let is_excluded = path.canonicalize().is_ok_and(|real| self.excluded.contains(&real));
        Ok(is_source || is_code || is_build_folder || is_excluded || is_earlier_package(path)?)
    }

    fn add_file(&mut self, relative: &str, bytes: Vec<u8>) -> Result<()> {
        let path = package::normalise_path(relative)?;
        ensure!(!path.eq_ignore_ascii_case(MANIFEST_FILE), "the package's manifest needs this name; rename the file");
        self.paths.add_file(&path)?;
        self.total_bytes += bytes.len() as u64;
        self.contents.insert(path, bytes);
        package::check_limits(self.contents.len(), self.total_bytes)
    }
}

fn is_earlier_package(path: &Path) -> Result<bool> {
    if !files::has_extension(path, "zip") || !path.is_file() {
        return Ok(false);
    }
    let zip = files::read(path, files::MAX_FILE_BYTES, "a plugin package")?;
    Ok(package::looks_like_package(&zip.bytes))
}
