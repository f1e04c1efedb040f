//! The lumps of one map in a WAD, in either binary or UDMF format.

mod bridges;
mod regions;
mod subsectors;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use world::{Bridges, LineId};

use super::pack::pack;
use super::raw_map::{RawMap, RecordNumbers};
use super::{Lump, binary, blockmap, find_lump, is_node_builder_lump, nodes, udmf};
use crate::{File, FormatError, Origins, ParsedMap, Result};

const BINARY_LUMPS: [&str; 12] = [
    "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT", "BLOCKMAP",
    "BEHAVIOR", "SCRIPTS",
];
/// The lumps that count as part of a UDMF map whose ENDMAP is missing.
const TEXT_LUMPS: [&str; 7] = ["TEXTMAP", "ZNODES", "REJECT", "BLOCKMAP", "BEHAVIOR", "SCRIPTS", "DIALOGUE"];
const NODE_LUMPS: [&str; 4] = ["SEGS", "SSECTORS", "NODES", "ZNODES"];
/// The largest size of a BEHAVIOR lump that holds no scripts.
const EMPTY_SCRIPTS_BYTES: usize = 32;

/// Converts records that come with no nodes.
pub fn finish_without_nodes(raw_map: RawMap, origins: Origins) -> ParsedMap {
    let (mut reading, numbering) = raw_map.finish(origins);
    reading.map.bridges = bridges::find(&reading.map, &numbering, || None);
    reading
}

#[derive(Clone)]
pub struct WadMap {
    pub name: String,
    raw_name: [u8; 8],
    file: Arc<File>,
    /// The map comes from a base game, not from an add-on WAD.
    pub is_in_base_game: bool,
    /// The lumps after the map's marker. `entries` gives their indices in the WAD's directory.
    pub(super) lumps: Vec<Lump>,
    pub(super) entries: Range<usize>,
}

impl WadMap {
    /// Returns the map whose marker is at index `entry`, if there is one. A marker may have any name.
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

    /// Returns whether a marker with this name would be mistaken for a map lump.
    pub(super) fn is_reserved(name: &str) -> bool {
        BINARY_LUMPS.contains(&name) || TEXT_LUMPS.contains(&name) || name == "ENDMAP"
    }

    pub fn place(&self) -> String {
        format!("{}, map {}", self.file.name, self.name)
    }

    /// Builds a WAD that holds only this map, without the lumps that a node builder makes. The nodes are kept if
    /// they say where the map's self-referencing sectors are.
    pub fn to_wad(&self) -> Result<Vec<u8>> {
        let marker = (self.raw_name, &[][..]);
        let needs_nodes = self.read().is_ok_and(|reading| matches!(reading.map.bridges, Some(Bridges::FromNodes(_))));
        let is_kept = |name: &str| !is_node_builder_lump(name) || (needs_nodes && NODE_LUMPS.contains(&name));
        let kept = self.lumps.iter().filter(|lump| is_kept(&lump.name)).map(|lump| (lump.raw_name, lump.bytes()));
        pack(&self.file.name, b"PWAD", std::iter::once(marker).chain(kept).collect())
    }

    /// Returns whether two maps are equal, ignoring the lumps that a node builder makes.
    pub fn is_same_map(&self, other: &Self) -> bool {
        self.authored_lumps().count() == other.authored_lumps().count()
            && self.authored_lumps().all(|lump| other.lump(&lump.name) == Some(lump.bytes()))
    }

    fn authored_lumps(&self) -> impl Iterator<Item = &Lump> {
        self.lumps.iter().filter(|lump| !is_node_builder_lump(&lump.name))
    }

    /// Returns whether the map was compiled from a TOML map, and so needs no other game's rules.
    pub fn is_compiled_from_toml(&self) -> bool {
        self.lump("TEXTMAP").is_some_and(udmf::is_compiled_from_toml)
    }

    pub fn read(&self) -> Result<ParsedMap> {
        let (reading, _) = self.read_numbered()?;
        let saved = ["ZNODES", "NODES", "SSECTORS"].into_iter().filter_map(|name| self.lump(name));
        let saved_tree = saved.into_iter().find_map(|lump| nodes::read(lump, &reading.map));
        Ok(ParsedMap { saved_tree, ..reading })
    }

    pub fn records(&self) -> Result<RawMap> {
        let mut raw_map = RawMap::new(&self.name);
        match self.lump("TEXTMAP") {
            Some(text) => udmf::read(text, &self.place(), &mut raw_map)?,
            None => binary::read(&self.lumps, &self.place(), &mut raw_map)?,
        }
        if self.lump("BEHAVIOR").is_some_and(|scripts| scripts.len() > EMPTY_SCRIPTS_BYTES) {
            raw_map.unsupported.insert("scripts");
        }
        Ok(raw_map)
    }

    /// Whether the map is in Doom's binary format, and has nodes and a blockmap that seem to match its lines.
    pub fn has_current_nodes(&self) -> bool {
        let is_doom_format = self.lump("TEXTMAP").or(self.lump("BEHAVIOR")).is_none();
        let Some(nodes) = subsectors::read(|name| self.lump(name)).filter(|_| is_doom_format) else { return false };
        let Ok((reading, numbering)) = self.read_numbered() else { return false };
        let with_segs = BTreeSet::from_iter(nodes.segs.iter().map(|seg| seg.linedef));
        // Node builders leave out some of the lines that are never drawn, but no solid wall.
        let mut solid_walls = reading.map.lines.iter().zip(&numbering.lines).filter(|(line, _)| line.back.is_none());
        let is_complete = solid_walls.all(|(_, line)| line.is_flipped || with_segs.contains(&(line.linedef as usize)));
        let unlisted = self.lump("BLOCKMAP").and_then(|lump| blockmap::first_unlisted(lump, &reading.map, &numbering));
        is_complete && with_segs.last().is_some_and(|&last| last < numbering.linedefs) && unlisted.is_none()
    }

    pub(super) fn read_numbered(&self) -> Result<(ParsedMap, RecordNumbers)> {
        let (mut reading, numbering) = self.records()?.finish(Origins::for_wad(self.place()));
        let map = &mut reading.map;
        map.bridges = bridges::find(map, &numbering, || subsectors::read(|name| self.lump(name)));
        if self.lump("TEXTMAP").is_some() && !self.is_compiled_from_toml() {
            let lines = (0..).map(LineId).zip(&map.lines);
            map.once_impassable = lines.filter(|(_, line)| line.flags.blocks_players).map(|(id, _)| id).collect();
        }
        Ok((reading, numbering))
    }

    pub fn lump(&self, name: &str) -> Option<&[u8]> {
        find_lump(&self.lumps, name)
    }

    pub(super) fn error(&self, message: impl Display) -> FormatError {
        FormatError::new(self.place(), message)
    }
}
