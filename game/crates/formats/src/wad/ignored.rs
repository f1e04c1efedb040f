//! Finds the lumps that change how a WAD plays in other ports, and that Pilaster does not read.

use std::collections::BTreeSet;

use super::Lump;
use crate::{File, FormatError};

#[rustfmt::skip]
pub const LUMPS: [&str; 20] = [
    "ANIMDEFS", "DDFGAME", "DDFLINE", "DDFTHING", "DECOHACK", "DECORATE", "DEHSUPP", "EDFROOT", "EMAPINFO", "FSGLOBAL",
    "KEYCONF", "LOADACS", "LOCKDEFS", "MAPINFO", "OPTIONS", "SNDINFO", "TERRAIN", "TEXTURES", "ZMAPINFO",
    "ZSCRIPT",
];

/// Returns one warning that lists everything ignored in a WAD, or `None` if nothing is ignored.
pub fn warning(file: &File, lumps: &[Lump]) -> Option<FormatError> {
    let mut names =
        BTreeSet::from_iter(lumps.iter().map(|lump| lump.name.as_str()).filter(|name| LUMPS.contains(name)));
    // DECOHACK is the source from which a DEHACKED lump is compiled.
    if lumps.iter().any(|lump| lump.name == "DEHACKED") {
        names.remove("DECOHACK");
    }
    let list = Vec::from_iter(names).join(", ");
    let message = format!("Pilaster does not read its {list}, so it may not play as its author intended");
    (!list.is_empty()).then(|| FormatError::new(&file.name, message))
}
