//! How even the frames of real play are: `cargo bench --bench demos`. See docs/performance.md.

pub mod common;
#[path = "../tests/support/libraries.rs"]
pub mod libraries;

use std::path::Path;
use std::time::Duration;

use common::{FULL_HD, bar, config, milliseconds};
use pilaster::api::HeadlessBackend;
use pilaster::tools;

const MAPS: [&str; 5] = ["temple", "cave", "maze", "forge", "colossus"];
const ROUNDS: usize = 7;
/// Each frame has one tick.
const FRAME_TIME: Duration = Duration::from_micros(28_572);

/// Plays a demo to the end of its map. Returns each frame's time in milliseconds, including its ticks.
fn watch(map: &str, config: &Path) -> anyhow::Result<Vec<f64>> {
    let demo = Path::new(libraries::REPOSITORY).join(format!("assets/demos/{map}.demo"));
    let (mut game, mut backend) =
        (tools::watch_demo(&demo, &[], config)?, HeadlessBackend::new(FULL_HD[0], FULL_HD[1]));
    let mut times = Vec::new();
    while tools::sim(&game).outcome().is_none() {
        times.push(milliseconds(|| assert!(game.step(&mut backend, FRAME_TIME).is_ok_and(|flow| flow.is_continue()))));
    }
    Ok(times)
}

fn print_row(name: &str, times: &mut [f64]) {
    times.sort_by(f64::total_cmp);
    let [median, high] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    let ratio = high / median;
    println!("| {name} | {} | {median:.3} | {high:.3} | {ratio:.2} | {} |", times.len(), bar(8.0 * ratio));
}

fn main() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let config = config(folder.path(), "bsp", &libraries::default_tables());
    // Every round is the very same game, so each frame's least time is its cost without the machine's noise.
    let mut least = MAPS.map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for (map, least) in MAPS.iter().zip(&mut least) {
            let times = watch(map, &config)?;
            least.resize(times.len(), f64::MAX);
            least.iter_mut().zip(times).for_each(|(least, time)| *least = least.min(time));
        }
    }
    println!("| Demo | Frames | Median, ms | 99th percentile, ms | Ratio | |\n|---|---|---|---|---|---|");
    MAPS.iter().zip(&mut least).for_each(|(map, times)| print_row(map, times));
    print_row("All five", &mut least.concat());
    Ok(())
}
