//! Briefly plays and draws whatever a target has loaded.

use raster::Kernels;
use sim::{Command, InterpolatedScene, LightOptions, Sim};

use crate::test_scene::{How, TestScene};

/// Walks forward, shooting and pressing switches.
pub fn fight(sim: &mut Sim, ticks: u32) {
    let command = |tick: u32| Command { forward: 60, fire: tick > 9, operate: tick % 9 == 2, ..Command::default() };
    for tick in 0..ticks {
        sim.tick(&command(tick));
    }
    InterpolatedScene::default().update(sim, 0.5, LightOptions::default());
}

/// Draws one frame with each of the two renderers.
pub fn draw(stage: &TestScene) {
    for grid in [false, true] {
        stage.draw(stage.sim.camera(), small(grid));
    }
}

pub fn small(grid: bool) -> How {
    How { size: [64, 40], grid, threads: 1, kernels: Kernels::best(), blank: 0 }
}
