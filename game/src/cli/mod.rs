//! The command line. Results go to stdout and logs to stderr; exit 1 is bad input and 2 wrong usage.

mod arguments;
mod bench;
mod check;
mod compile;
mod config;
mod convert;
mod drawing;
mod edit;
pub mod failure;
mod launcher;
mod new;
pub mod play;
mod plugin;
mod progress;
mod replay;
mod scaffold;
mod shot;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use arguments::{Arguments, Command};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use clap_complete::Shell;
use plugin_host::LOG_TARGET;

/// The `pilaster` program.
pub fn run_command_line() -> ExitCode {
    let command = match parse() {
        Ok(command) => command,
        Err(error) => return failure::refuse_usage(&error),
    };
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or(format!("warn,{LOG_TARGET}=info")))
        .format(|out, record| match record.level() {
            log::Level::Warn => writeln!(out, "warning: {}", record.args()),
            level => writeln!(out, "{}: {}", level.as_str().to_lowercase(), record.args()),
        })
        .init();
    let (has_window, config) = match &command {
        Command::Play(arguments::Play { drawing, .. }) | Command::Edit { drawing, .. } => {
            (true, drawing.config.clone())
        }
        _ => (false, None),
    };
    failure::guard(config, has_window && sdl::settle_in(), || run(command))
}

/// The error may also be the text for `--help` or `--version`.
fn parse() -> Result<Command, clap::Error> {
    let words = launcher::translated(std::env::args_os());
    let words = words.map_err(|fault| Arguments::command().error(ErrorKind::InvalidValue, fault))?;
    let arguments = Arguments::try_parse_from(words)?;
    let misplaced = |file: &&PathBuf| !file.exists() && Arguments::command().find_subcommand(file).is_some();
    if let Some(command) = arguments.play.drawing.files.first().filter(misplaced) {
        let message = format!("flags go after the command, as in `pilaster {} --flag`", command.display());
        return Err(Arguments::command().error(ErrorKind::InvalidSubcommand, message));
    }
    Ok(arguments.command.unwrap_or(Command::Play(arguments.play)))
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Play(options) => play::run(options),
        Command::Shot(options) => shot::run(options),
        Command::Bench(options) => bench::run(options),
        Command::Replay(options) => replay::run(options),
        Command::Convert(options) => convert::run(options),
        Command::Edit { path, drawing } => edit::run(path, drawing),
        Command::Check(options) => check::run(options),
        Command::Compile(options) => compile::run(options),
        Command::New { dir } => new::run(&dir),
        Command::Config { command, config } => config::run(command, config),
        Command::Plugin(command) => plugin::run(command),
        Command::Completions { shell } => completions(shell),
    }
}

fn completions(shell: Shell) -> Result<()> {
    // Not straight to stdout, where the crate would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "pilaster", &mut script);
    print(String::from_utf8(script)?.trim_end())
}

fn print(result: impl std::fmt::Display) -> Result<()> {
    writeln!(std::io::stdout(), "{result}").context("cannot write the result")
}
