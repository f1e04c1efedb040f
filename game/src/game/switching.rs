//! Leaves one game's files for another's, from the menu or by a file that is dropped on the window.

use std::path::PathBuf;

use anyhow::Result;
use pilaster_api::GraphicsBackend;

use super::{Game, Opening};
use crate::course::Terms;
use crate::files;
use crate::stack;

impl Game {
    pub(super) fn take_dropped_files(&mut self, backend: &mut dyn GraphicsBackend) {
        let mut paths = Vec::from_iter(std::iter::from_fn(|| backend.take_dropped_file()));
        if paths.is_empty() || self.sources.is_trial {
            return;
        }
        // More maps go over the IWAD in use, or else over an installed one that they were made for.
        let wants_base = paths.iter().all(|path| files::has_extension(path, "wad") && !stack::is_base_game(path));
        if wants_base {
            let in_use = self.sources.paths.iter().filter(|path| stack::is_base_game(path)).cloned();
            paths.extend(base_for(&paths, in_use.chain(crate::doom::installed())));
        }
        paths.sort_by_key(|path| !stack::is_base_game(path));
        self.leave_menus_by(|game| game.switch_to(&paths));
    }

    /// If they cannot be opened, the game goes on as it was.
    pub(super) fn switch_to(&mut self, paths: &[PathBuf]) -> Result<()> {
        let terms = Terms { no_monsters: self.no_monsters, ..Terms::default() };
        let opening = Opening::in_map(paths, None, terms)?.or_title();
        let saved = self.save_before_leaving();
        self.leave_demos("another game has been opened");
        self.saves.directory = opening.save_directory(self.config.data_folder.as_deref());
        self.sources = opening.sources;
        self.enter(opening.course, opening.level, opening.phase);
        self.greet();
        self.report_any(saved);
        Ok(())
    }
}

/// The first whose maps' names begin as theirs do; or else the first.
fn base_for(paths: &[PathBuf], iwads: impl Iterator<Item = PathBuf>) -> Option<PathBuf> {
    let initial = |paths: &[PathBuf]| stack::of(paths).ok()?.library.first_map().chars().next();
    let (iwads, own) = (Vec::from_iter(iwads), initial(paths));
    iwads.iter().find(|iwad| initial(std::slice::from_ref(iwad)) == own).or(iwads.first()).cloned()
}
