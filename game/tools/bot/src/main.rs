//! Plays a game's maps from a fresh start with nothing but a player's input, and records each as a demo.

mod errands;
mod fighting;
mod ground;
mod misses;
mod pilot;
mod pursuit;
mod routes;
mod search;
mod walking;
mod ways;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use pilaster::tools::{self, Course, Terms};
use rayon::prelude::*;
use sim::{Outcome, Sim, Tally};
use world::TICKS_PER_SECOND;

/// Plays each map through, and writes its demo. RUST_LOG=info says what it cannot get at, and =debug shows each errand.
#[derive(Parser)]
struct Arguments {
    /// A game folder, such as assets; or a WAD
    game: PathBuf,
    /// The maps to play [default: all]
    maps: Vec<String>,
    #[arg(long)]
    skill: Option<String>,
    #[arg(long)]
    no_monsters: bool,
    /// The folder for the demos [default: a game folder's demos/, and none for a WAD]
    #[arg(long)]
    out: Option<PathBuf>,
    /// How many errands to try on a map before giving up
    #[arg(long, default_value_t = 600)]
    errands: u32,
    /// Only report how it went
    #[arg(long)]
    dry_run: bool,
}

fn main() -> Result<()> {
    env_logger::init();
    let Arguments { game, maps, skill, no_monsters, out, errands, dry_run } = Arguments::parse();
    let course = tools::course(std::slice::from_ref(&game), Terms { skill, no_monsters })?;
    let maps = if maps.is_empty() { course.library.map_names().map(str::to_owned).collect() } else { maps };
    let folder = out.or(game.is_dir().then(|| game.join("demos"))).filter(|_| !dry_run);
    let outcomes =
        maps.iter().par_bridge().map(|map| Ok((map.as_str(), play(&course, map, errands, folder.as_ref())?)));
    let mut failed = Vec::from_iter(
        outcomes.collect::<Result<Vec<_>>>()?.into_iter().filter(|(_, is_won)| !is_won).map(|(map, _)| map),
    );
    failed.sort_unstable();
    println!("{} of {} finished", maps.len() - failed.len(), maps.len());
    ensure!(failed.is_empty(), "no way through {}", failed.join(", "));
    Ok(())
}

/// Whether it reached the exit.
fn play(course: &Course, map: &str, errands: u32, folder: Option<&PathBuf>) -> Result<bool> {
    let mut sim = course.begin_unseen(map)?;
    let attempt = search::play(&mut sim, errands);
    println!("{map}: {}", report(&sim, &attempt));
    if attempt.trouble.is_some() {
        return Ok(false);
    }
    let mut replay = course.begin_unseen(map)?;
    attempt.commands.iter().for_each(|command| replay.tick(command));
    ensure!(replay.outcome() == Some(Outcome::Finished), "{map}: played straight through, its commands end elsewhere");
    if let Some(folder) = folder {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        tools::record(&folder.join(format!("{map}.demo")), course, map, &attempt.commands)?;
    }
    Ok(true)
}

fn report(sim: &Sim, attempt: &search::Attempt) -> String {
    let Tally { kills: [kills, monsters], .. } = sim.tally();
    format!(
        "{} after {} s, with {kills} of {monsters} kills; took {} damage and went back {} time(s); has {} health, and keys {:?}",
        attempt.trouble.map_or("finished".into(), |at| format!("STUCK at {at}")),
        sim.ticks() / u64::from(TICKS_PER_SECOND),
        attempt.damage,
        attempt.retreats,
        sim.avatar().health,
        sim.carry().keys
    )
}
