//! Saves and loads during play, and keeps progress that would otherwise be lost.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use pilaster_api::host::SavedPluginData;
use pilaster_api::world::{EventKind, Phase};
use sim::{Command, Outcome};

use super::{NOTICE_TOPIC, Session};
use crate::save::{SaveContents, SaveDirectory, SavePicture, SaveSlot};

const NO_FOLDER: &str = "this game has no config file, and so no folder for saves";

/// Where the saves go, and whether the run in progress is in one.
#[derive(Default)]
pub struct SaveState {
    /// `None` for a game with no config file, and for the editor's playtest.
    directory: Option<SaveDirectory>,
    /// The folder that the player has chosen for saves, in the place of the data folder.
    chosen_folder: Option<PathBuf>,
    /// The name of this game's folder in `saves`, if that does not depend on the game's files.
    fixed_subfolder: Option<String>,
    /// The save that a death returns to: the last that the player made or loaded in this map.
    pub retry_save: Option<PathBuf>,
    /// The player has done nothing since the last save or load.
    pub is_saved: bool,
    /// The player has walked, fired or used something since the session was opened.
    has_acted: bool,
    /// The picture that the next saves will hold.
    picture: Option<SavePicture>,
}

impl SaveState {
    pub fn note_command(&mut self, command: &Command) {
        if command.forward != 0 || command.right != 0 || command.fire || command.operate {
            self.is_saved = false;
            self.has_acted = true;
        }
    }

    /// Call it after the player has made or loaded a save.
    pub fn note_save(&mut self, path: PathBuf) {
        self.retry_save = Some(path);
        self.is_saved = true;
    }
}

#[doc(hidden)]
impl Session {
    /// Makes every later call of `keep_saves_in` use this folder instead.
    pub fn choose_save_folder(&mut self, folder: Option<PathBuf>) {
        self.saves.chosen_folder = folder;
    }

    /// Makes every later call of `keep_saves_in` use this name for the game's own folder in `saves`.
    pub fn fix_save_subfolder(&mut self, name: String) {
        self.saves.fixed_subfolder = Some(name);
    }

    /// Keeps this game's saves under the user's data folder. With no folder, or in a playtest, nothing is saved.
    pub fn keep_saves_in(&mut self, data_folder: Option<&Path>) {
        let mut game_files = self.files.paths.clone();
        let mut fixed_subfolder = self.saves.fixed_subfolder.clone();
        // A save that was opened without its game's files is a game of its own, and must not replace another's saves.
        if !self.files.library.has_map(&self.level.sim.map().name) {
            game_files.extend(self.saves.retry_save.clone());
            fixed_subfolder = None;
        }
        let data_folder = self.saves.chosen_folder.as_deref().or(data_folder).filter(|_| !self.files.is_playtest);
        self.saves.directory = data_folder.map(|folder| {
            SaveDirectory::new(folder, &game_files, &self.files.library)
                .with_found_base_game(self.files.has_found_base_game)
                .with_fixed_subfolder(fixed_subfolder)
        });
    }

    pub fn save_directory(&self) -> Option<&SaveDirectory> {
        self.saves.directory.as_ref()
    }

    pub fn may_save(&self) -> bool {
        self.is_run_in_progress() && self.gameplay_fault().is_none()
    }

    /// Whether the game may go into a numbered slot. Those never hold a run that has gone on after a plugin's fault.
    pub fn may_save_in_slot(&self) -> bool {
        self.may_save() && !self.campaign.is_after_fault
    }

    fn is_run_in_progress(&self) -> bool {
        let sim = &self.level.sim;
        matches!(self.level.phase, Phase::Playing | Phase::Tally | Phase::Story)
            && self.demos.playback.is_none()
            && (sim.player_actor().is_alive() || sim.outcome() == Some(Outcome::Finished))
    }

    /// Whether leaving the game now would lose anything. That may be so even if it cannot be saved.
    pub fn has_unsaved_progress(&self) -> bool {
        self.is_run_in_progress() && !self.saves.is_saved && !self.files.is_playtest
    }

    /// Sets the marks on this map's automap, which the next saves will hold.
    pub fn set_automap_marks(&mut self, marks: [Option<[f64; 2]>; 9]) {
        if std::mem::replace(&mut self.campaign.automap_marks, marks) != marks {
            self.saves.is_saved = false;
            self.saves.has_acted = true;
        }
    }

