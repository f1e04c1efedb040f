//! Saved games: their format, where they are stored, and how a game resumes from one.

mod directory;
mod envelope;
mod format;
mod game_folder;
mod marks;
mod picture;
mod version_1;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
pub use directory::{ListedSave, SLOTS, SaveDirectory, SaveSlot};
pub(crate) use format::recorded_wads;
pub use format::{SaveContents, to_text};
use formats::{File, Library};
pub use picture::SavePicture;
use pilaster_api::gameplay::GameplayPlugin;
use pilaster_api::world::EventKind;
use sim::Snapshot;
use world::TICKS_PER_SECOND;

use crate::campaign::Campaign;
use crate::effects::Marks;
use crate::files;
use crate::gameplay::check_behaviours;
use crate::level::{ActiveLevel, Pictures};

const MAX_BYTES: u64 = 512 << 20;

/// Whether a save is refused when the game's WADs are not those that it was made on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WadCheck {
    /// The WADs must match, but may have been renamed or rebuilt. Used for a save that the user has named.
    SameWads,
    /// Any WADs are accepted. Used for a save in the game's own directory, which is known to belong to this game.
    AnyWads,
}

/// A parsed save of any version, ready to be resumed.
pub struct OpenedSave {
    /// The file's name, for messages.
    name: String,
    /// The campaign to resume. The campaign's library holds the save's own map and rules.
    pub campaign: Campaign,
    map: String,
    snapshot: Snapshot,
    marks: Marks,
    /// The game's hash when it was saved, if the file has it.
    pub hash: Option<u64>,
}

impl OpenedSave {
    pub fn read(path: &Path, library: &Library, check: WadCheck) -> Result<Self> {
        Self::open(&read_file(path)?, library, check)
    }

    /// Parses a save. `library` supplies the pictures, the sounds, and the maps that follow the saved map.
    pub fn open(file: &File, library: &Library, check: WadCheck) -> Result<Self> {
        format::open(file, library, check)
    }

    /// Finds the gameplay plugins that the save needs.
    pub fn with_gameplay(mut self, available: &[GameplayPlugin]) -> Result<Self> {
        self.campaign.find_gameplay(available, &self.file_name())?;
        Ok(self)
    }

    /// Loads the save's map, and restores the saved state.
    pub fn resume(&self, pictures: Pictures) -> Result<ActiveLevel> {
        let level = ActiveLevel::load(&self.campaign, Some(&self.map), pictures);
        // The save's rules fitted the plugins when it was written.
        if level.is_err()
            && let Ok(rules) = self.campaign.library.read_rules()
            && let Err(error) = check_behaviours(&rules, &self.campaign.gameplay.plugins)
        {
            bail!(self.other_build_message(&self.campaign.gameplay.names.join(" or "), &error.to_string()));
        }
        let mut level = level.with_context(|| format!("{} cannot be loaded", self.name))?;
        if let Some((plugin, reason)) = level.sim.unreadable_states(&self.snapshot.gameplay).first() {
            bail!(self.other_build_message(plugin, reason));
        }
        ensure!(level.restore(&self.snapshot, &self.marks), damaged_message(&self.name));
        level.post_event(EventKind::Load);
        Ok(level)
    }

    /// The save's name without its folders.
    fn file_name(&self) -> String {
        Path::new(&self.name).file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn other_build_message(&self, plugin: &str, reason: &str) -> String {
        let name = self.file_name();
        let reason = reason.replace(&self.name, &name);
        format!(
            "{name}: it was made with another build of the plugin {plugin}; use that build, or start a new game ({reason})"
        )
    }
}

/// What the menus show of a save.
pub struct Summary {
    pub title: String,
    pub details: String,
    pub is_test_run: bool,
    /// The names of the gameplay plugins that the save needs.
    pub gameplay_plugins: Vec<String>,
    /// Saves from 0.1.0 have no picture.
    pub picture: Option<SavePicture>,
}

/// Formats a number of ticks as a time, such as `2:05` or `1:02:05`.
pub fn format_play_time(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    let minutes = seconds / 60;
    if minutes < 60 {
        format!("{minutes}:{:02}", seconds % 60)
    } else {
        format!("{}:{:02}:{:02}", minutes / 60, minutes % 60, seconds % 60)
    }
}

pub(crate) fn read_file(path: &Path) -> Result<File> {
    files::read(path, MAX_BYTES, "a save")
}

fn damaged_message(name: &str) -> String {
    format!("{name}: this save is damaged, and has been left as it is; load another")
}

/// The error message for a save that is opened with the wrong WADs. `made_on` names the WADs that it needs.
fn wrong_wads_message(name: &str, made_on: &[&str], given: &[File]) -> String {
    match given.first() {
        Some(wad) if made_on.is_empty() => format!("{name}: it was made with no WAD; leave out {}", wad.name),
        _ => format!("{name}: it was made on {}; give just those WADs, in that order", made_on.join(" ")),
    }
}
