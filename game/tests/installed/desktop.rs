//! Runs the game on a virtual display, and controls it with real key and mouse events.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask, GrabMode, GrabStatus, InputFocus};

use crate::support::libraries::succeed;
use crate::support::reading::find_text;
use crate::support::{pilaster, read_png};

/// A map where nothing moves.
pub const COURT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/court.toml");
/// The window's initial size.
const WINDOW: [usize; 2] = [1280, 720];

struct Process(Child);

impl Process {
    fn signal(&self, name: &str) {
        Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]).status().ok();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // SIGTERM lets the X server remove its socket.
        if matches!(self.0.try_wait(), Ok(None)) {
            self.signal("TERM");
            self.0.wait().ok();
        }
    }
}

pub struct Desktop {
    game: Option<Process>,
    _server: Process,
    display: String,
    size: [usize; 2],
    folder: TempDir,
    pub window: String,
    pub sound_driver: &'static str,
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(60), "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

pub fn share_differing(a: &[[u8; 3]], b: &[[u8; 3]]) -> f64 {
    a.iter().zip(b).filter(|(a, b)| a != b).count() as f64 / a.len() as f64
}

impl Drop for Desktop {
    /// Kills the game, because an editor with unsaved work would answer SIGTERM with a question.
    fn drop(&mut self) {
        if let Some(game) = &mut self.game {
            _ = game.0.kill().and_then(|()| game.0.wait());
        }
    }
}

impl Desktop {
    /// Starts a virtual display. A screen over 2000 pixels wide is high-DPI.
    pub fn new(size: [usize; 2]) -> Self {
        let (folder, screen) = (tempfile::tempdir().unwrap(), format!("{}x{}x24", size[0], size[1]));
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-wr", "-screen", "0", &screen]);
        server.args(["-dpi", if size[0] > 2000 { "192" } else { "96" }, "-fbdir"]).arg(folder.path());
        let mut server = Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        Self { game: None, _server: server, display, size, folder, window: String::new(), sound_driver: "dummy" }
    }

    pub fn open(arguments: &[&str]) -> Self {
        Self::configured("", arguments)
    }

    pub fn configured(config: &str, arguments: &[&str]) -> Self {
        let mut desktop = Self::new([1440, 900]);
        desktop.start(config, arguments);
        desktop
    }

    /// Starts the game, with its window focused and in the top left corner.
    pub fn start(&mut self, config: &str, arguments: &[&str]) {
        self.save_config(config);
        self.start_program(
            pilaster().args(arguments).env("PILASTER_CONFIG", "config.toml").env("SDL_VIDEODRIVER", "x11"),
        );
    }

    /// Starts a program, without waiting for its window.
    pub fn launch(&mut self, game: &mut Command) {
        game.current_dir(&self.folder);
        game.env("SDL_AUDIODRIVER", self.sound_driver).stderr(std::fs::File::create(self.path("log")).unwrap());
        self.game = Some(Process(game.env("DISPLAY", &self.display).spawn().unwrap()));
    }

    /// Like `start`, for any program that opens the game's window.
    pub fn start_program(&mut self, game: &mut Command) {
        self.launch(game);
        let middle = self.size.map(|side| side / 2 - 50);
        eventually("a frame is shown", || {
            self.screen(middle, [40, 100]).iter().any(|pixel| ![[0; 3], [255; 3]].contains(pixel))
        });
        self.take_window("Pilaster");
    }

