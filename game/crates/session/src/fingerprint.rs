//! Recognises a game's file by its content, even after a rename, a move or a rebuild of its nodes.

use std::path::Path;

use anyhow::Result;
use formats::File;

use crate::content;
use crate::files::{self, MAX_FILE_BYTES, sha256};

pub fn of_wad(wad: &File) -> String {
    // The WAD has been read once already, so its directory is valid.
    of_parts(formats::authored_lumps(wad).unwrap_or_default())
}

/// The fingerprint of a game folder, a WAD or any other file.
pub fn of_path(path: &Path) -> Result<String> {
    if path.is_dir() {
        let files = content::read_folder(path)?;
        return Ok(of_parts(files.iter().map(|entry| (entry.relative_path.clone(), &entry.file.bytes[..]))));
    }
    match content::read_wad(path) {
        Ok(wad) => Ok(of_wad(&wad)),
        Err(_) => Ok(of_parts([(String::new(), &files::read(path, MAX_FILE_BYTES, "a map")?.bytes[..])])),
    }
}

/// Hashes named parts. Their order does not matter, because node builders reorder a map's lumps.
fn of_parts<'a>(parts: impl IntoIterator<Item = (String, &'a [u8])>) -> String {
    let describe = |(name, bytes): (String, &[u8])| format!("{name} {} {:08x}", bytes.len(), files::checksum(bytes));
    let mut lines = Vec::from_iter(parts.into_iter().map(describe));
    lines.sort_unstable();
    sha256(lines.join("\n").as_bytes())
}
