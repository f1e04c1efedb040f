//! `pilaster check`: each problem is reported with its place in the file and its map coordinates.

use serde_json::{Value, json};

use crate::support::command_line::{folder, run};
use crate::support::read_png;
use crate::support::sketch::{Sketch, square};
use crate::support::wad::{Lump, base, iwad, wad};

const HEAD: &str = "start.at = [64, 128]\ndefaults = { wall_texture = 'marble', floor_texture = 'tiles', ceiling_texture = 'tiles' }\n";
/// A square room, which takes up lines 3 and 4 of the map file.
const ROOM: &str = "[[sector]]\npoints = [[0, 0], [256, 0], [256, 256], [0, 256]]\n";

/// Checks a single map and returns its JSON report. Asserts that the exit code is 1 exactly when there are errors.
fn report(files: &[(&str, Vec<u8>)]) -> Value {
    let names = Vec::from_iter(files.iter().map(|(name, _)| *name)).join(" ");
    let (code, out, errors) = run(&folder(files), &format!("check --json {names}"));
    let maps = serde_json::from_str::<Value>(&out).expect(&errors)["maps"].take();
    assert_eq!((maps.as_array().unwrap().len(), code), (1, i32::from(maps[0]["errors"] != json!([]))));
    maps[0].clone()
}

/// Formats each finding of a report as `level kind place coordinates`.
fn findings(report: &Value) -> Vec<String> {
    let told = |level: &'static str| {
        report[format!("{level}s")].as_array().unwrap().iter().map(move |entry| {
            let at = entry["at"]
                .as_array()
                .map_or_else(String::new, |at| format!(" {},{}", at[0].as_f64().unwrap(), at[1].as_f64().unwrap()));
            format!(
                "{level} {} {}{at}",
                entry["kind"].as_str().unwrap(),
                entry["place"].as_str().unwrap().replace("m.wad, map MAP01, ", "")
            )
        })
    };
    told("error").chain(told("warning")).collect()
}

fn in_toml(text: &str) -> Vec<String> {
    findings(&report(&[("m.toml", format!("{HEAD}{ROOM}{text}").into())]))
}

fn wad_report(lumps: &[Lump]) -> Value {
    report(&[("base.wad", iwad(&base())), ("m.wad", wad(lumps))])
}

#[test]
fn the_built_in_game_a_new_game_and_a_plain_room_have_no_faults() {
    let folder = folder(&[("m.toml", format!("{HEAD}{ROOM}").into())]);
    assert_eq!(run(&folder, "check m.toml"), (0, "m: no problems\n".into(), String::new()));
    run(&folder, "new mine");
    for (files, maps) in [("", 7), ("mine", 2)] {
        let (code, out, _) = run(&folder, &format!("check --strict {files}"));
        assert_eq!((code, out.matches(": no problems\n").count()), (0, maps), "{out}");
    }
}

