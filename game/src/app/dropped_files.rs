//! Leaves one game for another, whose files are chosen in the menu or dropped on the window.

use std::path::PathBuf;

use anyhow::Result;
use pilaster_api::GraphicsBackend;
use session::content::is_base_game;

use super::Game;
use super::file_watch::watch_game_files;

impl Game {
    pub(super) fn take_dropped_files(&mut self, backend: &mut dyn GraphicsBackend) {
        let mut paths = Vec::from_iter(std::iter::from_fn(|| backend.take_dropped_file()));
        // A packed game has no menu that would lead back to it from another game.
        if paths.is_empty() || self.session.is_playtest() || self.settings.config.packed_game.is_some() {
            return;
        }
        paths.sort_by_key(|path| !is_base_game(path));
        self.close_menus_after(|game| game.switch_to(&paths));
    }

    /// If the files cannot be opened, the game goes on as it was.
    pub(super) fn switch_to(&mut self, paths: &[PathBuf]) -> Result<()> {
        // The watch begins first, so that a change during the loading is not missed.
        let watch = watch_game_files(paths);
        self.prepare_to_save();
        self.session.switch_to(paths, self.settings.config.data_folder.as_deref())?;
        self.game_files_watch = watch;
        Ok(())
    }
}
