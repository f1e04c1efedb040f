//! The ways in which a game can begin.

use std::path::{Path, PathBuf};

use anyhow::Result;
use formats::Library;

use super::flow::Phase;
use crate::course::{Course, Terms};
use crate::demo::{Playback, Prefer};
use crate::level::Level;
use crate::save::{OpenedSave, SaveDirectory, WadCheck};
use crate::sources::Sources;

pub struct Opening {
    pub sources: Sources,
    pub course: Course,
    pub level: Level,
    pub playback: Option<Playback>,
    pub(super) phase: Phase,
    /// The save that the game goes on from.
    pub(super) save: Option<PathBuf>,
}

impl Opening {
    fn playing(sources: Sources, course: Course, level: Level) -> Self {
        Self { sources, course, level, playback: None, phase: Phase::Playing, save: None }
    }

    /// Straight into a map: with no name, the first.
    pub fn in_map(paths: &[PathBuf], map: Option<&str>, terms: Terms) -> Result<Self> {
        let (sources, stack) = Sources::read(paths)?;
        let mut course = Course::new(stack.library, terms);
        course.is_test_run |= map.is_some();
        let level = Level::load(&course, map)?;
        course.terms.check(level.sim.rules())?;
        Ok(Self::playing(sources, course, level))
    }

    /// The built-in game's first map with nobody in it, for trying things out.
    pub fn in_peace() -> Result<Self> {
        Self::in_map(&[], None, Terms { no_monsters: true, ..Terms::default() })
    }

    /// The library's first map, from the editor. No file is watched, and nothing is saved.
    pub fn of_trial(library: Library, terms: Terms) -> Result<Self> {
        let course = Course::new(library.clone(), terms);
        let level = Level::load(&course, None)?;
        Ok(Self::playing(Sources::of_trial(library), course, level))
    }

    /// At the title screen, if the game has one.
    pub fn or_title(self) -> Self {
        let has_title = self.sources.library.episode().title.is_some();
        Self { phase: if has_title { Phase::Title(0) } else { self.phase }, ..self }
    }

    pub fn of_demo(demo: &Path, paths: &[PathBuf]) -> Result<Self> {
        let (file, (sources, stack)) = (Playback::read(demo)?, Sources::read(paths)?);
        let (playback, course, map) = Playback::open(&file, stack, Prefer::Demo)?;
        let level = Level::load(&course, Some(&map))?;
        Ok(Self { playback: Some(playback), ..Self::playing(sources, course, level) })
    }

    pub fn of_save(path: &Path, paths: &[PathBuf]) -> Result<Self> {
        let (sources, _) = Sources::read(paths)?;
        let save = OpenedSave::read(path, &sources.library, WadCheck::SameWads)?;
        let level = save.resume()?;
        Ok(Self { save: Some(path.to_owned()), ..Self::playing(sources, save.course, level) })
    }

    /// Where this game's saves are kept. A playtest has none.
    pub(super) fn save_directory(&self, data_folder: Option<&Path>) -> Option<SaveDirectory> {
        let mut game_files = self.sources.paths.clone();
        // A save that was opened without its game's files is a game of its own, and must not replace another's saves.
        if !self.sources.library.has_map(&self.level.sim.map().name) {
            game_files.extend(self.save.clone());
        }
        data_folder
            .filter(|_| !self.sources.is_trial)
            .map(|folder| SaveDirectory::new(folder, &game_files, &self.sources.library))
    }
}
