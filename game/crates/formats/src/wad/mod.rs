//! WAD archives: the directory, and which lump is what.

mod colours;
mod map;
mod pictures;
mod sprites;
mod textures;

use std::fmt::Display;
use std::ops::Range;

pub(crate) use colours::WadColours;
pub(crate) use map::WadMap;
pub(crate) use pictures::WadPictures;
pub(crate) use sprites::WadSprites;
pub(crate) use textures::WadTexture;

use crate::{Error, File, Result};

pub const MAX_WAD_BYTES: u64 = 2 << 30;
const HEADER_BYTES: usize = 12;
const ENTRY_BYTES: usize = 16;
const MAP_LUMPS: [&str; 12] = [
    "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT", "BLOCKMAP",
    "BEHAVIOR", "SCRIPTS",
];

/// Whether a file that begins with these bytes claims to be a WAD.
pub fn is_wad(start: &[u8]) -> bool {
    start.starts_with(b"IWAD") || start.starts_with(b"PWAD")
}

#[derive(Clone)]
pub(crate) struct Lump {
    /// In upper case.
    pub name: String,
    file: std::sync::Arc<File>,
    range: Range<usize>,
}

impl Lump {
    pub fn bytes(&self) -> &[u8] {
        &self.file.bytes[self.range.clone()]
    }

    pub fn place(&self) -> String {
        format!("{}, lump {}", self.file.name, self.name)
    }

    fn error(&self, message: impl Display) -> Error {
        Error::new(self.place(), message)
    }

    fn cut_short(&self) -> Error {
        self.error("it is cut short or damaged; get the file again, or mend it in a WAD editor")
    }
}

/// Little-endian fields of a record whose length has been checked.
trait Fields {
    fn u16_at(&self, at: usize) -> u16;
    fn u32_at(&self, at: usize) -> usize;
    fn name_at(&self, at: usize) -> String;

    fn i16_at(&self, at: usize) -> i16 {
        self.u16_at(at) as i16
    }
}

impl Fields for [u8] {
    fn u16_at(&self, at: usize) -> u16 {
        u16::from_le_bytes([self[at], self[at + 1]])
    }

    fn u32_at(&self, at: usize) -> usize {
        usize::from(self.u16_at(at)) | usize::from(self.u16_at(at + 2)) << 16
    }

    /// Eight bytes in any letter case, with anything after a NUL. Control codes never reach a terminal.
    fn name_at(&self, at: usize) -> String {
        let letters =
            self[at..at + 8].iter().take_while(|&&byte| byte != 0).map(|byte| char::from(byte.to_ascii_uppercase()));
        letters.map(|letter| if letter.is_control() { '?' } else { letter }).collect()
    }
}

#[derive(Default)]
pub(crate) struct Contents {
    pub maps: Vec<WadMap>,
    /// By folded name, in the order that they override each other.
    pub textures: Vec<(String, WadTexture)>,
    pub flats: Vec<Lump>,
    pub sprites: Vec<Lump>,
    pub others: Vec<Lump>,
}

/// `patch_names` is the PNAMES of earlier WADs, for one that has textures and none of its own.
pub(crate) fn read(file: &File, patch_names: Option<&Lump>) -> Result<Contents> {
    let lumps = directory(file)?;
    let mut contents = Contents::default();
    let (mut in_flats, mut in_sprites) = (false, false);
    let mut rest = lumps.as_slice();
    while let [lump, after @ ..] = rest {
        let map_lumps = match after.first().map(|next| next.name.as_str()) {
            Some("TEXTMAP") => after.iter().take_while(|lump| lump.name != "ENDMAP").count(),
            _ => after.iter().take(MAP_LUMPS.len()).take_while(|lump| MAP_LUMPS.contains(&lump.name.as_str())).count(),
        };
        let own;
        (own, rest) = after.split_at(map_lumps);
        match lump.name.as_str() {
            _ if own.iter().any(|lump| ["THINGS", "LINEDEFS", "TEXTMAP"].contains(&lump.name.as_str())) => {
                contents.maps.push(WadMap::new(lump, own));
            }
            "F_START" | "FF_START" => (in_flats, in_sprites) = (true, false),
            "S_START" | "SS_START" => (in_flats, in_sprites) = (false, true),
            "F_END" | "FF_END" | "S_END" | "SS_END" => (in_flats, in_sprites) = (false, false),
            _ if lump.range.is_empty() => {}
            _ if in_flats => contents.flats.push(lump.clone()),
            _ if in_sprites => contents.sprites.push(lump.clone()),
            _ => contents.others.push(lump.clone()),
        }
    }
    let last = |name: &str| contents.others.iter().rfind(|lump| lump.name == name);
    if let Some(patch_names) = last("PNAMES").or(patch_names) {
        // Within one WAD the first definition of a name counts, so it is listed last.
        for list in ["TEXTURE2", "TEXTURE1"].into_iter().filter_map(last) {
            contents.textures.extend(textures::read(list, patch_names)?.into_iter().rev());
        }
    }
    Ok(contents)
}

fn directory(file: &File) -> Result<Vec<Lump>> {
    let bytes = &file.bytes[..];
    if !is_wad(bytes) {
        return Err(Error::new(&file.name, "this is not a WAD, which begins with IWAD or PWAD"));
    }
    let cut_short = |what: &str, end: usize| {
        let length = bytes.len();
        let message = format!(
            "this WAD is cut short or damaged: {what} ends at byte {end}, but the file has {length}; get the file again"
        );
        Error::new(&file.name, message)
    };
    let part = |what: &dyn Fn() -> String, start: usize, length: usize| {
        let end = start.saturating_add(length);
        if end <= bytes.len() { Ok(start..end) } else { Err(cut_short(&what(), end)) }
    };
    part(&|| "its header".into(), 0, HEADER_BYTES)?;
    let entries = part(&|| "its directory".into(), bytes.u32_at(8), bytes.u32_at(4).saturating_mul(ENTRY_BYTES))?;
    let file = std::sync::Arc::new(file.clone());
    (bytes[entries].chunks_exact(ENTRY_BYTES))
        .map(|entry| {
            let (name, length) = (entry.name_at(8), entry.u32_at(4));
            // Markers have no bytes, and their offsets are often junk.
            let range = if length == 0 { 0..0 } else { part(&|| format!("lump {name}"), entry.u32_at(0), length)? };
            Ok(Lump { name, file: file.clone(), range })
        })
        .collect()
}
