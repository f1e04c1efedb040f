//! Finds the instruments that scores are played on.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use audio::Instruments;

use crate::config::Config;
use crate::{doom, files};

const NONE: &str = "this game's music needs a SoundFont, and none was found. Install one, such as your system's \
    fluid-soundfont-gm package, or download a General MIDI .sf2 file and put it beside config.toml";

/// The one that the config names; or else the first beside the config, or in the system's usual places.
pub fn load(config: &Config) -> Result<Instruments> {
    let path = config.soundfont.clone().or_else(|| usual(config.folder.as_deref())).context(NONE)?;
    let instruments = Instruments::read(BufReader::new(files::open(&path)?));
    instruments.map_err(|fault| {
        anyhow!("{}: this is no SoundFont 2 that can be played ({fault}); use another .sf2 file", path.display())
    })
}

fn usual(config_folder: Option<&Path>) -> Option<PathBuf> {
    let system = doom::data_folders().flat_map(|data| ["soundfonts", "sounds/sf2"].map(|folder| data.join(folder)));
    config_folder.map(Path::to_owned).into_iter().chain(system).find_map(|folder| {
        let paths = std::fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        let is_default =
            |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"default"));
        paths
            .filter(|path| files::has_extension(path, "sf2") && path.is_file())
            .min_by_key(|path| (!is_default(path), path.clone()))
    })
}
