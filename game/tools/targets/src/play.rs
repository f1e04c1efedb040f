//! A little play, for whatever has been loaded.

use raster::Kernels;
use sim::{Command, Lights, Shown, Sim};

use crate::stage::{How, Stage};

/// Walks ahead, shooting and working switches.
pub fn fight(sim: &mut Sim, ticks: u32) {
    let command = |tick: u32| Command { forward: 60, fire: tick > 9, operate: tick % 9 == 2, ..Command::default() };
    (0..ticks).for_each(|tick| sim.tick(&command(tick)));
    Shown::default().update(sim, 0.5, Lights::default());
}

/// With both renderers.
pub fn draw(stage: &Stage) {
    for grid in [false, true] {
        stage.draw(stage.sim.camera(), small(grid));
    }
}

pub fn small(grid: bool) -> How {
    How { size: [64, 40], grid, threads: 1, kernels: Kernels::best(), blank: 0 }
}
