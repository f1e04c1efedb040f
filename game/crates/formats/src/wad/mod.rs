//! Reads a WAD's directory, and sorts its lumps by kind.

mod archive;
mod base_game;
mod binary;
pub(crate) mod binary_writer;
mod blockmap;
mod colours;
pub(crate) mod conventions;
pub(crate) mod ignored;
mod map;
mod nodes;
mod pack;
pub(crate) mod picture_writer;
mod pictures;
mod raw_map;
mod sprites;
pub(crate) mod stand_ins;
pub(crate) mod textures;
mod udmf;

use std::fmt::Display;
use std::ops::Range;

pub use archive::{CompiledMap, WadArchive};
pub use base_game::is_base_game;
pub(crate) use colours::{WadColours, colormap_lumps};
pub(crate) use map::{WadMap, finish_without_nodes};
pub(crate) use pack::padded;
pub(crate) use pictures::WadPictures;
pub(crate) use raw_map::{DEATHMATCH_START, Linedef, PLAYER_START, RawMap, RawThing};
pub(crate) use sprites::WadSprites;
pub(crate) use textures::WadTexture;

use crate::{File, FormatError, Result};

pub const MAX_WAD_BYTES: u64 = 2 << 30;
const HEADER_BYTES: usize = 12;
const ENTRY_BYTES: usize = 16;
/// Lumps are limited because a `Lump` needs far more memory than its directory entry has bytes.
const MAX_LUMPS: usize = 1 << 20;

/// Returns the bytes of the first lump with this name.
fn find_lump<'a>(lumps: &'a [Lump], name: &str) -> Option<&'a [u8]> {
    lumps.iter().find(|lump| lump.name == name).map(Lump::bytes)
}

/// Whether a file that begins with these bytes claims to be a WAD.
pub fn is_wad(start: &[u8]) -> bool {
    start.starts_with(b"IWAD") || start.starts_with(b"PWAD")
}

/// Whether a node builder makes the lump of this name from a map's other lumps.
pub(crate) fn is_node_builder_lump(name: &str) -> bool {
    ["SEGS", "SSECTORS", "NODES", "ZNODES", "REJECT", "BLOCKMAP"].contains(&name) || name.starts_with("GL_")
}

/// Returns the name and bytes of each lump that the WAD's author made. These lumps do not change when the nodes are
/// rebuilt.
pub fn authored_lumps(file: &File) -> Result<Vec<(String, &[u8])>> {
    let (lumps, _) = directory(file)?;
    let authored = lumps.into_iter().filter(|lump| !is_node_builder_lump(&lump.name) && !lump.range.is_empty());
    Ok(authored.map(|lump| (lump.name, &file.bytes[lump.range])).collect())
}

#[derive(Clone)]
pub(crate) struct Lump {
    /// The name in upper case.
    pub name: String,
    raw_name: [u8; 8],
    file: std::sync::Arc<File>,
    range: Range<usize>,
}

impl Lump {
    pub fn bytes(&self) -> &[u8] {
        &self.file.bytes[self.range.clone()]
    }

    pub fn is_in(&self, file: &File) -> bool {
        std::sync::Arc::ptr_eq(&self.file.bytes, &file.bytes)
    }

    pub fn to_file(&self) -> File {
        File::new(self.place(), self.bytes().to_vec())
    }

    pub fn place(&self) -> String {
        format!("{}, lump {}", self.file.name, self.name)
    }

    /// The names that a PNAMES lump lists, in upper case.
    pub fn patch_names(&self) -> impl Iterator<Item = String> {
        self.bytes().get(4..).unwrap_or_default().chunks_exact(8).map(|name| name.name_at(0))
    }

    /// The width and height in a patch's header.
    pub fn patch_size(&self) -> Option<[usize; 2]> {
        let header = self.bytes().get(..4)?;
        Some([0, 2].map(|at| header.u16_at(at).into()))
    }

    fn error(&self, message: impl Display) -> FormatError {
        FormatError::new(self.place(), message)
    }

    fn cut_short(&self) -> FormatError {
        self.error("it is cut short or damaged; get the file again, or fix it in a WAD editor")
    }
}

/// Reads little-endian fields from a record. The caller must already have checked the record's length.
trait RecordFields {
    fn u16_at(&self, at: usize) -> u16;
    fn u32_at(&self, at: usize) -> usize;
    fn name_at(&self, at: usize) -> String;

    fn i16_at(&self, at: usize) -> i16 {
        self.u16_at(at) as i16
    }
}

impl RecordFields for [u8] {
    fn u16_at(&self, at: usize) -> u16 {
        u16::from_le_bytes([self[at], self[at + 1]])
    }

    fn u32_at(&self, at: usize) -> usize {
        usize::from(self.u16_at(at)) | usize::from(self.u16_at(at + 2)) << 16
    }

    /// Reads an eight-byte name as upper case, ignoring anything after a NUL. Control codes become `?`, so that they
    /// never reach a terminal.
    fn name_at(&self, at: usize) -> String {
        let letters =
            self[at..at + 8].iter().take_while(|&&byte| byte != 0).map(|byte| char::from(byte.to_ascii_uppercase()));
        letters.map(|letter| if letter.is_control() { '?' } else { letter }).collect()
    }
}

