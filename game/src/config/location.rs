//! Where the config file is, and where the game keeps what it writes.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

const FILE_NAME: &str = "config.toml";

/// The platform's folders for settings and for data.
fn usual_folders() -> Option<[PathBuf; 2]> {
    let platform = etcetera::base_strategy::choose_native_strategy().ok()?;
    // On macOS the crate's config folder is Preferences, which is meant for property lists only.
    let settings = if cfg!(target_os = "macos") { platform.data_dir() } else { platform.config_dir() };
    Some([settings, platform.data_dir()].map(|folder| folder.join("pilaster")))
}

/// One that the user has pointed to, or put beside the program.
fn chosen(flag: Option<PathBuf>) -> Option<PathBuf> {
    let from_environment = || std::env::var_os("PILASTER_CONFIG").filter(|path| !path.is_empty()).map(PathBuf::from);
    let beside_program = || Some(std::env::current_exe().ok()?.with_file_name(FILE_NAME)).filter(|path| path.exists());
    flag.or_else(from_environment).or_else(beside_program)
}

/// The file that play would use, whether or not it exists yet.
pub fn usual_path(flag: Option<PathBuf>) -> Option<PathBuf> {
    chosen(flag).or_else(|| usual_folders().map(|[settings, _]| settings.join(FILE_NAME)))
}

/// The file to read, if there is one.
pub fn find(flag: Option<PathBuf>) -> Option<PathBuf> {
    chosen(flag).or_else(|| usual_path(None).filter(|path| path.exists()))
}

/// For saves, screenshots and crash reports. A config that is kept somewhere of the user's choosing has them beside it.
pub fn data_folder(config_folder: &Path) -> PathBuf {
    match usual_folders() {
        Some([settings, data]) if settings == config_folder => data,
        _ => config_folder.to_owned(),
    }
}
