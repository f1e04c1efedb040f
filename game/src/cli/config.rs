//! `pilaster config`: locates the settings file, checks it, and lists the names that it may use.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use raster::Kernels;
use session::Session;

use super::arguments::ConfigCommand;
use crate::app::{Game, watch_game_files};
use crate::plugins::PluginChoice;
use crate::settings::{self, ConfigStore, KEYS};

const LINE_WIDTH: usize = 100;

pub fn run(command: ConfigCommand, config_flag: Option<PathBuf>) -> Result<()> {
    let text = match command {
        ConfigCommand::Path => {
            let path =
                settings::usual_path(config_flag).context("this system has no config folder; give --config FILE")?;
            std::path::absolute(path)?.display().to_string()
        }
        ConfigCommand::Check { file } => check(file.or(config_flag))?,
        ConfigCommand::Inputs => inputs(&open(config_flag)?.game),
    };
    super::print(text)
}

/// A game that has been started to try a config.
struct StartedGame {
    game: Game,
    /// The number of errors that were logged as it started.
    error_count: usize,
}

/// Starts a game, because only a running plugin knows its settings and actions.
fn open(config_flag: Option<PathBuf>) -> Result<StartedGame> {
    let choice = PluginChoice { test_load: Some(super::plugin::test_load), ..PluginChoice::default() };
    let session = Session::for_checks()?;
    let store = ConfigStore::open(settings::find(config_flag))?;
    let mut game = Game::new(session, store, watch_game_files(&[]), Kernels::best(), &choice)?;
    let binding_errors = game.rebind();
    let plugin_errors = game.plugins.take_notices().filter(|notice| notice.is_error).count();
    Ok(StartedGame { game, error_count: binding_errors + plugin_errors })
}

fn check(config_flag: Option<PathBuf>) -> Result<String> {
    let StartedGame { game, error_count } = open(config_flag)?;
    let Some(path) = game.settings.store.path() else {
        return Ok("There is no config file yet, so the default settings apply.".into());
    };
    ensure!(error_count == 0, "{} has {error_count} error(s)", path.display());
    let has_warnings = !game.settings.warnings_given.is_empty();
    let verdict = if has_warnings { "can be used, but has warnings" } else { "has no errors" };
    let mut text = format!("{} {verdict}.", path.display());
    let changes = changes_from_defaults(&game);
    if !changes.is_empty() {
        text += " It sets:";
    }
    for change in changes {
        text += &format!("\n  {change}");
    }
    Ok(text)
}

/// Returns a line for each changed setting and each binding.
pub fn changed_settings(config: &settings::Config) -> Vec<String> {
    let defaults = ConfigStore::new(None).config();
    let mut changes = Vec::new();
    for key in KEYS.iter() {
        let value = config.value(key);
        if value != defaults.value(key) {
            changes.push(format!("{}.{} = {value}", key.section, key.name));
        }
    }
    for binding in &config.bindings {
        changes.push(format!("bindings.{} = {:?}", binding.action, binding.inputs));
    }
    changes
}

/// Returns a line for each changed setting, each binding and each running plugin.
fn changes_from_defaults(game: &Game) -> Vec<String> {
    let mut changes = changed_settings(&game.settings.config);
    for (name, _) in game.plugins.declared() {
        changes.push(format!("plugins.{name} runs"));
    }
    changes
}

fn inputs(game: &Game) -> String {
    let mut text = String::from("Actions, as they are bound now:\n");
    for bound in game.input.devices.actions() {
        text += &format!("  {} = {:?}\n", bound.name, bound.inputs);
    }
    for (title, controls) in sdl::all_controls() {
        text += &control_list(title, &controls);
    }
    for (name, declared) in game.plugins.declared() {
        text += &control_list(&format!("Plugin {name}"), &declared.controls);
    }
    text + "\nLetter case, spaces and underscores do not matter. \"Shift\", \"Ctrl\" and \"Alt\" mean either key, and\n\
            common names such as \"Enter\", \"Esc\", \"Comma\", \"Mouse1\" and \"PadLT\" work too."
}

/// Lists the names of a device's controls under a title, in wrapped lines. A device with no controls gives no text.
fn control_list(title: &str, controls: &[String]) -> String {
    if controls.is_empty() {
        return String::new();
    }
    let mut text = format!("\n{title}:\n");
    let mut line = " ".to_owned();
    for name in controls.iter().filter(|name| !name.is_empty()) {
        if line.len() + name.len() >= LINE_WIDTH {
            text += &format!("{line}\n");
            line = " ".to_owned();
        }
        line += &format!(" {name:?}");
    }
    format!("{text}{line}\n")
}