#[test]
fn each_fault_in_a_toml_map_has_its_line_and_coordinates() {
    for (text, expected) in [
        ("[[sector]]\npoints = [[9, 9], [20, 20]]", &["error unclosed m.toml:5:1 9,9"][..]),
        (
            "[[sector]]\npoints = [[200, 9], [300, 9], [300, 99], [200, 99]]",
            &["error crossing m.toml:3:1 256,9", "error crossing m.toml:3:1 256,99"],
        ),
        ("[[sector]]\npoints = [[200, 0], [300, 0], [300, 256], [200, 256]]", &["warning overlap m.toml:5:1 200,128"]),
        (ROOM, &["error overlap m.toml:5:1 0,0"]),
        ("[[wall]]\npoints = [[9, 9], [9, 9], [9, 30]]", &["warning zero_length m.toml:5:1 9,9"]),
        ("floor = 9\nceiling = 0\ntag = 'a'", &["error heights m.toml:3:1 0,0"]),
        ("[[wall]]\npoints = [[0, 0], [0, 20]]\ntexture = 'marbel'", &["warning missing_texture m.toml:7:11 0,10"]),
        ("[[thing]]\nkind = 'urn'\nat = [300, 9]", &["error outside m.toml:5:1 300,9"]),
        ("[[thing]]\nkind = 'bull'\nat = [250, 99]", &["warning stuck m.toml:5:1 250,99"]),
        ("[[thing]]\nkind = 'urn'\nat = [70, 128]", &["warning stuck m.toml:1:1 64,128"]),
        (
            "[[sector]]\npoints = [[200, 9], [240, 9], [240, 240], [200, 240]]\nfloor = 60\n[[thing]]\nkind = 'bull'\nat = [194, 99]",
            &["warning stuck m.toml:8:1 194,99"],
        ),
        (
            "action = 'open'\ntarget = 'x'\n[[thing]]\nkind = 'urn'\nat = [300, 9]",
            &["error outside m.toml:7:1 300,9", "error no_target m.toml:6:10 0,0"],
        ),
        ("ceiling = 40", &["warning stuck m.toml:1:1 64,128"]),
        ("[[thing]]\nkind = 'bul'\nat = [99, 9]", &["warning unknown_thing m.toml:5:1 99,9"]),
        ("[[wall]]\npoints = [[0, 0], [0, 20]]\naction = 'exitt'", &["warning unknown_action m.toml:7:10 0,10"]),
    ] {
        assert_eq!(in_toml(text), expected, "{text}");
    }
}

#[test]
fn every_fault_of_a_map_is_found_in_one_run_and_marked_on_its_plot() {
    let faults = "effect = 'blinky'\n[[sector]]\npoints = [[0, 300], [99, 400], [99, 300], [0, 400]]\naction = 'dor'\n[[thing]]\nkind = 'bul'\nat = [500, 9]";
    let text = format!("{}{ROOM}{faults}", HEAD.split_once('\n').unwrap().1);
    let report = report(&[("m.toml", text.clone().into())]);
    let kinds = Vec::from_iter(findings(&report).iter().map(|finding| finding.split(' ').nth(1).unwrap().to_owned()));
    assert_eq!(kinds, ["no_start", "crossing", "outside", "unknown_thing", "unknown_action", "unknown_effect"]);
    assert_eq!(
        [&report["unknown_things"], &report["unknown_actions"], &report["unknown_effects"]],
        [&json!(["bul"]), &json!(["dor"]), &json!(["blinky"])]
    );

    let folder = folder(&[("m.toml", text.into())]);
    let [plain, parted] = ["", "--partitions"].map(|flag| {
        let (code, out, _) = run(&folder, &format!("check m.toml --plot a.png {flag}"));
        assert!(code == 1 && out.contains("m.toml:8:1: error 3: the thing at [500, 9] is outside"), "{out}");
        read_png(&folder.path().join("a.png"))
    });
    // The stray thing is the farthest east and nearly the farthest south, and its ring is red.
    let (width, height, pixels) = &plain;
    assert!((height - 100..*height).any(|y| pixels[y * width + width - 100..][..100].contains(&[255, 72, 72, 255])));
    assert!(plain != parted);
}

#[test]
fn each_fault_in_a_wad_has_its_record_and_coordinates() {
    type Damage = fn(&mut Sketch);
    let cases: [(Damage, &[&str]); 13] = [
        (|_| {}, &[]),
        (|map| map.things.clear(), &["error no_start m.wad, map MAP01"]),
        (|map| _ = map.lines.remove(1), &["warning unclosed sector 0 -256,256"]),
        (|map| map.ring(&square([-150, 0], 9), 1, None), &["warning overlap sector 1 -141,-9"]),
        (
            |map| map.ring(&[[130, -99], [130, 0]], 0, Some(0)),
            &[
                "warning crossing linedef 7 130,-40",
                "warning crossing linedef 7 130,-40",
                "warning crossing linedef 8 130,-49.5",
            ],
        ),
        (|map| map.lines.push([1, 1, 1, 0, 0, -1]), &["warning zero_length linedef 8 -256,256"]),
        (|map| map.lines.push([1, 99, 1, 0, 0, -1]), &["warning broken_reference linedef 8 -256,256"]),
        (|map| map.sides[2].1[2] = "NOSUCH", &["warning missing_texture linedef 2 256,0"]),
        (|map| map.sides[5].1 = ["-"; 3], &["warning untextured linedef 4 110,0"; 2]),
        (|map| map.lines[4][2] = 0, &["warning untextured linedef 4 110,0"; 2]),
        (|map| map.things.push([-250, 0, 0, 9]), &["warning stuck thing 1 -250,0"]),
        (
            |map| map.things.extend([[0, 99, 0, 9], [9, 99, 0, 9]]),
            &["warning stuck thing 1 0,99", "warning stuck thing 2 9,99"],
        ),
        (|map| map.things.push([999, 0, 0, 9]), &["warning outside thing 1 999,0"]),
    ];
    for (damage, expected) in cases {
        let mut sketch = Sketch::room().with_platform();
        damage(&mut sketch);
        assert_eq!(findings(&wad_report(&sketch.doom("MAP01"))), expected);
    }
}

