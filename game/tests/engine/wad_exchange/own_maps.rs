//! Exports of maps that were made for Pilaster's own rules.

use sim::{Command, Sim};
use tempfile::TempDir;
use world::{Angle, Point, Pose};

use super::{EXPORT, lump, read, succeed, texture_names};
use crate::support::command_line::folder;
use crate::support::doom_records::DoomRecords;
use crate::support::wad::{base, iwad};

const MAP: &str = r#"
start = { at = [64, 64] }
defaults = { wall_texture = "marble-cracked", floor_texture = "water", ceiling_texture = "sky" }
sector = [
  { points = [[0, 0], [256, 0], [256, 128], [0, 128]], floor_offset = [3, 0] },
  { points = [[256, 0], [272, 0], [272, 128], [256, 128]], ceiling = 0, action = "door-sun", ceiling_texture = "tiles" },
  { points = [[272, 0], [400.5, 0], [400.5, 128], [272, 128]], effect = "acid", secret = true, wall_texture = "marble-dark" },
  { points = [[0, 128], [128, 128], [128, 192], [0, 192]], floor = 100, tag = "closet", moves_to = 37 },
]
wall = [
  { points = [[0, 0], [0, 64]], texture = "switch-off", action = "lower", target = "closet" },
  { points = [[400.5, 128], [400.5, 0]], action = "exit" },
  { points = [[128, 0], [128, 32]], action = "teleport", target = "there" },
]
thing = [
  { kind = "key-sun", at = [100, 100] },
  { kind = "landing", at = [336, 64], tag = "there" },
  { kind = "shot-box", at = [200, 100], waits = true, tag = "closet" },
  { kind = "light-warm", at = [64, 64] },
]
"#;

/// Exports `MAP`, and also returns what the command printed.
fn exported() -> (TempDir, String) {
    let folder = folder(&[("base.wad", iwad(&base())), ("map.toml", MAP.into())]);
    let report = succeed(&folder, EXPORT);
    (folder, report)
}

/// Puts the player somewhere, and gives a command for some ticks.
fn play(sim: &mut Sim, at: [f64; 2], degrees: f64, command: Command, ticks: u32) {
    sim.place_player(Pose { at: Point::from_units(at), angle: Angle::from_degrees(degrees) });
    for _ in 0..ticks {
        sim.tick(&command);
    }
}

#[test]
fn doors_keys_switches_teleporters_and_exits_work_under_dooms_rules() {
    let (folder, _) = exported();
    let paths = ["base.wad", "out.wad"].map(|name| folder.path().join(name));
    let campaign = pilaster::tools::campaign(&paths, Default::default()).unwrap();
    let mut sim = campaign.start_without_pictures("MAP01").unwrap();
    let walking = Command { forward: 127, ..Command::default() };
    let using = Command { operate: true, ..Command::default() };

    play(&mut sim, [230.0, 64.0], 0.0, using, 40);
    assert_eq!(sim.map().sectors[1].ceiling, 0.0, "the door is locked");
    play(&mut sim, [100.0, 90.0], 90.0, walking, 4);
    play(&mut sim, [230.0, 64.0], 0.0, using, 40);
    assert_eq!(sim.map().sectors[1].ceiling, 124.0);

    play(&mut sim, [30.0, 32.0], 180.0, Command::default(), 1);
    play(&mut sim, [30.0, 32.0], 180.0, using, 60);
    assert_eq!(sim.map().sectors[3].floor, 37.0);

    for (from, degrees) in [(100.0, 0.0), (156.0, 180.0)] {
        play(&mut sim, [from, 16.0], degrees, walking, 12);
        assert_eq!(sim.player_actor().at().units(), [336.0, 64.0], "from {from}");
        play(&mut sim, [from, 64.0], degrees, Command::default(), 20);
    }

    let records = DoomRecords::read(&read(&folder, "out.wad"), "MAP01");
    assert!(records.lines.iter().any(|line| line.action == 11 && line.ends == [[401, 128], [401, 0]]));
    // A yellow key, a landing, a box of shells and the start. The last room hurts by 5 and is a secret.
    assert_eq!(Vec::from_iter(records.things.iter().map(|thing| thing[3])), [6, 14, 2049, 1]);
    assert_eq!(records.sectors[2].effect, 32 + 128);
}

