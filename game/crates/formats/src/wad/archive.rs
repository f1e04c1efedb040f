//! A WAD on its way to being written again, with new trees and all else as it was.

use std::collections::HashMap;
use std::ops::Range;

use world::{Border, Map, Point, Tree};

use super::draft::Numbering;
use super::{Contents, ENTRY_BYTES, HEADER_BYTES, Lump, MAX_WAD_BYTES, WadMap, blockmap, directory, nodes, udmf};
use crate::{Error, File, Reading, Result};

/// Ports find a binary map's lumps by their places in this order.
const BINARY_ORDER: [&str; 10] =
    ["THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT", "BLOCKMAP"];
const LARGEST_REJECT_BYTES: usize = 4 << 20;
const GL_PARTS: [&str; 5] = ["GL_VERT", "GL_SEGS", "GL_SSECT", "GL_NODES", "GL_PVS"];

pub struct Archive {
    file: File,
    lumps: Vec<Lump>,
    maps: Vec<WadMap>,
}

/// One of an archive's maps, read.
pub struct Source<'a> {
    pub reading: Reading,
    lumps: &'a WadMap,
    numbering: Numbering,
}

/// A map's lumps with its new tree among them.
pub struct Compiled {
    pub segs: usize,
    replaces: Range<usize>,
    entries: Vec<Entry>,
}

enum Entry {
    /// By its place in the old directory.
    Kept(usize),
    New(&'static str, Vec<u8>),
}

impl Archive {
    pub fn open(file: File) -> Result<Self> {
        let (lumps, damage) = directory(&file)?;
        damage.into_iter().next().map_or(Ok(()), Err)?;
        Ok(Self { maps: Contents::sort(&lumps).maps, file, lumps })
    }

    /// The name that a map gets in a WAD, if it can have that one.
    pub fn marker(name: &str) -> Option<String> {
        let name = name.to_ascii_uppercase();
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        (is_plain && (1..=8).contains(&name.len()) && !WadMap::is_reserved(&name)).then_some(name)
    }

    /// Holds one of our own maps, as UDMF.
    pub fn of_map(file: &str, marker: &str, map: &Map) -> Result<Self> {
        let text = udmf::write(map);
        let lumps = [(marker, &[][..]), ("TEXTMAP", text.as_bytes()), ("ENDMAP", &[])];
        Self::open(File::new(file, pack(file, b"PWAD", lumps.map(|(name, bytes)| (padded(name), bytes)).into())?))
    }

    pub fn map_names(&self) -> impl Iterator<Item = &str> {
        self.maps.iter().map(|map| map.name.as_str())
    }

    /// How much work a map is, as a count of bytes.
    pub fn weight(&self, map: usize) -> usize {
        ["TEXTMAP", "LINEDEFS"].into_iter().filter_map(|name| self.maps[map].lump(name)).map(<[u8]>::len).sum()
    }

    pub fn read(&self, map: usize) -> Result<Source<'_>> {
        let (reading, numbering) = self.maps[map].read_numbered()?;
        Ok(Source { reading, lumps: &self.maps[map], numbering })
    }

    /// Drops what an earlier node builder made for a map, since it may be of older geometry. The GL nodes that follow
    /// the map are left out and the BLOCKMAP is emptied, so that ports make their own. The REJECT becomes `reject`.
    pub fn replace_old_tables(&self, compiled: &mut Compiled, mut reject: Vec<u8>) {
        for entry in &mut compiled.entries {
            let name = match entry {
                Entry::Kept(kept) => self.lumps[*kept].name.as_str(),
                Entry::New(name, _) => name,
            };
            match name {
                "BLOCKMAP" => *entry = Entry::New("BLOCKMAP", Vec::new()),
                "REJECT" => *entry = Entry::New("REJECT", std::mem::take(&mut reject)),
                _ => {}
            }
        }
        compiled.replaces.end += self.gl_lumps_at(compiled.replaces.end);
    }

    /// How many lumps of GL nodes begin at a place in the directory: a marker such as GL_MAP01, and its parts.
    fn gl_lumps_at(&self, entry: usize) -> usize {
        let Some((marker, after)) = self.lumps[entry..].split_first() else { return 0 };
        let parts = after.iter().take_while(|lump| GL_PARTS.contains(&lump.name.as_str())).count();
        if marker.name.starts_with("GL_") && parts > 0 { 1 + parts } else { 0 }
    }

