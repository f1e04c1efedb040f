//! Plays a game's maps from a fresh start with nothing but a player's input, and records each as a demo.

mod brain;
mod errands;
mod fighting;
mod ground;
mod routes;
mod search;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use pilaster::tools::{self, Terms};
use sim::{Sim, Tally};
use world::TICKS_PER_SECOND;

/// Plays each map through, and writes its demo into the game's demos/ folder.
#[derive(Parser)]
struct Arguments {
    /// A game folder, such as assets
    game: PathBuf,
    /// The maps to play [default: all]
    maps: Vec<String>,
    #[arg(long)]
    skill: Option<String>,
    /// Only report how it went
    #[arg(long)]
    dry_run: bool,
}

fn main() -> Result<()> {
    let Arguments { game, maps, skill, dry_run } = Arguments::parse();
    let course = tools::course(std::slice::from_ref(&game), Terms { skill, no_monsters: false })?;
    let maps = if maps.is_empty() { course.library.map_names().map(str::to_owned).collect() } else { maps };
    let mut failed = Vec::new();
    for map in maps {
        let mut sim = course.begin_unseen(&map)?;
        let attempt = search::play(&mut sim);
        println!("{map}: {}", report(&sim, &attempt));
        if attempt.trouble.is_some() {
            failed.push(map);
        } else if !dry_run {
            let folder = game.join("demos");
            std::fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
            tools::record(&folder.join(format!("{map}.demo")), &course, &map, &attempt.commands)?;
        }
    }
    ensure!(failed.is_empty(), "no way through {}", failed.join(", "));
    Ok(())
}

fn report(sim: &Sim, attempt: &search::Attempt) -> String {
    let Tally { kills: [kills, monsters], .. } = sim.tally();
    let ammo =
        sim.rules().ammo.iter().zip(&sim.player().inventory.ammo).map(|(ammo, held)| format!("{held} {}", ammo.name));
    format!(
        "{} after {} s, with {kills} of {monsters} kills; took {} damage and went back {} time(s); \
         has {} health, {}",
        attempt.trouble.as_deref().unwrap_or("finished"),
        sim.ticks() / u64::from(TICKS_PER_SECOND),
        attempt.damage,
        attempt.retreats,
        sim.avatar().health,
        Vec::from_iter(ammo).join(", ")
    )
}
