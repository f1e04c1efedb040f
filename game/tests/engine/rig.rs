//! A game in a plain room, with a config file, a scripted device and no window.

use std::sync::mpsc::Sender;
use std::time::Duration;

use pilaster::api::{HeadlessBackend, InputEvent};
use pilaster::{Game, Options};
use tempfile::TempDir;

use crate::support::Script;
use crate::support::command_line::folder;
use crate::support::reading::find_text;

#[rustfmt::skip]
const CONTROLS: &[&str] = &[
    "W", "I", "Right Shift", "F2", "F10", "MouseX+", "MouseY-", "F11", "F12", "Escape", "Return", "Delete", "Up", "Down",
    "Left", "Right", "D", ".", "Left Alt", "MouseLeft", "MouseRight", "WheelUp", "WheelDown", "PadStart", "PadDown", "PadA",
    "PadB", "PadRightY-", "E", "Tab", "F5", "F9",
    "Q", "R", "O", "X", "Backspace", "MouseMiddle", "PadY", "PadLeft", "PadLeftY+",
];

pub struct Rig {
    pub game: Game,
    pub backend: HeadlessBackend,
    pub events: Sender<InputEvent>,
    pub folder: TempDir,
    pub width: usize,
}

fn control(name: &str) -> usize {
    CONTROLS.iter().position(|&known| known == name).unwrap()
}

impl Rig {
    pub fn new(bindings: &str) -> Self {
        Self::with_config(&format!("video.frame_counter = false\n[bindings]\n{bindings}"))
    }

    pub fn with_config(config: &str) -> Self {
        // With no sprites or water, only the camera changes the picture.
        let map = format!(
            "start.at = [0, 0]\n{}wall_texture = 'marble'\nfloor_texture = 'tiles'\nceiling_texture = 'coffers'",
            crate::studio::ROOM
        );
        Self::open(folder(&[("c.toml", config.into()), ("m.toml", map.into())]), "m.toml", None)
    }

    /// Opens `file` in the folder, or the built-in game if `file` is empty. The config is the folder's c.toml.
    pub fn open(folder: TempDir, file: &str, map: Option<&str>) -> Self {
        let options = Options::default().with_config(folder.path().join("c.toml"));
        let options = if file.is_empty() { options } else { options.with_file(folder.path().join(file)) };
        Self::with_options(folder, &map.into_iter().fold(options, Options::with_map))
    }

    pub fn with_options(folder: TempDir, options: &Options) -> Self {
        let mut game = Game::open(options).unwrap();
        let (script, events) = Script::new(CONTROLS);
        game.add_device(script);
        Self { game, backend: HeadlessBackend::new(320, 240), events, folder, width: 320 }
    }

    pub fn resize(&mut self, [width, height]: [usize; 2]) -> &mut Self {
        (self.backend, self.width) = (HeadlessBackend::new(width, height), width);
        self
    }

    pub fn hold(&mut self, name: &str, level: f32) -> &mut Self {
        self.events.send(InputEvent::Level { control: control(name), level }).unwrap();
        self
    }

    pub fn nudge(&mut self, name: &str, counts: f32) -> &mut Self {
        self.events.send(InputEvent::Motion { control: control(name), counts }).unwrap();
        self
    }

    /// Presses and releases each named control in a frame of its own. These frames take no game time.
    pub fn tap(&mut self, names: &str) -> &mut Self {
        names.split(' ').for_each(|name| drop(self.hold(name, 1.0).hold(name, 0.0).frames(1, 0)));
        self
    }

    pub fn frames(&mut self, count: u32, milliseconds: u64) -> Vec<u8> {
        crate::support::wait_for_file_events();
        for _ in 0..count {
            assert!(self.game.step(&mut self.backend, Duration::from_millis(milliseconds)).unwrap().is_continue());
        }
        self.backend.front_buffer().to_vec()
    }

    pub fn find(&self, text: &str, scale: u32) -> Option<[usize; 2]> {
        find_text(self.backend.front_buffer(), self.width, text, scale)
    }

    pub fn shows(&self, text: &str) -> bool {
        self.find(text, 1).is_some()
    }

    /// Like `shows`, for text that may be large.
    pub fn shows_heading(&self, text: &str) -> bool {
        (1..=3).any(|scale| self.find(text, scale).is_some())
    }

    pub fn config(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("c.toml")).unwrap()
    }

    /// Writes the config file, and waits until the game has reloaded it.
    pub fn save(&mut self, config: &str) -> &mut Self {
        std::fs::write(self.folder.path().join("c.toml"), config).unwrap();
        self.frames(2, 100);
        self
    }
}
