//! `pilaster shot`: saves one frame as a PNG.

use std::time::Duration;

use anyhow::{Result, ensure};
use pilaster_api::{GraphicsBackend, HeadlessBackend};
use session::Session;
use world::TICKS_PER_SECOND;

use super::arguments::ShotArgs;
use super::drawing::{headless_backend, named_gameplay};
use crate::app::Game;
use crate::cli::output::{OutputFile, OutputKind};

/// Only this many of the last ticks are drawn at the picture's size. The earlier ones are drawn small, for speed.
const FULL_SIZE_TICKS: u64 = 70;
const SMALL_SIZE: [usize; 2] = [160, 100];
/// Ten minutes.
const MAX_IDLE_TICKS: u64 = 21_000;

pub fn run(mut options: ShotArgs) -> Result<()> {
    let mut bare_gameplay = Vec::new();
    if options.bare && !options.drawing.plugins.is_empty() {
        let named = std::mem::take(&mut options.drawing.plugins);
        bare_gameplay = named_gameplay(&named, options.drawing.config.clone()).unwrap_or_default();
        if bare_gameplay.is_empty() {
            log::warn!("--bare leaves out every plugin, so --plugin is ignored");
        }
    }
    let drawing = &options.drawing;
    let open = |gameplay: &[_]| {
        let gameplay = if options.bare { &bare_gameplay } else { gameplay };
        match &options.demo {
            Some(demo) => Session::watch_demo_with(gameplay, demo, &drawing.content.files),
            None => drawing.session(gameplay),
        }
    };
    let mut game = drawing.headless_game(open, options.bare)?;
    if let Some(pose) = options.at {
        let sim = game.session.sim();
        if sim.map().sector_at(sim.grid(), pose.at).is_none() {
            log::warn!("--at {} is outside the map, whose start is at {}", pose.at, sim.map().start.at);
        }
        game.session.level_mut().place_player(pose);
    }
    let (mut backend, [width, _]) = headless_backend(&game.settings.config.presentation);
    game.frame(&mut backend, Duration::ZERO).map_err(anyhow::Error::from_boxed)?;
    if let Some(ticks) = options.tick {
        play_ticks(&mut game, &mut backend, ticks)?;
    }
    let output = OutputFile { path: &options.out, kind: OutputKind::View, input: None, force: options.force };
    output.write(&formats::encode_png(backend.front_buffer(), width, backend.palette())?)
}

/// Draws a frame after each tick, so that the HUD and the plugins see every event, and time passes for them.
fn play_ticks(game: &mut Game, full_size: &mut HeadlessBackend, ticks: u64) -> Result<()> {
    let has_demo = game.session.playback().is_some();
    ensure!(has_demo || ticks <= MAX_IDLE_TICKS, "--tick {ticks}: without --demo, the most is {MAX_IDLE_TICKS}");
    let mut small = HeadlessBackend::new(SMALL_SIZE[0], SMALL_SIZE[1]);
    for played in 0..ticks {
        let backend: &mut dyn GraphicsBackend = if ticks - played > FULL_SIZE_TICKS { &mut small } else { full_size };
        if has_demo {
            ensure!(game.play_demo_tick(backend)?, "--tick {ticks}: the demo has only {played} ticks");
        } else {
            game.play_idle_tick(backend);
        }
        game.presenter.forget_palette();
        game.demo_frame(backend, Duration::from_secs(1) / TICKS_PER_SECOND).map_err(anyhow::Error::from_boxed)?;
    }
    Ok(())
}
