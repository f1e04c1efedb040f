//! A game folder in greys, and a game that runs on it with plugins.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::time::Duration;

use pilaster::api::{HeadlessBackend, InputEvent};
use pilaster::{Game, Options};
use tempfile::TempDir;

use crate::support::command_line::folder;
use crate::support::pictures::{plain, png};
use crate::support::{Script, libraries};

pub const WALL: u8 = 10;
pub const STATUE: u8 = 200;
/// The frame size. At this size the focal lengths are 320 horizontally and 384 vertically.
pub const SIZE: [usize; 2] = [640, 480];
const CONTROLS: [&str; 15] =
    ["W", "I", "K", "MouseX+", "Escape", "Up", "Return", "Down", "Right", "E", "1", "F2", "F5", "F9", "F10"];

/// The room extends 512 units in each direction and is 128 high. `more` is appended to its sector table.
pub fn studio(more: &str) -> TempDir {
    let map = format!(
        "start.at = [0, 0]\ndefaults = {{ wall_texture = 'wall', floor_texture = 'floor', ceiling_texture = 'floor', light = 255 }}\n\
         [[sector]]\npoints = [[-512, -512], [512, -512], [512, 512], [-512, 512]]\n{more}"
    );
    folder(&[
        ("game.toml", "player.weapons = []\nthings.statue = { sprite = 'stat', radius = 5 }".into()),
        ("palette.png", png(16, 16, |x, y| Some((16 * y + x) as u8))),
        ("maps/studio.toml", map.into()),
        ("textures/wall.png", plain(WALL)),
        ("textures/floor.png", plain(20)),
        ("textures/bars.png", png(1, 20, |_, y| (y < 10).then_some(100))),
        ("sprites/stat.png", png(40, 60, |x, y| (x > 3 || y > 9).then_some(STATUE - (x / 10 + y / 30) as u8))),
    ])
}

/// A studio with the built-in game's rules, so the player has its weapons.
pub fn studio_with_weapons(more: &str) -> TempDir {
    let studio = studio(more);
    std::fs::remove_file(studio.path().join("game.toml")).unwrap();
    studio
}

/// Makes the studio's exit lead to a copy of it, which is called `two`.
pub fn add_second_map(studio: &TempDir) {
    let map = std::fs::read_to_string(studio.path().join("maps/studio.toml")).unwrap();
    std::fs::write(studio.path().join("maps/studio.toml"), format!("next = 'two'\n{map}")).unwrap();
    std::fs::write(studio.path().join("maps/two.toml"), map).unwrap();
}

/// A plugin with no state, whose `new` runs `setup`.
pub fn stateless(folder: &Path, name: &str, setup: &str, methods: &str) -> PathBuf {
    let source = format!(
        "struct Test; impl Plugin for Test {{ fn new(setup: &mut Setup<'_>) -> Result<Self> {{ {setup}; Ok(Self) }} {methods} }}"
    );
    libraries::rust(folder, name, &source)
}

pub fn drawing(body: &str) -> String {
    format!("fn draw(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {{ {body} }}")
}

pub fn updating(body: &str) -> String {
    format!("fn update(&mut self, world: &World<'_>, scene: &mut Scene<'_>) {{ {body} }}")
}

thread_local! {
    static LOG: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        if record.target() == "plugin" || record.level() <= log::Level::Warn {
            LOG.with_borrow_mut(|lines| lines.push(record.args().to_string()));
        }
    }

    fn flush(&self) {}
}

/// What this thread's game has logged since the last call.
pub fn logged() -> String {
    LOG.take().join("\n")
}

pub struct Rig {
    pub game: Game,
    pub backend: HeadlessBackend,
    pub events: Sender<InputEvent>,
}

impl Rig {
    pub fn new(studio: &TempDir, config: &str, plugins: &[&Path]) -> Self {
        std::fs::write(studio.path().join("config.toml"), format!("video.frame_counter = false\n{config}")).unwrap();
        Self::configured(studio, plugins)
    }

    pub fn configured(studio: &TempDir, plugins: &[&Path]) -> Self {
        log::set_logger(&Logger).ok();
        log::set_max_level(log::LevelFilter::Info);
        let options = Options::default().with_file(studio.path()).with_config(studio.path().join("config.toml"));
        let mut game =
            Game::open(&plugins.iter().fold(options, |options, &plugin| options.with_plugin(plugin))).unwrap();
        let (script, events) = Script::new(&CONTROLS);
        game.add_device(script);
        Self { game, backend: HeadlessBackend::new(SIZE[0], SIZE[1]), events }
    }

    pub fn hold(&mut self, name: &str, level: f32) -> &mut Self {
        let control = CONTROLS.iter().position(|&known| known == name).unwrap();
        self.events.send(InputEvent::Level { control, level }).unwrap();
        self
    }

    /// Presses and releases each named control, in a frame of its own.
    pub fn tap(&mut self, names: &str) -> &mut Self {
        names.split(' ').for_each(|name| _ = self.hold(name, 1.0).hold(name, 0.0).step());
        self
    }

    /// Runs one frame, which advances the time by a tenth of a second.
    pub fn step(&mut self) -> &mut Self {
        crate::support::wait_for_file_events();
        assert!(self.game.step(&mut self.backend, Duration::from_millis(100)).unwrap().is_continue());
        self
    }

    /// Runs long enough for the game to reload a rebuilt plugin.
    pub fn wait(&mut self) -> &mut Self {
        self.step().step().step()
    }

    pub fn at(&self, x: usize, y: usize) -> u8 {
        self.backend.front_buffer()[y * SIZE[0] + x]
    }

    pub fn picture(&self) -> Vec<u8> {
        self.backend.front_buffer().to_vec()
    }

    /// The pixel that shows the point at the given offsets ahead and right, and at `height`. The eye is at height 41.
    pub fn showing(&self, ahead: f64, right: f64, height: f64) -> u8 {
        self.at(
            (320.0 + right * 320.0 / ahead).round() as usize,
            (240.0 + (41.0 - height) * 384.0 / ahead).round() as usize,
        )
    }

    /// Notices are bright text on black, where the floor would be.
    pub fn shows_a_notice(&self) -> bool {
        let foot = &self.backend.front_buffer()[(SIZE[1] - 12) * SIZE[0]..];
        foot.contains(&0) && foot.iter().any(|&pixel| pixel > 100)
    }
}
