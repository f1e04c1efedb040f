//! Reads the DeHackEd patches in a zip.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry as MapEntry;

use anyhow::{Result, ensure};
use formats::{File, PatchFile};

use super::reader::{Entry, ZipReader};

const MAX_PATCHES: usize = 256;

/// Reads the `wanted` patches, which may include any of `all` that is in the same folder. A patch that another
/// includes is not returned by itself.
pub fn read(zip: &str, reader: &mut ZipReader<'_>, wanted: &[Entry], all: &[Entry]) -> Result<Vec<PatchFile>> {
    ensure!(wanted.len() <= MAX_PATCHES, "{zip}: it passes the limit of {MAX_PATCHES} patches; unpack it");
    let mut unpacked = BTreeMap::new();
    let mut unpack = |entry: &Entry| -> Result<File> {
        Ok(match unpacked.entry(entry.name.clone()) {
            MapEntry::Occupied(file) => File::clone(file.get()),
            MapEntry::Vacant(slot) => slot.insert(reader.read(entry)?).clone(),
        })
    };
    let mut patches = Vec::new();
    for entry in wanted {
        let folder = &entry.name[..=entry.name.rfind('/').unwrap_or_default()];
        patches.push(PatchFile::new(unpack(entry)?, |name| {
            let path = format!("{folder}{name}");
            all.iter().find(|other| other.name.eq_ignore_ascii_case(&path)).map(&mut unpack).transpose()
        })?);
    }
    // Taking the patches out one by one keeps one of any two that include each other.
    for index in (0..patches.len()).rev() {
        let includes_it = |other: &PatchFile| other.included.iter().any(|file| file.name == patches[index].file.name);
        if patches.iter().enumerate().any(|(other, patch)| other != index && includes_it(patch)) {
            patches.remove(index);
        }
    }
    Ok(patches)
}
