//! What the test programs share.

pub mod command_line;
pub mod doom_records;
pub mod libraries;
pub mod nodes;
pub mod patch;
pub mod pictures;
pub mod reading;
pub mod sketch;
pub mod test_scene;
pub mod wad;

use std::path::PathBuf;
use std::process::Command;
use std::sync::mpsc::{Receiver, Sender, channel};

use pilaster::api::{InputDevice, InputEvent};

/// A device that reports what it is sent.
pub struct Script(&'static [&'static str], Receiver<InputEvent>);

impl Script {
    pub fn new(controls: &'static [&'static str]) -> (Self, Sender<InputEvent>) {
        let (events, receiver) = channel();
        (Self(controls, receiver), events)
    }
}

impl InputDevice for Script {
    fn controls(&self) -> Vec<String> {
        self.0.iter().map(|&name| name.into()).collect()
    }

    fn poll(&mut self, report: &mut dyn FnMut(InputEvent)) {
        self.1.try_iter().for_each(report);
    }
}

/// The program, with the default settings, no display and no installed games.
pub fn pilaster() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pilaster"));
    command.env("PILASTER_CONFIG", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/empty.toml"));
    command.env("SDL_AUDIODRIVER", "dummy");
    command.env("PILASTER_FIND_WADS", "0").env_remove("DOOMWADDIR").env_remove("DOOMWADPATH");
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER", "RUST_LOG"] {
        command.env_remove(name);
    }
    if !cfg!(target_os = "linux") {
        // Windows and macOS always have a display, and a game that opened on it would never end.
        command.env("SDL_VIDEODRIVER", "none");
    }
    command
}

/// Finds the IWAD of an installed game.
pub fn iwad(name: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("DOOMWADDIR")
        .map(PathBuf::from)
        .into_iter()
        .chain(["/usr/share/games/doom", "/usr/share/doom"].map(PathBuf::from));
    folders.map(|folder| folder.join(name)).find(|path| path.exists())
}

/// Width, height and 8-bit RGBA pixels.
pub fn read_png(path: &std::path::Path) -> (usize, usize, Vec<[u8; 4]>) {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap()));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut samples).unwrap();
    let pixels = samples.chunks(info.color_type.samples()).map(|pixel| match *pixel {
        [grey, alpha] => [grey, grey, grey, alpha],
        _ => pixel.try_into().unwrap(),
    });
    (info.width as usize, info.height as usize, pixels.collect())
}

/// Waits until the system has told the game of every file that has been written so far.
///
/// Events arrive in order, so once the event for a new file has arrived, all earlier events have too.
pub fn wait_for_file_events() {
    let folder = tempfile::tempdir().unwrap();
    let marker = folder.path().join("marker");
    let mut watch = watch::FileWatch::of_file(&marker);
    std::fs::write(&marker, "").unwrap();
    // Too little time is passed to the watch for its periodic look, so only the event can end the wait.
    for attempt in 0..19 {
        if watch.has_changed(std::time::Duration::from_millis(100)) {
            return;
        }
        std::thread::sleep(std::time::Duration::from_micros(50 << attempt));
    }
    panic!("the file's event never came");
}
