//! `pilaster plugin`: the tools for plugin authors.

mod check;
mod check_steps;
mod child;
mod guarded_backend;
mod list;
mod new;

use anyhow::Result;

use super::arguments::PluginCommand;
pub use list::test_load;

pub fn run(command: PluginCommand) -> Result<()> {
    match command {
        PluginCommand::New { dir } => new::run(&dir),
        PluginCommand::Check(arguments) => check::run(&arguments),
        PluginCommand::List { config } => list::run(config),
        PluginCommand::Describe { library } => list::describe(&library),
        PluginCommand::Drive(arguments) => check_steps::run(arguments),
    }
}
