//! The editor, with real mouse and keys.

use std::path::Path;

use raster::Kernels;

use crate::desktop::{Desktop, eventually, share_differing};
use crate::freedoom::{library, random_camera};
use crate::support::pilaster;
use crate::support::test_scene::{How, TestScene};

/// The editor fills this screen. A new map's origin is at this pixel, and a pixel is two units.
const SCREEN: [usize; 2] = [1440, 860];
const ORIGIN: [i32; 2] = [592, 445];
/// Mouse commands for the floor ahead in the live view, the bull in the thing list, and a sector's height fields.
const FLOOR_IN_VIEW: &str = "mousemove 1190 390";
const BULL: &str = "mousemove 1143 555 click 1";
const FLOOR_FIELD: &str = "mousemove 130 151 click 1";
const CEILING_FIELD: &str = "mousemove 130 175 click 1";

fn open() -> Desktop {
    let mut desktop = Desktop::new(SCREEN);
    desktop.start("", &["edit", "my map.toml"]);
    desktop
}

fn to([x, y]: [i32; 2]) -> String {
    format!("mousemove {} {}", ORIGIN[0] + x / 2, ORIGIN[1] - y / 2)
}

fn click(desktop: &Desktop, at: [i32; 2], button: u8) {
    desktop.xdotool(&format!("{} click {button}", to(at)));
}

fn rectangle(desktop: &Desktop, from: [i32; 2], corner: [i32; 2]) {
    desktop.xdotool(&format!("{} key r mousedown 1 {} mouseup 1", to(from), to(corner)));
}

/// Waits until the file contains `words`, and returns the file's text.
#[track_caller]
fn wait_for(desktop: &Desktop, file: &str, words: &str) -> String {
    let read = || std::fs::read_to_string(desktop.path(file)).unwrap_or_default();
    eventually(&format!("{file} has {words:?}"), || read().contains(words));
    read()
}

fn wait_for_draft(desktop: &Desktop, words: &str) -> String {
    wait_for(desktop, ".my map.toml.draft", words)
}

pub fn two_rooms_and_a_door() {
    let mut desktop = open();
    [[-256, -384], [256, -384], [256, 0], [-256, 0], [-256, -384]]
        .into_iter()
        .for_each(|corner| click(&desktop, corner, 1));
    wait_for_draft(&desktop, "[[sector]]");
    desktop.xdotool(&format!("{FLOOR_IN_VIEW} sleep 0.3 click 5"));
    wait_for_draft(&desktop, "floor = -8");
    rectangle(&desktop, [-64, 0], [64, 32]);
    desktop.xdotool("key shift+d");
    rectangle(&desktop, [-192, 32], [192, 416]);
    desktop.xdotool(&format!("{FLOOR_FIELD} sleep 0.3 key 1 6 Return"));
    wait_for_draft(&desktop, "floor = 16");
    desktop.xdotool(&format!("{} key t", to([0, 0])));
    click(&desktop, [0, -256], 3);
    desktop.xdotool(BULL);
    click(&desktop, [0, 320], 3);
    desktop.xdotool("key ctrl+s");
    wait_for(&desktop, "my map.toml", "bull");

    let path = desktop.path("my map.toml");
    assert!(pilaster().args(["check", "--strict"]).arg(&path).output().unwrap().status.success());
    let map = pilaster::tools::campaign(std::slice::from_ref(&path), Default::default())
        .unwrap()
        .library
        .load(None)
        .unwrap()
        .map;
    assert_eq!(
        Vec::from_iter(map.sectors.iter().map(|sector| [sector.floor, sector.ceiling])),
        [[-8.0, 128.0], [-8.0, -8.0], [16.0, 128.0]]
    );
    assert_eq!(
        (
            map.lines
                .iter()
                .filter(|line| line.front.trigger.or(line.back.as_ref().and_then(|back| back.trigger)).is_some())
                .count(),
            map.things.len()
        ),
        (2, 1)
    );

    // Playtest the map from the cursor, and walk in it. The editor must then come back unchanged.
    desktop.xdotool(&to([128, -192]));
    let editing = desktop.wait_until_still();
    let edit_window = std::mem::take(&mut desktop.window);
    desktop.xdotool("key F9");
    desktop.take_window("^Pilaster$");
    let view = desktop.wait_for_shot(&[path.to_str().unwrap(), "--at", "128,-192,90"], [1280, 720]);
    desktop.walk_away_from("a", &view, [1280, 720]);
    desktop.xdotool("key F10");
    desktop.take_window("editor");
    eventually("the editor is back", || share_differing(&desktop.screen([0, 0], [1280, 720]), &editing) < 0.02);
    assert_eq!(desktop.window, edit_window);
    desktop.xdotool("key ctrl+q");
    assert!(desktop.wait_for_exit() && !desktop.path(".my map.toml.draft").exists());
}

