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
pub use cargo_crate::{CARGO_MANIFEST, CargoCrate};
pub use list::{read_identity, test_load};
pub use new::GAME_FILES;
pub use own_files::OwnFiles;
pub use pack::name_from_file;
pub use package::{
    FileContents, MANIFEST_FILE, MAX_UNPACKED_BYTES, Package, PathSet, is_hidden, is_windows_device, normalise_path,
};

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
