//! The most memory that Freedoom's MAP12 takes at 3840x2160, on Linux: `cargo bench --bench memory`.
//! See docs/performance.md.

#[path = "../tests/support/mod.rs"]
pub mod support;

use std::time::Duration;

use pilaster::api::{GraphicsBackend, HeadlessBackend};
use pilaster::{Game, Options, tools};
use raster::{Expansion, Kernels};
use support::libraries;
use world::{Angle, Camera};

const SIZE: [usize; 2] = [3840, 2160];

fn print_peak(stage: &str) -> Result<(), pilaster::Error> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    let kibibytes: f64 = peak.ok_or("the system gives no peak")?.trim().parse()?;
    println!("| {stage} | {:.0} |", kibibytes * 1024.0 / 1e6);
    Ok(())
}

fn main() -> Result<(), pilaster::Error> {
    let (iwad, config) = (support::iwad("freedoom2.wad").ok_or("install Freedoom")?, tempfile::NamedTempFile::new()?);
    std::fs::write(&config, libraries::default_tables())?;
    let mut game = Game::open(&Options::default().with_file(iwad).with_map("MAP12").with_config(config.path()))?;
    println!("| After | Peak resident memory, MB |\n|---|---|");
    print_peak("Loading")?;

    let (mut backend, mut expanded) = (HeadlessBackend::new(SIZE[0], SIZE[1]), vec![0; 4 * SIZE[0] * SIZE[1]]);
    for _ in 0..100 {
        assert!(game.step(&mut backend, Duration::from_millis(16))?.is_continue());
    }
    let expansion = Expansion::new(backend.palette());
    Kernels::best().expand(&backend.back_buffer(), &expansion, std::hint::black_box(&mut expanded), 4 * SIZE[0]);
    print_peak("Playing, with the frame expanded to 32 bits")?;

    let (start, sim) = (tools::sim(&game).camera(), tools::sim(&game));
    let places = Vec::from_iter(sim.actors().map(|actor| (actor.at(), sim.map()[actor.sector].floor + 41.0)));
    for (turn, (at, height)) in (0..).zip(places) {
        let camera = Camera { at, height, angle: Angle::from_degrees(f64::from(turn) * 100.0), ..start };
        tools::draw_bare(&mut game, &mut backend, camera);
    }
    print_peak("A view from each of its things")
}
