//! Saving and loading, through the keys and the menus.

use crate::journey::{RULES, room};
use crate::rig::Rig;
use crate::support::command_line::{assert_one_error, folder, run};
use crate::support::wad::{base, wad};

const QUICK: &str = "saves/game/quick.save";
const FIGHT: &str = "[[thing]]\nkind = 'sentinel'\nat = [-400, 0]\n[[thing]]\nkind = 'owl'\nat = [-300, 200]";
/// A save made in a hall with a half-open door, a moving crusher, two monsters awake, and a ball in the air.
const FIXTURE: &[u8] = include_bytes!("../fixtures/v1/fight.save");

fn saved_in_a_fight() -> (Rig, u64) {
    let mut rig = Rig::journey("", FIGHT, Some("one"));
    rig.press("MouseLeft").frames(10, 200);
    assert!(rig.tap("F5").shows("Saved"));
    let hash = rig.sim().hash();
    (rig, hash)
}

#[test]
fn a_quick_save_outlives_edits_to_its_map_and_rules_which_return_with_the_next_map() {
    let (mut rig, hash) = saved_in_a_fight();
    let onward = |rig: &mut Rig| {
        rig.tap("F9");
        let loaded = rig.sim().hash();
        rig.frames(5, 200);
        (loaded, rig.sim().hash())
    };
    let first = onward(&mut rig);
    assert!(first.0 == hash && first.1 != hash);
    rig.rewrite("game/maps/one.toml", room("next = 'two'", "floor = 8"));
    rig.rewrite("game/game.toml", format!("{RULES}ammo.arrows.most = 5\nthings.aardvark = {{}}\nthings.owl = {{}}"));
    assert_eq!(onward(&mut rig), first);
    rig.rewrite("game/maps/two.toml", room("title = 'Rebuilt'", "")).tap("F9");
    assert!(rig.press("E").press("E").shows("Rebuilt"));
    assert_eq!(rig.sim().player().inventory.ammo[..2], [0, 49]);
}

#[test]
fn slots_and_each_maps_autosave_are_in_the_menu() {
    let mut rig = Rig::journey("", "", None);
    rig.tap("Return Return Return").press("MouseLeft");
    assert!(rig.tap("Escape Down Return Down").shows("(empty)") && rig.tap("Return").shows("Saved"));
    rig.press("E").press("E").press("MouseLeft");
    assert!(
        ["slot-2", "auto-one", "auto-two"].iter().all(|name| rig.path(&format!("saves/game/{name}.save")).exists())
    );
    rig.frames(20, 200);
    assert!(
        rig.tap("Escape Down Down Return").shows("Slot 2") && rig.shows("Autosave") && rig.shows("Hoplite (normal)")
    );
    // The newest save is listed first.
    assert_eq!((rig.tap("Return").sim().map().name.clone(), rig.bolts()), ("two".into(), 49));
    assert_eq!(
        (rig.tap("Escape Down Down Return Down Return").sim().map().name.clone(), rig.bolts()),
        ("one".into(), 49)
    );
}

#[test]
fn a_damaged_or_newer_save_is_refused_by_name_and_neither_loaded_nor_overwritten() {
    let (mut rig, _) = saved_in_a_fight();
    let text = std::fs::read_to_string(rig.path(QUICK)).unwrap();
    let cases = [
        (text[..text.len() / 2].to_owned(), "this save is damaged"),
        (text.replace("\"health\":", "\"health\":9"), "this save is damaged"),
        (text.replace("pilaster save 2", "pilaster save 3"), "this save is version 3"),
        (String::new(), "this is not a Pilaster save"),
    ];
    for (damaged, expected) in cases {
        let hash = rig.resize([1600, 200]).rewrite(QUICK, &damaged).sim().hash();
        assert!(rig.tap("F9").shows(&format!("quick.save: {expected}")) && rig.sim().hash() == hash, "{expected}");
        assert!(rig.tap("F5").shows("the file in this slot is kept"));
        assert_eq!(std::fs::read_to_string(rig.path(QUICK)).unwrap(), damaged);
    }
    assert!(rig.rewrite(QUICK, format!("\u{feff}{}", text.replace('\n', "\r\n"))).tap("F9").shows("Loaded"));
}

#[test]
fn a_save_is_for_its_own_wads_and_is_no_game_file() {
    let folder = folder(&[("a.save", FIXTURE.into()), ("other.wad", wad(&base()))]);
    assert_one_error(&folder, "--load a.save other.wad", "a.save: it was made with no WAD; leave out other.wad");
    assert_one_error(&folder, "a.save", "load it with `--load a.save`");
    assert_eq!(std::fs::read(folder.path().join("a.save")).unwrap(), FIXTURE);
}

