//! Says which of a game's files to watch.

use std::path::PathBuf;

use session::content;
use watch::FileWatch;

/// Watches the maps and WADs among `paths`, and all that is read from the game folders among them.
pub fn watch_game_files(paths: &[PathBuf]) -> FileWatch {
    let paths = paths.to_owned();
    FileWatch::of_files(move || {
        let mut watched = paths.clone();
        for game_folder in paths.iter().filter(|path| path.is_dir()) {
            watched.extend(content::paths_to_watch(game_folder));
        }
        watched
    })
}
