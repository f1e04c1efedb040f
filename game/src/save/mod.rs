//! Saved games: where they are kept, and going on from one.

mod format;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use format::Save;
use formats::{File, Library, fold};
use sim::{Sim, Snapshot};
use world::TICKS_PER_SECOND;

use crate::course::Course;
use crate::files;
use crate::level::Level;
use crate::luggage::Luggage;
use crate::stack;

pub const SLOTS: u32 = 6;
const MAX_BYTES: u64 = 512 << 20;
const EXTENSION: &str = "save";

#[derive(Clone, Copy)]
pub enum Slot<'a> {
    Numbered(u32),
    Quick,
    /// One for each map, so that a new game does not wipe out an old one's progress.
    Auto(&'a str),
}

/// A save as the menus list it.
pub struct Listed {
    pub path: PathBuf,
    pub label: String,
    /// The second is a whole error if it cannot be loaded.
    pub summary: [String; 2],
}

/// One game's saves.
pub struct Shelf(PathBuf);

impl Shelf {
    /// In `saves`, under the name of the last of the game's files, and of any IWAD below it.
    pub fn new(data_folder: &Path, paths: &[PathBuf]) -> Self {
        let name = |path: &PathBuf| Some(plain(&path.canonicalize().ok()?.file_name()?.to_string_lossy()));
        let base = paths.iter().rev().skip(1).find(|path| stack::is_iwad(path));
        let names = Vec::from_iter(base.into_iter().chain(paths.last()).filter_map(name));
        Self(data_folder.join("saves").join(if names.is_empty() { "built-in".into() } else { names.join("-") }))
    }

    pub fn path(&self, slot: Slot<'_>) -> PathBuf {
        self.0.join(match slot {
            Slot::Numbered(number) => format!("slot-{number}.{EXTENSION}"),
            Slot::Quick => format!("quick.{EXTENSION}"),
            Slot::Auto(map) => format!("auto-{}.{EXTENSION}", plain(map)),
        })
    }

    /// The newest first.
    pub fn list(&self) -> Vec<Listed> {
        let entries = std::fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut paths = Vec::from_iter(entries.filter(|path| files::has_extension(path, EXTENSION)));
        paths.sort_by_cached_key(|path| {
            (std::cmp::Reverse(path.metadata().and_then(|about| about.modified()).ok()), path.clone())
        });
        let listed = |path: PathBuf| {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let label = match stem.split_once('-') {
                Some(("slot", number)) => format!("Slot {number}"),
                Some(("auto", _)) => "Autosave".into(),
                _ if stem == "quick" => "Quick save".into(),
                _ => stem.to_string(),
            };
            let summary =
                read(&path).map_or_else(|error| ["Cannot be loaded".into(), error.to_string()], |save| save.summary);
            Listed { path, label, summary }
        };
        paths.into_iter().map(listed).collect()
    }

    /// It takes the place only of a save that this game could load.
    pub fn write(&self, slot: Slot<'_>, course: &Course, sim: &Sim) -> Result<()> {
        let (path, map) = (self.path(slot), sim.map());
        if path.exists() {
            let check = |old: Save| old.luggage.check_wads(&path.display().to_string(), course.library.wads());
            read(&path).and_then(check).context("the file in this slot is kept; move it away, or use another slot")?;
        }
        let ([kills, monsters], skill) = (sim.tally().kills, &sim.rules()[sim.skill()].title);
        let details = format!(
            "{skill}. {} played, health {}, {kills} of {monsters} killed.",
            clock(sim.ticks()),
            sim.avatar().health
        );
        let luggage = Luggage::of(course, &map.name, usize::MAX)?;
        let save = Save {
            summary: [map.title.clone(), details],
            luggage,
            entry: course.entry.clone(),
            snapshot: sim.snapshot(),
        };
        files::replace_with_folders(&path, save.to_text()?.as_bytes())
    }
}

/// A name that is safe as one part of a path, on every platform.
fn plain(name: &str) -> String {
    fold(name).chars().take(60).map(|letter| if letter.is_alphanumeric() { letter } else { '-' }).collect()
}

/// Minutes and seconds.
pub fn clock(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn is_save(start: &[u8]) -> bool {
    start.starts_with(format::SIGNATURE.as_bytes())
}

fn read(path: &Path) -> Result<Save> {
    Save::parse(&files::read(path, MAX_BYTES, "a save")?)
}

/// On the map and rules that it carries, with the library's pictures.
pub fn load(path: &Path, library: &Library) -> Result<(Course, Level)> {
    let file = files::read(path, MAX_BYTES, "a save")?;
    let (course, map, snapshot) = unpack(&file, library)?;
    let mut level = Level::load(&course, Some(&map)).with_context(|| format!("{} cannot be loaded", file.name))?;
    ensure!(level.sim.restore(snapshot), format::damaged(&file.name));
    Ok((course, level))
}

/// Its course, the map that it is on, and how things stand there.
pub fn unpack(file: &File, library: &Library) -> Result<(Course, String, Snapshot)> {
    let Save { luggage, entry, snapshot, .. } = Save::parse(file)?;
    let mut course = Course { library: library.clone(), terms: luggage.terms.clone(), entry };
    luggage.unpack_rules(&file.name, &mut course.library, &[])?;
    luggage.unpack_maps(&file.name, &mut course.library);
    Ok((course, luggage.map, snapshot))
}
