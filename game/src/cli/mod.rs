//! The command line. Results go to stdout and logs to stderr; exit 1 is bad input and 2 wrong usage.

mod arguments;
mod bench;
mod plugin;

use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow};
use arguments::{Arguments, Command, Drawing, Shot};
use clap::Parser;
use pilaster_api::HeadlessBackend;
use plugin_host::LOG_TARGET;
use raster::{Kernels, Simd};

use crate::config::{self, Config};
use crate::level::Level;
use crate::plugins::Choice;
use crate::settings::{Size, pixel_aspect};
use crate::{Game, files};

/// What "native" means where there is no window.
const HEADLESS_SIZE: [usize; 2] = [1280, 720];

/// The `pilaster` program.
pub fn run_command_line() -> ExitCode {
    let arguments = Arguments::parse();
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or(format!("warn,{LOG_TARGET}=info")))
        .format(|out, record| match record.level() {
            log::Level::Warn => writeln!(out, "warning: {}", record.args()),
            level => writeln!(out, "{}: {}", level.as_str().to_lowercase(), record.args()),
        })
        .init();
    let outcome = match arguments.command.unwrap_or(Command::Play(arguments.play)) {
        Command::Play(drawing) => play(drawing),
        Command::Shot(options) => shot(options),
        Command::Bench(options) => bench::run(options),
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Play,
    Shot,
    /// With no overlays, and no plugins but those named on the command line.
    Bare,
}

fn open(drawing: Drawing, purpose: Purpose) -> Result<(Game, Kernels)> {
    let kernels = match drawing.simd {
        None => Kernels::best(),
        Some(simd) => Kernels::new(simd).ok_or_else(|| {
            let available: Vec<&str> = Simd::available().map(Simd::name).collect();
            anyhow!("--simd {}: this CPU does not have it; use one of: {}", simd.name(), available.join(", "))
        })?,
    };
    let mut config = Config::read(config::find(drawing.config, purpose == Purpose::Play).as_deref())?;
    config.renderer = drawing.renderer.unwrap_or(config.renderer);
    config.size = drawing.size.unwrap_or(config.size);
    config.threads = drawing.threads.unwrap_or(config.threads);
    config.frame_counter &= purpose != Purpose::Bare;
    log::info!("{} kernels on {} thread(s)", kernels.simd().name(), config.threads.count());
    let level = Level::load(&drawing.files, drawing.map.as_deref())?;
    let choice =
        Choice { named: drawing.plugins, leave_out_configured: purpose == Purpose::Bare, vet: Some(plugin::vet) };
    Ok((Game::new(level, config, kernels, &choice)?, kernels))
}

fn headless(size: Size) -> (HeadlessBackend, [usize; 2]) {
    let size = if let Size::Fixed(size) = size { size } else { HEADLESS_SIZE };
    (HeadlessBackend::new(size[0], size[1]).with_pixel_aspect(pixel_aspect(size)), size)
}

fn play(drawing: Drawing) -> Result<()> {
    let (mut game, kernels) = open(drawing, Purpose::Play)?;
    let resolution = match game.config.size {
        Size::Native => None,
        Size::Fixed(size) => {
            Some(sdl::Resolution { width: size[0] as u32, height: size[1] as u32, pixel_aspect: pixel_aspect(size) })
        }
    };
    let title = format!("Pilaster - {}", game.level.sim.map().name);
    let (mut window, keyboard, mouse) = sdl::open(&title, resolution, kernels).map_err(anyhow::Error::from_boxed)?;
    game.add_device(keyboard);
    game.add_device(mouse);
    game.run(&mut window).map_err(anyhow::Error::from_boxed)
}

fn shot(mut options: Shot) -> Result<()> {
    if options.bare && !std::mem::take(&mut options.drawing.plugins).is_empty() {
        log::warn!("--bare leaves out every plugin, so --plugin is ignored");
    }
    let (mut game, _) = open(options.drawing, if options.bare { Purpose::Bare } else { Purpose::Shot })?;
    if let Some(pose) = options.at {
        let sim = &game.level.sim;
        if sim.map().sector_at(sim.grid(), pose.at).is_none() {
            log::warn!("--at {} is outside the map, whose start is at {}", pose.at, sim.map().start.at);
        }
        game.place_player(pose);
    }
    let (mut backend, [width, _]) = headless(game.config.size);
    game.frame(&mut backend, Duration::ZERO).map_err(anyhow::Error::from_boxed)?;
    files::replace(&options.out, &formats::encode_png(backend.front_buffer(), width, backend.palette())?)
}
