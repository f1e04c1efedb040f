//! Measures what coloured lights cost: `cargo bench --bench lights`. See docs/performance.md.

pub mod common;
#[path = "../tests/support/mod.rs"]
pub mod support;

use std::f64::consts::TAU;

use common::{FULL_HD, milliseconds};
use pilaster::api::world::Light;
use pilaster::api::{Frame, RenderContext, WorldRenderer};
use pilaster::{Error, PlayerInput, RendererKind, Session, SessionOptions, SoftwareRenderer};

const EPISODE_MAPS: [&str; 5] = ["temple", "cave", "maze", "forge", "colossus"];
const FREEDOOM_MAPS: [&str; 5] = ["MAP01", "MAP05", "MAP12", "MAP15", "MAP28"];
const LIGHT_COUNT: usize = 16;
const LIGHT_RADIUS: f64 = 200.0;
const COLOURS: [[f32; 3]; 4] = [[1.0, 0.4, 0.1], [0.2, 0.4, 1.0], [0.2, 1.0, 0.3], [1.0, 0.9, 0.7]];
/// The player turns one full circle in this many frames.
const FRAMES: usize = 128;
const ROUNDS: usize = 9;
const CASES: usize = 4;

/// Returns lights that stand in a circle round a point, at its height.
fn ring_of_lights([x, y, z]: [f64; 3], distance: f64) -> Vec<Light> {
    let light = |index: usize| {
        let (sine, cosine) = (TAU * index as f64 / LIGHT_COUNT as f64).sin_cos();
        Light::new([x + distance * cosine, y + distance * sine, z], COLOURS[index % COLOURS.len()], LIGHT_RADIUS)
    };
    (0..LIGHT_COUNT).map(light).collect()
}

/// Returns the mean frame time in milliseconds for each case: no lights, a near ring, a far ring, and a ring that is
/// outside the map. Only a frame's fastest round counts.
fn time_cases(options: SessionOptions) -> Result<[f64; CASES], Error> {
    let mut session = Session::open(&options.without_monsters())?;
    session.set_lights(false);
    session.set_decals(false);
    let mut renderer = SoftwareRenderer::new(RendererKind::Bsp, 1)?;
    renderer.load_map(session.world())?;
    let eye = session.world().camera().position;
    let cases = [Vec::new(), ring_of_lights(eye, 64.0), ring_of_lights(eye, 192.0), ring_of_lights(eye, 16_000.0)];

    let [width, height] = FULL_HD;
    let mut pixels = vec![0; width * height];
    let mut least = [[f64::MAX; FRAMES]; CASES];
    for _ in 0..ROUNDS {
        for (lights, least) in cases.iter().zip(&mut least) {
            for least in least {
                session.step(&[PlayerInput::default().with_turn(TAU / FRAMES as f64)]);
                let context = RenderContext::new(session.world()).with_lights(lights);
                let mut frame = Frame::new(&mut pixels, width, height, width);
                *least = least.min(milliseconds(|| renderer.draw(&mut frame, &context)));
            }
        }
    }
    Ok(least.map(|times| times.iter().sum::<f64>() / FRAMES as f64))
}

fn print_row(name: &str, [unlit, near, far, hidden]: [f64; CASES]) {
    println!("| {name} | {unlit:.3} | {:.2} | {:.2} | {:.2} |", near / unlit, far / unlit, hidden / unlit);
}

fn main() -> Result<(), Error> {
    let wad = support::iwad("freedoom2.wad").ok_or("install Freedoom")?;
    let episode = EPISODE_MAPS.map(|map| (map, SessionOptions::default()));
    let freedoom = FREEDOOM_MAPS.map(|map| (map, SessionOptions::default().with_file(&wad)));
    println!("| Map | Unlit, ms | 64 units away | 192 units away | Out of sight |\n|---|---|---|---|---|");
    let mut rows = Vec::new();
    for (map, options) in episode.into_iter().chain(freedoom) {
        let times = time_cases(options.with_map(map))?;
        print_row(map, times);
        rows.push(times);
    }
    let geometric_mean = |case: usize| (rows.iter().map(|row| row[case].ln()).sum::<f64>() / rows.len() as f64).exp();
    print_row("Geometric mean", std::array::from_fn(geometric_mean));
    Ok(())
}
