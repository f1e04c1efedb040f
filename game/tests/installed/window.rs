//! A real window on a virtual display, worked with real keys and mouse.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::support::{libraries, pilaster, read_png};

const SCREEN: [usize; 2] = [1440, 900];

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // SIGTERM lets the X server remove its socket.
        if matches!(self.0.try_wait(), Ok(None)) {
            Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status().ok();
            self.0.wait().ok();
        }
    }
}

struct Desktop {
    game: Process,
    _server: Process,
    display: String,
    folder: TempDir,
    window: String,
}

fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(60), "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

fn share_differing(a: &[[u8; 3]], b: &[[u8; 3]]) -> f64 {
    a.iter().zip(b).filter(|(a, b)| a != b).count() as f64 / a.len() as f64
}

impl Desktop {
    /// With the window focused, in the top left corner.
    fn open(arguments: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let screen = format!("{}x{}x24", SCREEN[0], SCREEN[1]);
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-wr", "-screen", "0", &screen, "-fbdir"])
            .arg(folder.path());
        let mut server = Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let game =
            Process(pilaster().args(arguments).env("DISPLAY", &display).env("SDL_VIDEODRIVER", "x11").spawn().unwrap());
        let mut desktop = Self { game, _server: server, display, folder, window: String::new() };
        eventually("a frame is shown", || {
            desktop.screen([700, 400], [40, 100]).iter().any(|pixel| ![[0; 3], [255; 3]].contains(pixel))
        });
        desktop.window = desktop.xdotool("search --onlyvisible --name Pilaster");
        desktop.xdotool(&format!("windowmove {0} 0 0 windowfocus --sync {0}", desktop.window));
        desktop
    }

    fn xdotool(&self, words: &str) -> String {
        let output = Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display).output().unwrap();
        assert!(output.status.success(), "xdotool {words}: {output:?}");
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    /// The server keeps its screen in a file, which ends with the pixels.
    fn screen(&self, [left, top]: [usize; 2], [width, height]: [usize; 2]) -> Vec<[u8; 3]> {
        let file = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - 4 * SCREEN[0] * SCREEN[1]..].as_chunks().0;
        let rows = pixels.chunks(SCREEN[0]).skip(top).take(height);
        rows.flat_map(|row| &row[left..left + width]).map(|&[blue, green, red, _]| [red, green, blue]).collect()
    }

    /// Waits until the window shows what `shot` draws, but for animations and the frame counter.
    fn wait_for_shot(&self, arguments: &[&str], size: [usize; 2]) -> Vec<[u8; 3]> {
        let out = self.folder.path().join("shot.png");
        assert!(
            pilaster()
                .arg("shot")
                .args(arguments)
                .args(["--size", &format!("{}x{}", size[0], size[1]), "--out"])
                .arg(&out)
                .status()
                .unwrap()
                .success()
        );
        let shot: Vec<[u8; 3]> = read_png(&out).2.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
        eventually(&format!("the window matches the shot {arguments:?}"), || {
            share_differing(&self.screen([0, 0], size), &shot) < 0.05
        });
        shot
    }

    fn walk_away_from(&self, picture: &[[u8; 3]], size: [usize; 2]) {
        self.xdotool("keydown w");
        eventually("the view moves", || share_differing(&self.screen([0, 0], size), picture) > 0.5);
        self.xdotool("keyup w");
    }

    fn quit(mut self) {
        self.xdotool("key Escape");
        eventually("the game ends", || self.game.0.try_wait().unwrap().is_some());
        assert!(self.game.0.wait().unwrap().success());
    }
}

pub fn keys_and_mouse() {
    let (desktop, size) = (Desktop::open(&[]), [1280, 720]);
    desktop.wait_for_shot(&[], size);
    // 250 counts at 0.12 degrees each.
    desktop.xdotool("mousemove_relative -- 250 0");
    let turned = desktop.wait_for_shot(&["--at=-96,-432,54"], size);

    let name = || desktop.screen([0, 0], [40, 22]);
    let bsp = name();
    desktop.xdotool("key F2");
    eventually("the counter names the other renderer", || name() != bsp);
    desktop.wait_for_shot(&["--at=-96,-432,54", "--renderer=grid"], size);
    desktop.walk_away_from(&turned, size);
    desktop.quit();
}

pub fn walk_map12(iwad: &Path) {
    let arguments = [iwad.to_str().unwrap(), "--map", "MAP12"];
    let desktop = Desktop::open(&arguments);
    desktop.walk_away_from(&desktop.wait_for_shot(&arguments, [1280, 720]), [1280, 720]);
    desktop.quit();
}

pub fn resizing() {
    let native = Desktop::open(&[]);
    native.xdotool(&format!("windowsize {} 701 803", native.window));
    native.wait_for_shot(&[], [701, 803]);
    native.quit();

    let classic = Desktop::open(&["--size", "320x200"]);
    assert!(classic.xdotool(&format!("getwindowgeometry {}", classic.window)).ends_with("960x720"));
    classic.xdotool(&format!("windowsize {} 1000 600", classic.window));
    eventually("the picture is 800 wide between black bars", || {
        let row = classic.screen([0, 100], [1000, 1]);
        let is_lit = |pixel: &[u8; 3]| *pixel != [0; 3];
        (row.iter().position(is_lit), row.iter().rposition(is_lit)) == (Some(100), Some(899))
    });
    classic.quit();
}

pub fn plugin() {
    let folder = tempfile::tempdir().unwrap();
    let build = |held: &str| {
        let source = format!(
            "struct Test(Action); impl Plugin for Test {{
                fn new(setup: &mut Setup<'_>) -> Result<Self> {{ Ok(Self(setup.action(\"flash\", &[\"Tab\"]))) }}
                fn draw(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {{
                    if world.is_held(self.0) {{ canvas.colours_mut().fill({held}) }}
                }}
            }}"
        );
        libraries::rust(folder.path(), "flash", &source)
    };
    let desktop = Desktop::open(&["--plugin", build("[255, 0, 0]").to_str().unwrap()]);
    let shows = |colour: [u8; 3]| desktop.screen([600, 300], [1, 1]) == [colour];
    desktop.xdotool("keydown Tab");
    eventually("the first build flashes", || shows([255, 0, 0]));
    build("[0, 255, 0]");
    eventually("the second build flashes", || shows([0, 255, 0]));
    desktop.xdotool("keyup Tab");
    desktop.wait_for_shot(&[], [1280, 720]);
    desktop.quit();
}
