//! Where the config file is, and where the game keeps what it writes.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::packed_game::PackedGame;

const FILE_NAME: &str = "config.toml";
/// Packed games have their folders inside this one, so that no title can lead to another program's files.
const PACKED_GAMES_FOLDER: &str = "pilaster-games";

/// Returns the platform's folders for settings and for data, in that order.
fn platform_folders() -> Option<[PathBuf; 2]> {
    let platform = etcetera::base_strategy::choose_native_strategy().ok()?;
    // On macOS, `etcetera`'s config folder is Preferences, which is meant for property lists only.
    let settings = if cfg!(target_os = "macos") { platform.data_dir() } else { platform.config_dir() };
    let own = match PackedGame::current() {
        Some(game) => Path::new(PACKED_GAMES_FOLDER).join(&game.manifest.name),
        None => PathBuf::from("pilaster"),
    };
    Some([settings, platform.data_dir()].map(|folder| folder.join(&own)))
}

/// Returns the config file that the flag or `PILASTER_CONFIG` names, or else one that is beside the program. A packed
/// game ignores the variable, which is meant for Pilaster itself.
fn explicit_path(flag: Option<PathBuf>) -> Option<PathBuf> {
    let from_environment = || {
        let path = std::env::var_os("PILASTER_CONFIG").filter(|_| PackedGame::current().is_none())?;
        (!path.is_empty()).then(|| PathBuf::from(path))
    };
    let beside_program = || Some(std::env::current_exe().ok()?.with_file_name(FILE_NAME)).filter(|path| path.exists());
    flag.or_else(from_environment).or_else(beside_program)
}

/// Returns the path of the config file that the game would use, whether or not the file exists yet.
pub fn usual_path(flag: Option<PathBuf>) -> Option<PathBuf> {
    explicit_path(flag).or_else(|| platform_folders().map(|[settings, _]| settings.join(FILE_NAME)))
}

/// Returns the config file to read, if there is one.
pub fn find(flag: Option<PathBuf>) -> Option<PathBuf> {
    explicit_path(flag).or_else(|| usual_path(None).filter(|path| path.exists()))
}

/// Returns the folder for saves, screenshots and crash reports. If the config file is not in the platform's default
/// folder, this is the config file's own folder.
pub fn data_folder(config_folder: &Path) -> PathBuf {
    match platform_folders() {
        Some([settings, data]) if settings == config_folder => data,
        _ => config_folder.to_owned(),
    }
}
