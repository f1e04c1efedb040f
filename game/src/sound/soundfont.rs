//! Finds and loads the SoundFont that music is played with.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use audio::SoundBank;

use crate::installed_games;
use crate::settings::Config;
use session::files;

/// Loads the SoundFont that the config names. Otherwise loads the first one found beside the config file or in the
/// system's standard folders. Returns `None` if there is none.
pub fn load(config: &Config) -> Option<Result<SoundBank>> {
    let path = config.soundfont.clone().or_else(|| search_standard_folders(config.folder.as_deref()))?;
    Some(read(&path))
}

fn read(path: &Path) -> Result<SoundBank> {
    let instruments = SoundBank::read(BufReader::new(files::open(path)?));
    instruments.map_err(|error| {
        anyhow!(
            "{}: this is not a SoundFont 2 file that can be played ({error}); use another .sf2 file",
            path.display()
        )
    })
}

fn search_standard_folders(config_folder: Option<&Path>) -> Option<PathBuf> {
    let system =
        installed_games::data_folders().flat_map(|data| ["soundfonts", "sounds/sf2"].map(|folder| data.join(folder)));
    config_folder.map(Path::to_owned).into_iter().chain(system).find_map(|folder| {
        let paths = std::fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        let is_default =
            |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"default"));
        paths
            .filter(|path| files::has_extension(path, "sf2") && path.is_file())
            .min_by_key(|path| (!is_default(path), path.clone()))
    })
}
