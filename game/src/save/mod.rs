//! Saved games: their format, where they are kept, and going on from one.

mod directory;
mod format;
mod game_folder;
mod version_1;

use std::path::Path;

use anyhow::{Context, Result, ensure};
pub use directory::{ListedSave, SLOTS, SaveDirectory, Slot};
pub use format::{is_save, to_text};
use formats::{File, Library};
use sim::{Sim, Snapshot};
use world::TICKS_PER_SECOND;

use crate::course::Course;
use crate::files;
use crate::level::Level;

const MAX_BYTES: u64 = 512 << 20;

/// Whether a save is refused when the game's WADs are not those that it was made on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WadCheck {
    /// For a save that the user has named. Its WADs may have been renamed or rebuilt.
    SameWads,
    /// For a save in the game's own directory, which is this game's whatever has become of its WADs.
    AnyWads,
}

/// A save of any version, ready to be played on.
pub struct OpenedSave {
    /// The file's name, for messages.
    name: String,
    /// Its library has the save's own map and rules.
    pub course: Course,
    map: String,
    snapshot: Snapshot,
    /// The game's hash when it was saved, if the file has it.
    pub hash: Option<u64>,
}

impl OpenedSave {
    pub fn read(path: &Path, library: &Library, check: WadCheck) -> Result<Self> {
        Self::open(&read_file(path)?, library, check)
    }

    /// `library` gives the save its pictures and sounds, and the maps that come after its own.
    pub fn open(file: &File, library: &Library, check: WadCheck) -> Result<Self> {
        format::open(file, library, check)
    }

    pub fn resume(&self) -> Result<Level> {
        let mut level = Level::load(&self.course, Some(&self.map)).with_context(|| self.cannot_load())?;
        self.restore(&mut level.sim)?;
        Ok(level)
    }

    /// Like [`resume`](Self::resume), but with no pictures.
    pub fn resume_unseen(&self) -> Result<Sim> {
        let mut sim = self.course.begin_unseen(&self.map).with_context(|| self.cannot_load())?;
        self.restore(&mut sim)?;
        Ok(sim)
    }

    fn restore(&self, sim: &mut Sim) -> Result<()> {
        ensure!(sim.restore(&self.snapshot), damaged(&self.name));
        Ok(())
    }

    fn cannot_load(&self) -> String {
        format!("{} cannot be loaded", self.name)
    }
}

/// What the menus show of a save.
pub struct Summary {
    pub title: String,
    pub details: String,
    pub is_test_run: bool,
}

/// Minutes and seconds.
pub fn clock(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn read_file(path: &Path) -> Result<File> {
    files::read(path, MAX_BYTES, "a save")
}

fn damaged(name: &str) -> String {
    format!("{name}: this save is damaged, and has been left as it is; load another")
}

/// The error for a save that is opened with the wrong WADs. `made_on` has the names of its own.
fn other_wads(name: &str, made_on: &[&str], given: &[File]) -> String {
    match given.first() {
        Some(wad) if made_on.is_empty() => format!("{name}: it was made with no WAD; leave out {}", wad.name),
        _ => format!("{name}: it was made on {}; give just those WADs, in that order", made_on.join(" ")),
    }
}
