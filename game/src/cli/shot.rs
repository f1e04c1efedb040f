//! `pilaster shot`: one frame, as a PNG.

use std::time::Duration;

use anyhow::Result;

use super::arguments::Shot;
use super::drawing::headless;
use crate::output::{Output, OutputKind};

pub fn run(mut options: Shot) -> Result<()> {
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
    let output = Output { path: &options.out, kind: OutputKind::View, input: None, force: options.force };
    output.write(&formats::encode_png(backend.front_buffer(), width, backend.palette())?)
}