    /// Sets the plugins' data that the next saves will hold.
    pub fn set_plugin_data(&mut self, data: SavedPluginData) {
        self.campaign.plugin_data = data;
    }

    /// Sets the picture that the next saves will hold.
    pub fn set_save_picture(&mut self, picture: SavePicture) {
        self.saves.picture = Some(picture);
    }

    fn save_contents(&self) -> SaveContents<'_> {
        let picture = self.saves.picture.as_ref();
        SaveContents { campaign: &self.campaign, sim: &self.level.sim, marks: self.level.marks(), picture }
    }

    pub fn save(&mut self, slot: SaveSlot) -> Result<()> {
        let is_allowed = if matches!(slot, SaveSlot::Numbered(_)) { self.may_save_in_slot() } else { self.may_save() };
        if !is_allowed {
            let has_fault = self.gameplay_fault().is_some() || self.campaign.is_after_fault;
            let cause = if has_fault { ", since a plugin has stopped" } else { "" };
            self.notify(NOTICE_TOPIC, format!("The game cannot be saved now{cause}"));
            return Ok(());
        }
        let path = self.save_directory().context(NO_FOLDER)?.write(slot, self.save_contents())?;
        self.saves.note_save(path);
        self.level.post_event(EventKind::Save);
        let remark =
            if self.campaign.is_after_fault { " apart from your other saves, since a plugin has failed" } else { "" };
        self.notify(NOTICE_TOPIC, format!("Saved{remark}"));
        Ok(())
    }

    /// Makes an exit save before the window closes or another game begins, unless the player has done nothing.
    pub fn save_before_leaving(&mut self) -> Result<()> {
        if self.saves.has_acted { self.write_exit_save() } else { Ok(()) }
    }

    /// Makes an exit save, if there is unsaved progress that can be saved.
    pub fn write_exit_save(&mut self) -> Result<()> {
        if let Some(directory) = &self.saves.directory
            && self.has_unsaved_progress()
            && self.may_save()
        {
            directory.write(SaveSlot::ExitSave, self.save_contents()).context("the game could not be saved")?;
        }
        Ok(())
    }

    /// The quick save of this run, if there is one.
    pub fn quick_save_path(&self) -> Result<Option<PathBuf>> {
        Ok(self.save_directory().context(NO_FOLDER)?.quick_save(&self.campaign))
    }

    /// Loads a save from this game's directory.
    pub fn load(&mut self, path: &Path) -> Result<()> {
        let save = self.save_directory().context(NO_FOLDER)?.open(path, &self.files.library)?;
        let has_plugins = self.has_gameplay_for(&save.campaign.gameplay.names);
        let save = match save.with_gameplay(&self.gameplay_for_saves()) {
            Err(error) if !has_plugins => bail!("{error}, or use the Plugins menu"),
            save => save?,
        };
        let level = save.resume(self.files.pictures)?;
        self.end_demos("a save has been loaded");
        self.enter_campaign(save.campaign, level, Phase::Playing);
        self.saves.note_save(path.to_owned());
        self.notify(NOTICE_TOPIC, "Loaded");
        self.announce_unused_gameplay();
        Ok(())
    }

    /// The save to load after a death. There is none while a demo is recorded, since a load would end the demo.
    pub fn retry_save(&self) -> Option<&Path> {
        self.saves.retry_save.as_deref().filter(|_| self.demos.recorder.is_none())
    }

    /// Saves on arriving in a map. The game goes on whether or not it can be saved.
    pub fn autosave(&mut self) {
        if let Some(directory) = &self.saves.directory
            && self.demos.playback.is_none()
            && self.gameplay_fault().is_none()
        {
            let saved = directory.write(SaveSlot::Autosave, self.save_contents());
            self.saves.is_saved = saved.is_ok();
            if saved.is_ok() {
                self.level.post_event(EventKind::Save);
            }
            self.report(saved.map(drop).context("there is no autosave for this map"));
        }
    }

    /// Records what the game's files hold now, so that its saves are still found after the files are renamed.
    pub(super) fn note_game_files(&mut self) {
        if let Some(directory) = &mut self.saves.directory {
            directory.note_game_files(&self.files.library);
        }
    }
}
