//! Saving and loading in play, and keeping progress that would otherwise be lost.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sim::{Command, Outcome};

use super::Game;
use super::flow::{Phase, TOPIC};
use crate::actions::Action;
use crate::save::{SaveDirectory, Slot};

const NO_FOLDER: &str = "this game has no config file, and so no folder for saves";

/// How the run in progress stands to its saves.
#[derive(Default)]
pub struct SaveState {
    /// `None` for a game with no config file, and for the editor's playtest.
    pub directory: Option<SaveDirectory>,
    /// The save that a death returns to: the last that the player made or loaded in this map.
    pub retry_save: Option<PathBuf>,
    /// The player has done nothing since the last save or load.
    pub is_saved: bool,
    /// The player has walked, fired or used something, since the program started.
    pub has_acted: bool,
}

impl SaveState {
    pub fn note_command(&mut self, command: &Command) {
        let acts = command.forward != 0 || command.right != 0 || command.fire || command.operate;
        self.is_saved &= !acts;
        self.has_acted |= acts;
    }

    /// After the player has made or loaded a save.
    fn note_save(&mut self, path: PathBuf) {
        self.retry_save = Some(path);
        self.is_saved = true;
    }
}

impl Game {
    pub(super) fn may_save(&self) -> bool {
        let sim = &self.level.sim;
        matches!(self.phase, Phase::Playing | Phase::Tally | Phase::Story)
            && self.playback.is_none()
            && (sim.avatar().is_alive() || sim.outcome() == Some(Outcome::Finished))
    }

    /// Whether leaving the game now would drop anything.
    pub(super) fn has_unsaved_progress(&self) -> bool {
        self.may_save() && !self.saves.is_saved && !self.sources.is_trial
    }

    pub(super) fn save(&mut self, slot: Slot) -> Result<()> {
        if !self.may_save() {
            self.notices.add(TOPIC.into(), "This is no time to save".into(), false);
            return Ok(());
        }
        let path = self.save_directory()?.write(slot, &self.course, &self.level.sim)?;
        self.saves.note_save(path);
        self.notices.add(TOPIC.into(), "Saved".into(), false);
        Ok(())
    }

    /// Saves on arriving in a map. The game goes on whether or not it can be saved.
    pub(super) fn autosave(&mut self) {
        if let (Some(directory), None) = (&self.saves.directory, &self.playback) {
            let saved = directory.write(Slot::Arrival, &self.course, &self.level.sim);
            self.saves.is_saved = saved.is_ok();
            self.report_any(saved.map(drop).context("there is no autosave for this map"));
        }
    }

    /// Saves what the player has done, before the window closes or another game begins.
    pub(super) fn save_before_leaving(&mut self) -> Result<()> {
        if self.saves.has_acted { self.write_exit_save() } else { Ok(()) }
    }

    pub(super) fn write_exit_save(&mut self) -> Result<()> {
        if let Some(directory) = self.saves.directory.as_ref().filter(|_| self.has_unsaved_progress()) {
            directory.write(Slot::Leaving, &self.course, &self.level.sim).context("the game could not be saved")?;
        }
        Ok(())
    }

    pub(super) fn quick_load(&mut self) -> Result<()> {
        let Some(path) = self.save_directory()?.quick_save(self.course.is_test_run) else {
            let notice = format!("There is no quick save yet; {} makes one", self.prompt(Action::QuickSave));
            self.notices.add(TOPIC.into(), notice, false);
            return Ok(());
        };
        self.load(&path)
    }

    pub(super) fn load(&mut self, path: &Path) -> Result<()> {
        let save = self.save_directory()?.open(path, &self.sources.library)?;
        let level = save.resume()?;
        self.leave_demos("a save has been loaded");
        self.enter(save.course, level, Phase::Playing);
        self.saves.note_save(path.to_owned());
        self.notices.add(TOPIC.into(), "Loaded".into(), false);
        Ok(())
    }

    /// The save to load after a death. While a demo is recorded the map begins again, since a load would end the demo.
    pub(super) fn retry_save(&self) -> Option<&Path> {
        self.saves.retry_save.as_deref().filter(|_| self.recorder.is_none())
    }

    fn save_directory(&self) -> Result<&SaveDirectory> {
        self.saves.directory.as_ref().context(NO_FOLDER)
    }
}
