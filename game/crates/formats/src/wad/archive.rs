//! One WAD by itself: lists what it holds, and rewrites it with new BSP nodes or another name for its map.

use std::ops::Range;

use world::{BspTree, LeafEdge, Map, Point};

use super::pack::{pack, padded};
use super::raw_map::RecordNumbers;
use super::{Lump, WadContents, WadMap, blockmap, directory, nodes, textures, udmf};
use crate::{File, ParsedMap, Result};

/// Ports find the lumps of a binary map by position, so the lumps must be in this order.
const BINARY_ORDER: [&str; 10] =
    ["THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT", "BLOCKMAP"];
/// Real textures have far fewer patches than this, and a damaged list could give each of them 65,535.
const MAX_CHECKED_PATCHES: usize = 64;
const MAX_REJECT_BYTES: usize = 4 << 20;
const GL_PARTS: [&str; 5] = ["GL_VERT", "GL_SEGS", "GL_SSECT", "GL_NODES", "GL_PVS"];

pub struct WadArchive {
    file: File,
    lumps: Vec<Lump>,
    maps: Vec<WadMap>,
}

/// One parsed map of an archive.
pub struct ArchiveMap<'a> {
    pub reading: ParsedMap,
    lumps: &'a WadMap,
    numbering: RecordNumbers,
}

/// A map's lumps, including its new BSP nodes.
pub struct CompiledMap {
    pub segs: usize,
    replaces: Range<usize>,
    entries: Vec<OutputLump>,
}

enum OutputLump {
    /// An unchanged lump, given by its index in the old directory.
    Kept(usize),
    New(&'static str, Vec<u8>),
}

impl WadArchive {
    pub fn open(file: File) -> Result<Self> {
        let (lumps, damage) = directory(&file)?;
        if let Some(error) = damage.into_iter().next() {
            return Err(error);
        }
        Ok(Self { maps: WadContents::sort(&lumps).maps, file, lumps })
    }

    /// Like [`open`](Self::open), but treats a lump that extends past the end of the file as empty.
    pub fn open_leniently(file: File) -> Result<Self> {
        let (lumps, _) = directory(&file)?;
        Ok(Self { maps: WadContents::sort(&lumps).maps, file, lumps })
    }

    /// Builds a PWAD. Each name is cut to eight bytes.
    pub fn pack_lumps<'a>(file: &str, lumps: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Result<File> {
        let lumps = lumps.into_iter().map(|(name, bytes)| (padded(name), bytes));
        Ok(File::new(file, pack(file, b"PWAD", lumps.collect())?))
    }

    /// Returns the name of a map's marker lump, or `None` if `name` is not allowed as a marker.
    pub fn marker_name(name: &str) -> Option<String> {
        let name = name.to_ascii_uppercase();
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        (is_plain && (1..=8).contains(&name.len()) && !WadMap::is_reserved(&name)).then_some(name)
    }

    /// Whether a WAD can hold a map of this upper-case name, however unusual its letters are.
    pub(crate) fn can_be_marker(name: &str) -> bool {
        (1..=8).contains(&name.chars().count()) && !WadMap::is_reserved(name)
    }

