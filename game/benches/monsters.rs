//! What a tick costs with a crowd awake: `cargo bench --bench monsters`. See docs/performance.md.

pub mod common;

use common::milliseconds;
use common::plans::KINDS;
use pilaster::tools::{self, GameOptions};
use sim::{Command, Sim};
use world::Angle;

const CROWDS: [usize; 4] = [500, 1000, 2500, 5000];
const TICKS: usize = 700;
const ROUNDS: usize = 5;
/// The hall is a square grid with `PLACES` positions on each side, `SPACING` units apart.
const PLACES: usize = 80;
const SPACING: usize = 96;

/// Nobody can die, so the crowd stays the same size however it fights.
fn rules() -> String {
    let hardy = KINDS.map(|kind| format!("things.{kind} = {{ like = '{kind}', health = 1000000 }}\n"));
    format!("player.health = 1000000\nweapons.repeater = {{ like = 'repeater', noise = 32000 }}\n{}", hardy.concat())
}

/// One hall with 400 columns, whatever the crowd, which is spread evenly over it.
fn map(crowd: usize) -> String {
    let side = PLACES * SPACING;
    let column = |index: usize| {
        let [x, y] = [index % 20, index / 20].map(|along| (4 * along + 2) * SPACING - 8);
        format!("[[{x}, {y}], [{0}, {y}], [{0}, {1}], [{x}, {1}]],", x + 16, y + 16)
    };
    let monster = |index: usize| {
        // The multiplier is prime, so no place is taken twice.
        let place = (index + 1) * 2477 % (PLACES * PLACES);
        let [x, y] = [place % PLACES, place / PLACES].map(|along| along * SPACING + SPACING / 2);
        format!("[[thing]]\nkind = '{}'\nat = [{x}, {y}]\n", KINDS[index % KINDS.len()])
    };
    format!(
        "start.at = [{0}, {0}]\n[[sector]]\npoints = [[0, 0], [{side}, 0], [{side}, {side}], [0, {side}]]\nholes = [{1}]\nceiling = 256\n\
         wall_texture = 'marble'\nfloor_texture = 'tiles'\nceiling_texture = 'sky'\n{2}",
        side / 2,
        String::from_iter((0..400).map(column)),
        String::from_iter((0..crowd).map(monster))
    )
}

/// Wakes all the monsters with a shot, and then returns each tick's time in milliseconds.
fn play(mut sim: Sim, crowd: usize) -> Vec<f64> {
    let command = Command { forward: 64, turn: Angle::from_degrees(2.0), fire: true, ..Command::default() };
    (0..30).for_each(|_| sim.tick(&command));
    let times = (0..TICKS).map(|_| milliseconds(|| sim.tick(&command))).collect();
    let awake = sim.actors().filter(|actor| actor.is_alive() && actor.is_awake()).count();
    assert!(awake == crowd && sim.player_actor().is_alive(), "only {awake} of {crowd} are awake");
    times
}

fn main() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    std::fs::create_dir(folder.path().join("maps"))?;
    std::fs::write(folder.path().join("game.toml"), rules())?;
    for crowd in CROWDS {
        std::fs::write(folder.path().join(format!("maps/{crowd}.toml")), map(crowd))?;
    }
    let campaign = tools::campaign(&[folder.path().to_owned()], GameOptions::default())?;
    // Every round is the very same game, so each tick's least time is its cost without the machine's noise.
    let mut best = [[f64::MAX; TICKS]; CROWDS.len()];
    for _ in 0..ROUNDS {
        for (crowd, best) in CROWDS.into_iter().zip(&mut best) {
            let times = play(campaign.start_without_pictures(&crowd.to_string())?, crowd);
            best.iter_mut().zip(times).for_each(|(best, time)| *best = best.min(time));
        }
    }
    let each = |place: usize| best[place].iter().sum::<f64>() / (TICKS * CROWDS[place]) as f64;
    println!("monsters  mean ms  worst ms  us a monster  over that of {}", CROWDS[0]);
    for (place, crowd) in CROWDS.into_iter().enumerate() {
        let (mean, worst) = (each(place) * crowd as f64, best[place].into_iter().fold(0.0, f64::max));
        println!("{crowd:8}  {mean:7.3}  {worst:8.3}  {:12.3}  {:.2}", each(place) * 1000.0, each(place) / each(0));
    }
    Ok(())
}
