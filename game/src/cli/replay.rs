//! `pilaster replay`: runs a demo with no window.

use std::io::Write;

use anyhow::{Context, Result};
use serde::Serialize;
use sim::Sim;
use world::TICKS_PER_SECOND;

use super::arguments::Replay;
use crate::demo::{Playback, Prefer};

/// The game has no exits and no fighting yet, so `finished` and `kills` keep their defaults.
#[derive(Default, Serialize)]
struct Report<'a> {
    map: &'a str,
    ticks: u64,
    finished: bool,
    kills: u32,
    x: f64,
    y: f64,
    angle: f64,
    hash: String,
    as_recorded: Option<bool>,
}

pub fn run(options: Replay) -> Result<()> {
    let (mut playback, loaded) = Playback::open(&options.demo, &options.files, Prefer::Files)?;
    let mut sim = Sim::new(loaded.map, &loaded.art);
    while let Some(command) = playback.next_command() {
        sim.tick(&command);
    }
    let as_recorded = playback.check_ending(&sim);
    let (camera, ticks, hash) = (sim.player().camera(), sim.ticks(), format!("{:016x}", sim.hash()));
    let (map, [x, y], angle) = (sim.map().name.as_str(), camera.at.units(), camera.angle.turns() * 360.0);
    let text = if options.json {
        serde_json::to_string(&Report { map, ticks, x, y, angle, hash, as_recorded, ..Report::default() })?
    } else {
        let seconds = ticks as f64 / f64::from(TICKS_PER_SECOND);
        format!("{map}: {ticks} ticks ({seconds:.1} s), ending at {x:.2},{y:.2},{angle:.2} with hash {hash}")
    };
    writeln!(std::io::stdout(), "{text}").context("cannot write the result")
}