#[test]
fn unknown_numbers_are_listed_once_and_udmf_gives_its_line() {
    let mut sketch = Sketch::room();
    sketch.things.extend([[9, 99, 0, 4321], [9, -99, 0, 4321], [0, 0, 0, 32000]]);
    sketch.lines[0][3] = 9999;
    let report = wad_report(&sketch.udmf("MAP01"));
    assert_eq!([&report["unknown_things"], &report["unknown_actions"]], [&json!([4321]), &json!([9999])]);
    assert_eq!(
        findings(&report),
        [
            "warning unknown_thing thing 1 (TEXTMAP line 3) 9,99",
            "warning unknown_action linedef 0 (TEXTMAP line 10) -256,0"
        ]
    );
}

#[test]
fn one_unreadable_map_does_not_hide_the_others_and_strict_fails_on_a_warning() {
    let folder = folder(&[("a.toml", "start = ".into()), ("b.toml", format!("{HEAD}{ROOM}ceiling = 40").into())]);
    let (code, out, errors) = run(&folder, "check a.toml b.toml");
    assert!(code == 1 && out.starts_with("a.toml:1:9: error: ") && out.ends_with("b: 0 errors, 1 warning\n"), "{out}");
    assert_eq!(errors, "error: the check failed for a\n");
    assert_eq!(["", "--strict"].map(|flag| run(&folder, &format!("check a.toml b.toml --map B {flag}")).0), [0, 1]);
}

/// Whether the check can reach an exit through a passage of the given size. `passage` holds its TOML properties.
fn is_reached(width: i32, length: i32, passage: &str, more: &str) -> bool {
    let ([south, north], east, end) = ([128 - width / 2, 128 + width / 2], 256 + length, 512 + length);
    let findings = in_toml(&format!(
        "[[sector]]\npoints = [[256, {south}], [{east}, {south}], [{east}, {north}], [256, {north}]]\n{passage}\n\
         [[sector]]\npoints = [[{east}, 0], [{end}, 0], [{end}, 256], [{east}, 256]]\n\
         [[wall]]\npoints = [[{end}, 96], [{end}, 160]]\naction = 'exit'\n{more}"
    ));
    assert!(findings.iter().all(|finding| finding.starts_with("error unreachable")), "{findings:?}");
    !findings.iter().any(|finding| finding.ends_with(&format!(" {end},128")))
}

