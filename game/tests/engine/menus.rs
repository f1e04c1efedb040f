//! The menus, by keyboard, mouse and pad.

use std::time::Duration;

use pilaster::api::InputEvent;

use crate::rig::Rig;

const TO_VIDEO: &str = "Escape Up Up Return Down Return";
const TO_CONTROLS: &str = "Escape Up Up Return Return";
const TO_FORWARD: &str = "Escape Up Up Return Return Down Down Down";

fn value(rig: &Rig, section: &str, key: &str) -> String {
    let table: toml::Table = rig.config().parse().unwrap();
    table[section].get(key).map_or("absent".into(), ToString::to_string)
}

fn point(rig: &mut Rig, [x, y]: [usize; 2]) -> &mut Rig {
    rig.events.send(InputEvent::Pointer { x: x as i32, y: y as i32 }).unwrap();
    rig.frames(1, 0);
    rig
}

#[test]
fn the_game_stands_still_behind_the_menu_and_goes_on_as_if_it_had_not() {
    let unpaused = Rig::new("").hold("W", 1.0).frames(6, 100);
    let mut rig = Rig::new("");
    rig.hold("W", 1.0).frames(3, 100);
    let paused = rig.tap("Escape").frames(1, 0);
    assert!(rig.shows("Resume") && rig.nudge("MouseX+", 50.0).frames(5, 100) == paused);
    assert!(rig.tap("Return").frames(3, 100) == unpaused);
    assert!(rig.tap("Escape Up Return").shows("Quit without saving"));
    rig.hold("Return", 1.0);
    assert!(rig.game.step(&mut rig.backend, Duration::ZERO).unwrap().is_break());
}

#[test]
fn every_dot_is_whole_pixels_from_320x200_to_4k_and_no_size_is_too_small() {
    let mut rig = Rig::new("");
    rig.tap(TO_VIDEO).tap("Up");
    for (size, scale) in [([320, 200], 1), ([640, 480], 2), ([1280, 720], 3), ([1920, 1080], 4), ([3840, 2160], 9)] {
        rig.resize(size).frames(1, 0);
        assert!(
            ["Frame counter", "Back", "Enter: select  Esc: back"].iter().all(|text| rig.find(text, scale).is_some()),
            "{size:?}"
        );
    }
    for size in [[1, 1], [7, 300], [300, 7]] {
        point(rig.resize(size), [0, 0]).tap("Down MouseLeft");
    }
}

#[test]
fn a_setting_is_in_the_file_as_soon_as_it_is_changed() {
    let mut rig = Rig::with_config(include_str!("../../../config.toml").split("# A plugin runs").next().unwrap());
    let before = rig.config();
    rig.tap(TO_VIDEO).tap("Right Down Return Down Down Down Down Left Down Right Right Down Right Right Right");
    let expected = [
        ("size = \"native\"", "size = \"320x200\""),
        ("whole_scaling = false", "whole_scaling = true"),
        ("cap = 250", "cap = 165"),
        ("view = 90", "view = 100"),
        ("gamma = 1.0", "gamma = 1.3"),
    ];
    assert_eq!(rig.config(), expected.iter().fold(before, |text, (old, new)| text.replace(old, new)));
    rig.hold("Right", 1.0).frames(30, 100);
    assert_eq!(value(&rig, "video", "gamma"), "2.0");
}

#[test]
fn the_mouse_points_clicks_scrolls_and_goes_back() {
    let mut rig = Rig::new("");
    let options = rig.tap("Escape").find("Options", 1).unwrap();
    let video = point(&mut rig, options).tap("MouseLeft").find("Video", 1).unwrap();
    point(&mut rig, video).tap("MouseLeft");
    let [_, y] = rig.find("Gamma", 1).unwrap();
    assert_eq!(value(point(&mut rig, [258, y]).tap("MouseLeft"), "video", "gamma"), "2.0");
    let less = rig.find("<", 1).unwrap();
    assert_eq!(value(point(&mut rig, less).tap("MouseLeft"), "video", "gamma"), "1.9");
    point(&mut rig, [200, y]).hold("MouseLeft", 1.0).frames(1, 0);
    assert_eq!(value(point(&mut rig, [0, 0]).hold("MouseLeft", 0.0), "video", "gamma"), "0.5");
    let before = rig.config();
    assert_eq!(point(&mut rig, [0, 0]).tap("MouseLeft").config(), before);
    let controls = rig.tap("MouseRight").find("Controls", 1).unwrap();
    point(&mut rig, controls).tap("MouseLeft");
    assert!(!rig.shows("Weapon 1") && rig.tap(&["WheelDown"; 20].join(" ")).shows("Weapon 1"));
    assert!(rig.tap("MouseRight MouseRight").shows("Resume"));
}

