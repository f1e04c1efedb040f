//! A WAD's map plays the same after the editor has turned it into TOML, and what is lost is listed.

use editor::core::import;
use formats::{File, FindingKind, Library};
use sim::Sim;

use super::corridor::*;

const OPEN: [i32; 2] = [0, 256];

/// Imports the map under another name, so that the rules add nothing to it. Also returns what was left out.
fn imported(corridor: &Corridor) -> (Sim, Vec<String>) {
    let mut campaign = corridor.campaign();
    let import = import(&campaign.library, Some(corridor.name)).unwrap();
    campaign.library.add_map("mine", File::new("mine.toml", import.text.into()));
    (campaign.start_without_pictures("mine").unwrap(), import.left_out)
}

#[test]
fn bosses_and_keens_keep_what_their_deaths_set_off() {
    let frail = "things.mancubus = { like = 'mancubus', health = 1 }\nthings.arachnotron = { like = 'arachnotron', health = 1 }\n";
    // The heights of the sector with that tag, before and after.
    for (boss, tag, before, after) in
        [(67, 666, [64, 256], [0.0, 256.0]), (68, 667, OPEN, [40.0, 256.0]), (72, 666, [0, 0], [0.0, 60.0])]
    {
        let mut corridor = Corridor::new().cell(400, [0, 64], "", "").cell(64, before, &format!("id = {tag};"), "");
        corridor.name = "MAP07";
        let (mut sim, left_out) = imported(&corridor.thing(boss, [200, 0]).with(HARDY).with(frail));
        hold(&mut sim, firing(), 500);
        assert_eq!(([sector(&sim, 2).floor, sector(&sim, 2).ceiling], left_out), (after, vec![]), "{boss}");
    }
}

#[test]
fn a_door_opens_from_its_front_and_leaves_other_sectors_with_its_tag_alone() {
    // One door faces west and the other east, so one of them is on the back of its line in the TOML map.
    for is_flipped in [false, true] {
        let corridor = Corridor::new().cell(16, [0, 0], "id = 3;", "special = 1;").cell(64, OPEN, "", "");
        let corridor = corridor.cell(16, [0, 0], "id = 3;", "");
        let (mut sim, _) = imported(&if is_flipped { corridor.turned_round() } else { corridor });
        put(&mut sim, 0.0, if is_flipped { 180.0 } else { 0.0 });
        hold(&mut sim, operating(), 20);
        assert_eq!([1, 3].map(|cell| sector(&sim, cell).ceiling > 0.0), [true, false], "{is_flipped}");
    }
}

#[test]
fn a_line_that_has_only_a_flag_keeps_it() {
    let keys = "blockmonsters blocklandmonsters blockplayers blocksound passuse secret mapped dontdraw";
    for key in keys.split(' ') {
        let corridor = Corridor::new().cell(64, OPEN, "", &format!("{key} = true;"));
        let opening = |sim: &Sim| {
            let line = sim.map().lines.iter().find(|line| line.back.is_some()).unwrap();
            (line.flags, line.blocking)
        };
        let (flags, _) = opening(&corridor.begin());
        assert_ne!(flags, world::LineFlags::default(), "{key}");
        let (sim, left_out) = imported(&corridor);
        assert_eq!((opening(&sim), left_out), ((flags, false), vec![]), "{key}");
    }
}

/// The kinds of problem that `check` finds in the imported map.
fn problems(corridor: &Corridor) -> Vec<FindingKind> {
    let mut library = corridor.campaign().library;
    let text = import(&library, Some(corridor.name)).unwrap().text;
    library.add_map("mine", File::new("mine.toml", text.into()));
    problems_of(&library, "mine")
}

fn problems_of(library: &Library, name: &str) -> Vec<FindingKind> {
    let mut reading = library.read_map(Some(name)).unwrap();
    let rules = library.read_rules_for(&reading.map).unwrap();
    library.apply_rules(&mut reading, &rules);
    check::check_map(&mut reading, &rules);
    reading.findings.iter().map(|finding| finding.kind).collect()
}

