//! Takes up the game's files when they have been saved from elsewhere.

use std::time::Duration;

use anyhow::Result;
use formats::Library;
use world::Pose;

use super::Game;
use super::flow::Phase;
use crate::course::Course;
use crate::level::Level;

impl Game {
    pub(super) fn watch_sources(&mut self, elapsed: Duration) {
        match self.sources.watch(elapsed).map(|library| self.reload(library?)) {
            Some(Ok(())) => {
                self.notices.add("files".into(), "Reloaded".into(), false);
                self.level
                    .warnings
                    .iter()
                    .take(2)
                    .for_each(|warning| self.notices.add("files".into(), warning.clone(), true));
            }
            Some(Err(error)) => self.report("files", format!("{error:#} (the game goes on as it was)")),
            None => {}
        }
    }

    /// New pictures and sounds change nothing else. A new map or rules begin the map again, round the player.
    fn reload(&mut self, library: Library) -> Result<()> {
        let (sim, old) = (&self.level.sim, &self.sources.library);
        if self.playback.is_some() {
            library.read_rules()?;
            self.sources.library = library;
            return Ok(());
        }
        let texts = |library: &Library| {
            let files = library.map_file(&sim.map().name).into_iter().chain(library.rules()).chain(library.wads());
            Vec::from_iter(files.map(|file| file.bytes.clone()))
        };
        let maps = |library: &Library| {
            Vec::from_iter(library.map_names().filter_map(|name| Some(library.map_file(name)?.bytes.clone())))
        };
        let is_same_game = texts(&library) == texts(old);
        let mut course = Course { library: library.clone(), ..self.course.clone() };
        if is_same_game {
            // They may be a save's own.
            course.library.replace_rules(self.course.library.rules().to_vec())?;
            self.course
                .library
                .map_file(&sim.map().name)
                .into_iter()
                .for_each(|map| course.library.replace_map(&sim.map().name, map.clone()));
        }
        let held =
            Course { entry: sim.avatar().is_alive().then(|| sim.carry()).or(course.entry.clone()), ..course.clone() };
        let mut level = Level::load(&held, Some(&sim.map().name))?;
        if !(is_same_game && level.sim.restore(&sim.snapshot())) {
            let camera = sim.camera();
            level.sim.place_player_near(Pose { at: camera.at, angle: camera.angle });
            level.sim.set_pitch(camera.pitch);
        }
        // A recording carries the later maps as they were.
        if !is_same_game || maps(&library) != maps(old) {
            self.leave_demos("a map or the rules have changed");
            course.is_test_run = true;
        }
        self.sources.library = library;
        // After an edit to this map or the rules, a death must not bring the old ones back.
        let retry_save = self.saves.retry_save.take().filter(|_| is_same_game);
        self.enter(
            course,
            level,
            if matches!(self.phase, Phase::Tally | Phase::Story) { Phase::Playing } else { self.phase },
        );
        self.saves.retry_save = retry_save;
        if let Some(directory) = &mut self.saves.directory {
            directory.note_game_files(&self.sources.library);
        }
        Ok(())
    }
}
