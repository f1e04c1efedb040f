//! What the benchmarks share: games to draw, a fair way to time them, and a table's bars.

pub mod plans;

use std::path::Path;
use std::time::Instant;

use pilaster::api::HeadlessBackend;
use pilaster::{Game, Options, tools};
use world::{Angle, Camera};

pub const FULL_HD: [usize; 2] = [1920, 1080];
pub const PAPERS_SIZE: [usize; 2] = [320, 200];
pub const RENDERERS: [&str; 2] = ["bsp", "grid"];

/// A map on one thread, with no HUD or plugins.
pub struct Viewer {
    pub game: Game,
    pub backend: HeadlessBackend,
}

impl Viewer {
    pub fn open(options: Options, renderer: &str, [width, height]: [usize; 2]) -> Self {
        let folder = tempfile::tempdir().expect("there is room for a config");
        let game = Game::open(&options.with_config(config(folder.path(), renderer, ""))).expect("the map is sound");
        Self { game, backend: HeadlessBackend::new(width, height) }
    }

    pub fn of_text(map: &str, renderer: &str, size: [usize; 2]) -> Self {
        let file = tempfile::NamedTempFile::with_suffix(".toml").expect("there is room for a map");
        std::fs::write(&file, map).expect("there is room for a map");
        Self::open(Options::default().with_file(file.path()), renderer, size)
    }

    pub fn start(&self) -> Camera {
        tools::sim(&self.game).camera()
    }

    pub fn lines(&self) -> usize {
        tools::sim(&self.game).map().lines.len()
    }

    pub fn draw(&mut self, camera: Camera) {
        tools::draw_bare(&mut self.game, &mut self.backend, camera);
    }

    /// Draws the view from the player start, turned left by `degrees`.
    pub fn draw_turned(&mut self, degrees: f64) {
        let start = self.start();
        self.draw(Camera { angle: start.angle + Angle::from_degrees(degrees), ..start });
    }
}

/// Writes a config file for a single thread, with no frame counter. Returns its path.
pub fn config(folder: &Path, renderer: &str, more: &str) -> std::path::PathBuf {
    let path = folder.join("config.toml");
    let text = format!("video = {{ renderer = '{renderer}', threads = 1, frame_counter = false }}\n{more}");
    std::fs::write(&path, text).expect("there is room for a config");
    path
}

pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * 1000.0
}

/// Returns each side's mean frame time in milliseconds. `draw` takes a side and a frame number. In a round, each side
/// draws all its frames in turn. Only a frame's fastest round counts, which removes noise from other processes.
pub fn race<const SIDES: usize>(frames: usize, mut draw: impl FnMut(usize, usize)) -> [f64; SIDES] {
    const ROUNDS: usize = 15;
    let mut least = [(); SIDES].map(|()| vec![f64::MAX; frames]);
    for _ in 0..ROUNDS {
        for (side, least) in least.iter_mut().enumerate() {
            for (frame, least) in least.iter_mut().enumerate() {
                *least = least.min(milliseconds(|| draw(side, frame)));
            }
        }
    }
    least.map(|times| times.iter().sum::<f64>() / frames as f64)
}

/// A chart bar that is `length` characters long, rounded to an eighth of a character.
pub fn bar(length: f64) -> String {
    let eighths = (length * 8.0).round().max(1.0) as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
