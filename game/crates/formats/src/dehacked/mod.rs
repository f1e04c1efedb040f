//! Reads DeHackEd patches, with the additions of Boom (BEX), MBF, MBF21, DEHEXTRA and DSDHacked.
//!
//! Patches change a copy of Doom's tables, and `translate` turns the result into a rules file. Their texts, par times,
//! cheat codes and lump names go to the `Library`. docs/making/dehacked.md describes what is read.

mod bits;
mod changes;
mod cheats;
mod fault;
mod fields;
mod headers;
mod names;
mod original;
mod pointers;
mod reader;
mod source;
mod strings;
mod tables;
#[cfg(test)]
mod tests;
mod text_block;
mod translate;
mod values;
mod warnings;

use std::collections::BTreeMap;

use changes::Changes;
use headers::Header;
pub use names::Aliases;
use reader::{MAX_INCLUDES, Origin};
use source::{Lines, decode, is_comment};
pub use strings::{Strings, use_texts_of_game};
pub use tables::{DoomGame, Tables};
use warnings::Warnings;

use crate::interface::Cheat;
use crate::{File, FormatError};

/// The limit on all of a game's patches together.
pub const MAX_PATCH_BYTES: u64 = 8 << 20;
const MAX_PATCHES: usize = 256;

/// A patch that is a file of its own.
#[derive(Clone)]
pub struct PatchFile {
    pub file: File,
    /// The files that its `INCLUDE` lines name.
    pub included: Vec<File>,
}

impl PatchFile {
    /// Reads the files that the patch includes. `find` gets a name with no folders, and looks beside the patch.
    pub fn new<E>(file: File, mut find: impl FnMut(&str) -> Result<Option<File>, E>) -> Result<Self, E> {
        let text = if file.bytes.len() as u64 > MAX_PATCH_BYTES { String::new() } else { decode(&file.bytes) };
        let names = Lines::new(&text).filter_map(|line| match headers::read(line)? {
            Ok(Header::Include { name, .. }) => Some(name),
            _ => None,
        });
        let mut included = Vec::new();
        for name in names.take(MAX_INCLUDES) {
            included.extend(find(name)?);
        }
        Ok(Self { file, included })
    }

    /// The patch, and then the files that it includes.
    pub fn files(&self) -> impl Iterator<Item = &File> {
        [&self.file].into_iter().chain(&self.included)
    }
}

/// Whether a file that begins with these bytes looks like a patch.
pub fn is_patch(start: &[u8]) -> bool {
    let text = decode(start);
    let first_line = Lines::new(&text).find(|line| !line.is_empty() && !is_comment(line));
    first_line.is_some_and(|line| reader::is_preamble(line) || matches!(headers::read(line), Some(Ok(_))))
}

#[derive(Clone)]
pub struct ParTime {
    pub seconds: u32,
    /// The name of the WAD or the file whose patch has set it.
    pub source: String,
}

/// What all the patches so far say.
#[derive(Clone, Default)]
pub struct Patches {
    changes: Changes,
    /// By each map's folded name.
    par_times: BTreeMap<String, ParTime>,
    warnings: Warnings,
    count: usize,
    total_bytes: u64,
    /// The warning about the first patch that has passed the limits.
    past_limits: Option<FormatError>,
}

impl Patches {
    /// `place` names the lump, and `wad` the WAD that it is in.
    pub fn read_lump(&mut self, wad: &str, place: &str, bytes: &[u8]) {
        if self.has_room(place, bytes.len()) {
            reader::read(place, bytes, Origin::Lump, &mut self.changes, &mut self.warnings);
            self.take_par_times(wad);
        }
    }

    /// Returns whether the patch was within the limits.
    pub fn read_file(&mut self, patch: &PatchFile) -> bool {
        let File { name, bytes } = &patch.file;
        let has_room = self.has_room(name, patch.files().map(|file| file.bytes.len()).sum());
        if has_room {
            reader::read(name, bytes, Origin::File(&patch.included), &mut self.changes, &mut self.warnings);
            self.take_par_times(name);
        }
        has_room
    }

    fn has_room(&mut self, name: &str, bytes: usize) -> bool {
        self.count += 1;
        self.total_bytes += bytes as u64;
        if self.past_limits.is_none() && (self.count > MAX_PATCHES || self.total_bytes > MAX_PATCH_BYTES) {
            let message = format!(
                "this and any later patches are not read, since they pass the limit of {MAX_PATCHES} patches and {} \
                 MiB; use fewer or shorter ones",
                MAX_PATCH_BYTES >> 20
            );
            self.past_limits = Some(FormatError::new(name, message));
        }
        self.past_limits.is_none()
    }

    fn take_par_times(&mut self, source: &str) {
        for (map, seconds) in std::mem::take(&mut self.changes.par_times) {
            self.par_times.insert(map, ParTime { seconds, source: source.to_owned() });
        }
    }

    /// Returns the texts that have been read since the last call.
    pub fn take_strings(&mut self) -> Strings {
        std::mem::take(&mut self.changes.strings)
    }

    pub fn tables(&self) -> &Tables {
        &self.changes.tables
    }

    pub fn par_time(&self, folded_map: &str) -> Option<&ParTime> {
        self.par_times.get(folded_map)
    }

    pub fn change_cheat_codes(&self, cheats: &mut BTreeMap<String, Cheat>) {
        self.changes.cheat_codes.apply_to(cheats);
    }

    /// Returns the text of the rules file, if the tables have changed, and the aliases that Doom's rules need.
    pub fn translate(&mut self, game: Option<DoomGame>) -> (Option<String>, Aliases) {
        let mut tables = self.changes.tables.clone();
        let aliases = self.changes.lump_names.resolve(&mut tables);
        let has_changed = tables != *Tables::original();
        (has_changed.then(|| translate::rules(&tables, game, &mut self.warnings)), aliases)
    }

    /// Warns, for a game that lacks Doom's rules, that the changes to the tables do nothing.
    pub fn warn_of_unused_tables(&mut self) {
        self.warnings.about_first_change(
            "this game does not have Doom's things and weapons, so the changes to them do nothing; give a base game too",
        );
    }

    pub fn warnings(&self) -> Vec<FormatError> {
        self.warnings.to_errors().into_iter().chain(self.past_limits.clone()).collect()
    }
}
