//! Makes a WAD of the files that a pk3 keeps loose and in folders.

use anyhow::Result;
use formats::{File, WadArchive};

use super::reader::{Entry, ZipReader};

/// Each folder of lumps, with the markers that its lumps have round them in a WAD.
const FOLDERS: [(&str, Option<[&str; 2]>); 8] = [
    ("patches", None),
    ("graphics", None),
    ("sounds", None),
    ("music", None),
    ("colormaps", Some(["C_START", "C_END"])),
    ("flats", Some(["FF_START", "FF_END"])),
    ("sprites", Some(["SS_START", "SS_END"])),
    ("textures", Some(["TX_START", "TX_END"])),
];
/// Files with these names at the top of any zip are lumps, whatever their extension.
#[rustfmt::skip]
const NAMED_LUMPS: [&str; 22] = [
    "ANIMATED", "ANIMDEFS", "COLORMAP", "COMPLVL", "DECORATE", "DEHACKED", "EMAPINFO", "GAMECONF", "GENMIDI", "MAPINFO",
    "MUSINFO", "OPTIONS", "PLAYPAL", "PNAMES", "SNDINFO", "SWITCHES", "TEXTURE1", "TEXTURE2", "TRANMAP", "UMAPINFO",
    "ZMAPINFO", "ZSCRIPT",
];
#[rustfmt::skip]
const NOT_LUMPS: [&str; 19] = [
    "txt", "md", "nfo", "diz", "doc", "rtf", "pdf", "htm", "html", "bat", "sh", "exe", "cfg", "ini",
    "wad", "pk3", "zip", "deh", "bex",
];
const NAME_LENGTH: usize = 8;

/// Whether a top-level folder of this lower-case name holds lumps.
pub fn is_lump_folder(name: &str) -> bool {
    FOLDERS.iter().any(|(folder, _)| *folder == name)
}

/// Whether an entry becomes a lump. In a plain zip, most loose files are only notes, demos and screenshots.
pub fn is_lump(entry: &Entry, is_pk3: bool) -> bool {
    let may_be_lump = !entry.has_extension(&NOT_LUMPS);
    match entry.folders().first() {
        Some(folder) => is_lump_folder(folder) && may_be_lump,
        None => has_name_of_lump(entry) || (is_pk3 && may_be_lump),
    }
}

/// Whether the entry is named like a well-known lump, as `umapinfo.txt` is.
pub fn has_name_of_lump(entry: &Entry) -> bool {
    NAMED_LUMPS.iter().any(|name| name.eq_ignore_ascii_case(entry.stem()))
        && !entry.has_extension(&["wad", "pk3", "zip"])
}

/// Packs the entries as a WAD that has the zip's name. Each folder's lumps are in the order of their paths, which is
/// the order of an animation's frames.
pub fn pack(zip_name: &str, reader: &mut ZipReader<'_>, mut entries: Vec<Entry>) -> Result<File> {
    // A name that had to be cut comes first, so that it never replaces a lump that really has the short name.
    entries.sort_by_cached_key(|entry| (entry.stem().len() <= NAME_LENGTH, entry.path.to_uppercase()));
    let marker = |name: &str| (name.to_owned(), File::new(name, Vec::new()));
    let mut lumps = Vec::new();
    for (folder, markers) in [("", None)].into_iter().chain(FOLDERS) {
        lumps.extend(markers.map(|[start, _]| marker(start)));
        for entry in entries.iter().filter(|entry| entry.folders().first().map_or("", String::as_str) == folder) {
            // A file's name cannot have a backslash, so a sprite's frame of that letter is written `^`.
            lumps.push((entry.stem().to_ascii_uppercase().replace('^', "\\"), reader.read(entry)?));
        }
        lumps.extend(markers.map(|[_, end]| marker(end)));
    }
    Ok(WadArchive::pack_lumps(zip_name, lumps.iter().map(|(name, file)| (name.as_str(), &file.bytes[..])))?)
}
