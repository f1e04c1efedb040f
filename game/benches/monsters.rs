//! What a tick costs with a crowd awake: `cargo bench --bench monsters`. See docs/performance.md.

pub mod common;
#[path = "../tests/support/mod.rs"]
pub mod support;

use std::path::PathBuf;

use common::milliseconds;
use common::plans::KINDS;
use pilaster::tools::{self, GameOptions};
use sim::{Command, Sim};
use world::Angle;

const CROWDS: [usize; 3] = [500, 5000, 50_000];
const TICKS: usize = 700;
const ROUNDS: usize = 3;
const DOOM_KINDS: [&str; 5] = ["imp", "demon", "revenant", "cacodemon", "shotgun_zombie"];
/// A hall is a square grid of places that are this many units apart.
const SPACING: usize = 96;
/// A heap covers a square that is this many units wide.
const HEAP_WIDTH: usize = 128;

#[derive(Clone, Copy, Debug)]
enum Layout {
    /// Spread evenly over the hall.
    Hall,
    Heap,
    /// All at one point.
    Stack,
}

struct Game {
    name: &'static str,
    base_game: Option<PathBuf>,
    kinds: [&'static str; 5],
    weapon: &'static str,
}

/// Everyone has a million health, so the crowd stays the same size however it fights.
fn rules(game: &Game) -> String {
    let hardy = game.kinds.map(|kind| format!("things.{kind} = {{ like = '{kind}', health = 1000000 }}\n")).concat();
    format!("player.health = 1000000\nweapons.{0} = {{ like = '{0}', noise = 32000 }}\n{hardy}", game.weapon)
}

/// One hall with a column for every 16 places. The largest crowd has a hall with ten times the area.
fn map(game: &Game, layout: Layout, crowd: usize) -> String {
    let places = if crowd > 5000 { 256 } else { 80 };
    let side = places * SPACING;
    let columns = places / 4;
    let column = |index: usize| {
        let [x, y] = [index % columns, index / columns].map(|along| (4 * along + 2) * SPACING - 8);
        format!("[[{x}, {y}], [{0}, {y}], [{0}, {1}], [{x}, {1}]],", x + 16, y + 16)
    };
    // The multiplier is prime, so no place is taken twice until all have been.
    let scatter = |index: usize, width: usize| {
        let place = (index + 1) * 2477 % (width * width);
        [place % width, place / width]
    };
    let near_start = side / 2 + 4 * SPACING + SPACING / 2;
    let monster = |index: usize| {
        let [x, y] = match layout {
            Layout::Hall => scatter(index, places).map(|along| along * SPACING + SPACING / 2),
            Layout::Heap => scatter(index, HEAP_WIDTH).map(|along| near_start + along - HEAP_WIDTH / 2),
            Layout::Stack => [near_start; 2],
        };
        format!("[[thing]]\nkind = '{}'\nat = [{x}, {y}]\n", game.kinds[index % game.kinds.len()])
    };
    format!(
        "start.at = [{0}, {0}]\n[[sector]]\npoints = [[0, 0], [{side}, 0], [{side}, {side}], [0, {side}]]\nholes = [{1}]\nceiling = 256\n\
         wall_texture = 'marble'\nfloor_texture = 'tiles'\nceiling_texture = 'sky'\n{2}",
        side / 2,
        String::from_iter((0..columns * columns).map(column)),
        String::from_iter((0..crowd).map(monster))
    )
}

/// Wakes all the monsters with a shot, and then returns each tick's time in milliseconds.
fn play(mut sim: Sim, crowd: usize) -> Vec<f64> {
    let command = Command { forward: 64, turn: Angle::from_degrees(2.0), fire: true, ..Command::default() };
    for _ in 0..40 {
        sim.tick(&command);
    }
    let mut times = Vec::new();
    for _ in 0..TICKS {
        // A large heap deals a million points of damage in seconds.
        sim.heal_player();
        times.push(milliseconds(|| sim.tick(&command)));
    }
    let awake = sim.actors().filter(|actor| actor.is_alive() && actor.is_awake()).count();
    assert!(awake >= crowd * 99 / 100 && sim.player_actor().is_alive(), "only {awake} of {crowd} are awake");
    times
}

/// Each tick's least time over several rounds. Every round is the very same game, so that is the tick's cost without
/// the machine's noise.
fn measure(game: &Game, layout: Layout, crowd: usize) -> anyhow::Result<Vec<f64>> {
    let folder = tempfile::tempdir()?;
    std::fs::create_dir(folder.path().join("maps"))?;
    std::fs::write(folder.path().join("game.toml"), rules(game))?;
    std::fs::write(folder.path().join("maps/crowd.toml"), map(game, layout, crowd))?;
    let files = Vec::from_iter(game.base_game.iter().cloned().chain([folder.path().to_owned()]));
    let campaign = tools::campaign(&files, GameOptions::default())?;
    let mut best = vec![f64::MAX; TICKS];
    for _ in 0..ROUNDS {
        for (best, time) in best.iter_mut().zip(play(campaign.start_without_pictures("crowd")?, crowd)) {
            *best = best.min(time);
        }
    }
    Ok(best)
}

fn main() -> anyhow::Result<()> {
    let mut games = vec![Game { name: "built-in", base_game: None, kinds: KINDS, weapon: "repeater" }];
    match support::iwad("freedoom2.wad") {
        None => println!("Install Freedoom to measure Doom's rules too."),
        base_game => games.push(Game { name: "Doom", base_game, kinds: DOOM_KINDS, weapon: "pistol" }),
    }
    println!("rules     layout  monsters  mean ms  worst ms  ns a monster");
    for game in &games {
        for layout in [Layout::Hall, Layout::Heap, Layout::Stack] {
            for crowd in CROWDS {
                let times = measure(game, layout, crowd)?;
                let mean = times.iter().sum::<f64>() / TICKS as f64;
                let worst = times.into_iter().fold(0.0, f64::max);
                let each = mean * 1e6 / crowd as f64;
                println!("{:9} {:7} {crowd:8} {mean:8.3} {worst:9.3} {each:13.0}", game.name, format!("{layout:?}"));
            }
        }
    }
    Ok(())
}
