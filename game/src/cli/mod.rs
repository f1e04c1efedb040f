//! The command line. Results go to stdout and logs to stderr; exit 1 is bad input and 2 wrong usage.

mod arguments;
mod bench;
mod check;
mod compile;
mod config;
mod convert;
mod edit;
mod launcher;
mod new;
mod play;
mod plugin;
mod progress;
mod replay;
mod scaffold;

use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use arguments::{Arguments, Command, Drawing, Shot};
use clap::{CommandFactory, Parser};
use pilaster_api::{HeadlessBackend, Presentation};
use plugin_host::LOG_TARGET;
use raster::{Kernels, Simd};

use crate::config::Store;
use crate::course::Terms;
use crate::game::Opening;
use crate::plugins::Choice;
use crate::{Game, files};

/// What "native" means where there is no window.
const HEADLESS_SIZE: [usize; 2] = [1280, 720];

/// The `pilaster` program.
pub fn run_command_line() -> ExitCode {
    let words = launcher::translated(std::env::args_os());
    let words =
        words.unwrap_or_else(|fault| Arguments::command().error(clap::error::ErrorKind::InvalidValue, fault).exit());
    let arguments = Arguments::parse_from(words);
    let misplaced = |file: &&std::path::PathBuf| !file.exists() && Arguments::command().find_subcommand(file).is_some();
    if let Some(command) = arguments.play.drawing.files.first().filter(misplaced) {
        let message = format!("flags go after the command, as in `pilaster {} --flag`", command.display());
        Arguments::command().error(clap::error::ErrorKind::InvalidSubcommand, message).exit();
    }
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or(format!("warn,{LOG_TARGET}=info")))
        .format(|out, record| match record.level() {
            log::Level::Warn => writeln!(out, "warning: {}", record.args()),
            level => writeln!(out, "{}: {}", level.as_str().to_lowercase(), record.args()),
        })
        .init();
    let outcome = match arguments.command.unwrap_or(Command::Play(arguments.play)) {
        Command::Play(options) => play::run(options),
        Command::Shot(options) => shot(options),
        Command::Bench(options) => bench::run(options),
        Command::Replay(options) => replay::run(options),
        Command::Convert(options) => convert::run(options),
        Command::Edit { path, drawing } => edit::run(path, drawing),
        Command::Check(options) => check::run(options),
        Command::Compile(options) => compile::run(options),
        Command::New { dir } => new::run(&dir),
        Command::Config { command, config } => config::run(command, config),
        Command::Plugin(command) => plugin::run(command),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // Not through the log, which RUST_LOG could silence.
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn print(result: impl std::fmt::Display) -> Result<()> {
    writeln!(std::io::stdout(), "{result}").context("cannot write the result")
}

impl Drawing {
    fn kernels(&self) -> Result<Kernels> {
        let Some(simd) = self.simd else { return Ok(Kernels::best()) };
        Kernels::new(simd).ok_or_else(|| {
            let available: Vec<&str> = Simd::available().map(Simd::name).collect();
            anyhow!("--simd {}: this CPU does not have it; use one of: {}", simd.name(), available.join(", "))
        })
    }

    /// A bare game has no overlays, and no plugins but those named on the command line.
    fn game(&self, opening: Opening, mut store: Store, is_bare: bool) -> Result<Game> {
        let flags = [
            ("renderer", self.renderer.map(|renderer| renderer.name().into())),
            ("size", self.size.map(|size| size.to_string().as_str().into())),
            ("threads", self.threads.map(|threads| (threads.count() as i32).into())),
            ("frame_counter", is_bare.then_some(false.into())),
        ];
        for (name, value) in flags {
            value.into_iter().for_each(|value| store.override_with("video", name, value));
        }
        let choice = Choice { named: self.plugins.clone(), leave_out_configured: is_bare, vet: Some(plugin::vet) };
        let mut game = Game::new(opening, store, self.kernels()?, &choice)?;
        log::info!("{} kernels on {} thread(s)", self.kernels()?.simd().name(), game.config.threads.count());
        if is_bare {
            (game.notices, game.has_hud) = (ui::Notices::default(), false);
        }
        Ok(game)
    }

    fn terms(&self) -> Terms {
        Terms { skill: self.skill.clone(), no_monsters: self.no_monsters }
    }

    fn opening(&self) -> Result<Opening> {
        Opening::in_map(&self.files, self.map.as_deref(), self.terms())
    }

    /// With no window.
    fn open(&self, is_bare: bool) -> Result<Game> {
        let store = Store::open(crate::config::find(self.config.clone(), false))?;
        self.game(self.opening()?, store, is_bare)
    }
}

fn headless(presentation: &Presentation) -> (HeadlessBackend, [usize; 2]) {
    let size = presentation.size.unwrap_or(HEADLESS_SIZE);
    (HeadlessBackend::new(size[0], size[1]).with_pixel_aspect(presentation.pixel_aspect()), size)
}

fn shot(mut options: Shot) -> Result<()> {
    if options.bare && !std::mem::take(&mut options.drawing.plugins).is_empty() {
        log::warn!("--bare leaves out every plugin, so --plugin is ignored");
    }
    let mut game = options.drawing.open(options.bare)?;
    if let Some(pose) = options.at {
        let sim = &game.level.sim;
        if sim.map().sector_at(sim.grid(), pose.at).is_none() {
            log::warn!("--at {} is outside the map, whose start is at {}", pose.at, sim.map().start.at);
        }
        game.place_player(pose);
    }
    let (mut backend, [width, _]) = headless(&game.config.presentation);
    game.frame(&mut backend, Duration::ZERO).map_err(anyhow::Error::from_boxed)?;
    files::replace(&options.out, &formats::encode_png(backend.front_buffer(), width, backend.palette())?)
}
