//! `pilaster replay`: runs a demo with no window.

use anyhow::Result;
use serde::Serialize;
use sim::Outcome;
use world::TICKS_PER_SECOND;

use super::arguments::Replay;
use crate::demo::{Playback, Prefer};
use crate::stack;

#[derive(Serialize)]
struct Report<'a> {
    map: &'a str,
    ticks: u64,
    finished: bool,
    kills: u32,
    health: i32,
    x: f64,
    y: f64,
    angle: f64,
    hash: String,
    as_recorded: Option<bool>,
}

pub fn run(options: Replay) -> Result<()> {
    let (file, stack) = (Playback::read(&options.demo)?, stack::of(&options.files)?);
    let (mut playback, mut course, map) = Playback::open(&file, stack, Prefer::Files)?;
    let (mut sim, mut ticks, mut earlier_kills, mut finished) = (course.begin_unseen(&map)?, 0, 0, false);
    while let Some(command) = playback.next_command() {
        if sim.outcome().is_some() {
            let Some(map) = course.follow(&sim) else { break };
            earlier_kills += sim.tally().kills[0];
            sim = course.begin_unseen(&map)?;
        }
        sim.tick(&command);
        (ticks, finished) = (ticks + 1, finished || sim.outcome() == Some(Outcome::Finished));
    }
    let as_recorded = playback.check_ending(&sim);
    let (camera, kills, hash) = (sim.camera(), earlier_kills + sim.tally().kills[0], format!("{:016x}", sim.hash()));
    let (map, [x, y], angle, health) =
        (sim.map().name.as_str(), camera.at.units(), camera.angle.turns() * 360.0, sim.avatar().health);
    let text = if options.json {
        serde_json::to_string(&Report { map, ticks, finished, kills, health, x, y, angle, hash, as_recorded })?
    } else {
        let (seconds, exit) = (ticks as f64 / f64::from(TICKS_PER_SECOND), if finished { "an" } else { "no" });
        format!(
            "{map}: {ticks} ticks ({seconds:.1} s), {kills} kill(s), {exit} exit reached; it ends at {x:.2},{y:.2},{angle:.2} with hash {hash}"
        )
    };
    super::print(text)
}
