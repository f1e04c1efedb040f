//! What the commands that write a new folder share.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// Makes the folder, unless something is there, and gives its name.
pub fn claim(folder: &Path) -> Result<String> {
    let is_free = !folder.exists() || fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    ensure!(is_free, "{}: this exists already; give a new or empty folder", folder.display());
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(folder.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into_owned())
}

/// This program, as the user would type it.
pub fn program() -> String {
    quoted(&std::env::args_os().next().map_or_else(|| "pilaster".into(), PathBuf::from))
}

/// As a shell takes it.
pub fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    match text
        .chars()
        .all(|letter| letter.is_alphanumeric() || "-_./:".contains(letter) || std::path::is_separator(letter))
    {
        true => text,
        false if cfg!(windows) => format!("\"{text}\""),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
