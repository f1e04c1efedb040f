//! Reads a DeHackEd patch from the disk, with the files that it includes.

use std::path::Path;

use anyhow::Result;
use formats::{MAX_PATCH_BYTES, PatchFile};

use crate::files::{has_extension, read, sorted_entries};

pub const EXTENSIONS: [&str; 2] = ["deh", "bex"];

pub fn has_patch_extension(path: &Path) -> bool {
    EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

pub fn read_patch(path: &Path) -> Result<PatchFile> {
    let folder = path.parent().unwrap_or(path);
    PatchFile::new(read(path, MAX_PATCH_BYTES, "a patch")?, |name| {
        // The name is compared with the folder's list, so it can have any letter case and cannot lead elsewhere.
        let entries = sorted_entries(&Path::new(".").join(folder));
        let mut names = entries.iter().filter(|entry| entry.is_file()).filter_map(|entry| entry.file_name());
        let found = names.find(|own| own.eq_ignore_ascii_case(name));
        found.map(|own| read(&folder.join(own), MAX_PATCH_BYTES, "a patch")).transpose()
    })
}