#[test]
fn a_version_1_save_goes_on_as_its_game_did() {
    let mut rig = Rig::journey("", "", Some("one"));
    rig.rewrite(QUICK, FIXTURE).tap("F9");
    assert_eq!((rig.sim().map().name.as_str(), rig.sim().ticks()), ("fight", 60));
    let mut ticks = 60;
    while ticks < 200 {
        rig.frames(1, 10);
        ticks = rig.sim().ticks();
    }
    // The demo is of the same game, played straight through.
    assert!(include_str!("../fixtures/v1/fight.demo").ends_with(&format!("end {:016x}\n", rig.sim().hash())));
}

/// The limit on a file's size kills the process at the very moment that a write passes it.
#[cfg(unix)]
#[test]
fn a_kill_during_a_save_leaves_the_earlier_save_whole() {
    use std::os::unix::process::ExitStatusExt;

    const HOME: &str = "PILASTER_DOOMED_SAVE";
    if let Some(home) = std::env::var_os(HOME).map(std::path::PathBuf::from) {
        let options = pilaster::Options::default().with_file(home.join("game")).with_config(home.join("c.toml"));
        Rig::with_options(folder(&[]), &options.with_map("two")).tap("F5");
        return;
    }
    let (mut rig, hash) = saved_in_a_fight();
    let earlier = std::fs::read(rig.path(QUICK)).unwrap();
    let mut doomed = std::process::Command::new("sh");
    doomed
        .args(["-c", "ulimit -c 0; ulimit -f 8; exec \"$0\" a_kill_during_a_save"])
        .arg(std::env::current_exe().unwrap());
    let output = doomed.env(HOME, rig.folder.path()).env("TMPDIR", rig.folder.path()).output().unwrap();
    assert!(output.status.signal().is_some(), "{output:?}");
    assert_eq!(
        std::fs::read_dir(rig.path("saves/game")).unwrap().count(),
        3,
        "it was not killed with a file half written"
    );
    assert_eq!(std::fs::read(rig.path(QUICK)).unwrap(), earlier);
    rig.frames(5, 100);
    assert_eq!(rig.tap("F9").sim().hash(), hash);
}

#[test]
fn a_save_has_a_short_header_carries_one_map_and_names_its_rules() {
    let (rig, hash) = saved_in_a_fight();
    let text = std::fs::read_to_string(rig.path(QUICK)).unwrap();
    let lines = Vec::from_iter(text.lines());
    assert_eq!((lines.len(), lines[0]), (4, "pilaster save 2"));
    let mut header: serde_json::Value = serde_json::from_str(lines[1]).unwrap();
    assert!(header["picture"].take().as_str().unwrap().len() < 24_000);
    assert!(header.to_string().len() < 200 && lines[1].contains("First Room") && !text.contains("Second Room"));
    let body: serde_json::Value = serde_json::from_str(lines[2]).unwrap();
    assert_eq!(body["snapshot"]["actors"][2]["kind"], "owl");
    assert_eq!(body["snapshot"]["player"]["weapon"]["name"], "repeater");

    let (code, out, errors) = run(&rig.folder, &format!("replay {QUICK} --json"));
    let report: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert_eq!((code, errors.as_str(), &report["as_recorded"]), (0, "", &true.into()));
    assert_eq!((&report["map"], &report["hash"]), (&"one".into(), &format!("{hash:016x}").into()));
}

#[test]
fn a_save_does_not_depend_on_the_order_of_its_rules() {
    let (mut rig, _) = saved_in_a_fight();
    let text = std::fs::read_to_string(rig.path(QUICK)).unwrap();
    // These names sort first, so every other thing, step, attack and action gets a new index.
    let first = "things.a.frames = 'A'\\nattacks.a = { kind = 'melee', damage = 1 }\\nactions.a.do = 'stop'\\n";
    let content = Vec::from_iter(text.lines().skip(1).take(2)).join("\n");
    let shifted = content.replace("title = 'Two Rooms'", &format!("{first}title = 'Two Rooms'"));
    assert_ne!(shifted, content);
    let hashes = [content, shifted].map(|content| {
        let save = format!("pilaster save 2\n{content}\nend {}\n", pilaster::tools::sha256(content.as_bytes()));
        let library = pilaster::tools::campaign(&[], Default::default()).unwrap().library;
        let (_, mut sim) = pilaster::tools::open_save(&formats::File::new("a", save.into()), &library).unwrap();
        (0..200).for_each(|_| sim.tick(&sim::Command { fire: true, ..Default::default() }));
        sim.hash()
    });
    assert_eq!(hashes[0], hashes[1]);
    // The menu needs nothing past the header.
    let head = String::from_iter(text.split_inclusive('\n').take(2));
    assert!(rig.rewrite(QUICK, head).tap("Escape Down Down Return").shows("First Room"));
}