/// Adds a last cell, which is entered over an exit line.
fn then_exit(corridor: Corridor, heights: [i32; 2]) -> Corridor {
    corridor.with_lower_texture("TALL").cell(128, heights, "", "").cell(64, heights, "", "special = 52;")
}

#[test]
fn the_check_follows_booms_ways_to_an_exit() {
    const SHUT: [i32; 2] = [0, 0];
    const HIGH: [i32; 2] = [300, 556];
    type Build = fn(&str) -> Corridor;
    // Each map can be finished with the first text, and not with the second.
    let cases: [(&str, &str, Build); 8] = [
        // A generalised door.
        ("special = 15416; id = 1;", "", |line| {
            then_exit(Corridor::new().cell(64, OPEN, "", line).cell(16, SHUT, "id = 1;", ""), OPEN)
        }),
        // An elevator, whose ceiling must rise with its floor.
        ("special = 228; id = 1;", "special = 128; id = 1;", |line| {
            then_exit(Corridor::new().cell(128, OPEN, "id = 1;", line), HIGH)
        }),
        // A line teleporter past a wall.
        ("special = 244; id = 1;", "special = 244; id = 2;", |line| {
            let corridor = Corridor::new().cell(64, OPEN, "", line).cell(16, SHUT, "", "").cell(64, OPEN, "", "");
            then_exit(corridor.cell(64, OPEN, "", "id = 1;"), OPEN)
        }),
        // A silent teleporter to a landing that has only its sector's tag.
        ("special = 208; id = 1;", "", |line| {
            let corridor = Corridor::new().cell(64, OPEN, "", line).cell(16, SHUT, "", "");
            then_exit(corridor.cell(128, OPEN, "id = 1;", "").thing(14, [170, 0]), OPEN)
        }),
        // A doll on a conveyor, behind a wall.
        ("1", "2035", |kind| {
            let corridor = Corridor::new().cell(16, SHUT, "", "special = 252; id = 1;").cell(128, OPEN, "id = 1;", "");
            then_exit(corridor.thing(kind.parse().unwrap(), [100, 0]), OPEN)
        }),
        // A generalised door for any key, which is not the first that its lock lists.
        ("6", "2035", |kind| {
            let corridor = Corridor::new().cell(16, SHUT, "", "special = 14375;");
            then_exit(corridor.thing(kind.parse().unwrap(), [-99, 0]), OPEN)
        }),
        // A switch behind a line that passes use through.
        ("special = 138; id = 9; passuse = true;", "", |line| {
            Corridor::new().cell(8, SHUT, "", line).cell(8, SHUT, "", "special = 11;")
        }),
        ("blockmonsters = true;", "blockplayers = true;", |line| {
            then_exit(Corridor::new().cell(64, OPEN, "", line), OPEN)
        }),
    ];
    for (open, barred, build) in cases {
        assert_eq!(problems(&build(open)), [], "{open}");
        // The line teleporter is barred by having no line to lead to, which is a problem of its own.
        let lacks_target = barred.contains("244").then_some(FindingKind::NoTarget);
        let expected = Vec::from_iter([FindingKind::Unreachable].into_iter().chain(lacks_target));
        assert_eq!(problems(&build(barred)), expected, "not {open}");
    }
}

#[test]
fn a_monster_that_waits_for_a_floor_is_not_stuck_and_deep_water_needs_no_texture() {
    let found = |corridor: Corridor| problems_of(&corridor.campaign().library, "MAP01");
    let step = |line: &str| {
        Corridor::new().with_lower_texture("TALL").cell(64, [64, 256], "id = 1;", line).thing(3001, [24, 44])
    };
    assert_eq!(found(step("special = 24576; id = 1;")), []);
    assert_eq!(found(step("special = 252; id = 1;")), [FindingKind::Stuck]);

    let pool = |line: &str| Corridor::new().with_lower_texture("-").cell(64, [-64, 256], "id = 1;", line);
    assert_eq!(found(pool("special = 242; id = 1;")), []);
    assert_eq!(found(pool("")), [FindingKind::Untextured]);
}

