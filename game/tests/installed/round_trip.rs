//! Other people's maps, imported and exported again.

use std::path::Path;

use formats::{File, WadArchive};

use crate::corpus::files;
use crate::freedoom::library;
use crate::support::doom_records::DoomRecords;
use crate::support::nodes::lumps;

/// Checks a WAD's maps, if they are in Doom's format. Returns how many were checked.
fn keeps_every_record(iwad: &Path, path: &Path) -> usize {
    let bytes = std::fs::read(path).unwrap();
    if lumps(&bytes).iter().any(|(name, _)| name == "BEHAVIOR" || name == "TEXTMAP") {
        return 0;
    }
    let stacked = library(&[iwad, path]);
    let archive = WadArchive::open(File::new("original", bytes.clone())).unwrap();
    let names = Vec::from_iter(archive.map_names());
    for name in &names {
        let import = formats::import(&stacked, Some(name)).unwrap();
        let export = formats::export(&File::new("a.toml", import.text.into()), &stacked, &stacked, name).unwrap();
        let what = format!("{name} of {}", path.display());
        DoomRecords::read(&bytes, name).assert_same(&DoomRecords::read(&export.wad.bytes, name), &what);
    }
    names.len()
}

pub fn of_corpus(corpus: &Path, iwad: &Path) {
    let wads = files(&corpus.join("wads"), "wad");
    let checked: usize = wads.iter().map(|path| keeps_every_record(iwad, path)).sum();
    assert!(checked >= 50, "only {checked} were checked");
}
