//! The ways in which a game can begin.

use std::path::{Path, PathBuf};

use anyhow::Result;
use formats::Library;

use super::flow::Phase;
use crate::course::{Course, Terms};
use crate::demo::{Playback, Prefer};
use crate::level::Level;
use crate::save;
use crate::sources::Sources;

pub struct Opening {
    pub sources: Sources,
    pub course: Course,
    pub level: Level,
    pub playback: Option<Playback>,
    pub(super) phase: Phase,
}

impl Opening {
    /// Straight into a map: with no name, the first.
    pub fn in_map(paths: &[PathBuf], map: Option<&str>, terms: Terms) -> Result<Self> {
        let (sources, stack) = Sources::read(paths)?;
        let course = Course::new(stack.library, terms);
        let level = Level::load(&course, map)?;
        course.terms.check(level.sim.rules())?;
        Ok(Self { sources, course, level, playback: None, phase: Phase::Playing })
    }

    /// The built-in game's first map with nobody in it, for trying things out.
    pub fn in_peace() -> Result<Self> {
        Self::in_map(&[], None, Terms { no_monsters: true, ..Terms::default() })
    }

    /// The library's first map, from the editor. No file is watched, and nothing is saved.
    pub fn of_trial(library: Library, terms: Terms) -> Result<Self> {
        let course = Course::new(library.clone(), terms);
        let level = Level::load(&course, None)?;
        Ok(Self { sources: Sources::of_trial(library), course, level, playback: None, phase: Phase::Playing })
    }

    /// At the title screen, if the game has one.
    pub fn or_title(self) -> Self {
        let has_title = self.sources.library.episode().title.is_some();
        Self { phase: if has_title { Phase::Title(0) } else { self.phase }, ..self }
    }

    pub fn of_demo(demo: &Path, paths: &[PathBuf]) -> Result<Self> {
        let (file, (sources, stack)) = (Playback::read(demo)?, Sources::read(paths)?);
        let (playback, course, map) = Playback::open(&file, stack, Prefer::Demo)?;
        Ok(Self {
            sources,
            level: Level::load(&course, Some(&map))?,
            course,
            playback: Some(playback),
            phase: Phase::Playing,
        })
    }

    pub fn of_save(save: &Path, paths: &[PathBuf]) -> Result<Self> {
        let (sources, _) = Sources::read(paths)?;
        let (course, level) = save::load(save, &sources.library)?;
        Ok(Self { sources, course, level, playback: None, phase: Phase::Playing })
    }
}