#[test]
fn own_art_gets_short_names_and_all_that_is_lost_is_listed() {
    let (folder, report) = exported();
    let wad = read(&folder, "out.wad");
    let mut names = texture_names(&wad);
    assert_eq!(names.remove(0), "STONE");
    names.sort();
    assert_eq!(names, ["MARBLECR", "MARBLEDA", "SKY", "SWITCHOF", "SWITCHON"]);
    assert_eq!(["WATER00", "WATER01", "TILES"].map(|name| lump(&wad, name).unwrap().len()), [4096; 3]);
    assert!(lump(&wad, "SWITCHES").unwrap().starts_with(b"SWITCHOF\0SWITCHON\0"));
    assert!(lump(&wad, "ANIMATED").unwrap()[10..].starts_with(b"WATER00\0"));
    assert!(str::from_utf8(lump(&wad, "UMAPINFO").unwrap()).unwrap().contains("skytexture = \"SKY\""));
    for loss in ["floor and ceiling offsets: 1", "fractions of corners' coordinates: 2", "`waits`", "light-warm"] {
        assert!(report.contains(loss), "{loss} is not in {report}");
    }
}

/// Exports a room with two more sectors in a row. Returns the actions of the lines, and what the command printed.
fn export_row(second: &str, third: &str, things: &str) -> (Vec<u16>, String) {
    let map = format!(
        "start = {{ at = [64, 64] }}
        defaults = {{ wall_texture = 'marble', floor_texture = 'tiles', ceiling_texture = 'tiles' }}
        sector = [
          {{ points = [[0, 0], [0, 128], [128, 128], [128, 0]] }},
          {{ points = [[128, 0], [128, 128], [144, 128], [144, 0]], {second} }},
          {{ points = [[144, 0], [144, 128], [272, 128], [272, 0]], {third} }},
        ]
        thing = [{things}]"
    );
    let folder = folder(&[("base.wad", iwad(&base())), ("map.toml", map.into())]);
    let report = succeed(&folder, "export map.toml --out out.wad");
    let records = DoomRecords::read(&read(&folder, "out.wad"), "MAP01");
    (records.lines.iter().map(|line| line.action).collect(), report)
}

#[test]
fn an_exit_behind_a_shut_door_is_crossed_unless_it_is_too_high() {
    let door = "ceiling = 0, action = 'door'";
    let (actions, report) = export_row(door, "action = 'exit'", "");
    assert!(actions.contains(&52) && !actions.contains(&11), "{actions:?}");
    assert!(!report.contains("finish"), "{report}");
    let (actions, _) = export_row(door, "floor = 64, action = 'exit'", "");
    assert!(actions.contains(&11) && !actions.contains(&52), "{actions:?}");
}

#[test]
fn a_lost_way_out_is_listed_first_and_a_misspelt_kind_gets_a_hint() {
    let things =
        "{ kind = 'shot-box', at = [32, 32], action = 'open', target = 'gate' }, { kind = 'shot-bx', at = [8, 8] }";
    let (_, report) = export_row("ceiling = 0, tag = 'gate'", "action = 'exit', tag = 'end'", things);
    let first = report.lines().nth(1).unwrap();
    assert!(first.contains("impossible to finish") && first.ends_with(": gate"), "{report}");
    assert!(report.contains("do not define: shot-bx (did you mean \"shot-box\"?)"), "{report}");
    assert!(!report.contains("scenery"), "{report}");

    let (_, report) = export_row("floor = 0", "floor = 0", "{ kind = 'shot-box', at = [32, 32], action = 'exit' }");
    assert!(report.lines().nth(1).unwrap().contains("no exit is left"), "{report}");
}
