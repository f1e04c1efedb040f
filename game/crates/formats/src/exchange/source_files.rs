//! Names the files that a map's art, music and patches come from, so that an export can tell which it lacks.

use std::io::Cursor;

use super::losses::Losses;
use crate::{File, Library, Result, fold_name, wad};

/// A file's name without its folder.
pub fn short_name(file: &File) -> String {
    file.name.rsplit(['/', '\\']).next().unwrap_or_default().to_owned()
}

/// The names of the add-on WADs that hold more than maps, in the order of loading, and then those of the patches.
pub fn names(library: &Library) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for file in library.wads().iter().filter(|file| !wad::is_base_game(Cursor::new(&file.bytes[..]))) {
        let contents = wad::read(file, None)?;
        let mut lumps = [&contents.walls, &contents.flats, &contents.sprites, &contents.others].into_iter().flatten();
        if lumps.any(|lump| !wad::is_node_builder_lump(&lump.name)) {
            names.push(short_name(file));
        }
    }
    names.extend(library.patch_files().iter().map(short_name));
    Ok(names)
}

/// Lists how the library's files differ from those that a map was imported with.
pub fn compare(imported_with: &[String], library: &Library, losses: &mut Losses) {
    let files = library.wads().iter().chain(library.patch_files());
    let given = Vec::from_iter(files.map(|file| fold_name(&short_name(file))));
    let (found, missing): (Vec<String>, Vec<String>) =
        imported_with.iter().cloned().partition(|name| given.contains(&fold_name(name)));
    losses.add_serious("the art, music and patches of these files, which were not given (add them)", &missing);

    let mut rest = given.iter();
    if !found.iter().all(|name| rest.any(|other| *other == fold_name(name))) {
        losses.add_serious("which file overrides which (to keep that, give them in the order of the import)", &found);
    }
}
