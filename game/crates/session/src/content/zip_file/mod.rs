//! Opens a zip or a pk3 in memory, and decides what each of its files is for.

mod lumps;
mod order;
mod patches;
mod reader;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};
use formats::{File, FolderFile, FormatError, Library, WadArchive};
use order::ZippedWad;
use reader::{Allowance, Entry, ZipReader};
pub use reader::{MAX_BYTES, is_unpacking_zip};

use super::folder::{FolderEntry, file_unless_skipped, without_spare_sounds};
use super::{Part, is_episode_map, is_numbered_map, patch_files};
use crate::files::has_extension;

/// How deep zips may be inside each other. Many downloads are a zip that holds a pk3.
const MAX_DEPTH: usize = 3;
/// WADs in folders with these names are not part of the game as its author meant it.
#[rustfmt::skip]
const SPARE_FOLDERS: [&str; 13] = [
    "alt", "alternate", "backup", "bonus", "dev", "extra", "extras", "old", "optional", "source", "sources", "src", "unused",
];

/// Returns what a zip adds to the game, in order.
pub fn unpack_zip(file: &File) -> Result<Vec<Part>> {
    let mut contents = ZipContents::default();
    contents.add_zip(file, 1)?;
    let mut parts = order::arrange(contents.wads);
    parts.extend(contents.others);
    ensure!(
        parts.iter().any(|part| !matches!(part, Part::Warning(_))),
        "{}: this zip has no WAD, no folder of lumps and no game folder; check that it is the right file",
        file.name
    );
    Ok(parts)
}

/// What has been unpacked from a zip, and from the zips inside it.
#[derive(Default)]
struct ZipContents {
    allowance: Allowance,
    wads: Vec<ZippedWad>,
    /// The parts that come after the WADs.
    others: Vec<Part>,
}

impl ZipContents {
    fn add_zip(&mut self, file: &File, depth: usize) -> Result<()> {
        let zip = &file.name;
        ensure!(depth <= MAX_DEPTH, "{zip}: it passes the limit of {MAX_DEPTH} zips inside each other; unpack it");
        let (mut reader, mut entries) = ZipReader::open(file, &mut self.allowance)?;
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        let all_entries = entries.clone();
        remove_outer_folders(&mut entries);

        let is_named_pk3 = has_extension(Path::new(zip), "pk3") || has_extension(Path::new(zip), "ipk3");
        // A TOML file deep in a pk3, or in a zip of WADs, is more likely a map's source than a map.
        let may_have_sources = is_named_pk3 || entries.iter().any(|entry| entry.has_extension(&["wad"]));
        let is_source = |entry: &Entry| may_have_sources && entry.folders().len() > 1;
        let is_game_folder = entries.iter().any(|entry| marks_game_folder(entry) && !is_source(entry));
        let is_pk3 = is_named_pk3 || entries.iter().any(is_in_pk3_folder);
        let (loose, others): (Vec<Entry>, Vec<Entry>) = entries.into_iter().partition(|entry| match is_game_folder {
            true => Library::reads_path(&entry.path),
            false => lumps::is_lump(entry, is_pk3),
        });

        let zip_stem = Path::new(zip).file_stem().unwrap_or_default().to_string_lossy();
        for entry in self.choose_archives(&others, !loose.is_empty()) {
            let unpacked = reader.read(&entry)?;
            if entry.has_extension(&["wad"]) {
                let wad = named_after_file(unpacked, &entry, is_named_pk3)?;
                self.wads.push(ZippedWad::new(wad, &entry, &zip_stem)?);
            } else {
                self.add_zip(&unpacked, depth + 1)?;
            }
        }
        if is_game_folder {
            self.others.push(Part::Folder(read_game_folder(&mut reader, &loose)?));
        } else if !loose.is_empty() {
            self.wads.push(ZippedWad::of_loose_lumps(lumps::pack(zip, &mut reader, loose)?)?);
        }
        let patch_entries = self.choose_patches(others);
        let patches = patches::read(zip, &mut reader, &patch_entries, &all_entries)?;
        self.others.extend(patches.into_iter().map(Part::Patch));
        Ok(())
    }

