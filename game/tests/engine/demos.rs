//! `pilaster replay`, on a stored demo and on changed copies of it.

use serde_json::Value;
use tempfile::TempDir;

use crate::support::command_line::{assert_one_error, folder, run};

/// The player walks east for ten seconds, then turns north. The room has a post of radius 30 at (200, 0).
const DEMO: &str = include_str!("../fixtures/v1/walk.demo");

fn replay(folder: &TempDir, arguments: &str) -> (Value, String) {
    let (code, out, errors) = run(folder, &format!("replay {arguments} --json"));
    assert_eq!(code, 0, "{errors}");
    (serde_json::from_str(&out).unwrap(), errors)
}

fn room(east_wall: u32) -> Vec<u8> {
    format!("start.at = [0, 0]\n[[sector]]\npoints = [[-99, -99], [{east_wall}, -99], [{east_wall}, 99], [-99, 99]]\nwall_texture = 'a'\nfloor_texture = 'a'\nceiling_texture = 'a'")
        .into()
}

#[test]
fn a_version_1_demo_needs_no_files_and_ends_as_recorded_however_it_was_copied() {
    let windows = format!("\u{feff}{}\r\n", DEMO.replace('\n', "\r\n"));
    let folder = folder(&[("a.demo", DEMO.into()), ("b.demo", windows.into())]);
    let (report, errors) = replay(&folder, "a.demo");
    assert_eq!(
        (&report["ticks"], &report["angle"], &report["y"], errors.as_str()),
        (&420.into(), &90.0.into(), &0.0.into(), "")
    );
    assert_eq!((&report["finished"], &report["kills"]), (&false.into(), &0.into()));
    assert!((report["x"].as_f64().unwrap() - (200.0 - 30.0 - 16.0)).abs() < 0.1);
    assert_eq!(report["as_recorded"], true);
    assert!(DEMO.ends_with(&format!("end {}\n", report["hash"].as_str().unwrap())));
    assert_eq!(replay(&folder, "b.demo"), (report, errors));
}

#[test]
fn files_take_the_place_of_the_maps_and_rules_that_it_carries() {
    let rules = "things.post = { radius = 60 }";
    let folder = folder(&[
        ("a.demo", DEMO.into()),
        ("near.toml", room(100)),
        ("rules/game.toml", rules.into()),
        ("two/maps/a.toml", room(100)),
        ("two/maps/b.toml", room(100)),
    ]);
    for (files, stops_at) in [("near.toml", 100.0 - 16.0), ("rules", 200.0 - 60.0 - 16.0)] {
        let (report, errors) = replay(&folder, &format!("a.demo {files}"));
        assert!(
            (report["x"].as_f64().unwrap() - stops_at).abs() < 0.1 && errors.is_empty(),
            "{files}: {report} {errors}"
        );
    }
    assert_one_error(
        &folder,
        "replay a.demo two",
        "a.demo: it was made on the map \"room\", and the files given have only a, b",
    );
}

#[test]
fn a_damaged_demo_is_refused_by_line_and_a_cut_one_plays_as_far_as_it_goes() {
    let (head, _) = DEMO.split_once("350 ").unwrap();
    for (text, expected) in [
        (String::new(), "a.demo: this is not a Pilaster demo"),
        (DEMO.replace("demo 1", "demo 3"), "a.demo: this demo is version 3"),
        (DEMO[..60].to_owned(), "a.demo:2: this demo is damaged"),
        (DEMO.replace("350 64", "350 999"), "a.demo:3: this demo is damaged"),
        (format!("{head}18446744073709551615 0 0 0 0 0\n"), "a.demo:3: this demo passes the limit of 24 hours"),
    ] {
        assert_one_error(&folder(&[("a.demo", text.into())]), "replay a.demo", expected);
    }
    for length in head.len()..DEMO.len() - 1 {
        let (report, errors) = replay(&folder(&[("a.demo", DEMO[..length].into())]), "a.demo");
        assert!(errors.contains("cut short") && [0, 350, 351, 420].contains(&report["ticks"].as_u64().unwrap()));
    }
    let edited = folder(&[("a.demo", DEMO.replace("69 0", "68 0").into())]);
    let (report, errors) = replay(&edited, "a.demo");
    assert!(errors.contains("at tick 419 the game is not as it was recorded") && report["as_recorded"] == false);
}

#[test]
fn recording_never_takes_the_place_of_another_kind_of_file() {
    let folder = folder(&[("room.toml", room(100)), ("old.demo", DEMO.into())]);
    assert_one_error(&folder, "--record room.toml", "room.toml: this file exists, and this command did not make it");
    assert_one_error(&folder, "old.demo", "watch it with `--demo old.demo`");
    assert_one_error(&folder, "--record old.demo", "there is no display");
    assert_eq!(std::fs::read_to_string(folder.path().join("old.demo")).unwrap(), DEMO);
}