    /// The maps must be in the WAD's order.
    pub fn write(&self, compiled: &[Compiled]) -> Result<Vec<u8>> {
        let kept = |entry: usize| (self.lumps[entry].raw_name, self.lumps[entry].bytes());
        let (mut lumps, mut next) = (Vec::new(), 0);
        for Compiled { replaces, entries, .. } in compiled {
            lumps.extend((next..replaces.start).map(kept));
            lumps.extend(entries.iter().map(|entry| match entry {
                Entry::Kept(entry) => kept(*entry),
                Entry::New(name, bytes) => (padded(name), bytes.as_slice()),
            }));
            next = replaces.end;
        }
        lumps.extend((next..self.lumps.len()).map(kept));
        pack(&self.file.name, &self.file.bytes[..4], lumps)
    }
}

impl Source<'_> {
    /// A linedef that its BLOCKMAP does not have in the right place, and where that is.
    pub fn unlisted_line(&self) -> Option<(u32, Point)> {
        blockmap::first_unlisted(self.lumps.lump("BLOCKMAP")?, &self.reading.map, &self.numbering)
    }

    /// A REJECT that lets every sector see every other. An empty one is not the same: a port that plays as Doom did
    /// reads on past its end, and some monsters go blind. A map that is too large for such play gets an empty one.
    pub fn blank_reject(&self) -> Vec<u8> {
        let length = self.reading.map.sectors.len().pow(2).div_ceil(8);
        if length <= LARGEST_REJECT_BYTES { vec![0; length] } else { Vec::new() }
    }

    /// `outlines` is called if the format wants each leaf closed.
    pub fn with_tree(&self, tree: &Tree, outlines: impl FnOnce() -> Vec<Vec<Border>>) -> Result<Compiled> {
        let map = self.lumps;
        let is_text = map.lump("TEXTMAP").is_some();
        let is_closed = is_text || self.numbering.linedefs > u16::MAX.into();
        let written = match is_closed {
            true => nodes::closed(tree, &outlines(), &self.numbering),
            false => Some(nodes::plain(tree, &self.numbering)),
        };
        let (mut lump, segs) = written.ok_or_else(|| {
            map.error("it reaches 32768, and a WAD's nodes hold only what is below that; move it in a little")
        })?;

        let own = || map.lumps.iter().map(|lump| lump.name.as_str()).zip(map.entries.clone());
        let kept_but = |names: &'static [&str]| {
            own().filter(move |(name, _)| !names.contains(name)).map(|(_, entry)| Entry::Kept(entry))
        };
        let kept_or_empty = |wanted: &'static str| {
            own()
                .find(|(name, _)| *name == wanted)
                .map_or(Entry::New(wanted, Vec::new()), |(_, entry)| Entry::Kept(entry))
        };
        let entries = if is_text {
            let mut entries = Vec::from_iter(kept_but(&["ZNODES", "ENDMAP"]).chain([kept_or_empty("ENDMAP")]));
            let place = own().position(|(name, _)| name == "ZNODES").unwrap_or(usize::MAX).min(entries.len() - 1);
            entries.insert(place, Entry::New("ZNODES", lump));
            entries
        } else {
            let ordered = BINARY_ORDER.map(|name| match name {
                _ if name == if is_closed { "SSECTORS" } else { "NODES" } => {
                    Entry::New(name, std::mem::take(&mut lump))
                }
                "SEGS" | "SSECTORS" | "NODES" => Entry::New(name, Vec::new()),
                _ => kept_or_empty(name),
            });
            ordered.into_iter().chain(kept_but(&BINARY_ORDER)).collect()
        };
        Ok(Compiled { segs, replaces: map.entries.clone(), entries })
    }
}

fn padded(name: &str) -> [u8; 8] {
    std::array::from_fn(|at| name.as_bytes().get(at).copied().unwrap_or(0))
}

/// Lumps that shared their bytes still do.
pub(super) fn pack(file: &str, signature: &[u8], lumps: Vec<([u8; 8], &[u8])>) -> Result<Vec<u8>> {
    let (mut offsets, mut bodies, mut length) = (HashMap::new(), Vec::new(), HEADER_BYTES);
    let mut entries = Vec::with_capacity(lumps.len() * ENTRY_BYTES);
    for (name, bytes) in &lumps {
        let start = (!bytes.is_empty()).then_some(bytes.as_ptr());
        let offset = *offsets.entry((start, bytes.len())).or_insert_with(|| {
            bodies.push(*bytes);
            length += bytes.len();
            length - bytes.len()
        });
        entries.extend([offset, bytes.len()].into_iter().flat_map(|number| (number as u32).to_le_bytes()).chain(*name));
    }
    if (length + entries.len()) as u64 > MAX_WAD_BYTES {
        return Err(Error::new(
            file,
            format!("the new WAD would pass the limit of {} GiB; split it in two", MAX_WAD_BYTES >> 30),
        ));
    }
    let header = [lumps.len(), length].map(|number| (number as u32).to_le_bytes()).concat();
    Ok([&[signature, &header], &bodies[..], &[&entries]].concat().concat())
}