#[test]
fn a_mouse_with_no_wheel_drags_the_scroll_bar() {
    let mut rig = Rig::new("");
    let [_, top] = rig.tap(TO_CONTROLS).find("Preset", 1).unwrap();
    point(&mut rig, [311, top]).hold("MouseLeft", 1.0).frames(1, 0);
    assert!(point(&mut rig, [311, 239]).shows("Reset all") && !rig.shows("Preset"));
    assert!(point(&mut rig, [0, 0]).shows("Preset"));
}

#[test]
fn a_pointer_that_merely_appears_selects_nothing() {
    let mut rig = Rig::new("");
    let quit = rig.tap("Escape").find("Quit", 1).unwrap();
    assert!(!point(&mut rig, quit).tap("Return").shows("Quit"));
}

#[test]
fn a_pad_works_it_and_is_prompted_with_its_own_buttons() {
    let mut rig = Rig::new("");
    assert!(rig.tap("PadStart PadDown PadDown PadDown PadDown PadA PadDown PadA").shows("PadA: select  PadB: back"));
    assert_eq!(value(rig.tap("PadDown PadA"), "video", "whole_scaling"), "true");
    assert!(rig.tap("PadB PadB").shows("Resume") && !rig.tap("PadStart").shows("Resume"));
}

#[test]
fn pressing_an_input_at_the_prompt_adds_it_removes_it_or_takes_it_from_another_action() {
    let mut rig = Rig::new("forward = ['W']\nstrafe_right = ['d', '.']");
    assert!(rig.tap(TO_FORWARD).tap("Return").shows("Press a key"));
    assert_eq!(value(rig.tap("I"), "bindings", "forward"), r#"["I", "W"]"#);
    assert_eq!(value(rig.tap("Return W Return Escape"), "bindings", "forward"), r#"["I"]"#);
    assert!(rig.tap("Return D").shows("D is taken from Strafe right"));
    assert_eq!(value(&rig, "bindings", "strafe_right"), r#"["."]"#);
    // At the binding prompt, the Quit key does not quit. A small mouse move is ignored, and a large one binds its axis.
    rig.tap("Return F10 Return").nudge("MouseY-", 30.0).frames(1, 0);
    rig.nudge("MouseX+", 400.0).frames(1, 0);
    assert_eq!(value(&rig, "bindings", "forward"), r#"["MouseX+", "F10", "D", "I"]"#);
    rig.tap("Return").frames(30, 250);
    assert_eq!(value(rig.tap("Delete"), "bindings", "forward"), "[]");
    assert_eq!(value(rig.tap("Up Up Up Up Up Return Down Return"), "bindings", "forward"), "absent");
}

#[test]
fn the_menus_cannot_unbind_the_way_round_themselves() {
    let mut rig = Rig::new("");
    let before = rig.config();
    assert!(rig.tap(TO_CONTROLS).tap("Up Up Up Up Up Delete").shows("Menu select needs an input"));
    assert_eq!(rig.config(), before);
}

#[test]
fn a_double_click_binds_nothing() {
    let mut rig = Rig::new("");
    let forward = rig.tap(TO_FORWARD).find("Forward", 1).unwrap();
    assert!(point(&mut rig, forward).tap("MouseLeft MouseLeft").shows("Press a key"));
    rig.frames(2, 250);
    assert!(value(rig.tap("MouseLeft"), "bindings", "forward").starts_with(r#"["MouseLeft", "W""#));
}

#[test]
fn rebinding_takes_the_default_files_own_line_and_a_reset_loses_no_comment() {
    let default = include_str!("../../../config.toml").split("# A plugin runs").next().unwrap();
    let mut rig = Rig::with_config(default);
    assert_eq!(rig.tap(TO_FORWARD).tap("Return I").config(), default.replace("# forward = [", "forward = [\"I\", "));

    let reset = &format!("{TO_CONTROLS} Up Up Return Down Return");
    let mine = "[bindings]\n# Why.\n  forward = [\n 'I',\n 'W'] # So.\nabsent.go = 'D'\n[mouse]\n";
    assert_eq!(
        Rig::with_config(mine).tap(reset).config(),
        "[bindings]\n# Why.\n  # forward = ['I', 'W'] # So.\n# absent.go = 'D'\n[mouse]\n"
    );
    let inline: toml::Table =
        Rig::with_config("bindings = { back = 'I', run = 'D' }").tap(reset).config().parse().unwrap();
    assert_eq!(inline, "bindings = {}".parse().unwrap());
}
