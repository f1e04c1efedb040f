//! `pilaster replay`: runs a demo or opens a save, with no window.

use anyhow::Result;
use formats::File;
use serde::Serialize;
use sim::{Outcome, Sim};
use world::TICKS_PER_SECOND;

use super::arguments::Replay;
use crate::demo::{Playback, Prefer};
use crate::save::{self, OpenedSave, WadCheck};
use crate::stack::{self, Stack};

#[derive(Serialize)]
struct Report {
    map: String,
    ticks: u64,
    finished: bool,
    kills: u32,
    health: i32,
    x: f64,
    y: f64,
    angle: f64,
    hash: String,
    as_recorded: Option<bool>,
    mismatch_tick: Option<u64>,
}

impl Report {
    /// How one map stands.
    fn of(sim: &Sim) -> Self {
        let [x, y] = sim.camera().at.units();
        Self {
            map: sim.map().name.clone(),
            ticks: sim.ticks(),
            finished: sim.outcome() == Some(Outcome::Finished),
            kills: sim.tally().kills[0],
            health: sim.avatar().health,
            x,
            y,
            angle: sim.camera().angle.turns() * 360.0,
            hash: format!("{:016x}", sim.hash()),
            as_recorded: None,
            mismatch_tick: None,
        }
    }

    fn text(&self) -> String {
        let Self { map, ticks, kills, x, y, angle, hash, .. } = self;
        let seconds = *ticks as f64 / f64::from(TICKS_PER_SECOND);
        let exit = if self.finished { "an" } else { "no" };
        format!(
            "{map}: {ticks} ticks ({seconds:.1} s), {kills} kill(s), {exit} exit reached; it ends at {x:.2},{y:.2},{angle:.2} with hash {hash}"
        )
    }
}

pub fn run(options: Replay) -> Result<()> {
    let file = Playback::read(&options.file)?;
    let stack = stack::of(&options.files)?;
    let report = if save::is_save(&file.bytes) { open_save(&file, &stack)? } else { play_demo(&file, stack)? };
    super::print(if options.json { serde_json::to_string(&report)? } else { report.text() })
}

fn open_save(file: &File, stack: &Stack) -> Result<Report> {
    let save = OpenedSave::open(file, &stack.library, WadCheck::SameWads)?;
    let sim = save.resume_unseen()?;
    Ok(Report { as_recorded: save.hash.map(|hash| hash == sim.hash()), ..Report::of(&sim) })
}

fn play_demo(file: &File, stack: Stack) -> Result<Report> {
    let (mut playback, mut course, map) = Playback::open(file, stack, Prefer::Files)?;
    let mut sim = course.begin_unseen(&map)?;
    let mut ticks = 0;
    let mut earlier_kills = 0;
    let mut finished = false;
    while let Some(command) = playback.next_command() {
        if sim.outcome().is_some() {
            let Some(map) = course.follow(&sim) else { break };
            earlier_kills += sim.tally().kills[0];
            sim = course.begin_unseen(&map)?;
        }
        sim.tick(&command);
        playback.check_tick(&sim);
        ticks += 1;
        finished |= sim.outcome() == Some(Outcome::Finished);
    }
    Ok(Report {
        ticks,
        finished,
        kills: earlier_kills + sim.tally().kills[0],
        as_recorded: playback.check_ending(&sim),
        mismatch_tick: playback.first_mismatch(),
        ..Report::of(&sim)
    })
}
