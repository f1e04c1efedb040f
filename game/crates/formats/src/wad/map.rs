//! One map's lumps, whichever format they are in.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use world::Map;

use super::archive::pack;
use super::draft::{Draft, Numbering};
use super::{Lump, binary, is_derived, nodes, udmf};
use crate::{Error, File, Origins, Reading, Result};

const BINARY_LUMPS: [&str; 12] = [
    "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT", "BLOCKMAP",
    "BEHAVIOR", "SCRIPTS",
];
/// Those that follow a TEXTMAP whose ENDMAP has been lost.
const TEXT_LUMPS: [&str; 7] = ["TEXTMAP", "ZNODES", "REJECT", "BLOCKMAP", "BEHAVIOR", "SCRIPTS", "DIALOGUE"];
/// A compiled script lump that holds no script is no longer than this.
const EMPTY_SCRIPTS_BYTES: usize = 32;

#[derive(Clone)]
pub struct WadMap {
    pub name: String,
    raw_name: [u8; 8],
    file: Arc<File>,
    /// The map came with a whole game, and not with a WAD that adds to one.
    pub is_in_base_game: bool,
    /// Those after its marker, and where they are in the WAD's directory.
    pub(super) lumps: Vec<Lump>,
    pub(super) entries: Range<usize>,
}

impl WadMap {
    /// The map whose marker is at that entry, if one is. A marker may have any name.
    pub(super) fn at(directory: &[Lump], entry: usize) -> Option<Self> {
        let (marker, after) = directory[entry..].split_first()?;
        let run = |names: &[&str]| {
            after.iter().take(names.len()).take_while(|lump| names.contains(&lump.name.as_str())).count()
        };
        let count = if after.first()?.name == "TEXTMAP" {
            let end = after.iter().skip(1).position(|lump| ["ENDMAP", "TEXTMAP"].contains(&lump.name.as_str()));
            end.filter(|end| after[end + 1].name == "ENDMAP").map_or_else(|| run(&TEXT_LUMPS), |end| end + 2)
        } else {
            run(&BINARY_LUMPS)
        };
        let lumps = &after[..count];
        lumps.iter().any(|lump| ["THINGS", "LINEDEFS", "TEXTMAP"].contains(&lump.name.as_str())).then(|| Self {
            name: marker.name.clone(),
            raw_name: marker.raw_name,
            file: Arc::clone(&marker.file),
            is_in_base_game: false,
            lumps: lumps.to_vec(),
            entries: entry + 1..entry + 1 + count,
        })
    }

    /// Whether a marker of that name would be taken for something else.
    pub(super) fn is_reserved(name: &str) -> bool {
        BINARY_LUMPS.contains(&name) || TEXT_LUMPS.contains(&name) || name == "ENDMAP"
    }

    pub fn place(&self) -> String {
        format!("{}, map {}", self.file.name, self.name)
    }

    /// A WAD that holds this map alone, without what a node builder makes.
    pub fn to_wad(&self) -> Result<Vec<u8>> {
        let marker = (self.raw_name, &[][..]);
        let authored = self.authored_lumps().map(|lump| (lump.raw_name, lump.bytes()));
        pack(&self.file.name, b"PWAD", std::iter::once(marker).chain(authored).collect())
    }

    /// Whether the two differ at most in what a node builder makes.
    pub fn is_same_map(&self, other: &Self) -> bool {
        self.authored_lumps().count() == other.authored_lumps().count()
            && self.authored_lumps().all(|lump| other.lump(&lump.name) == Some(lump.bytes()))
    }

    fn authored_lumps(&self) -> impl Iterator<Item = &Lump> {
        self.lumps.iter().filter(|lump| !is_derived(&lump.name))
    }

    /// Whether it was compiled from a TOML map, and so wants no other game's rules.
    pub fn is_our_own(&self) -> bool {
        self.lump("TEXTMAP").is_some_and(udmf::is_our_own)
    }

    pub fn read(&self) -> Result<Reading> {
        let (reading, _) = self.read_numbered()?;
        let saved = ["ZNODES", "NODES", "SSECTORS"].into_iter().filter_map(|name| self.lump(name));
        let saved_tree = saved.into_iter().find_map(|lump| nodes::read(lump, &reading.map));
        Ok(Reading { saved_tree, ..reading })
    }

    pub(super) fn read_numbered(&self) -> Result<(Reading, Numbering)> {
        let mut draft = Draft::new(&self.name);
        match self.lump("TEXTMAP") {
            Some(text) => udmf::read(text, &self.place(), &mut draft)?,
            None => binary::read(self, &mut draft)?,
        }
        if self.lump("BEHAVIOR").is_some_and(|scripts| scripts.len() > EMPTY_SCRIPTS_BYTES) {
            draft.unsupported.insert("scripts");
        }
        Ok(draft.finish(Origins::of_wad(self.place())))
    }

    pub(super) fn lump(&self, name: &str) -> Option<&[u8]> {
        self.lumps.iter().find(|lump| lump.name == name).map(Lump::bytes)
    }

    pub(super) fn error(&self, message: impl Display) -> Error {
        Error::new(self.place(), message)
    }
}

/// No list in a map can be of use past so many for each line that it may have.
pub(super) fn check_count(what: &str, count: usize, per_line: usize) -> std::result::Result<(), String> {
    let limit = per_line * Map::MAX_LINES;
    if count > limit { Err(format!("it passes the limit of {limit} {what}; split it in two")) } else { Ok(()) }
}
