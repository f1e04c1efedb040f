//! One game's saves: its slots, listing them, and writing them.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use formats::Library;

use super::envelope::VerifiedSave;
use super::format::SaveContents;
use super::game_folder::{EXTENSION, GameFolder, GameIdentity, safe_name, saves_in};
use super::{OpenedSave, Summary, WadCheck, format, read_file, version_1};
use crate::{content, files};

pub const SLOTS: u32 = 6;
const QUICK_SAVE: &str = "quick.save";
/// The quick save of a test run. This file is used when `QUICK_SAVE` holds the save of a real run.
const TEST_QUICK_SAVE: &str = "quick-test.save";
/// This many exit saves are kept, so that a short visit to a game does not replace the last long one.
const EXIT_SAVES: u32 = 5;

#[derive(Clone, Copy)]
pub enum SaveSlot {
    Numbered(u32),
    Quick,
    /// Written on entering a map. Each map has its own file, so a new game does not erase an old game's progress.
    Autosave,
    /// Written on leaving a game that has unsaved progress.
    ExitSave,
}

/// A save as the menus list it.
pub struct ListedSave {
    pub path: PathBuf,
    pub label: String,
    /// What the menus show. If the save cannot be loaded, `details` holds the error message.
    pub summary: Summary,
    pub is_readable: bool,
    /// When the file was written.
    pub date: Option<SystemTime>,
}

impl ListedSave {
    fn read(path: PathBuf, label: String) -> Self {
        let summary = format::read_summary(&path);
        let is_readable = summary.is_ok();
        let summary = summary.unwrap_or_else(|error| Summary {
            title: "Cannot be loaded".into(),
            details: error.to_string(),
            is_test_run: false,
            picture: None,
        });
        Self { label, summary, is_readable, date: modified(&path), path }
    }
}

pub struct SaveDirectory {
    /// The folder that holds every game's folder.
    saves: PathBuf,
    game_files: Vec<PathBuf>,
    /// The first of `game_files` is a base game that the player did not name.
    has_found_base_game: bool,
    library: Library,
    /// The game's identity. Computing it reads the game's files again, so that is done on first use.
    identity: OnceCell<GameIdentity>,
}

impl SaveDirectory {
    pub fn new(data_folder: &Path, game_files: &[PathBuf], library: &Library) -> Self {
        Self {
            saves: data_folder.join("saves"),
            game_files: game_files.to_owned(),
            has_found_base_game: false,
            library: library.clone(),
            identity: OnceCell::new(),
        }
    }

    /// Also lists the saves that an older release made on the other files alone, since it looked for no base game.
    #[must_use]
    pub fn with_found_base_game(self, has_found_base_game: bool) -> Self {
        Self { has_found_base_game, ..self }
    }

    /// Records what the game's files hold now, so that they are still recognised if they are renamed later.
    pub fn note_game_files(&mut self, library: &Library) {
        self.library = library.clone();
        self.identity.take();
        let folder = self.folder();
        if (folder.path.exists() || !folder.older.is_empty())
            && let Err(error) = folder.claim()
        {
            log::warn!("{error:#}");
        }
    }

    /// The save in a numbered slot, if there is one.
    pub fn slot(&self, number: u32) -> Option<ListedSave> {
        let path = self.folder().path.join(slot_file(number));
        path.exists().then(|| ListedSave::read(path.clone(), label(&path)))
    }

    /// The save to continue from: the newest one of a real run, or else the newest one of a test run.
    pub fn latest(&self) -> Option<ListedSave> {
        let readable = self.list().into_iter().filter(|save| save.is_readable);
        readable.min_by_key(|save| save.summary.is_test_run)
    }

    /// Every save, the newest first.
    pub fn list(&self) -> Vec<ListedSave> {
        let GameFolder { path: own, older, .. } = self.folder();
        let mut paths = Vec::from_iter(older.iter().chain([&own]).flat_map(|folder| saves_in(folder)));
        paths.sort_by_cached_key(|path| (Reverse(modified(path)), path.clone()));
        let listed = |path: PathBuf| {
            let remark = if path.starts_with(&own) { "" } else { " (older)" };
            let label = label(&path) + remark;
            ListedSave::read(path, label)
        };
        paths.into_iter().map(listed).collect()
    }

