//! `pilaster shot`: saves one frame as a PNG.

use std::time::Duration;

use anyhow::Result;

use super::arguments::ShotArgs;
use super::drawing::headless_backend;
use crate::cli::output::{OutputFile, OutputKind};

pub fn run(mut options: ShotArgs) -> Result<()> {
    if options.bare && !options.drawing.plugins.is_empty() {
        options.drawing.plugins.clear();
        log::warn!("--bare leaves out every plugin, so --plugin is ignored");
    }
    let mut game = options.drawing.headless_game(options.bare)?;
    if let Some(pose) = options.at {
        let sim = game.session.sim();
        if sim.map().sector_at(sim.grid(), pose.at).is_none() {
            log::warn!("--at {} is outside the map, whose start is at {}", pose.at, sim.map().start.at);
        }
        game.session.level_mut().place_player(pose);
    }
    let (mut backend, [width, _]) = headless_backend(&game.settings.config.presentation);
    game.frame(&mut backend, Duration::ZERO).map_err(anyhow::Error::from_boxed)?;
    let output = OutputFile { path: &options.out, kind: OutputKind::View, input: None, force: options.force };
    output.write(&formats::encode_png(backend.front_buffer(), width, backend.palette())?)
}
