//! `pilaster plugin`: the tools for plugins' authors.

mod check;
mod child;
mod guarded;
mod list;
mod new;
mod trial;

use anyhow::Result;

use super::arguments::PluginCommand;
pub use list::vet;

pub fn run(command: PluginCommand) -> Result<()> {
    match command {
        PluginCommand::New { dir } => new::run(&dir),
        PluginCommand::Check(subject) => check::run(&subject),
        PluginCommand::List { config } => list::run(config),
        PluginCommand::Describe { library } => list::describe(&library),
        PluginCommand::Drive(subject) => trial::run(subject),
    }
}
