//! Where the config file is.

use std::path::PathBuf;

use etcetera::BaseStrategy;

use super::DEFAULT_TEXT;
use crate::files;

const FILE_NAME: &str = "config.toml";

/// One that the user has pointed to, or put beside the program.
fn chosen(flag: Option<PathBuf>) -> Option<PathBuf> {
    let from_environment = || std::env::var_os("PILASTER_CONFIG").filter(|path| !path.is_empty()).map(PathBuf::from);
    let beside_program = || Some(std::env::current_exe().ok()?.with_file_name(FILE_NAME)).filter(|path| path.exists());
    flag.or_else(from_environment).or_else(beside_program)
}

/// The file that play would use, whether or not it exists yet.
pub fn usual_path(flag: Option<PathBuf>) -> Option<PathBuf> {
    chosen(flag).or_else(|| {
        let folder = etcetera::base_strategy::choose_native_strategy().ok()?;
        // On macOS the crate's config folder is Preferences, which is meant for property lists only.
        Some(
            if cfg!(target_os = "macos") { folder.data_dir() } else { folder.config_dir() }
                .join("pilaster")
                .join(FILE_NAME),
        )
    })
}

/// The file to read, if there is one. With `create`, the first run writes the commented default.
pub fn find(flag: Option<PathBuf>, create: bool) -> Option<PathBuf> {
    chosen(flag).or_else(|| {
        let path = usual_path(None)?;
        let folder = path.parent()?;
        if create && !path.exists() {
            let written = std::fs::create_dir_all(folder)
                .map_err(Into::into)
                .and_then(|()| files::replace(&path, DEFAULT_TEXT.as_bytes()));
            if let Err(error) = written {
                log::warn!("the default settings could not be saved in {}: {}", folder.display(), error.root_cause());
            }
        }
        path.exists().then_some(path)
    })
}
