//! `pilaster replay`: runs a demo or opens a save, with no window.

use anyhow::{Result, bail};
use formats::File;
use pilaster_api::gameplay::GameplayPlugin;
use serde::Serialize;
use sim::{Outcome, Sim};
use world::TICKS_PER_SECOND;

use super::arguments::ReplayArgs;
use super::drawing::named_gameplay;
use session::demo::Playback;
use session::{Session, signatures};
use std::path::PathBuf;

#[derive(Serialize)]
struct ReplayReport {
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

impl ReplayReport {
    /// Describes the current state of one map.
    fn from_sim(sim: &Sim) -> Self {
        let [x, y] = sim.camera().at.units();
        Self {
            map: sim.map().name.clone(),
            ticks: sim.ticks(),
            finished: sim.outcome() == Some(Outcome::Finished),
            kills: sim.tally().kills.count,
            health: sim.player_actor().health,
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

pub fn run(options: ReplayArgs) -> Result<()> {
    let file = Playback::read(&options.file)?;
    let is_save = signatures::is_save(&file.bytes);
    let gameplay = named_gameplay(&options.plugins, None)?;
    let report_on = if is_save { open_save } else { play_demo };
    let report = report_on(&gameplay, &file, &options.files)?;
    super::print(if options.json { serde_json::to_string(&report)? } else { report.text() })
}

fn open_save(gameplay: &[GameplayPlugin], file: &File, paths: &[PathBuf]) -> Result<ReplayReport> {
    let (session, saved_hash) = Session::replay_save(gameplay, file, paths)?;
    Ok(ReplayReport {
        as_recorded: saved_hash.map(|hash| hash == session.sim().hash()),
        ..ReplayReport::from_sim(session.sim())
    })
}

fn play_demo(gameplay: &[GameplayPlugin], file: &File, paths: &[PathBuf]) -> Result<ReplayReport> {
    let mut session = Session::replay_demo(gameplay, file, paths)?;
    let mut ticks = 0;
    let mut kills_in_earlier_maps = 0;
    let mut finished = false;
    loop {
        let has_map_ended = session.sim().outcome().is_some();
        let kills = session.world().tally().kills.count;
        if !session.tick_demo()? {
            break;
        }
        if has_map_ended {
            kills_in_earlier_maps += kills;
        }
        ticks += 1;
        if let Some(fault) = session.gameplay_fault() {
            bail!("{}: at tick {ticks}, {fault}", file.name);
        }
        finished |= session.world().is_map_finished();
    }
    let as_recorded = session.check_demo_ending();
    Ok(ReplayReport {
        ticks,
        finished,
        kills: kills_in_earlier_maps + session.world().tally().kills.count,
        as_recorded,
        mismatch_tick: session.playback().and_then(Playback::first_mismatch),
        ..ReplayReport::from_sim(session.sim())
    })
}