    /// Makes an archive that holds one Pilaster map in UDMF.
    pub fn from_map(file: &str, marker: &str, map: &Map) -> Result<Self> {
        let text = udmf::write(map);
        let lumps = [(marker, &[][..]), ("TEXTMAP", text.as_bytes()), ("ENDMAP", &[])];
        Self::open(Self::pack_lumps(file, lumps)?)
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// The name of every lump, in upper case.
    pub fn lump_names(&self) -> impl Iterator<Item = &str> {
        self.lumps.iter().map(|lump| lump.name.as_str())
    }

    /// Returns the bytes of the last lump with this upper-case name.
    pub fn lump(&self, name: &str) -> Option<&[u8]> {
        self.last_lump(name).map(Lump::bytes)
    }

    fn last_lump(&self, name: &str) -> Option<&Lump> {
        self.lumps.iter().rfind(|lump| lump.name == name)
    }

    /// Returns the folded name of each texture in TEXTURE1 and TEXTURE2, and whether `has_lump` accepts all of its
    /// patches. If this WAD has no PNAMES, that of `base` is used.
    pub fn check_textures(&self, base: &Self, has_lump: impl Fn(&str) -> bool) -> Vec<(String, bool)> {
        let Some(patch_names) = self.last_lump("PNAMES").or(base.last_lump("PNAMES")) else { return Vec::new() };
        let mut checked = Vec::new();
        for list in ["TEXTURE1", "TEXTURE2"].into_iter().filter_map(|name| self.last_lump(name)) {
            for (name, texture) in textures::read(list, patch_names).0 {
                let mut patches = texture.patches().take(MAX_CHECKED_PATCHES);
                checked.push((name, patches.all(|patch| patch.is_ok_and(|(name, _)| has_lump(&name)))));
            }
        }
        checked
    }

    /// Whether the WAD has maps, and all of them were compiled from TOML.
    pub fn is_compiled_from_toml(&self) -> bool {
        !self.maps.is_empty() && self.maps.iter().all(WadMap::is_compiled_from_toml)
    }

    /// Returns a copy of the WAD in which one map has another name.
    pub fn with_map_renamed(&self, map: usize, marker: &str) -> Result<File> {
        let mut lumps = Vec::from_iter(self.lumps.iter().map(|lump| (lump.name.as_str(), lump.bytes())));
        lumps[self.maps[map].entries.start - 1].0 = marker;
        Self::pack_lumps(&self.file.name, lumps)
    }

    pub fn map_names(&self) -> impl Iterator<Item = &str> {
        self.maps.iter().map(|map| map.name.as_str())
    }

    /// Estimates the work of compiling a map, as a number of bytes.
    pub fn estimated_work(&self, map: usize) -> usize {
        ["TEXTMAP", "LINEDEFS"].into_iter().filter_map(|name| self.maps[map].lump(name)).map(<[u8]>::len).sum()
    }

    pub fn read(&self, map: usize) -> Result<ArchiveMap<'_>> {
        let (reading, numbering) = self.maps[map].read_numbered()?;
        Ok(ArchiveMap { reading, lumps: &self.maps[map], numbering })
    }

    /// Removes the data that an earlier node builder made for a map, because the geometry may have changed since. The
    /// GL nodes after the map are left out and the BLOCKMAP is emptied, so that ports build their own. The REJECT lump
    /// is replaced by `reject`.
    pub fn replace_old_tables(&self, compiled: &mut CompiledMap, mut reject: Vec<u8>) {
        for entry in &mut compiled.entries {
            let name = match entry {
                OutputLump::Kept(kept) => self.lumps[*kept].name.as_str(),
                OutputLump::New(name, _) => name,
            };
            match name {
                "BLOCKMAP" => *entry = OutputLump::New("BLOCKMAP", Vec::new()),
                "REJECT" => *entry = OutputLump::New("REJECT", std::mem::take(&mut reject)),
                _ => {}
            }
        }
        compiled.replaces.end += self.gl_lumps_at(compiled.replaces.end);
    }

    /// Counts the GL node lumps that start at a directory index: a marker such as GL_MAP01, and its parts.
    fn gl_lumps_at(&self, entry: usize) -> usize {
        let Some((marker, after)) = self.lumps[entry..].split_first() else { return 0 };
        let parts = after.iter().take_while(|lump| GL_PARTS.contains(&lump.name.as_str())).count();
        if marker.name.starts_with("GL_") && parts > 0 { 1 + parts } else { 0 }
    }

