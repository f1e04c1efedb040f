//! Tells a base game from an add-on WAD. The signature is not enough, because some games have the signature PWAD.

use std::collections::BTreeMap;
use std::io::{Read, Seek, SeekFrom};

use super::{ENTRY_BYTES, HEADER_BYTES, MAX_LUMPS, RecordFields};

/// A whole game has one lump from each of these lists: colours, wall textures, flats, sprites and a map.
const NEEDED_LUMPS: [&[&str]; 6] = [
    &["PLAYPAL"],
    &["COLORMAP"],
    &["TEXTURE1"],
    &["F_START", "FF_START"],
    &["S_START", "SS_START"],
    &["LINEDEFS", "TEXTMAP"],
];
const NAME_BYTES: usize = 8;
/// A whole game may list a few patches that it never uses: at most one in this many.
const PATCHES_PER_MISSING: usize = 50;

/// Returns whether a WAD is a complete game that needs no other WAD. Only the directory and the PNAMES lump are read.
pub fn is_base_game(mut wad: impl Read + Seek) -> bool {
    let Some(header) = read_part(&mut wad, 0, HEADER_BYTES) else { return false };
    header.starts_with(b"IWAD") || (header.starts_with(b"PWAD") && holds_a_game(&mut wad, &header) == Some(true))
}

fn holds_a_game(wad: &mut (impl Read + Seek), header: &[u8]) -> Option<bool> {
    let directory = read_part(wad, header.u32_at(8), header.u32_at(4).min(MAX_LUMPS) * ENTRY_BYTES)?;
    let entries = BTreeMap::from_iter(directory.chunks_exact(ENTRY_BYTES).map(|entry| (entry.name_at(8), entry)));
    if !NEEDED_LUMPS.iter().all(|names| names.iter().any(|&name| entries.contains_key(name))) {
        return Some(false);
    }
    // A large add-on also has all of those lumps, but its textures use patches from the base game.
    let entry = entries.get("PNAMES")?;
    let list = read_part(wad, entry.u32_at(0), entry.u32_at(4).min(MAX_LUMPS * NAME_BYTES))?;
    let patches = list.get(4..)?.chunks_exact(NAME_BYTES);
    let allowed = patches.len() / PATCHES_PER_MISSING;
    Some(patches.filter(|patch| !entries.contains_key(&patch.name_at(0))).count() <= allowed)
}

fn read_part(wad: &mut (impl Read + Seek), start: usize, length: usize) -> Option<Vec<u8>> {
    wad.seek(SeekFrom::Start(start as u64)).ok()?;
    let mut part = Vec::new();
    wad.take(length as u64).read_to_end(&mut part).ok()?;
    (part.len() == length).then_some(part)
}
