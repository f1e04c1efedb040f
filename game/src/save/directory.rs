//! One game's saves: its slots, listing them, and writing them.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use formats::Library;
use sim::Sim;

use super::format::{self, Checked};
use super::game_folder::{GameFolder, GameIdentity, safe_name};
use super::{OpenedSave, Summary, WadCheck, read_file, version_1};
use crate::course::Course;
use crate::files;

pub const SLOTS: u32 = 6;
const EXTENSION: &str = "save";
const QUICK_SAVE: &str = "quick.save";

#[derive(Clone, Copy)]
pub enum Slot {
    Numbered(u32),
    Quick,
    /// Made on arriving in a map. Each map has its own, so that a new game does not wipe out an old one's progress.
    Arrival,
    /// Made on leaving a game that has unsaved progress.
    Leaving,
}

/// A save as the menus list it.
pub struct ListedSave {
    pub path: PathBuf,
    pub label: String,
    /// For a save that cannot be loaded, its details are the error.
    pub summary: Summary,
}

pub struct SaveDirectory {
    /// The folder that holds every game's folder.
    saves: PathBuf,
    game_files: Vec<PathBuf>,
    /// These two take reading the game's files again, so they wait until they are needed.
    identity: OnceCell<GameIdentity>,
    older_folders: OnceCell<Vec<PathBuf>>,
}

impl SaveDirectory {
    pub fn new(data_folder: &Path, game_files: &[PathBuf]) -> Self {
        Self {
            saves: data_folder.join("saves"),
            game_files: game_files.to_owned(),
            identity: OnceCell::new(),
            older_folders: OnceCell::new(),
        }
    }

    /// Records what the game's files hold now, so that they are still recognised if they are renamed later.
    pub fn note_game_files(&mut self) {
        self.identity.take();
        let folder = self.folder();
        if folder.path.exists()
            && let Err(error) = folder.claim()
        {
            log::warn!("{error:#}");
        }
    }

    /// The summary of the save in a numbered slot, if there is one.
    pub fn slot_summary(&self, number: u32) -> Option<Summary> {
        let path = self.folder().path.join(slot_file(number));
        path.exists().then(|| summary(&path))
    }

    /// Every save, the newest first.
    pub fn list(&self, library: &Library) -> Vec<ListedSave> {
        let own = self.folder().path;
        let older = self.older_folders(library).iter().filter(|&folder| *folder != own);
        let mut paths = Vec::from_iter(older.chain([&own]).flat_map(|folder| saves_in(folder)));
        paths.sort_by_cached_key(|path| {
            (Reverse(path.metadata().and_then(|about| about.modified()).ok()), path.clone())
        });
        let listed = |path: PathBuf| {
            let remark = if path.starts_with(&own) { "" } else { " (older)" };
            ListedSave { label: label(&path) + remark, summary: summary(&path), path }
        };
        paths.into_iter().map(listed).collect()
    }

    /// The game's own quick save. With none, the one in its folder of an older release will do.
    pub fn quick_save(&self, library: &Library) -> Option<PathBuf> {
        let own = self.folder().path.join(QUICK_SAVE);
        if own.exists() {
            return Some(own);
        }
        self.older_folders(library).iter().map(|folder| folder.join(QUICK_SAVE)).find(|path| path.exists())
    }

    /// Gives the save's path. A file that is damaged or from a newer release is never replaced.
    pub fn write(&self, slot: Slot, course: &Course, sim: &Sim) -> Result<PathBuf> {
        let folder = self.folder();
        let prefix = if course.is_test_run { "test-" } else { "" };
        let path = folder.path.join(match slot {
            Slot::Numbered(number) => slot_file(number),
            Slot::Quick => QUICK_SAVE.into(),
            Slot::Arrival => format!("{prefix}auto-{}.{EXTENSION}", safe_name(&sim.map().name)),
            Slot::Leaving => format!("{prefix}exit.{EXTENSION}"),
        });
        if path.exists() {
            let old = read_file(&path).and_then(|file| Checked::new(&file));
            old.context("the file in this slot is kept; move it away, or use another slot")?;
        }
        let text = format::to_text(course, sim)?;
        folder.claim()?;
        files::replace_with_folders(&path, text.as_bytes())?;
        Ok(path)
    }

    /// Opens a save that [`list`](Self::list) or [`write`](Self::write) gave.
    pub fn open(&self, path: &Path, library: &Library) -> Result<OpenedSave> {
        OpenedSave::read(path, library, WadCheck::AnyWads)
    }

    /// Another Pilaster may claim a folder at any time, so it is looked for afresh.
    fn folder(&self) -> GameFolder {
        self.identity.get_or_init(|| GameIdentity::of(&self.game_files)).find_folder(&self.saves)
    }

    fn older_folders(&self, library: &Library) -> &[PathBuf] {
        self.older_folders.get_or_init(|| version_1::folders(&self.saves, &self.game_files, library))
    }
}

pub fn saves_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| files::has_extension(path, EXTENSION))
}

fn slot_file(number: u32) -> String {
    format!("slot-{number}.{EXTENSION}")
}

fn summary(path: &Path) -> Summary {
    format::read_summary(path)
        .unwrap_or_else(|error| Summary { title: "Cannot be loaded".into(), details: error.to_string() })
}

fn label(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    match Vec::from_iter(stem.splitn(3, '-'))[..] {
        ["slot", number] => format!("Slot {number}"),
        ["quick"] => "Quick save".into(),
        ["auto", _, ..] => "Autosave".into(),
        ["exit"] => "Last exit".into(),
        ["test", "auto", _] => "Test autosave".into(),
        ["test", "exit"] => "Test exit".into(),
        _ => stem.to_string(),
    }
}