pub fn recovery() {
    let mut desktop = open();
    rectangle(&desktop, [0, 0], [128, 192]);
    let draft = wait_for_draft(&desktop, "[128, 192]");
    desktop.signal("KILL");
    assert!(!desktop.wait_for_exit() && !desktop.path("my map.toml").exists());

    desktop.start("", &["edit", "my map.toml"]);
    desktop.xdotool("key Return");
    // Closing shows a prompt, and Escape cancels it. Enter's default answer never replaces another program's file.
    desktop.ask_to_close();
    desktop.xdotool("sleep 0.5 key Escape");
    std::fs::write(desktop.path("my map.toml"), "# theirs").unwrap();
    desktop.xdotool("key ctrl+q Return Return sleep 1 key ctrl+a type b.toml");
    desktop.xdotool("key Return");
    assert!(desktop.wait_for_exit());
    assert_eq!(
        ["my map.toml", "b.toml"].map(|name| std::fs::read_to_string(desktop.path(name)).unwrap()),
        ["# theirs", draft.split_once('\n').unwrap().1]
    );
}

pub fn typing_a_number() {
    let desktop = open();
    rectangle(&desktop, [0, 0], [128, 192]);
    wait_for_draft(&desktop, "[128, 192]");
    desktop.xdotool(&format!("{FLOOR_FIELD} sleep 0.3 key 6 4 Return"));
    wait_for_draft(&desktop, "floor = 64\n");
    // The first digit alone would put the ceiling below the floor.
    desktop.xdotool(&format!("{CEILING_FIELD} sleep 0.3 key --delay 150 2 5 6 Return"));
    wait_for_draft(&desktop, "ceiling = 256\n");
    // Escape discards what was typed. Tab accepts all of it, however fast it was typed.
    desktop.xdotool(&format!("{CEILING_FIELD} sleep 0.3 key --delay 150 9 9 Escape"));
    desktop.xdotool(&format!("{FLOOR_FIELD} sleep 0.3 key --delay 0 3 2 Tab sleep 0.3 key Escape"));
    assert!(wait_for_draft(&desktop, "floor = 32\n").contains("ceiling = 256\n"));
    // Tab goes on to the next field, and not to the button that resets this one.
    desktop.xdotool(&format!("{FLOOR_FIELD} sleep 0.3 key 8 Tab sleep 0.3 key --delay 150 1 9 0 Return"));
    assert!(wait_for_draft(&desktop, "ceiling = 190\n").contains("floor = 8\n"));
    // A click in the 2D view also ends the typing. The number applies to the sector that it was typed for.
    desktop.xdotool("key s");
    click(&desktop, [64, 64], 1);
    desktop.xdotool(&format!("{CEILING_FIELD} sleep 0.3 key --delay 150 3 0 0"));
    click(&desktop, [-300, -300], 1);
    assert!(!wait_for_draft(&desktop, "ceiling = 300\n").contains("ceiling = 190"));
    click(&desktop, [64, 64], 1);
    desktop.xdotool(&format!("{CEILING_FIELD} sleep 0.3 key --delay 150 4 0 0 ctrl+s"));
    wait_for(&desktop, "my map.toml", "ceiling = 400\n");
}

pub fn russian_keyboard_and_closing_a_playtest() {
    let mut desktop = Desktop::new(SCREEN);
    desktop.run("setxkbmap", "ru");
    desktop.start("", &["edit", "my map.toml"]);
    // These are the X keycodes of the keys that are R and S on a US keyboard.
    desktop.xdotool(&format!("{} key 27 mousedown 1 {} mouseup 1", to([-128, -192]), to([128, 192])));
    wait_for_draft(&desktop, "[128, 192]");
    desktop.xdotool("keydown Control_L key 39 keyup Control_L");
    wait_for(&desktop, "my map.toml", "[128, 192]");

    let edit_window = desktop.window.clone();
    desktop.xdotool(&format!("{} key F9", to([0, 0])));
    desktop.take_window("^Pilaster$");
    desktop.ask_to_close();
    desktop.take_window("editor");
    assert_eq!(desktop.window, edit_window);
}

pub fn a_wads_maps_draw_alike_as_toml(iwad: &Path) {
    let (mut library, mut random) = (library(&[iwad]), fastrand::Rng::with_seed(4));
    for name in ["MAP01", "MAP07", "MAP12", "MAP15", "MAP28"] {
        let loaded = library.load(Some(name)).unwrap();
        let text = editor::core::import(&library, Some(name)).unwrap().text;
        library.add_map("toml", formats::File::new("a.toml", text.into()));
        let (mut wad, toml) = (TestScene::new(loaded), TestScene::new(library.load(None).unwrap()));
        let how = How { size: [320, 200], grid: false, threads: 1, kernels: Kernels::best(), blank: 0 };
        let differing: usize = (0..50)
            .map(|_| random_camera(&mut wad.sim, 0, &mut random))
            .collect::<Vec<_>>()
            .into_iter()
            .map(|camera| wad.draw(camera, how).iter().zip(toml.draw(camera, how)).filter(|(a, b)| *a != b).count())
            .sum();
        assert!(differing < 50 * 320 * 200 / 1000, "{differing} pixels differ in {name}");
    }
}

