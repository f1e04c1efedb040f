//! `pilaster config`: locates the settings file, checks it, and lists the names that it may use.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use raster::Kernels;

use super::arguments::ConfigCommand;
use crate::app::Game;
use crate::plugins::PluginChoice;
use crate::settings::{self, ConfigStore, KEYS};
use session::Session;

const LINE_WIDTH: usize = 100;

pub fn run(command: ConfigCommand, config_flag: Option<PathBuf>) -> Result<()> {
    let text = match command {
        ConfigCommand::Path => {
            let path =
                settings::usual_path(config_flag).context("this system has no config folder; give --config FILE")?;
            std::path::absolute(path)?.display().to_string()
        }
        ConfigCommand::Check { file } => check(file.or(config_flag))?,
        ConfigCommand::Inputs => inputs(&open(config_flag)?.0),
    };
    super::print(text)
}

/// Starts a game, because only a running plugin knows its settings and actions. Also returns the number of errors
/// that were logged.
fn open(config_flag: Option<PathBuf>) -> Result<(Game, usize)> {
    let choice = PluginChoice { test_load: Some(super::plugin::test_load), ..PluginChoice::default() };
    let mut game =
        Game::new(Session::for_checks()?, ConfigStore::open(settings::find(config_flag))?, Kernels::best(), &choice)?;
    let mistakes = game.rebind() + game.plugins.take_notices().filter(|notice| notice.is_fault).count();
    Ok((game, mistakes))
}

fn check(config_flag: Option<PathBuf>) -> Result<String> {
    let (game, mistakes) = open(config_flag)?;
    let Some(path) = game.settings.store.path() else {
        return Ok("There is no config file yet, so the default settings apply.".into());
    };
    ensure!(mistakes == 0, "{} has {mistakes} mistake(s)", path.display());
    let defaults = ConfigStore::new(None).config();
    let settings = KEYS.iter().filter(|key| game.settings.config.value(key) != defaults.value(key));
    let settings =
        settings.map(|key| format!("\n  {}.{} = {}", key.section, key.name, game.settings.config.value(key)));
    let bindings = game
        .settings
        .config
        .bindings
        .iter()
        .map(|written| format!("\n  bindings.{} = {:?}", written.action, written.inputs));
    let plugins = game.plugins.declared().map(|(name, _)| format!("\n  plugins.{name} runs"));
    let changes = String::from_iter(settings.chain(bindings).chain(plugins));
    let verdict =
        if game.settings.warnings_given.is_empty() { "has no mistakes" } else { "can be used, but has warnings" };
    Ok(format!("{} {verdict}.{}{changes}", path.display(), if changes.is_empty() { "" } else { " It sets:" }))
}

fn inputs(game: &Game) -> String {
    let mut text = String::from("Actions, as they are bound now:\n");
    for bound in game.input.devices.actions() {
        text += &format!("  {} = {:?}\n", bound.name, bound.inputs);
    }
    let plugin_controls =
        game.plugins.declared().map(|(name, declared)| (format!("Plugin {name}"), declared.controls.clone()));
    let devices = sdl::all_controls().map(|(title, controls)| (title.to_owned(), controls));
    for (title, controls) in devices.into_iter().chain(plugin_controls).filter(|(_, controls)| !controls.is_empty()) {
        let mut lines = vec![format!("\n{title}:"), " ".to_owned()];
        for name in controls.iter().filter(|name| !name.is_empty()) {
            let last = lines.len() - 1;
            if lines[last].len() + name.len() < LINE_WIDTH {
                lines[last] += &format!(" {name:?}")
            } else {
                lines.push(format!("  {name:?}"))
            }
        }
        text += &(lines.join("\n") + "\n");
    }
    text + "\nLetter case, spaces and underscores do not matter. \"Shift\", \"Ctrl\" and \"Alt\" mean either key, and\n\
            common names such as \"Enter\", \"Esc\", \"Comma\", \"Mouse1\" and \"PadLT\" work too."
}