    /// Returns the WADs and pk3s to load. A zip inside, or a WAD in a spare folder, is used only if nothing else is.
    fn choose_archives(&mut self, entries: &[Entry], has_loose_content: bool) -> Vec<Entry> {
        let is_spare = |entry: &Entry| entry.has_extension(&["zip"]) || is_in_spare_folder(entry);
        let archives = entries.iter().filter(|entry| entry.has_extension(&["wad", "pk3", "ipk3", "zip"]));
        let (spare, wanted): (Vec<Entry>, Vec<Entry>) = archives.cloned().partition(is_spare);
        if wanted.is_empty() && !has_loose_content {
            return spare;
        }
        self.leave_out(spare);
        wanted
    }

    /// Returns the patches to load. A patch in a spare folder is used only if the zip has nothing else.
    fn choose_patches(&mut self, entries: Vec<Entry>) -> Vec<Entry> {
        let patches = entries.into_iter().filter(|entry| entry.has_extension(&patch_files::EXTENSIONS));
        let (spare, wanted): (Vec<Entry>, Vec<Entry>) = patches.partition(is_in_spare_folder);
        if wanted.is_empty() && self.wads.is_empty() && self.others.is_empty() {
            return spare;
        }
        self.leave_out(spare);
        wanted
    }

    fn leave_out(&mut self, spare: Vec<Entry>) {
        let message = "this is left out as an extra; to use it, unpack it and give it after the zip";
        self.others.extend(spare.into_iter().map(|entry| Part::Warning(FormatError::new(entry.name, message))));
    }
}

fn is_in_spare_folder(entry: &Entry) -> bool {
    entry.folders().iter().any(|name| SPARE_FOLDERS.contains(&name.as_str()))
}

/// Removes the folders that hold everything but the text files, as in a zip that was made of a folder.
fn remove_outer_folders(entries: &mut Vec<Entry>) {
    /// Each round reads every path, so a path of thousands of folders must not get a round for each.
    const MAX_OUTER_FOLDERS: usize = 8;
    let is_note = |entry: &Entry| entry.has_extension(&["txt", "md", "diz", "nfo"]) && !lumps::has_name_of_lump(entry);
    entries.retain(|entry| !is_note(entry));
    for _ in 0..MAX_OUTER_FOLDERS {
        let outer = BTreeSet::from_iter(entries.iter().map(|entry| entry.folders().into_iter().next()));
        let is_wrapper = |name: &String| !lumps::is_lump_folder(name) && !Library::reads_folder(name);
        if outer.len() != 1 || !outer.iter().flatten().any(is_wrapper) {
            return;
        }
        for entry in entries.iter_mut() {
            entry.path = entry.path.split_once('/').unwrap_or_default().1.to_owned();
        }
    }
}

/// Whether only a game folder would have this file: game.toml, a TOML map or a palette.
fn marks_game_folder(entry: &Entry) -> bool {
    Library::reads_path(&entry.path) && (entry.has_extension(&["toml"]) || entry.folders().is_empty())
}

fn is_in_pk3_folder(entry: &Entry) -> bool {
    entry.folders().first().is_some_and(|folder| folder == "maps" || lumps::is_lump_folder(folder))
}

/// In a pk3, `maps/NAME.wad` is the map NAME, whatever the map is called inside. A plain zip may have any WAD in a
/// folder of that name, so there NAME must look like a map's.
fn named_after_file(file: File, entry: &Entry, is_named_pk3: bool) -> Result<File> {
    let is_map_name = |name: &String| is_named_pk3 || is_episode_map(name) || is_numbered_map(name);
    let marker = WadArchive::marker_name(entry.stem()).filter(|name| entry.folders() == ["maps"] && is_map_name(name));
    let Some(marker) = marker else { return Ok(file) };
    let wad = WadArchive::open_leniently(file.clone())?;
    let has_other_name = matches!(Vec::from_iter(wad.map_names())[..], [only] if only != marker);
    Ok(if has_other_name { wad.with_map_renamed(0, &marker)? } else { file })
}

fn read_game_folder(reader: &mut ZipReader<'_>, entries: &[Entry]) -> Result<Vec<FolderFile>> {
    let listed = |entry: &Entry| FolderEntry { relative_path: entry.path.clone(), path: entry.name.clone().into() };
    let used = without_spare_sounds(entries.iter().map(listed).collect());
    let used = BTreeSet::from_iter(used.into_iter().map(|entry| entry.relative_path));
    let mut files = Vec::new();
    for entry in entries.iter().filter(|entry| used.contains(&entry.path)) {
        files.extend(file_unless_skipped(entry.path.clone(), reader.read(entry))?);
    }
    Ok(files)
}
