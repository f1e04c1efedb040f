//! `pilaster plugin`: the tools for writing, sharing and installing plugins.

mod cargo_crate;
mod check;
mod check_play;
mod check_steps;
mod child;
mod gameplay_check;
mod guarded_backend;
mod install;
mod installation;
mod list;
mod new;
mod own_files;
mod pack;
mod package;
mod remove;
mod user_config;

use anyhow::Result;

use super::arguments::PluginCommand;
pub use list::test_load;

pub fn run(command: PluginCommand) -> Result<()> {
    match command {
        PluginCommand::New { dir, gameplay } => new::run(&dir, gameplay),
        PluginCommand::Check(arguments) => check::run(&arguments),
        PluginCommand::List { config } => list::run(config),
        PluginCommand::Pack(arguments) => pack::run(&arguments),
        PluginCommand::Install(arguments) => install::run(arguments),
        PluginCommand::Remove(arguments) => remove::run(arguments),
        PluginCommand::Describe { library } => list::describe(&library),
        PluginCommand::Drive(arguments) => check_steps::run(arguments),
        PluginCommand::Fight { request, check } => gameplay_check::runs::run(&check, &request),
    }
}
