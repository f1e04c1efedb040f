//! What plugins add to a frame: `cargo bench --bench plugins [-- FILE MAP]`. See docs/performance.md.

#[path = "../tests/support/libraries.rs"]
pub mod libraries;

use std::path::Path;
use std::time::{Duration, Instant};

use libraries::table;
use pilaster::api::{HeadlessBackend, InputDevice, InputEvent};
use pilaster::{Game, Options};

const ROUNDS: usize = 20;
const FRAMES: usize = 250;
const FRAME_TIME: Duration = Duration::from_millis(16);
const IDLE: &str = "struct Test; impl Plugin for Test { fn new(_: &mut Setup<'_>) -> Result<Self> { Ok(Self) } }";

/// An input device that makes one full turn in `FRAMES` frames, and presses Boom 2.5 times a second.
struct Turner(usize);

impl InputDevice for Turner {
    fn controls(&self) -> Vec<String> {
        vec!["MouseX+".into(), "Boom".into()]
    }

    fn poll(&mut self, report: &mut dyn FnMut(InputEvent)) {
        self.0 += 1;
        report(InputEvent::Motion { control: 0, counts: 12.0 });
        report(InputEvent::Level { control: 1, level: f32::from(self.0.is_multiple_of(25)) });
    }
}

fn cases(folder: &Path) -> Vec<(&'static str, String)> {
    let idle = libraries::rust(folder, "idle", IDLE);
    let shipped = |name: &str, settings: &str| table(name, &libraries::shipped(name), settings);
    vec![
        ("no plugins", String::new()),
        ("ten idle plugins", (0..10).map(|number| table(&format!("idle{number}"), &idle, "")).collect()),
        ("camera", shipped("camera", "")),
        ("compass", shipped("compass", "")),
        ("damage", shipped("damage", "")),
        ("debris", shipped("debris", "")),
        ("flashlight", shipped("flashlight", "")),
        ("footsteps", shipped("footsteps", "")),
        ("hud", shipped("hud", "")),
        ("reskin", shipped("reskin", "")),
        ("wireframe", format!("video.renderer = 'wireframe'\n{}", shipped("wireframe", ""))),
        ("fog", shipped("fog", "")),
        ("minimap", shipped("minimap", "")),
        ("particles", shipped("particles", "")),
        ("particles, exploding", shipped("particles", "[bindings]\nparticles.explode = 'Boom'")),
        ("screen, scanlines", shipped("screen", "")),
        ("screen, underwater", shipped("screen", "effect = 'underwater'")),
        ("weather, rain", shipped("weather", "")),
        ("weather, snow", shipped("weather", "kind = 'snow'")),
    ]
}

fn median(mut values: [f64; ROUNDS]) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(ROUNDS - 1) / 2] + values[ROUNDS / 2]) / 2.0
}

fn main() -> Result<(), pilaster::Error> {
    let (folder, mut options) = (tempfile::tempdir()?, Options::default().with_map("temple"));
    if let [file, map] = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with("--"))).as_slice() {
        options = options.with_file(file).with_map(map);
    }
    let cases = cases(folder.path());
    // A game follows its config file, so each needs its own.
    let open = |file: &str, plugins: &str| -> Result<Game, pilaster::Error> {
        let config = folder.path().join(file);
        std::fs::write(&config, format!("video.threads = 1\nvideo.frame_counter = false\n{plugins}"))?;
        let mut game = Game::open(&options.clone().with_config(&config))?;
        game.add_device(Turner(0));
        Ok(game)
    };
    let mut backend = HeadlessBackend::new(1920, 1080);
    println!("{:22}{:>9}{:>8}{:>10}{:>12}", "1920x1080, one thread", "bare ms", "ratio", "added ms", "most added");
    for (name, plugins) in &cases {
        // For each round and each frame of the turn: its time without the plugins, and with them.
        let mut times = [[[0.0; 2]; FRAMES]; ROUNDS];
        for (round, times) in times.iter_mut().enumerate() {
            // Memory layout changes the time by about one percent, so each round opens new games.
            let mut games = [open("bare.toml", "")?, open("case.toml", plugins)?];
            for (frame, side) in (0..2 * FRAMES).flat_map(|frame| [0, 1].map(|turn| (frame, (round + turn) % 2))) {
                let began = Instant::now();
                assert!(games[side].step(&mut backend, FRAME_TIME)?.is_continue());
                // The first turn only warms up, and the second overwrites it.
                times[frame % FRAMES][side] = began.elapsed().as_secs_f64() * 1000.0;
            }
        }
        let medians = |of: fn([f64; 2]) -> f64| {
            Vec::from_iter((0..FRAMES).map(|frame| median(times.each_ref().map(|round| of(round[frame])))))
        };
        let (bare, added) = (medians(|[without, _]| without), medians(|[without, with]| with - without));
        let most = added.iter().copied().fold(0.0, f64::max);
        let [bare, added] = [bare, added].map(|frames| frames.iter().sum::<f64>() / FRAMES as f64);
        println!("{name:22}{bare:9.3}{:8.3}{added:10.3}{most:12.3}", 1.0 + added / bare);
    }
    Ok(())
}
