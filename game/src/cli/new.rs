//! `pilaster new`: creates a small game folder to start from.

use std::path::Path;

use anyhow::{Context, Result};

use super::plugin::GAME_FILES;
use super::scaffold::{self, shell_quote};
use session::{content, files};

const FILES: [(&str, &str); 3] = [
    ("game.toml", include_str!("../../template/game/game.toml")),
    ("maps/first.toml", include_str!("../../template/game/maps/first.toml")),
    ("maps/second.toml", include_str!("../../template/game/maps/second.toml")),
];
const TITLE_PLACEHOLDER: &str = "\"My Game\"";
/// The game does not read this folder, so the samples change nothing until they are moved.
const SAMPLES_FOLDER: &str = "samples";
/// The built-in piece that serves as the sample of music.
const SAMPLE_MUSIC: &str = "tides";

pub fn run(folder: &Path, has_samples: bool) -> Result<()> {
    let name = scaffold::create_empty_folder(folder)?;
    for (path, text) in FILES {
        files::replace_with_folders(
            &folder.join(path),
            text.replace(TITLE_PLACEHOLDER, &toml::Value::from(name.as_str()).to_string()).as_bytes(),
        )?;
    }
    if has_samples {
        write_samples(&folder.join(SAMPLES_FOLDER))?;
    }
    let program = scaffold::program_name();
    let folder = shell_quote(folder);
    let text = format!(
        "Made the game {name}. To play it:\n\n  {program} {folder} --map first\n\nThen edit maps/first.toml or game.toml, and save, while the game runs."
    );
    super::print(text)
}

/// Writes a monster's sprites and sound, an icon and a piece of music.
fn write_samples(folder: &Path) -> Result<()> {
    for file in GAME_FILES.dirs().flat_map(include_dir::Dir::files) {
        files::replace_with_folders(&folder.join(file.path()), file.contents())?;
    }
    let icon = GAME_FILES.get_file("sprites/hopper-c.png").context("the template has no sprite for the icon")?;
    files::replace_with_folders(&folder.join("icon.png"), icon.contents())?;
    let music = content::load(&[])?.library.music(SAMPLE_MUSIC).context("the built-in game lacks the sample music")?;
    files::replace_with_folders(&folder.join("music").join("theme.ogg"), &music.bytes)
}
