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
use crate::campaign::Campaign;
use crate::{content, files};

pub const SLOTS: u32 = 6;
const QUICK_SAVE: &str = "quick";
/// The quick save of a test run. This file is used when `QUICK_SAVE` holds the save of a real run.
const TEST_QUICK_SAVE: &str = "quick-test";
/// The quick save of a run that has gone on after a gameplay plugin's fault.
const FAULT_QUICK_SAVE: &str = "fault-quick";
/// In a file's name, a longer list of plugins is replaced by its hash.
const MAX_PLUGIN_NAMES_BYTES: usize = 60;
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
            gameplay_plugins: Vec::new(),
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
    /// The name of the game's folder in `saves`, if that does not depend on `game_files`.
    fixed_subfolder: Option<String>,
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
            fixed_subfolder: None,
            library: library.clone(),
            identity: OnceCell::new(),
        }
    }

    /// Also lists the saves that an older release made on the other files alone, since it looked for no base game.
    #[must_use]
    pub fn with_found_base_game(self, has_found_base_game: bool) -> Self {
        Self { has_found_base_game, ..self }
    }

    /// Keeps the saves in this subfolder of `saves`. With `None`, the game's files decide the subfolder.
    #[must_use]
    pub fn with_fixed_subfolder(self, fixed_subfolder: Option<String>) -> Self {
        Self { fixed_subfolder, ..self }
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

    /// The save to continue from: the newest one of a real run, or else the newest one of a test run. Only saves
    /// for which `can_open` holds count.
    pub fn latest(&self, can_open: impl Fn(&Summary) -> bool) -> Option<ListedSave> {
        let readable = self.list().into_iter().filter(|save| save.is_readable && can_open(&save.summary));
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

    /// Finds the quick save for a run. Falls back to one in the folder of an older release.
    pub fn quick_save(&self, campaign: &Campaign) -> Option<PathBuf> {
        let folder = self.folder();
        if campaign.is_after_fault {
            let paths =
                [QUICK_SAVE, TEST_QUICK_SAVE, FAULT_QUICK_SAVE].map(|stem| run_file(&folder.path, stem, campaign));
            return paths.into_iter().filter(|path| path.exists()).max_by_key(|path| modified(path));
        }
        let test_save = campaign.is_test_run.then(|| run_file(&folder.path, TEST_QUICK_SAVE, campaign));
        let usual_saves =
            [&folder.path].into_iter().chain(&folder.older).map(|folder| run_file(folder, QUICK_SAVE, campaign));
        test_save.into_iter().chain(usual_saves).find(|path| path.exists())
    }

    /// Writes a save and returns its path. A file that is damaged or from a newer release is never replaced.
    pub fn write(&self, slot: SaveSlot, contents: SaveContents<'_>) -> Result<PathBuf> {
        let SaveContents { campaign, sim, .. } = contents;
        let folder = self.folder();
        let prefix = if campaign.is_after_fault {
            "fault-"
        } else if campaign.is_test_run {
            "test-"
        } else {
            ""
        };
        let path = match slot {
            SaveSlot::Numbered(number) => folder.path.join(slot_file(number)),
            SaveSlot::Quick => quick_save_path(&folder.path, campaign),
            SaveSlot::Autosave => {
                run_file(&folder.path, &format!("{prefix}auto-{}", safe_name(&sim.map().name)), campaign)
            }
            SaveSlot::ExitSave => exit_save_path(&folder.path, prefix, campaign),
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
        if let Some(name) = &self.fixed_subfolder {
            return GameFolder::fixed(self.saves.join(name));
        }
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
fn quick_save_path(folder: &Path, campaign: &Campaign) -> PathBuf {
    if campaign.is_after_fault {
        return run_file(folder, FAULT_QUICK_SAVE, campaign);
    }
    let usual = run_file(folder, QUICK_SAVE, campaign);
    let for_tests = run_file(folder, TEST_QUICK_SAVE, campaign);
    let holds_real_run = || format::read_summary(&usual).is_ok_and(|summary| !summary.is_test_run);
    if campaign.is_test_run && (for_tests.exists() || holds_real_run()) { for_tests } else { usual }
}

/// Chooses the exit save's file: the first unused one, or else the oldest that may be replaced.
fn exit_save_path(folder: &Path, prefix: &str, campaign: &Campaign) -> PathBuf {
    let path = |number: u32| run_file(folder, &format!("{prefix}exit-{number}"), campaign);
    let mut paths = Vec::from_iter((1..=EXIT_SAVES).map(path));
    paths.sort_by_cached_key(|path| modified(path));
    paths.into_iter().find(|path| check_replaceable(path).is_ok()).unwrap_or_else(|| path(1))
}

/// The path of a quick, automatic or exit save. Each set of gameplay plugins has its own, such as `quick+horde.save`.
fn run_file(folder: &Path, stem: &str, campaign: &Campaign) -> PathBuf {
    let names = campaign.gameplay.names.iter().map(|name| format!("+{}", name.replace('_', "-")));
    let mut plugins = String::from_iter(names);
    if plugins.len() > MAX_PLUGIN_NAMES_BYTES {
        plugins = format!("+{}", &files::sha256(plugins.as_bytes())[..16]);
    }
    folder.join(format!("{stem}{plugins}.{EXTENSION}"))
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|about| about.modified()).ok()
}

fn slot_file(number: u32) -> String {
    format!("slot-{number}.{EXTENSION}")
}

fn label(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let (kind, remark) = stem.split_once('+').map_or((&*stem, ""), |(kind, _)| (kind, " (plugin)"));
    match Vec::from_iter(kind.splitn(3, '-'))[..] {
        ["slot", number] => format!("Slot {number}"),
        ["quick"] => format!("Quick save{remark}"),
        ["auto", _, ..] => format!("Autosave{remark}"),
        ["quick", "test"] => "Test quick save".into(),
        ["exit", _] => format!("Exit save{remark}"),
        ["test", "auto", _] => "Test autosave".into(),
        ["test", "exit", _] => "Test exit save".into(),
        ["fault", _, ..] => "After a fault".into(),
        _ => stem.to_string(),
    }
}
