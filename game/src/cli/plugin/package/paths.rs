//! The rules for paths in a package. They are the same on every system, so that a package which installs on one
//! system installs on all of them.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use formats::fold_name;
use unicode_normalization::UnicodeNormalization;

const MAX_PATH_BYTES: usize = 240;
/// The printable characters that Windows does not allow in a file's name.
const FORBIDDEN_CHARACTERS: &str = "<>:\"|?*";
const WINDOWS_DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];
/// These are devices when one digit follows them, as in `COM1`.
const NUMBERED_WINDOWS_DEVICES: [&str; 2] = ["com", "lpt"];
/// What file managers add to folders and zips, besides dot-files.
const FILE_MANAGER_NAMES: [&str; 3] = ["__macosx", "thumbs.db", "desktop.ini"];

/// Checks that a path stays inside its folder and is valid on every system. Returns the path with `/` between its
/// parts, without `.` parts, and with accents composed (Unicode NFC).
///
/// A backslash counts as `/`, because some zip programs on Windows write paths that way.
pub fn normalise_path(written: &str) -> Result<String> {
    let path: String = written.replace('\\', "/").nfc().collect();
    let has_drive = matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    let parts = Vec::from_iter(path.split('/').filter(|part| !["", "."].contains(part)));
    ensure!(
        !path.starts_with('/') && !has_drive && !parts.contains(&".."),
        "the path {written:?} leaves the plugin's folder, so this package is not safe; do not use it"
    );
    ensure!(
        path.len() <= MAX_PATH_BYTES,
        "the path {written:?} passes the limit of {MAX_PATH_BYTES} bytes; shorten it"
    );
    for part in &parts {
        let is_forbidden = |character: char| character.is_control() || FORBIDDEN_CHARACTERS.contains(character);
        ensure!(
            !part.contains(is_forbidden) && !part.ends_with(['.', ' ']),
            "the path {written:?} is not valid on Windows; \
             use names that have none of {FORBIDDEN_CHARACTERS} and do not end in a dot or a space"
        );
        ensure!(!is_windows_device(part), "the path {written:?} has a name that Windows reserves; rename {part:?}");
    }
    Ok(parts.join("/"))
}

/// Whether Windows treats a file of this name as a device. The extension makes no difference: `nul.png` is one.
pub fn is_windows_device(name: &str) -> bool {
    let stem = fold_name(name.split('.').next().unwrap_or_default());
    let without_digit = stem.strip_suffix(char::is_numeric);
    WINDOWS_DEVICES.contains(&stem.as_str())
        || without_digit.is_some_and(|start| NUMBERED_WINDOWS_DEVICES.contains(&start))
}

/// Whether a file or folder is a dot-file, or was added by a file manager. These are neither packed nor installed.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || FILE_MANAGER_NAMES.contains(&name.to_lowercase().as_str())
}

/// A set of paths that can exist together, even on a disk that ignores letter case.
#[derive(Default)]
pub struct PathSet {
    /// Every file and folder so far, by its path in lower case.
    known: HashMap<String, KnownPath>,
}

struct KnownPath {
    path: String,
    is_folder: bool,
}

impl PathSet {
    /// Adds a file and the folders that it is in. Fails if one of them clashes with an earlier path.
    pub fn add_file(&mut self, path: &str) -> Result<()> {
        for (end, _) in path.match_indices('/') {
            self.add(&path[..end], true)?;
        }
        self.add(path, false)
    }

    fn add(&mut self, path: &str, is_folder: bool) -> Result<()> {
        let folded = path.to_lowercase();
        let Some(known) = self.known.get(&folded) else {
            self.known.insert(folded, KnownPath { path: path.to_owned(), is_folder });
            return Ok(());
        };
        ensure!(
            known.path == path,
            "{:?} and {path:?} differ only in letter case, which Windows and macOS ignore; rename one",
            known.path
        );
        ensure!(known.is_folder && is_folder, "the path {path:?} is used twice; rename or remove one");
        Ok(())
    }
}
