//! `pilaster config`: where the settings are, what is wrong with them, and the names that they may use.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use raster::Kernels;

use super::arguments::ConfigCommand;
use crate::Game;
use crate::config::{self, KEYS, Store};
use crate::game::Opening;
use crate::plugins::Choice;

const WIDTH: usize = 100;

pub fn run(command: ConfigCommand, flag: Option<PathBuf>) -> Result<()> {
    let text = match command {
        ConfigCommand::Path => {
            let path = config::usual_path(flag).context("this system has no config folder; give --config FILE")?;
            std::path::absolute(path)?.display().to_string()
        }
        ConfigCommand::Check { file } => check(file.or(flag))?,
        ConfigCommand::Inputs => inputs(&open(flag)?.0),
    };
    super::print(text)
}

/// Only a running plugin knows its settings and actions, so this starts a game. Also gives how many mistakes it logged.
fn open(flag: Option<PathBuf>) -> Result<(Game, usize)> {
    let choice = Choice { vet: Some(super::plugin::vet), ..Choice::default() };
    let mut game = Game::new(Opening::in_peace()?, Store::open(config::find(flag))?, Kernels::best(), &choice)?;
    let mistakes = game.rebind() + game.plugins.take_notices().filter(|notice| notice.is_fault).count();
    Ok((game, mistakes))
}

fn check(flag: Option<PathBuf>) -> Result<String> {
    let (game, mistakes) = open(flag)?;
    let Some(path) = game.store.path() else { return Ok("There is no config file yet, so the defaults hold.".into()) };
    ensure!(mistakes == 0, "{} has {mistakes} mistake(s)", path.display());
    let defaults = Store::new(None).config();
    let settings = KEYS.iter().filter(|key| game.config.value(key) != defaults.value(key));
    let settings = settings.map(|key| format!("\n  {}.{} = {}", key.section, key.name, game.config.value(key)));
    let bindings =
        game.config.bindings.iter().map(|written| format!("\n  bindings.{} = {:?}", written.action, written.inputs));
    let plugins = game.plugins.declared().map(|(name, _)| format!("\n  plugins.{name} runs"));
    let changes = String::from_iter(settings.chain(bindings).chain(plugins));
    let verdict = if game.complaints.is_empty() { "has no mistakes" } else { "can be used, but has warnings" };
    Ok(format!("{} {verdict}.{}{changes}", path.display(), if changes.is_empty() { "" } else { " It sets:" }))
}

fn inputs(game: &Game) -> String {
    let mut text = String::from("Actions, as they are bound now:\n");
    for bound in game.inputs.actions() {
        text += &format!("  {} = {:?}\n", bound.name, bound.inputs);
    }
    let of_plugins =
        game.plugins.declared().map(|(name, declared)| (format!("Plugin {name}"), declared.controls.clone()));
    let devices = sdl::all_controls().map(|(title, controls)| (title.to_owned(), controls));
    for (title, controls) in devices.into_iter().chain(of_plugins).filter(|(_, controls)| !controls.is_empty()) {
        let mut lines = vec![format!("\n{title}:"), " ".to_owned()];
        for name in controls.iter().filter(|name| !name.is_empty()) {
            let last = lines.len() - 1;
            if lines[last].len() + name.len() < WIDTH {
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
