//! Measures an agent's steps per second with 320x240 frames, against ViZDoom: `cargo bench --bench agent`.
//!
//! The benchmark needs a Python with the `vizdoom` package: `python3`, or the program that PILASTER_PYTHON names.
//! See docs/performance.md.

#[path = "../tests/support/mod.rs"]
pub mod support;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use pilaster::api::{Frame, RenderContext, WorldRenderer};
use pilaster::{Error, PlayerInput, RendererKind, Session, SessionOptions, SoftwareRenderer};

const MAPS: [&str; 3] = ["MAP01", "MAP05", "MAP12"];
const STEPS: u32 = 2100;
const EPISODE_STEPS: u32 = 700;
const ROUNDS: usize = 3;
/// How far Doom's turn key turns in a tick, in degrees.
const TURN: f64 = 3.5;

/// ViZDoom has no lights, decals or mipmaps, so it draws the same picture as Pilaster does without `shows_effects`.
fn pilaster_rate(wad: &Path, map: &str, shows_effects: bool) -> Result<f64, Error> {
    let mut session = Session::open(&SessionOptions::default().with_file(wad).with_map(map).with_skill("3"))?;
    session.set_lights(shows_effects);
    session.set_decals(shows_effects);
    let mut renderer = SoftwareRenderer::new(RendererKind::Bsp, 1)?;
    renderer.set_mipmaps(shows_effects);
    renderer.load_map(session.world())?;
    let mut pixels = vec![0; 320 * 240];
    let mut stepping = Duration::ZERO;
    for step in 0..STEPS {
        let world = session.world();
        if step % EPISODE_STEPS == 0
            || world.is_map_finished()
            || !world.player().is_some_and(|player| player.is_alive())
        {
            session.reset(step.into())?;
        }
        let began = Instant::now();
        let turn = if step % 70 < 20 { TURN.to_radians() } else { 0.0 };
        session.step(&[PlayerInput::default().with_forward(0.5).with_turn(turn).with_fire(step % 35 == 0)]);
        renderer.draw(&mut Frame::new(&mut pixels, 320, 240, 320), &RenderContext::new(session.world()));
        // ViZDoom hands out a copy of each frame, so this does too.
        std::hint::black_box((pixels.clone(), session.world().player()));
        stepping += began.elapsed();
    }
    Ok(f64::from(STEPS) / stepping.as_secs_f64())
}

fn vizdoom_rate(wad: &Path, map: &str) -> Result<f64, Error> {
    // ViZDoom writes its settings into the current folder.
    let folder = tempfile::tempdir()?;
    let output = Command::new(std::env::var_os("PILASTER_PYTHON").unwrap_or("python3".into()))
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/vizdoom_steps.py"))
        .arg(wad)
        .args([map, &STEPS.to_string(), &EPISODE_STEPS.to_string()])
        .current_dir(&folder)
        .output()?;
    let rate = String::from_utf8_lossy(&output.stdout).lines().last().and_then(|line| line.parse().ok());
    rate.ok_or_else(|| format!("ViZDoom has failed: {}", String::from_utf8_lossy(&output.stderr)).into())
}

fn main() -> Result<(), Error> {
    let wad = support::iwad("freedoom2.wad").ok_or("install Freedoom")?;
    println!("| Map | ViZDoom | Pilaster | Times as fast | With lights, decals and mipmaps | Times as fast |");
    println!("|---|---|---|---|---|---|");
    for map in MAPS {
        let mut theirs: f64 = 0.0;
        let mut plain: f64 = 0.0;
        let mut lit: f64 = 0.0;
        for _ in 0..ROUNDS {
            theirs = theirs.max(vizdoom_rate(&wad, map)?);
            plain = plain.max(pilaster_rate(&wad, map, false)?);
            lit = lit.max(pilaster_rate(&wad, map, true)?);
        }
        println!("| {map} | {theirs:.0} | {plain:.0} | {:.2} | {lit:.0} | {:.2} |", plain / theirs, lit / theirs);
    }
    Ok(())
}