    /// Returns the bytes of the new WAD. `compiled` must be in the same order as the maps in the WAD.
    pub fn write(&self, compiled: &[CompiledMap]) -> Result<Vec<u8>> {
        let kept = |entry: usize| (self.lumps[entry].raw_name, self.lumps[entry].bytes());
        let mut lumps = Vec::new();
        let mut next = 0;
        for CompiledMap { replaces, entries, .. } in compiled {
            lumps.extend((next..replaces.start).map(kept));
            lumps.extend(entries.iter().map(|entry| match entry {
                OutputLump::Kept(entry) => kept(*entry),
                OutputLump::New(name, bytes) => (padded(name), bytes.as_slice()),
            }));
            next = replaces.end;
        }
        lumps.extend((next..self.lumps.len()).map(kept));
        pack(&self.file.name, &self.file.bytes[..4], lumps)
    }
}

impl ArchiveMap<'_> {
    /// Returns the number and position of a linedef that the BLOCKMAP does not list in the right block.
    pub fn unlisted_line(&self) -> Option<(u32, Point)> {
        blockmap::first_unlisted(self.lumps.lump("BLOCKMAP")?, &self.reading.map, &self.numbering)
    }

    /// Returns a REJECT lump that lets every sector see every other. An empty lump is not equivalent: a Doom-compatible
    /// port reads past its end, and some monsters go blind. A map too large for such ports gets an empty lump.
    pub fn blank_reject(&self) -> Vec<u8> {
        let length = self.reading.map.sectors.len().pow(2).div_ceil(8);
        if length <= MAX_REJECT_BYTES { vec![0; length] } else { Vec::new() }
    }

    /// Returns the map's lumps with `tree` as their nodes. `outlines` is called only if the node format needs a closed
    /// outline for each leaf.
    pub fn with_tree(&self, tree: &BspTree, outlines: impl FnOnce() -> Vec<Vec<LeafEdge>>) -> Result<CompiledMap> {
        let map = self.lumps;
        let is_text = map.lump("TEXTMAP").is_some();
        let is_closed = is_text || self.numbering.linedefs > u16::MAX.into();
        let written = match is_closed {
            true => nodes::write_xgl3(tree, &outlines(), &self.numbering),
            false => Some(nodes::write_xnod(tree, &self.numbering)),
        };
        let nodes::NodesLump { bytes: mut lump, seg_count: segs } = written.ok_or_else(|| {
            map.error("it reaches the coordinate 32768, which a WAD's nodes cannot store; move it a little towards 0")
        })?;

        let own = || map.lumps.iter().map(|lump| lump.name.as_str()).zip(map.entries.clone());
        let kept_but = |names: &'static [&str]| {
            own().filter(move |(name, _)| !names.contains(name)).map(|(_, entry)| OutputLump::Kept(entry))
        };
        let kept_or_empty = |wanted: &'static str| {
            own()
                .find(|(name, _)| *name == wanted)
                .map_or(OutputLump::New(wanted, Vec::new()), |(_, entry)| OutputLump::Kept(entry))
        };
        let entries = if is_text {
            let mut entries = Vec::from_iter(kept_but(&["ZNODES", "ENDMAP"]).chain([kept_or_empty("ENDMAP")]));
            let place = own().position(|(name, _)| name == "ZNODES").unwrap_or(usize::MAX).min(entries.len() - 1);
            entries.insert(place, OutputLump::New("ZNODES", lump));
            entries
        } else {
            let nodes_lump = if is_closed { "SSECTORS" } else { "NODES" };
            let ordered = BINARY_ORDER.map(|name| match name {
                _ if name == nodes_lump => OutputLump::New(name, std::mem::take(&mut lump)),
                "SEGS" | "SSECTORS" | "NODES" => OutputLump::New(name, Vec::new()),
                _ => kept_or_empty(name),
            });
            ordered.into_iter().chain(kept_but(&BINARY_ORDER)).collect()
        };
        Ok(CompiledMap { segs, replaces: map.entries.clone(), entries })
    }
}