#[test]
fn generalised_actions_and_control_lines_work_as_before() {
    for is_flipped in [false, true] {
        // The conveyor's line runs across the corridor, so the player is carried to one wall.
        let corridor =
            Corridor::new().starting_on("id = 1; special = 128;").cell(64, OPEN, "", "special = 252; id = 1;");
        let corridor = corridor.cell(64, OPEN, "", "special = 15416; id = 2;").cell(16, [0, 0], "id = 2;", "");
        let corridor = corridor.cell(64, OPEN, "", "special = 244; id = 3;").cell(64, OPEN, "", "");
        let corridor = corridor.cell(256, OPEN, "", "id = 3;");
        let corridor = if is_flipped { corridor.turned_round() } else { corridor };
        let (copy, left_out) = imported(&corridor);
        assert_eq!(left_out, [""; 0]);
        let [before, after] = [corridor.begin(), copy].map(|mut sim| {
            wait(&mut sim, 10);
            let carried_to = sim.player_actor().at();
            put(&mut sim, 0.0, if is_flipped { 180.0 } else { 0.0 });
            hold(&mut sim, running(), 120);
            (carried_to, x(&sim).round())
        });
        assert!(before.0.y != 0 && before.1.abs() > 400.0, "{before:?}");
        assert_eq!(before, after);
    }
}

#[test]
fn a_control_line_that_a_corner_touches_stays_whole() {
    let closet = "vertex { x = 32.0; y = 0.0; } vertex { x = 50.0; y = 9.0; } vertex { x = 50.0; y = -9.0; }
        linedef { v1 = 7; v2 = 6; sidefront = 2; } linedef { v1 = 8; v2 = 7; sidefront = 2; }
        linedef { v1 = 6; v2 = 8; sidefront = 2; }";
    let corridor = Corridor::new().cell(64, OPEN, "id = 1;", "special = 252; id = 1;").and_text(closet);
    let edges = |sim: &Sim| Vec::from_iter(sim.map().lines.iter().map(|line| line.edge));
    let (copy, left_out) = imported(&corridor);
    assert_eq!((edges(&copy), left_out), (edges(&corridor.begin()), vec![]));
}

#[test]
fn a_number_gives_the_name_of_a_plain_or_a_generalised_action() {
    let library = Corridor::new().campaign().library;
    let names = [253, 15416, 9999].map(|number| library.name_of_action(number));
    assert_eq!(names, [Some("conveyor".into()), Some("general_door#15416".into()), None]);
}

#[test]
fn unknown_numbers_and_things_that_are_not_played_are_kept() {
    let corridor = Corridor::new()
        .cell(64, OPEN, "special = 31;", "special = 999; blockmonsters = true; secret = true;")
        .cell(64, OPEN, "", "special = 2; id = 77; blocksound = true; blockmonsters = true;")
        .thing(4444, [64, 0])
        .thing(2001, [0, 999])
        .and_text("thing { x = 0.0; y = 9.0; type = 2001; skill3 = true; dm = true; }");
    let import = import(&corridor.campaign().library, None).unwrap();
    assert_eq!(import.left_out, [""; 0]);
    let kept = ["action = \"999\"", "effect = \"31\"", "target = \"77\"", "kind = \"4444\"", "at = [0, 999]"];
    for property in kept.into_iter().chain(["modes = [\"deathmatch\"]"]) {
        assert!(import.text.contains(property), "{property} is not in {}", import.text);
    }
}

#[test]
fn what_only_udmf_can_hold_is_listed() {
    let side = "sidedef { sector = 0; texturetop = \"STONE\"; texturebottom = \"STONE\"; offsetx_top = 3.0; }
        linedef { v1 = 0; v2 = 3; sidefront = 2; sideback = 1; twosided = true; alpha = 0.5; }";
    let expected = ["separate upper, middle and lower offsets: 1", "unsupported features: translucency"];
    assert_eq!(imported(&Corridor::new().and_text(side)).1, expected);
}
