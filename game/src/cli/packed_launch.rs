//! Gives a packed game's files and plugins to the commands that would otherwise use the built-in game.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use plugin_host::same_name;
use session::content::installed_games::resolve_wad_name;
use session::content::is_base_game;

use super::arguments::{BenchArgs, CliCommand, PlayArgs, ShotArgs};
use crate::packed_game::PackedGame;
use crate::settings::ConfigStore;

pub fn add_to_command(game: &PackedGame, command: &mut CliCommand) -> Result<()> {
    check_packed_defaults()?;
    let (files, plugins) = match command {
        CliCommand::Play(PlayArgs { drawing, .. })
        | CliCommand::Shot(ShotArgs { drawing, .. })
        | CliCommand::Bench(BenchArgs { drawing, .. }) => (&mut drawing.content.files, &mut drawing.plugins),
        CliCommand::Check(options) => (&mut options.content.files, &mut options.plugins),
        CliCommand::Replay(options) => (&mut options.files, &mut options.plugins),
        _ => return Ok(()),
    };
    *files = files_to_load(game, std::mem::take(files))?;
    add_plugins(game, plugins);
    Ok(())
}

/// The rest of the program relies on the game's default config being valid. An empty config has only those defaults.
fn check_packed_defaults() -> Result<()> {
    ConfigStore::holding("").map(drop)
}

/// A base game that the player has named goes under the packed game. The player's other files go on top.
fn files_to_load(game: &PackedGame, named: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
    let (mut base_games, add_ons): (Vec<_>, Vec<_>) = named.into_iter().partition(|path| is_base_game(path));
    if let Some(name) = game.manifest.base_game.as_ref().filter(|_| base_games.is_empty()) {
        let path = resolve_wad_name(name.into());
        ensure!(path.exists(), "this game needs {name}; put it beside the program, or set DOOMWADDIR to its folder");
        base_games.push(path);
    }
    Ok([base_games, game.files(), add_ons].concat())
}

/// Turns the names of packed plugins into their paths, and adds the plugins that always run.
fn add_plugins(game: &PackedGame, named: &mut Vec<PathBuf>) {
    for typed in named.iter_mut() {
        if let Some(name) = game.manifest.plugins.iter().find(|name| same_name(name, &typed.to_string_lossy())) {
            *typed = game.plugin_library(name);
        }
    }
    for name in &game.manifest.required_plugins {
        let library = game.plugin_library(name);
        if !named.contains(&library) {
            named.push(library);
        }
    }
}
