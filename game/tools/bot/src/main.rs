//! A bot that plays a game's maps from a fresh start, using only a player's input, and records each map as a demo.

mod combat;
mod diagnostics;
mod nav_grid;
mod pilot;
mod routes;
mod search;
mod task_runner;
mod tasks;
mod traversal;
mod walking;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use rayon::prelude::*;
use session::{Campaign, GameOptions, Session, content, demo};
use sim::{Progress, Sim};
use world::TICKS_PER_SECOND;

/// Plays each map to its exit and writes a demo. RUST_LOG=info lists what the bot cannot reach; =debug shows each task.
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
    /// How many tasks (such as fetching a key or pressing a switch) to try on a map before giving up
    #[arg(long, default_value_t = 600)]
    errands: u32,
    /// Report the results, but write no demos
    #[arg(long)]
    dry_run: bool,
}

fn main() -> Result<()> {
    env_logger::init();
    let Arguments { game, maps, skill, no_monsters, out, errands, dry_run } = Arguments::parse();
    let campaign =
        Campaign::new(content::load(std::slice::from_ref(&game))?.library, GameOptions { skill, no_monsters });
    let maps = if maps.is_empty() { campaign.library.map_names().map(str::to_owned).collect() } else { maps };
    let folder = out.or(game.is_dir().then(|| game.join("demos"))).filter(|_| !dry_run);
    let outcomes =
        maps.iter().par_bridge().map(|map| Ok((map.as_str(), play(&campaign, map, errands, folder.as_ref())?)));
    let mut failed = Vec::from_iter(
        outcomes.collect::<Result<Vec<_>>>()?.into_iter().filter(|(_, is_won)| !is_won).map(|(map, _)| map),
    );
    failed.sort_unstable();
    println!("{} of {} finished", maps.len() - failed.len(), maps.len());
    ensure!(failed.is_empty(), "no way through {}", failed.join(", "));
    Ok(())
}

/// Plays one map, and writes its demo to `folder` if one is given. Returns whether the bot reached the exit.
fn play(campaign: &Campaign, map: &str, max_tasks: u32, folder: Option<&PathBuf>) -> Result<bool> {
    let mut session = Session::without_pictures(campaign, map)?;
    let attempt = search::play(&mut session, max_tasks);
    println!("{map}: {}", report(session.sim(), &attempt));
    if attempt.stuck_at.is_some() {
        return Ok(false);
    }
    let mut replay = Session::without_pictures(campaign, map)?;
    for command in &attempt.commands {
        replay.tick(command);
    }
    ensure!(replay.world().is_map_finished(), "{map}: played straight through, its commands end elsewhere");
    if let Some(folder) = folder {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        demo::record(&folder.join(format!("{map}.demo")), campaign, map, &attempt.commands)?;
    }
    Ok(true)
}

fn report(sim: &Sim, attempt: &search::Attempt) -> String {
    let Progress { count: kills, total: monsters } = sim.tally().kills;
    format!(
        "{} after {} s, with {kills} of {monsters} kills; took {} damage and went back {} time(s); \
         has {} health, and keys {:?}",
        attempt.stuck_at.map_or("finished".into(), |at| format!("STUCK at {at}")),
        sim.ticks() / u64::from(TICKS_PER_SECOND),
        attempt.damage,
        attempt.rewinds,
        sim.player_actor().health,
        sim.carry().keys
    )
}