#[test]
fn an_exit_is_reached_only_as_a_player_could() {
    let thing = |kind: &str, x: i32, more: &str| format!("[[thing]]\nkind = '{kind}'\nat = [{x}, 200]\n{more}\n");
    let switch = |x: i32, action: &str| {
        format!("[[wall]]\npoints = [[{x}, 0], [{}, 0]]\naction = '{action}'\ntarget = 'way'\n", x + 32)
    };
    let (locked, shut, far) = ("ceiling = 0\naction = 'door-sun'", "ceiling = 0\ntag = 'way'", 500);
    let pad = "[[sector]]\npoints = [[9, 9], [60, 9], [60, 60]]\naction = 'teleport'\ntarget = 'there'\n";
    let cell = |keys: &str| {
        format!(
            "[[sector]]\npoints = [[-200, 99], [-9, 99], [-9, 299], [-200, 299]]\n{keys}\n{}",
            thing("bull", -99, "action = 'open'\ntarget = 'way'")
        )
    };
    for (width, length, passage, more, expected) in [
        (32, 64, "", String::new(), true),
        (24, 64, "", String::new(), false),
        (64, 64, "floor = 24", String::new(), true),
        (64, 64, "floor = 25", String::new(), false),
        (64, 64, "ceiling = 56", String::new(), true),
        (64, 64, "ceiling = 55", String::new(), false),
        (64, 128, "floor = -200", String::new(), true),
        (64, 400, "floor = -200", String::new(), false),
        (64, 400, "floor = -200\ntag = 'way'", switch(99, "raise"), true),
        (64, 64, "floor = 64\naction = 'lift'", String::new(), true),
        (64, 64, "", "[[wall]]\npoints = [[256, 96], [256, 160]]\ntexture = 'bars'".into(), false),
        (64, 16, "ceiling = 0\naction = 'door'", String::new(), true),
        (64, 16, locked, String::new(), false),
        (64, 16, locked, thing("key-sun", 99, ""), true),
        (64, 16, locked, thing("key-moon", 99, ""), false),
        (64, 16, locked, thing("key-sun", far, ""), false),
        (64, 16, locked, thing("key-sun", 99, "skills = ['easy', 'normal']"), false),
        (64, 16, shut, switch(99, "open"), true),
        (64, 16, shut, switch(280, "open"), false),
        (
            64,
            16,
            shut,
            "[[wall]]\npoints = [[290, 100], [290, 150]]\ntexture = 'brick'\naction = 'open'\ntarget = 'way'".into(),
            false,
        ),
        (64, 16, shut, cell("tag = 'cell'") + &switch(99, "crusher").replace("way", "cell"), true),
        (64, 16, shut, cell("light = 99"), false),
        (64, 16, shut, switch(99, "open-by-shot"), true),
        (64, 16, shut, thing("bull", 150, "action = 'open'\ntarget = 'way'"), true),
        (64, 16, shut, thing("bull", far - 60, "action = 'open'\ntarget = 'way'"), false),
        (64, 16, "ceiling = 0", thing("landing", far, "tag = 'there'") + pad, true),
    ] {
        assert_eq!(is_reached(width, length, passage, &more), expected, "{width} {length} {passage} {more}");
    }
}

#[test]
fn a_key_high_on_a_pillar_or_behind_a_wall_cannot_be_reached() {
    let key = "[[thing]]\nkind = 'key-sun'\nat = [260, 128]\n";
    let niche = |west: i32, floor: i32| {
        in_toml(&format!(
            "{key}[[sector]]\npoints = [[{west}, 112], [280, 112], [280, 144], [{west}, 144]]\nfloor = {floor}"
        ))
    };
    let missed = vec!["error unreachable m.toml:5:1 260,128"];
    assert_eq!([niche(256, 56), niche(256, 57), niche(258, 0)], [vec![], missed.clone(), missed]);
}

#[test]
fn a_floor_rises_past_a_neighbour_that_has_been_lowered() {
    let area = |[west, south, east, north]: [i32; 4], keys: &str| {
        format!(
            "[[sector]]\npoints = {:?}\nceiling = 256\n{keys}\n",
            [[west, south], [east, south], [east, north], [west, north]]
        )
    };
    let lift = area([256, 0, 384, 128], "action = 'raise'")
        + &area([384, 0, 512, 128], "floor = 128")
        + "[[wall]]\npoints = [[512, 0], [512, 128]]\naction = 'exit'\n";
    let with_step = |keys: &str| in_toml(&(lift.clone() + &area([300, 128, 384, 256], keys))).len();
    assert_eq!([with_step("floor = 32"), with_step("floor = 32\naction = 'lower'")], [1, 0]);
}