pub fn moving_between_a_games_maps() {
    let mut desktop = Desktop::new(SCREEN);
    assert!(pilaster().arg("new").arg(desktop.path("my game")).output().unwrap().status.success());
    let second = std::fs::read(desktop.path("my game/maps/second.toml")).unwrap();
    desktop.start("", &["edit", "my game"]);
    desktop.take_window("^first.toml");

    // A new map joins the game when it is saved. Leaving it asks first, and Enter saves.
    desktop.xdotool("key ctrl+n sleep 0.5 type third");
    desktop.xdotool("key Return");
    desktop.take_window("^third.toml");
    rectangle(&desktop, [0, 0], [128, 192]);
    wait_for(&desktop, "my game/maps/.third.toml.draft", "[128, 192]");
    desktop.xdotool("key ctrl+Next sleep 0.5 key Return");
    desktop.take_window("^first.toml");
    wait_for(&desktop, "my game/maps/third.toml", "[128, 192]");
    desktop.xdotool("key ctrl+Prior");
    desktop.take_window("^third.toml");

    // A map that cannot be read leaves the open map as it is.
    std::fs::write(desktop.path("broken.toml"), "[[sector").unwrap();
    desktop.xdotool("key ctrl+o sleep 0.5 type ../../broken");
    desktop.xdotool("key Return sleep 0.5 key Return key ctrl+shift+s sleep 0.5 type second");
    // Enter's answer to "Replace that file?" is to choose another name.
    desktop.xdotool("key Return sleep 0.5 key Return sleep 0.5 type copy");
    desktop.xdotool("key Return");
    wait_for(&desktop, "my game/maps/copy.toml", "[128, 192]");
    assert_eq!(std::fs::read(desktop.path("my game/maps/second.toml")).unwrap(), second);
}

pub fn importing_and_exporting(iwad: &Path) {
    let mut desktop = Desktop::new(SCREEN);
    std::fs::write(desktop.path("freedoom2-map01.wad"), "another map").unwrap();
    desktop.start("", &["edit", iwad.to_str().unwrap(), "--map", "MAP01"]);
    desktop.take_window("^freedoom2-map01.toml");
    // The suggested name is taken, so the editor asks, and Enter's answer is to choose another.
    desktop.xdotool("key ctrl+e sleep 0.5 key Return sleep 0.5 key Return sleep 0.5 type mine");
    desktop.xdotool("key Return");
    eventually("the WAD is written", || desktop.path("mine.wad").exists());
    assert_eq!(std::fs::read(desktop.path("freedoom2-map01.wad")).unwrap(), b"another map");

    desktop.xdotool("key ctrl+i sleep 0.5 type mine");
    desktop.xdotool("key Return");
    desktop.take_window("^mine-map01.toml");
}

pub fn a_new_map_after_an_import(iwad: &Path) {
    let mut desktop = Desktop::new(SCREEN);
    assert!(pilaster().arg("new").arg(desktop.path("game")).output().unwrap().status.success());
    let mut export = pilaster();
    export.arg("export").arg(desktop.path("game/maps/first.toml")).arg(iwad).arg("--out").arg(desktop.path("mine.wad"));
    assert!(export.output().unwrap().status.success());
    desktop.start("", &["edit", "game"]);
    desktop.take_window("^first.toml");
    desktop.xdotool("key ctrl+i sleep 0.5 type mine");
    desktop.xdotool("key Return");
    desktop.take_window("^mine-map01.toml");
    desktop.xdotool("key ctrl+s sleep 0.5 key Return");
    wait_for(&desktop, "game/maps/mine-map01.toml", "doom_map");

    desktop.xdotool("key ctrl+n sleep 0.5 type third");
    desktop.xdotool("key Return");
    desktop.take_window("^third.toml");
    rectangle(&desktop, [0, 0], [128, 192]);
    wait_for(&desktop, "game/maps/.third.toml.draft", "[128, 192]");
    desktop.xdotool("key ctrl+s");
    let recent: serde_json::Value =
        serde_json::from_str(&wait_for(&desktop, "recent-maps.json", "third.toml")).unwrap();
    assert_eq!(recent[0]["files"], serde_json::json!([]), "{recent}");
    assert!(recent[1]["files"].to_string().contains("mine.wad"), "{recent}");
}
