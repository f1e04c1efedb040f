//! Recognises a game's file by what it holds, after it has been renamed or moved, or its nodes have been rebuilt.

use std::path::Path;

use anyhow::Result;
use formats::File;

use crate::files::{self, MAX_FILE_BYTES};
use crate::luggage::sha256;
use crate::stack;

pub fn of_wad(wad: &File) -> String {
    // The WAD has been read once already, so its directory is sound.
    of_parts(formats::authored_lumps(wad).unwrap_or_default())
}

/// The fingerprint of a game folder, a WAD or any other file.
pub fn of_path(path: &Path) -> Result<String> {
    if path.is_dir() {
        let files = stack::folder(path)?;
        return Ok(of_parts(files.iter().map(|(name, file)| (name.clone(), &file.bytes[..]))));
    }
    match stack::wad(path) {
        Ok(wad) => Ok(of_wad(&wad)),
        Err(_) => Ok(of_parts([(String::new(), &files::read(path, MAX_FILE_BYTES, "a map")?.bytes[..])])),
    }
}

/// The order of the parts does not matter, since node builders change that of a map's lumps.
fn of_parts<'a>(parts: impl IntoIterator<Item = (String, &'a [u8])>) -> String {
    let describe = |(name, bytes): (String, &[u8])| format!("{name} {} {:08x}", bytes.len(), files::checksum(bytes));
    let mut lines = Vec::from_iter(parts.into_iter().map(describe));
    lines.sort_unstable();
    sha256(lines.join("\n").as_bytes())
}
