//! Saving and loading in play.

use std::path::Path;

use anyhow::{Context, Result};

use super::Game;
use super::flow::{Phase, TOPIC};
use crate::actions::Action;
use crate::save::{self, Slot};

const NO_FOLDER: &str = "this game has no config file, and so no folder for saves";

impl Game {
    pub(super) fn may_save(&self) -> bool {
        matches!(self.phase, Phase::Playing | Phase::Tally)
            && self.playback.is_none()
            && self.level.sim.avatar().is_alive()
    }

    pub(super) fn save(&mut self, slot: Slot<'_>) -> Result<()> {
        if !self.may_save() {
            self.notices.add(TOPIC.into(), "This is no time to save".into(), false);
            return Ok(());
        }
        self.shelf.as_ref().context(NO_FOLDER)?.write(slot, &self.course, &self.level.sim)?;
        self.notices.add(TOPIC.into(), "Saved".into(), false);
        Ok(())
    }

    pub(super) fn quick_load(&mut self) -> Result<()> {
        let path = self.shelf.as_ref().context(NO_FOLDER)?.path(Slot::Quick);
        if !path.exists() {
            self.notices.add(
                TOPIC.into(),
                format!("There is no quick save yet; {} makes one", self.prompt(Action::QuickSave)),
                false,
            );
            return Ok(());
        }
        self.load(&path)
    }

    pub(super) fn load(&mut self, path: &Path) -> Result<()> {
        let (course, level) = save::load(path, &self.sources.library)?;
        self.leave_demos("a save has been loaded");
        self.enter(course, level, Phase::Playing);
        self.notices.add(TOPIC.into(), "Loaded".into(), false);
        Ok(())
    }
}