    /// Waits for a window whose name matches the pattern, moves it to the top left corner, and focuses it.
    pub fn take_window(&mut self, name: &str) {
        // A search fails if it finds nothing, and also if another window closes while it looks at that window.
        let mut search = Command::new("xdotool");
        search.args(["search", "--onlyvisible", "--name", name]).env("DISPLAY", &self.display);
        eventually(&format!("a window is named {name}"), || {
            let found = search.output().unwrap();
            self.window = String::from_utf8_lossy(&found.stdout).trim().into();
            found.status.success()
        });
        self.xdotool(&format!("windowmove {0} 0 0 windowfocus --sync {0}", self.window));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn save_config(&self, text: &str) {
        std::fs::write(self.path("config.toml"), text).unwrap();
    }

    pub fn run(&self, program: &str, words: &str) -> String {
        succeed(Command::new(program).args(words.split(' ')).env("DISPLAY", &self.display)).trim().into()
    }

    pub fn xdotool(&self, words: &str) -> String {
        self.run("xdotool", words)
    }

    /// Reads a rectangle of the screen. The X server keeps its screen in a file, which ends with the pixels.
    pub fn screen(&self, [left, top]: [usize; 2], [width, height]: [usize; 2]) -> Vec<[u8; 3]> {
        let file = std::fs::read(self.path("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - 4 * self.size[0] * self.size[1]..].as_chunks().0;
        let rows = pixels.chunks(self.size[0]).skip(top).take(height);
        rows.flat_map(|row| &row[left..left + width]).map(|&[blue, green, red, _]| [red, green, blue]).collect()
    }

    /// The first and last pixels of a row that are not black.
    pub fn lit_columns(&self, y: usize, width: usize) -> [usize; 2] {
        let (row, is_lit) = (self.screen([0, y], [width, 1]), |pixel: &[u8; 3]| *pixel != [0; 3]);
        [row.iter().position(is_lit), row.iter().rposition(is_lit)].map(Option::unwrap_or_default)
    }

    pub fn shot(&self, arguments: &[&str], [width, height]: [usize; 2]) -> Vec<[u8; 3]> {
        succeed(
            pilaster()
                .arg("shot")
                .args(arguments)
                .args(["--size", &format!("{width}x{height}"), "--out"])
                .arg(self.path("shot.png")),
        );
        read_png(&self.path("shot.png")).2.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect()
    }

    /// Waits until the window shows what `shot` draws, except for animations and the frame counter.
    #[track_caller]
    pub fn wait_for_shot(&self, arguments: &[&str], size: [usize; 2]) -> Vec<[u8; 3]> {
        let shot = self.shot(arguments, size);
        eventually(&format!("the window matches the shot {arguments:?}"), || {
            share_differing(&self.screen([0, 0], size), &shot) < 0.05
        });
        shot
    }

    #[track_caller]
    pub fn wait_for_text(&self, text: &str, scale: u32) -> [usize; 2] {
        let mut place = None;
        eventually(&format!("the window says {text:?}"), || {
            place = find_text(&self.screen([0, 0], WINDOW), WINDOW[0], text, scale);
            place.is_some()
        });
        place.unwrap()
    }

    #[track_caller]
    pub fn wait_until_still(&self) -> Vec<[u8; 3]> {
        let mut picture = self.screen([0, 0], WINDOW);
        eventually("the view is still", || {
            std::thread::sleep(Duration::from_millis(500));
            let before = std::mem::replace(&mut picture, self.screen([0, 0], WINDOW));
            share_differing(&before, &picture) < 0.05
        });
        picture
    }

    #[track_caller]
    pub fn walk_away_from(&self, key: &str, picture: &[[u8; 3]], size: [usize; 2]) {
        self.xdotool(&format!("keydown {key}"));
        eventually("the view moves", || share_differing(&self.screen([0, 0], size), picture) > 0.5);
        self.xdotool(&format!("keyup {key}"));
    }

    /// The CPU time of all the game's threads. Linux counts it in hundredths of a second.
    pub fn cpu_time(&self) -> Duration {
        let status = std::fs::read_to_string(format!("/proc/{}/stat", self.game.as_ref().unwrap().0.id())).unwrap();
        status
            .split(' ')
            .skip(13)
            .take(2)
            .map(|hundredths| Duration::from_millis(10) * hundredths.parse::<u32>().unwrap())
            .sum()
    }

    /// Asks the window to close, as a window manager does when its close button is clicked.
    pub fn ask_to_close(&self) {
        let (server, window) = (x11rb::connect(Some(&self.display)).unwrap().0, self.window.parse().unwrap());
        let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let message = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
        server.send_event(false, window, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }

    pub fn is_mouse_grabbed(&self) -> bool {
        let (server, mode) = (x11rb::connect(Some(&self.display)).unwrap().0, GrabMode::ASYNC);
        let (root, none) = (server.setup().roots[0].root, x11rb::NONE);
        let grab = server.grab_pointer(false, root, EventMask::NO_EVENT, mode, mode, none, none, x11rb::CURRENT_TIME);
        grab.unwrap().reply().unwrap().status == GrabStatus::ALREADY_GRABBED
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.path("log")).unwrap()
    }

    pub fn take_focus_away(&self) {
        let server = x11rb::connect(Some(&self.display)).unwrap().0;
        server.set_input_focus(InputFocus::NONE, x11rb::NONE, x11rb::CURRENT_TIME).unwrap().check().unwrap();
    }

    pub fn signal(&self, name: &str) {
        self.game.as_ref().unwrap().signal(name);
    }

    /// Waits for the game to exit, and returns whether it exited successfully.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> bool {
        let game = &mut self.game.as_mut().unwrap().0;
        eventually("the game ends", || game.try_wait().unwrap().is_some());
        game.wait().unwrap().success()
    }

    #[track_caller]
    pub fn quit(mut self) {
        self.ask_to_close();
        assert!(self.wait_for_exit());
    }
}
