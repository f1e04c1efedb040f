//! Leaves one game for another, whose files are chosen in the menu or dropped on the window.

use std::path::PathBuf;

use anyhow::Result;
use pilaster_api::GraphicsBackend;
use session::content::{self, is_base_game};
use session::files;

use super::Game;
use super::file_watch::watch_game_files;
use crate::installed_games;

impl Game {
    pub(super) fn take_dropped_files(&mut self, backend: &mut dyn GraphicsBackend) {
        let mut paths = Vec::from_iter(std::iter::from_fn(|| backend.take_dropped_file()));
        if paths.is_empty() || self.session.is_playtest() {
            return;
        }
        // A WAD of maps goes over the base game in use, or else over an installed one that suits it.
        if paths.iter().all(|path| files::has_extension(path, "wad") && !is_base_game(path)) {
            let in_use = self.session.paths().iter().filter(|path| is_base_game(path)).cloned();
            let candidates = Vec::from_iter(in_use.chain(installed_games::base_games()));
            paths.extend(choose_base_game(&paths, &candidates).cloned());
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

/// The first candidate whose maps are named like those of the WADs (E1M1 or MAP01), or else the first candidate.
fn choose_base_game<'a>(wads: &[PathBuf], candidates: &'a [PathBuf]) -> Option<&'a PathBuf> {
    let first_letter = |paths: &[PathBuf]| content::load(paths).ok()?.library.first_map().chars().next();
    let wanted = first_letter(wads);
    candidates.iter().find(|base| first_letter(std::slice::from_ref(base)) == wanted).or(candidates.first())
}
