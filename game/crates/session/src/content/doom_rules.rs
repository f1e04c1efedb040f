//! The built-in rules that give Doom's maps their meaning.

use anyhow::Result;
use formats::{DoomGame, File, Library};

/// Gives each named file of game/rules/doom, with the name that messages use for it.
macro_rules! rules {
    ($($name:literal),*) => {
        [$((concat!("built-in Doom ", $name), include_bytes!(concat!("../../../../rules/doom/", $name)).as_slice())),*]
    };
}

/// Lumps that only the base games of Heretic, Hexen and Strife have.
const OTHER_GAMES: [&str; 2] = ["TINTTAB", "XLATAB"];

fn add(library: &mut Library, files: &[(&str, &'static [u8])]) -> Result<()> {
    for &(name, bytes) in files {
        library.add_rules(&File::embedded(name, bytes))?;
    }
    Ok(())
}

/// Adds the rules that say what the thing, line and sector numbers in a Doom map mean.
pub fn add_map_rules(library: &mut Library) -> Result<()> {
    add(
        library,
        &rules![
            "lights.toml",
            "scenery.toml",
            "pickups.toml",
            "weapons.toml",
            "monsters.toml",
            "actions.toml",
            "boom.toml",
            "generalised.toml",
            "appearance.toml",
            "music.toml"
        ],
    )
}

/// Adds Doom's player, status bar, order of maps, screens and cheats, if the base game that has just been added is a Doom.
/// Then adds the rules of the patches that have been read.
pub fn add_game_rules(library: &mut Library) -> Result<()> {
    let game = match library.first_map().as_bytes() {
        _ if OTHER_GAMES.iter().any(|lump| library.has_lump(lump)) => return Ok(library.apply_patches(None)?),
        [b'E', _, b'M', _] => DoomGame::Episodes,
        _ => DoomGame::Numbered,
    };
    match game {
        DoomGame::Episodes => add(library, &rules!["player.toml", "episodes.toml", "episode_screens.toml"])?,
        DoomGame::Numbered => add(library, &rules!["player.toml", "numbered.toml", "numbered_screens.toml"])?,
    }
    add(library, &rules!["theme.toml", "cheats.toml", "captions.toml"])?;
    library.apply_patches(Some(game))?;
    Ok(library.apply_map_info()?)
}