    /// Finds the quick save for a real run or a test run. Falls back to one in the folder of an older release.
    pub fn quick_save(&self, is_test_run: bool) -> Option<PathBuf> {
        let folder = self.folder();
        let test_save = is_test_run.then(|| folder.path.join(TEST_QUICK_SAVE));
        let usual_saves = [&folder.path].into_iter().chain(&folder.older).map(|folder| folder.join(QUICK_SAVE));
        test_save.into_iter().chain(usual_saves).find(|path| path.exists())
    }

    /// Writes a save and returns its path. A file that is damaged or from a newer release is never replaced.
    pub fn write(&self, slot: SaveSlot, contents: SaveContents<'_>) -> Result<PathBuf> {
        let SaveContents { campaign, sim, .. } = contents;
        let folder = self.folder();
        let prefix = if campaign.is_test_run { "test-" } else { "" };
        let path = match slot {
            SaveSlot::Numbered(number) => folder.path.join(slot_file(number)),
            SaveSlot::Quick => quick_save_path(&folder.path, campaign.is_test_run),
            SaveSlot::Autosave => folder.path.join(format!("{prefix}auto-{}.{EXTENSION}", safe_name(&sim.map().name))),
            SaveSlot::ExitSave => exit_save_path(&folder.path, prefix),
        };
        check_replaceable(&path).context("the file in this slot is kept; move it away, or use another slot")?;
        let text = format::to_text(contents)?;
        folder.claim()?;
        files::replace_with_folders(&path, text.as_bytes())?;
        Ok(path)
    }

    /// Opens a save that [`list`](Self::list) or [`write`](Self::write) gave. A save that was made with no base game
    /// is opened with none.
    pub fn open(&self, path: &Path, library: &Library) -> Result<OpenedSave> {
        let file = read_file(path)?;
        if self.has_found_base_game && format::recorded_wads(&file)?.len() + 1 == library.wads().len() {
            return OpenedSave::open(&file, &content::load(&self.game_files[1..])?.library, WadCheck::AnyWads);
        }
        OpenedSave::open(&file, library, WadCheck::AnyWads)
    }

    /// Finds the game's folder. The result is not cached, because another Pilaster may claim a folder at any time.
    fn folder(&self) -> GameFolder {
        let identify = || {
            let mut older_folders = version_1::folders(&self.saves, &self.game_files, &self.library);
            if self.has_found_base_game {
                older_folders.extend(version_1::folders(&self.saves, &self.game_files[1..], &self.library));
            }
            GameIdentity::new(&self.game_files, &older_folders)
        };
        self.identity.get_or_init(identify).find_folder(&self.saves)
    }
}

fn check_replaceable(path: &Path) -> Result<()> {
    if path.exists() {
        VerifiedSave::new(&read_file(path)?)?;
    }
    Ok(())
}

/// Chooses the quick save's file. A game that is always started with `--map` has only test runs, and those runs use the
/// usual file.
fn quick_save_path(folder: &Path, is_test_run: bool) -> PathBuf {
    let usual = folder.join(QUICK_SAVE);
    let for_tests = folder.join(TEST_QUICK_SAVE);
    let holds_real_run = || format::read_summary(&usual).is_ok_and(|summary| !summary.is_test_run);
    if is_test_run && (for_tests.exists() || holds_real_run()) { for_tests } else { usual }
}

/// Chooses the exit save's file: the first unused one, or else the oldest that may be replaced.
fn exit_save_path(folder: &Path, prefix: &str) -> PathBuf {
    let path = |number: u32| folder.join(format!("{prefix}exit-{number}.{EXTENSION}"));
    let mut paths = Vec::from_iter((1..=EXIT_SAVES).map(path));
    paths.sort_by_cached_key(|path| modified(path));
    paths.into_iter().find(|path| check_replaceable(path).is_ok()).unwrap_or_else(|| path(1))
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|about| about.modified()).ok()
}

fn slot_file(number: u32) -> String {
    format!("slot-{number}.{EXTENSION}")
}

fn label(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    match Vec::from_iter(stem.splitn(3, '-'))[..] {
        ["slot", number] => format!("Slot {number}"),
        ["quick"] => "Quick save".into(),
        ["auto", _, ..] => "Autosave".into(),
        ["quick", "test"] => "Test quick save".into(),
        ["exit", _] => "Exit save".into(),
        ["test", "auto", _] => "Test autosave".into(),
        ["test", "exit", _] => "Test exit save".into(),
        _ => stem.to_string(),
    }
}