#[derive(Default)]
pub(crate) struct WadContents {
    pub maps: Vec<WadMap>,
    /// The wall textures with their folded names. A later entry overrides an earlier one.
    pub textures: Vec<(String, WadTexture)>,
    /// The first entry of TEXTURE1.
    pub first_texture: Option<(String, WadTexture)>,
    /// Wall textures that are a single lump each, from between TX_START and TX_END.
    pub walls: Vec<Lump>,
    pub flats: Vec<Lump>,
    pub sprites: Vec<Lump>,
    pub others: Vec<Lump>,
    /// Errors that say what was left out, and why.
    pub damage: Vec<FormatError>,
}

impl WadContents {
    fn sort(directory: &[Lump]) -> Self {
        #[derive(Clone, Copy)]
        enum LumpNamespace {
            Walls,
            Flats,
            Sprites,
        }
        let mut contents = Self::default();
        let mut section = None;
        let mut entry = 0;
        while let Some(lump) = directory.get(entry) {
            if let Some(map) = WadMap::at(directory, entry) {
                entry = map.entries.end;
                contents.maps.push(map);
                continue;
            }
            entry += 1;
            match (lump.name.as_str(), section) {
                ("TX_START", _) => section = Some(LumpNamespace::Walls),
                ("F_START" | "FF_START", _) => section = Some(LumpNamespace::Flats),
                ("S_START" | "SS_START", _) => section = Some(LumpNamespace::Sprites),
                ("TX_END" | "F_END" | "FF_END" | "S_END" | "SS_END", _) => section = None,
                _ if lump.range.is_empty() => {}
                (_, Some(LumpNamespace::Walls)) => contents.walls.push(lump.clone()),
                (_, Some(LumpNamespace::Flats)) => contents.flats.push(lump.clone()),
                (_, Some(LumpNamespace::Sprites)) => contents.sprites.push(lump.clone()),
                (_, None) => contents.others.push(lump.clone()),
            }
        }
        contents
    }
}

/// Reads a WAD. `patch_names` is the PNAMES lump from earlier WADs, which is used if this WAD has textures but no
/// PNAMES.
pub(crate) fn read(file: &File, patch_names: Option<&Lump>) -> Result<WadContents> {
    let (lumps, damage) = directory(file)?;
    let mut contents = WadContents { damage, ..WadContents::sort(&lumps) };
    let last = |name: &str| contents.others.iter().rfind(|lump| lump.name == name);
    if let Some(patch_names) = last("PNAMES").or(patch_names) {
        // Within one WAD, the first definition of a name wins, so that definition is listed last.
        for list in ["TEXTURE2", "TEXTURE1"].into_iter().filter_map(last) {
            let (textures, damage) = textures::read(list, patch_names);
            // If the list has only one texture, the author meant it to be seen, so do not treat it as Doom's blank
            // first texture.
            if list.name == "TEXTURE1" && textures.len() > 1 {
                contents.first_texture = textures.first().cloned();
            }
            contents.textures.extend(textures.into_iter().rev());
            contents.damage.extend(damage);
        }
    }
    Ok(contents)
}

/// Returns every lump of this name that is not a part of a map, a flat or a sprite.
pub(crate) fn lumps_named(file: &File, name: &str) -> Result<Vec<Lump>> {
    let mut lumps = WadContents::sort(&directory(file)?.0).others;
    lumps.retain(|lump| lump.name == name);
    Ok(lumps)
}

/// Reads the directory. A lump that extends past the end of the file is treated as empty, and the first such lump is
/// reported.
fn directory(file: &File) -> Result<(Vec<Lump>, Vec<FormatError>)> {
    let bytes = &file.bytes[..];
    if !is_wad(bytes) {
        return Err(FormatError::new(&file.name, "this is not a WAD, which begins with IWAD or PWAD"));
    }
    let cut_short = |what: &str, end: usize| {
        let length = bytes.len();
        let message = format!(
            "this WAD is cut short or damaged: {what} ends at byte {end}, but the file has {length}; get the file again"
        );
        FormatError::new(&file.name, message)
    };
    let part = |what: &dyn Fn() -> String, start: usize, length: usize| {
        let end = start.saturating_add(length);
        if end <= bytes.len() { Ok(start..end) } else { Err(cut_short(&what(), end)) }
    };
    part(&|| "its header".into(), 0, HEADER_BYTES)?;
    let entries = part(&|| "its directory".into(), bytes.u32_at(8), bytes.u32_at(4).saturating_mul(ENTRY_BYTES))?;
    if entries.len() > MAX_LUMPS * ENTRY_BYTES {
        return Err(FormatError::new(&file.name, format!("it passes the limit of {MAX_LUMPS} lumps; split it in two")));
    }
    let shared = std::sync::Arc::new(file.clone());
    let mut damage = Vec::new();
    let lump = |entry: &[u8]| {
        let name = entry.name_at(8);
        let length = entry.u32_at(4);
        // Markers have no bytes, and their offsets are often junk.
        let range = part(&|| format!("lump {name}"), if length == 0 { 0 } else { entry.u32_at(0) }, length);
        let range = match range {
            Ok(range) => range,
            Err(error) => {
                if damage.is_empty() {
                    damage.push(error);
                }
                0..0
            }
        };
        Lump { name, raw_name: std::array::from_fn(|at| entry[8 + at]), file: shared.clone(), range }
    };
    let lumps = bytes[entries].chunks_exact(ENTRY_BYTES).map(lump).collect();
    Ok((lumps, damage))
}
