//! What goes wrong in the middle of play, in a real window.

use std::path::Path;
use std::process::{Command, ExitCode};

use pilaster::api::{Frame, Overlay, OverlayContext};
use pilaster::{Game, Options, tools};

use crate::desktop::{COURT, Desktop, eventually};
use crate::support::libraries::succeed;
use crate::support::pilaster;

/// If this environment variable is set, the test program runs as the game, with a deliberate fault.
pub const DOOMED: &str = "PILASTER_TEST_DOOMED";

struct Fault;

impl Overlay for Fault {
    fn draw(&mut self, _: &mut Frame<'_>, _: &OverlayContext<'_>) {
        assert!(!Path::new("now").exists(), "the roof fell in");
    }
}

pub fn play_until_the_fault() -> ExitCode {
    let mut game = Game::open(&Options::default().with_file(COURT).with_config("config.toml")).unwrap();
    game.add_overlay(Fault);
    tools::play_as_the_program_does(game, Path::new("config.toml"))
}

pub fn panic() {
    let mut desktop = Desktop::new([1440, 900]);
    desktop.save_config("");
    let mut doomed = Command::new(std::env::current_exe().unwrap());
    desktop.start_program(doomed.envs([(DOOMED, "1"), ("PILASTER_DIALOGS", "1"), ("SDL_VIDEODRIVER", "x11")]));
    // Walk first: testing for the mouse grab while the game is grabbing the mouse would make the game's grab fail.
    desktop.xdotool("mousemove_relative -- 250 0");
    desktop.walk_away_from("w", &desktop.wait_until_still(), [1280, 720]);
    assert!(desktop.is_mouse_grabbed());

    std::fs::write(desktop.path("now"), "").unwrap();
    eventually("the window is gone", || desktop.screen([20, 700], [1, 1]) == [[255; 3]]);
    eventually("the box is shown", || desktop.screen([720, 330], [1, 1]) != [[255; 3]]);
    assert!(!desktop.is_mouse_grabbed());
    let log = desktop.log();
    let report = std::fs::read_to_string(desktop.path(log.lines().last().unwrap())).unwrap();
    assert!(log.starts_with("error: Pilaster has crashed") && log.contains("the roof fell in"), "{log}");
    assert!(report.contains("Cause: the roof fell in (") && report.contains("faults.rs"), "{report}");
    // With no window focused, keys go to the one under the pointer.
    desktop.xdotool("mousemove 720 330 key Return");
    assert!(!desktop.wait_for_exit());
}

pub fn wrong_usage_after_a_click() {
    let mut desktop = Desktop::new([1440, 900]);
    desktop.launch(pilaster().arg("--no-such-flag").envs([("PILASTER_DIALOGS", "1"), ("SDL_VIDEODRIVER", "x11")]));
    eventually("the box is shown", || desktop.screen([720, 330], [1, 1]) != [[255; 3]]);
    desktop.xdotool("mousemove 720 330 key Return");
    assert!(!desktop.wait_for_exit() && desktop.log().contains("--no-such-flag"));
}

pub fn closing_the_window_in_the_middle_of_a_game() {
    let mut desktop = Desktop::open(&[COURT]);
    desktop.walk_away_from("w", &desktop.wait_until_still(), [1280, 720]);
    desktop.ask_to_close();
    assert!(desktop.wait_for_exit());
    succeed(pilaster().arg("replay").arg(desktop.path("saves/court-toml/exit-1.save")));
}

/// SDL's disk audio driver reports the device as lost when a write fails.
pub fn lost_sound_device() {
    let mut desktop = Desktop::new([1440, 900]);
    desktop.sound_driver = "disk";
    succeed(Command::new("mkfifo").arg(desktop.path("sdlaudio.raw")));
    let mut listener = Command::new("sh");
    listener.args(["-c", "exec cat sdlaudio.raw > /dev/null"]).current_dir(desktop.path(""));
    let mut listener = listener.spawn().unwrap();
    desktop.start("", &[COURT]);
    let before = desktop.wait_until_still();
    listener.kill().and_then(|()| listener.wait()).unwrap();
    desktop.wait_for_text("The sound device has gone", 2);
    desktop.walk_away_from("w", &before, [1280, 720]);
    assert_eq!(desktop.log().matches("warning: The sound device has gone").count(), 1);
    desktop.quit();
}

/// Not even root can make a folder in /proc.
pub fn read_only_config_folder() {
    let mut desktop = Desktop::new([1440, 900]);
    let mut game = pilaster();
    game.arg(COURT).env_remove("PILASTER_CONFIG").env("SDL_VIDEODRIVER", "x11");
    desktop.start_program(game.envs([("XDG_CONFIG_HOME", "/proc/config"), ("XDG_DATA_HOME", "/proc/data")]));
    assert!(desktop.log().contains("settings will not be kept: cannot make /proc/config/pilaster"));
    desktop.xdotool("key F5");
    eventually("the save is refused", || desktop.log().contains("cannot make /proc/data/pilaster/saves"));
    desktop.wait_for_text("cannot make /proc/data", 2);
    desktop.walk_away_from("w", &desktop.wait_until_still(), [1280, 720]);
    desktop.quit();
}
