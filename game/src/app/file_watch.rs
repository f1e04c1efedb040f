//! Says which of a game's files to watch.

use std::path::PathBuf;

use formats::Library;
use session::content;
use watch::FileWatch;

/// Watches the maps and WADs among `paths`, and all that is read from the game folders among them.
pub fn watch_game_files(paths: &[PathBuf]) -> FileWatch {
    let paths = paths.to_owned();
    FileWatch::of_files(move || {
        let mut watched = paths.clone();
        for game_folder in paths.iter().filter(|path| path.is_dir()) {
            let files = content::list_folder(game_folder).unwrap_or_default();
            watched.extend(
                files.into_iter().filter(|file| Library::reads_path(&file.relative_path)).map(|file| file.path),
            );
            // A folder that is still empty has no file by which to be found.
            let entries = game_folder.read_dir().into_iter().flatten().flatten();
            let subfolders = entries.filter(|entry| Library::reads_folder(&entry.file_name().to_string_lossy()));
            watched.extend(subfolders.map(|entry| entry.path()));
        }
        watched
    })
}
