//! Recording in a real window, and what becomes of the recording.

use std::path::Path;

use serde_json::Value;

use crate::desktop::{COURT, Desktop, eventually, share_differing};
use crate::support::command_line::{assert_one_error, folder, run};
use crate::support::{libraries, pilaster};

const SIZE: [usize; 2] = [1280, 720];

fn replay(demo: &Path) -> (Value, String) {
    let output = pilaster().args(["replay", "--json"]).arg(demo).output().unwrap();
    (serde_json::from_slice(&output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

pub fn every_way_of_quitting() {
    let temple = include_str!("../fixtures/court.toml");
    for way in ["menu", "close", "TERM", "KILL"] {
        let game = folder(&[("maps/mine.toml", temple.into())]);
        let (demo, plugin) = (game.path().join("é.demo"), libraries::shipped("particles"));
        let arguments =
            [game.path(), "--record".as_ref(), &demo, "--plugin".as_ref(), &plugin].map(|path| path.to_str().unwrap());
        let mut desktop = Desktop::open(&arguments);
        let start = desktop.wait_for_shot(&[COURT], SIZE);
        desktop.xdotool("mousemove_relative -- -200 0 keydown w sleep 0.4 keyup w");
        eventually("the view moves", || share_differing(&desktop.screen([0, 0], SIZE), &start) > 0.5);
        std::thread::sleep(std::time::Duration::from_secs(3));
        let last = desktop.wait_until_still();
        match way {
            "menu" => drop(desktop.xdotool("key --delay 200 Escape Up Return Return")),
            "close" => desktop.ask_to_close(),
            signal => desktop.signal(signal),
        }
        assert_eq!(desktop.wait_for_exit(), way != "KILL", "{way}");

        std::fs::write(game.path().join("maps/mine.toml"), "since broken").unwrap();
        let (report, errors) = replay(&demo);
        assert_eq!(errors.lines().count(), usize::from(way == "KILL"), "{way}: {errors}");
        assert!((report["angle"].as_f64().unwrap() - 108.0).abs() < 0.001, "{way}: {report}");
        let at = format!("--at={},{},{}", report["x"], report["y"], report["angle"]);
        assert!(share_differing(&desktop.shot(&[COURT, &at], SIZE), &last) < 0.1, "{way}");
        if way == "menu" {
            desktop.start("", &["--demo", demo.to_str().unwrap()]);
            desktop.wait_for_shot(&[COURT, &at], SIZE);
            assert!(desktop.wait_for_exit());
        }
    }
}

pub fn on_a_wad(first: &Path, second: &Path) {
    let home = folder(&[]);
    let (demo, [first, second]) = (home.path().join("a.demo"), [first, second].map(|path| path.to_str().unwrap()));
    let desktop = Desktop::open(&[second, "--map", "map12", "--record", demo.to_str().unwrap()]);
    desktop.walk_away_from("w", &desktop.wait_until_still(), SIZE);
    desktop.quit();
    std::fs::copy(second, home.path().join("renamed.wad")).unwrap();
    std::fs::copy(first, home.path().join("other.wad")).unwrap();
    let (code, out, errors) = run(&home, "replay a.demo renamed.wad");
    assert!(code == 0 && out.starts_with("MAP12: ") && errors.is_empty(), "{errors}");
    assert_one_error(
        &home,
        "replay a.demo other.wad",
        "a.demo: it was made on freedoom2.wad, and other.wad is another WAD",
    );
    assert_one_error(&home, "replay a.demo", "a.demo: it was made on freedoom2.wad; give");
    // The demo carries the rules, and nothing of the WAD.
    let text = std::fs::read_to_string(demo).unwrap();
    let header: Value = serde_json::from_str(text.lines().nth(1).unwrap()).unwrap();
    assert!(text.len() - header["rules"].to_string().len() < 4_000);
}

pub fn across_an_edit() {
    let court = include_str!("../fixtures/court.toml");
    let game = folder(&[("maps/a.toml", format!("next = 'b'\n{court}").into()), ("maps/b.toml", court.into())]);
    let demo = game.path().join("a.demo");
    let desktop = Desktop::open(&[game.path().to_str().unwrap(), "--record", demo.to_str().unwrap()]);
    std::fs::write(game.path().join("maps/b.toml"), court.replace("angle = 84", "angle = 0")).unwrap();
    desktop.wait_for_text("The recording ends here", 2);
    assert_eq!(replay(&demo).0["as_recorded"], true);
    desktop.quit();
}
