//! Playing in a real window.

use std::path::Path;

use crate::desktop::{COURT, Desktop, eventually};
use crate::support::libraries;

pub fn keys_and_mouse() {
    let (desktop, size) = (Desktop::configured("video.frame_counter = true", &[COURT]), [1280, 720]);
    desktop.wait_for_shot(&[COURT], size);
    // 250 counts at 0.12 degrees each.
    desktop.xdotool("mousemove_relative -- 250 0");
    let turned = desktop.wait_for_shot(&[COURT, "--at=-96,-432,54"], size);

    let name = || desktop.screen([0, 0], [40, 22]);
    let bsp = name();
    desktop.xdotool("key F2");
    eventually("the counter names the other renderer", || name() != bsp);
    desktop.wait_for_shot(&[COURT, "--at=-96,-432,54", "--renderer=grid"], size);
    desktop.walk_away_from("w", &turned, size);
    desktop.quit();
}

pub fn walk_map12(iwad: &Path) {
    let arguments = [iwad.to_str().unwrap(), "--map", "MAP12"];
    let desktop = Desktop::open(&arguments);
    desktop.walk_away_from("w", &desktop.wait_for_shot(&arguments, [1280, 720]), [1280, 720]);
    desktop.quit();
}

pub fn resizing() {
    let native = Desktop::open(&[COURT]);
    native.xdotool(&format!("windowsize {} 701 803", native.window));
    native.wait_for_shot(&[COURT], [701, 803]);
    native.quit();

    let classic = Desktop::open(&[COURT, "--size", "320x200"]);
    assert!(classic.xdotool(&format!("getwindowgeometry {}", classic.window)).ends_with("960x720"));
    classic.xdotool(&format!("windowsize {} 1000 600", classic.window));
    eventually("the picture is 800 wide between black bars", || classic.lit_columns(100, 1000) == [100, 899]);
    classic.quit();
}

pub fn plugin() {
    let folder = tempfile::tempdir().unwrap();
    let build = |held: &str| {
        let source = format!(
            "struct Test(Action); impl Plugin for Test {{
                fn new(setup: &mut Setup<'_>) -> Result<Self> {{ Ok(Self(setup.action(\"flash\", &[\"K\"]))) }}
                fn draw(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {{
                    if world.is_held(self.0) {{ canvas.colours_mut().fill({held}) }}
                }}
            }}"
        );
        libraries::rust(folder.path(), "flash", &source)
    };
    let desktop = Desktop::open(&[COURT, "--plugin", build("[255, 0, 0]").to_str().unwrap()]);
    let shows = |colour: [u8; 3]| desktop.screen([600, 300], [1, 1]) == [colour];
    desktop.xdotool("keydown k");
    eventually("the first build flashes", || shows([255, 0, 0]));
    build("[0, 255, 0]");
    eventually("the second build flashes", || shows([0, 255, 0]));
    desktop.xdotool("keyup k");
    desktop.wait_for_shot(&[COURT], [1280, 720]);
    desktop.quit();
}
