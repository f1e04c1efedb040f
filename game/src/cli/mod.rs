//! The command line. Results go to stdout and logs to stderr. Exit code 1 means bad input, and 2 means wrong usage.

mod arguments;
mod bench;
mod check;
mod compile;
mod config;
mod content_args;
mod convert;
mod doom_flags;
mod drawing;
mod edit;
mod export;
pub mod failure;
mod import;
mod new;
mod output;
mod pack;
mod packed_launch;
mod palette;
pub mod play;
mod plugin;
mod progress;
mod replay;
mod response_file;
mod scaffold;
mod shot;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use arguments::{CliArgs, CliCommand};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use clap_complete::Shell;
use plugin_host::LOG_TARGET;

use crate::packed_game::{self, PackedGame};

/// Runs the `pilaster` program with this process's arguments.
pub fn run_command_line() -> ExitCode {
    // An error in the packed game is reported below, where it can be shown in a message box.
    let packed_game = PackedGame::find();
    sdl::set_app_name(packed_game::program_title());
    let (command, warnings) = match parse() {
        Ok(parsed) => parsed,
        Err(error) => return failure::report_usage_error(&error),
    };
    // The sound decoder logs each bad packet, without the file's name. The game gives one warning of its own.
    let log_filter = format!("warn,{LOG_TARGET}=info,{}=info,symphonia=off", session::content::LOG_TARGET);
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or(log_filter))
        .format(|out, record| match record.level() {
            log::Level::Warn => writeln!(out, "warning: {}", record.args()),
            level => writeln!(out, "{}: {}", level.as_str().to_lowercase(), record.args()),
        })
        .init();
    for warning in warnings {
        log::warn!("{warning}");
    }
    let (has_window, config) = match &command {
        CliCommand::Play(arguments::PlayArgs { drawing, .. }) | CliCommand::Edit { drawing, .. } => {
            (true, drawing.config.clone())
        }
        _ => (false, None),
    };
    failure::guard(config, has_window && sdl::detect_desktop_launch(), || packed_game.and_then(|()| run(command)))
}

/// Parses the arguments, and warns of the other ports' flags that are ignored. The returned error may also be the text
/// for `--help` or `--version`.
fn parse() -> Result<(CliCommand, Vec<String>), clap::Error> {
    let translated = doom_flags::translate(std::env::args_os().collect(), &CliArgs::command());
    let translated = translated.map_err(|message| CliArgs::command().error(ErrorKind::InvalidValue, message))?;
    let arguments = CliArgs::try_parse_from(translated.words)?;
    let is_misplaced_command = |file: &&PathBuf| !file.exists() && CliArgs::command().find_subcommand(file).is_some();
    if let Some(command) = arguments.play.drawing.content.files.first().filter(is_misplaced_command) {
        let message = format!("flags go after the command, as in `pilaster {} --flag`", command.display());
        return Err(CliArgs::command().error(ErrorKind::InvalidSubcommand, message));
    }
    Ok((arguments.command.unwrap_or(CliCommand::Play(arguments.play)), translated.warnings))
}

fn run(mut command: CliCommand) -> Result<()> {
    if let Some(game) = PackedGame::current() {
        packed_launch::add_to_command(game, &mut command)?;
    }
    match command {
        CliCommand::Play(options) => play::run(options),
        CliCommand::Shot(options) => shot::run(options),
        CliCommand::Bench(options) => bench::run(options),
        CliCommand::Replay(options) => replay::run(options),
        CliCommand::Convert(options) => convert::run(options),
        CliCommand::Edit { path, drawing } => edit::run(path, drawing),
        CliCommand::Check(options) => check::run(&drawing::named_gameplay(&options.plugins, None)?, options),
        CliCommand::Compile(options) => compile::run(options),
        CliCommand::Import(options) => import::run(options),
        CliCommand::Export(options) => export::run(options),
        CliCommand::Palette(options) => palette::run(options),
        CliCommand::Pack(options) => pack::run(options),
        CliCommand::New { dir, samples } => new::run(&dir, samples),
        CliCommand::Config { command, config } => config::run(command, config),
        CliCommand::Plugin(command) => plugin::run(command),
        CliCommand::Completions { shell } => completions(shell),
    }
}

fn completions(shell: Shell) -> Result<()> {
    // The script goes to a buffer first, because clap_complete would panic if stdout were a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut CliArgs::command(), "pilaster", &mut script);
    print(String::from_utf8(script)?.trim_end())
}

fn print(result: impl std::fmt::Display) -> Result<()> {
    writeln!(std::io::stdout(), "{result}").context("cannot write the result")
}
