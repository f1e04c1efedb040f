//! Helpers for the commands that create a folder from a template.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// Creates the folder and returns its name. Fails if the path exists and is not an empty folder.
pub fn create_empty_folder(folder: &Path) -> Result<String> {
    let is_free = !folder.exists() || fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    ensure!(is_free, "{}: this exists already; give a new or empty folder", folder.display());
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(folder.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into_owned())
}

/// The path of this executable, as the user would type it.
pub fn program_name() -> String {
    shell_quote(&std::env::args_os().next().map_or_else(|| "pilaster".into(), PathBuf::from))
}

/// Quotes a path for the shell, if it needs quotes.
pub fn shell_quote(path: &Path) -> String {
    let text = path.display().to_string();
    let is_safe =
        |letter: char| letter.is_alphanumeric() || "-_./:".contains(letter) || std::path::is_separator(letter);
    match text.chars().all(is_safe) {
        true => text,
        false if cfg!(windows) => format!("\"{text}\""),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
