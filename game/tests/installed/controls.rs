//! Controls, menus and settings in a real window.

use std::time::Duration;

use crate::desktop::{COURT, Desktop, eventually, share_differing};

const SIZE: [usize; 2] = [1280, 720];

fn stays_still(desktop: &Desktop, key: &str) {
    let before = desktop.wait_until_still();
    desktop.xdotool(&format!("keydown {key} sleep 0.5 keyup {key}"));
    assert!(share_differing(&desktop.screen([0, 0], SIZE), &before) < 0.1, "{key} walks");
}

fn walks(desktop: &Desktop, key: &str) {
    desktop.walk_away_from(key, &desktop.wait_until_still(), SIZE);
}

pub fn rebinding_by_file() {
    let desktop = Desktop::configured("[bindings]\nforward = [\"I\"]", &[COURT]);
    stays_still(&desktop, "w");
    walks(&desktop, "i");
    desktop
        .save_config("[bindings]\nforward = [\"wheel up\", \"w\"]\nprevious_weapon = []\n[video]\nrenderer = 'grid'\nframe_counter = true");
    desktop.wait_for_text("grid", 2);
    stays_still(&desktop, "i");
    walks(&desktop, "w");
    let before = desktop.wait_until_still();
    desktop.xdotool("click --repeat 4 4");
    eventually("the wheel walks", || share_differing(&desktop.screen([0, 0], SIZE), &before) > 0.3);
    desktop.save_config("[video]\nsize = 'huge'");
    desktop.wait_for_text("config.toml:2:8:", 2);
    desktop.wait_for_text("grid", 2);
    desktop.save_config("[video]\nsize = '300x200'\nwhole_scaling = true");
    eventually("the picture is three times 300 wide", || desktop.lit_columns(300, SIZE[0]) == [190, 1089]);
    desktop.quit();
}

pub fn rebinding_by_menu() {
    let mut desktop = Desktop::configured("# Mine.\n", &[COURT]);
    desktop.xdotool("key --delay 200 Escape Up Up Return Return");
    // The cursor is part of the screen, and would hide a letter.
    desktop.xdotool("sleep 0.3 mousemove 5 700");
    let [x, y] = desktop.wait_for_text("Forward", 3);
    desktop.xdotool(&format!("mousemove {x} {y} click 1"));
    desktop.wait_for_text("Escape cancels", 3);
    desktop.xdotool("key i");
    desktop.wait_for_text("I  W  Up", 3);
    desktop.xdotool("key --delay 200 Escape Escape Escape");
    desktop.wait_for_shot(&[COURT], SIZE);
    walks(&desktop, "i");
    desktop.signal("KILL");
    desktop.wait_for_exit();
    let config = std::fs::read_to_string(desktop.path("config.toml")).unwrap();
    assert!(config.contains("# Mine.\n") && config.contains("forward = [\"I\", \"W\", \"Up\""), "{config}");
}

pub fn broken_config_at_the_start() {
    let desktop = Desktop::configured("[video]\nvsync = maybe", &[COURT]);
    desktop.wait_for_text("config.toml:2:9:", 2);
    desktop.xdotool("key --delay 200 F2 F3");
    desktop.wait_for_text("grid", 2);
    assert_eq!(std::fs::read_to_string(desktop.path("config.toml")).unwrap(), "[video]\nvsync = maybe");
    desktop.quit();
}

pub fn french_keyboard() {
    let mut desktop = Desktop::new([1440, 900]);
    desktop.run("setxkbmap", "fr");
    desktop.start("", &[COURT]);
    stays_still(&desktop, "w");
    walks(&desktop, "z");
    desktop.xdotool("key --delay 200 Escape Up Up Return Return");
    desktop.wait_for_text("Z  Up", 3);
    desktop.quit();
}

pub fn lost_focus() {
    let desktop = Desktop::configured("bindings = { turn_left = ['J', 'MouseLeft'], fire = [] }", &[COURT]);
    for [down, up] in [["keydown j", "keyup j"], ["mousedown 1", "mouseup 1"]] {
        for is_released in [true, false] {
            let before = desktop.wait_until_still();
            desktop.xdotool(down);
            eventually("it turns", || share_differing(&desktop.screen([0, 0], SIZE), &before) > 0.5);
            desktop.take_focus_away();
            desktop.wait_until_still();
            let focus = format!("windowfocus --sync {} sleep 0.4", desktop.window);
            desktop.xdotool(&if is_released { format!("{up} {focus}") } else { format!("{focus} {up}") });
        }
    }
    desktop.wait_until_still();
    desktop.quit();
}

pub fn dense_screen() {
    let mut desktop = Desktop::new([3840, 2160]);
    desktop.start("", &[COURT]);
    desktop.xdotool(&format!("windowsize {} 3840 2160", desktop.window));
    desktop.wait_for_shot(&[COURT], [3840, 2160]);
    desktop.quit();
}

pub fn idling() {
    let desktop = Desktop::configured("video = { vsync = false, frame_cap = 0 }", &[COURT]);
    let share_of_a_core = || {
        let before = desktop.cpu_time();
        std::thread::sleep(Duration::from_secs(3));
        (desktop.cpu_time() - before).as_secs_f64() / 3.0
    };
    desktop.xdotool("key Escape");
    desktop.wait_for_text("Enter: select", 2);
    let paused = share_of_a_core();
    desktop.xdotool(&format!("key Escape sleep 0.3 windowunmap --sync {} sleep 0.3", desktop.window));
    let minimised = share_of_a_core();
    assert!(paused < 0.05 && minimised < 0.05, "{paused} {minimised}");
    desktop.xdotool(&format!("windowmap --sync {0} windowmove {0} 0 0 windowfocus --sync {0}", desktop.window));
    desktop.wait_for_shot(&[COURT], SIZE);
    desktop.quit();
}