#[test]
fn a_version_1_demo_of_a_fight_under_every_rule_ends_as_recorded() {
    let (report, errors) = replay(&folder(&[("a.demo", include_bytes!("../fixtures/v1/fight.demo").into())]), "a.demo");
    assert_eq!((&report["as_recorded"], &report["kills"], errors.as_str()), (&true.into(), &1.into(), ""));
}

#[test]
fn a_demo_goes_on_through_an_exit_and_a_death() {
    let map = |top: &str, more: &str| crate::journey::room(top, more);
    let rules = "actions.exit = { on = 'use', do = 'exit' }\neffects.fire = { damage = 60, every = 10 }";
    let luggage = serde_json::json!({
        "map": "one",
        "maps": [{ "name": "one", "text": map("next = 'two'", "") }, { "name": "two", "text": map("", "effect = 'fire'") }],
        "rules": [{ "name": "game.toml", "text": rules }],
        "wads": [],
    });
    let mut text = format!("pilaster demo 1\n{luggage}\n");
    let lines = [
        ("1 0 0 0 0 4", "one", 100),
        ("1 0 0 0 0 0", "two", 40),
        ("60 0 0 0 0 0", "two", 0),
        ("2 0 0 0 0 2", "two", 40),
    ];
    for (line, map, health) in lines {
        text += &format!("{line}\n");
        let (report, _) = replay(&folder(&[("a.demo", text.clone().into())]), "a.demo");
        assert_eq!(
            (&report["map"], &report["health"], &report["finished"]),
            (&map.into(), &health.into(), &true.into())
        );
    }
}

/// Records a demo that walks in circles for twelve seconds, with a new command each second.
fn recorded() -> (TempDir, String) {
    let folder = folder(&[("room.toml", room(100))]);
    let campaign = pilaster::tools::campaign(&[folder.path().join("room.toml")], Default::default()).unwrap();
    let command = |tick: i32| sim::Command {
        forward: (40 + tick / 35) as i8,
        turn: world::Angle::from_degrees(5.0),
        ..Default::default()
    };
    let path = folder.path().join("a.demo");
    pilaster::tools::record(&path, &campaign, "room", &Vec::from_iter((0..420).map(command))).unwrap();
    (folder, std::fs::read_to_string(path).unwrap())
}

#[test]
fn a_mismatch_names_the_first_hashed_tick_after_the_change() {
    let (original, text) = recorded();
    let (report, errors) = replay(&original, "a.demo");
    assert_eq!((&report["as_recorded"], &report["mismatch_tick"], errors.as_str()), (&true.into(), &Value::Null, ""));
    // The change is in the fifth second, and the demo has a hash every three seconds.
    let edited = text.replace("\n35 44 0", "\n35 9 0");
    let cut_short = &edited[..edited.rfind("end ").unwrap()];
    for text in [&edited, cut_short] {
        let (report, errors) = replay(&folder(&[("a.demo", text.into())]), "a.demo");
        assert_eq!((&report["as_recorded"], &report["mismatch_tick"]), (&false.into(), &210.into()));
        assert!(errors.contains("at tick 210") && errors.contains("last matched at tick 105"), "{errors}");
    }
}

#[test]
fn a_demo_states_its_revision_and_a_header_with_bare_commands_plays() {
    let (_, text) = recorded();
    let head = String::from_iter(text.split_inclusive('\n').take(2));
    assert!(head.starts_with("pilaster demo 2\n") && head.contains("\"revision\":2"));
    let (report, _) = replay(&folder(&[("a.demo", format!("{head}500 127 0 0 0 8\n").into())]), "a.demo");
    assert_eq!((&report["ticks"], &report["as_recorded"]), (&500.into(), &Value::Null));
    let later = folder(&[("a.demo", text.replace("\"revision\":2", "\"revision\":999").into())]);
    assert_one_error(&later, "replay a.demo", "a.demo: this demo needs a revision of the simulation");
}

#[test]
fn a_demo_plays_on_its_wad_after_the_nodes_are_rebuilt_and_not_after_an_edit() {
    use crate::support::sketch::Sketch;
    use crate::support::wad::wad;

    let folder = folder(&[("mine.wad", wad(&Sketch::room().doom("MAP01")))]);
    let campaign = pilaster::tools::campaign(&[folder.path().join("mine.wad")], Default::default()).unwrap();
    let walk = [sim::Command { forward: 99, ..Default::default() }; 50];
    pilaster::tools::record(&folder.path().join("a.demo"), &campaign, "MAP01", &walk).unwrap();
    assert_eq!(run(&folder, "compile mine.wad --out mine.wad").0, 0);
    assert_eq!(replay(&folder, "a.demo mine.wad").0["as_recorded"], true);
    std::fs::write(folder.path().join("mine.wad"), wad(&Sketch::room().with_platform().doom("MAP01"))).unwrap();
    assert_one_error(&folder, "replay a.demo mine.wad", "mine.wad is another WAD or another version");
}