#[test]
fn floors_that_a_stair_builder_or_a_ring_takes_with_it_lead_on() {
    let area = |west: i32, keys: &str| {
        format!(
            "[[sector]]\npoints = {:?}\nceiling = 256\n{keys}\n",
            [[west, 0], [west + 256, 0], [west + 256, 256], [west, 256]]
        )
    };
    let errors = |map: &str, spreads: &str| {
        let rule = format!("[actions.build]\nlike = 'raise'\nto = 'floor'\noffset = 24\nonce = true\n{spreads}");
        let switch = "[[wall]]\npoints = [[96, 0], [160, 0]]\naction = 'build'\ntarget = 'first'\n";
        let map = format!("{HEAD}{ROOM}{switch}{map}");
        let folder = folder(&[("game/game.toml", rule.into()), ("game/maps/m.toml", map.into())]);
        let (_, out, errors) = run(&folder, "check --json game");
        serde_json::from_str::<Value>(&out).expect(&errors)["maps"][0]["errors"].as_array().unwrap().len()
    };
    let steps = area(-256, "tag = 'first'")
        + &area(-512, "")
        + &area(-768, "floor = 72\nfloor_texture = 'marble'")
        + "[[wall]]\npoints = [[-768, 96], [-768, 160]]\naction = 'exit'\n";
    assert_eq!([errors(&steps, ""), errors(&steps, "spreads = 'stairs'")], [1, 0]);

    let pillar = "[[sector]]\npoints = [[480, 96], [500, 96], [500, 160]]\nfloor = 100\nceiling = 256\ntag = 'first'\n";
    let moat = "[[sector]]\npoints = [[256, 0], [768, 0], [768, 256], [256, 256]]\nfloor = -200\n".to_owned()
        + pillar
        + &area(768, "")
        + "[[wall]]\npoints = [[1024, 96], [1024, 160]]\naction = 'exit'\n";
    assert_eq!([errors(&moat, ""), errors(&moat, "spreads = 'ring'")], [1, 0]);
}

#[test]
fn the_advice_names_a_key_that_the_map_lacks_and_the_skills() {
    let map = format!(
        "{HEAD}{ROOM}[[sector]]\npoints = [[256, 0], [272, 0], [272, 99], [256, 99]]\nceiling = 0\naction = 'door-sun'\n\
         [[sector]]\npoints = [[272, 0], [336, 0], [336, 99], [272, 99]]\naction = 'exit'\n\
         [[thing]]\nkind = 'key-sun'\nat = [99, 200]\nskills = ['hard']"
    );
    let expected = "the exit at [272, 49.5] cannot be reached on easy or normal; a lock needs the key \"sun\", which is not in the map; add it";
    assert_eq!(report(&[("m.toml", map.into())])["errors"][0]["message"], expected);
}

#[test]
fn a_mechanism_that_lacks_what_it_needs_gets_a_warning() {
    let rules = "things.fan = {}\n[actions]\nseam = { on = 'cross', do = 'teleport', arrives = 'from_line' }
        blow = { do = 'point_force', pusher = 'fan' }\ngust = { do = 'wind', switched = true }";
    let warnings = |more: &str| {
        let folder =
            folder(&[("game/game.toml", rules.into()), ("game/maps/m.toml", format!("{HEAD}{ROOM}{more}").into())]);
        run(&folder, "check game").1
    };
    let seam =
        |y: i32| format!("[[wall]]\npoints = [[32, {y}], [96, {y}]]\naction = 'seam'\ntag = 'a'\ntarget = 'a'\n");
    let fan = "action = 'blow'\n[[thing]]\nkind = 'fan'\nat = [200, 200]";
    for (faulty, fixed, advice) in [
        (seam(64), seam(64) + &seam(192), "no line to lead to"),
        ("action = 'blow'".into(), fan.into(), "has no source"),
        ("action = 'gust'".into(), String::new(), "no effect turns it on"),
    ] {
        assert!(warnings(&faulty).contains(advice) && !warnings(&fixed).contains(advice), "{}", warnings(&faulty));
    }
}
