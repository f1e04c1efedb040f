//! UMAPINFO and MUSINFO. Each expected value is from the spec, or else is what dsda-doom does.

mod bosses;
mod faults;
mod musinfo;
mod screens;

use formats::{File, FolderFile};
use pilaster::tools::{self, Campaign};
use sim::Sim;

use super::corridor::*;
use super::game::iwad;
use crate::support::command_line::{folder, run};
use crate::support::wad::{self, wad};

const OPEN: [i32; 2] = [0, 256];
const EXIT: u32 = 52;
const SECRET_EXIT: u32 = 124;

fn add_lump(campaign: &mut Campaign, name: &'static str, text: impl Into<Vec<u8>>) {
    campaign.library.add_wad(File::new("mod.wad", wad(&[(name, text.into())]))).unwrap();
}

fn exit_map(name: &'static str, exit: u32) -> Corridor {
    let mut corridor = Corridor::new().cell(64, OPEN, "", &format!("special = {exit};"));
    corridor.name = name;
    corridor
}

/// A game of some maps, each with an exit just ahead, and an add-on that has only a UMAPINFO lump.
fn game(maps: &[&'static str], exit: u32, text: impl Into<Vec<u8>>) -> Campaign {
    let mut campaign = exit_map(maps[0], exit).campaign();
    let lumps = Vec::from_iter(maps.iter().flat_map(|&name| exit_map(name, exit).lumps()));
    campaign.library.add_wad(File::new("maps.wad", wad(&lumps))).unwrap();
    add_lump(&mut campaign, "UMAPINFO", text);
    campaign
}

fn begin(campaign: &Campaign, map: &str) -> Sim {
    campaign.start_without_pictures(map).unwrap()
}

fn leave(campaign: &mut Campaign, map: &str) -> Option<String> {
    let mut sim = begin(campaign, map);
    until(&mut sim, running(), 20, |sim| sim.outcome().is_some());
    campaign.advance(&sim)
}

fn warnings(campaign: &Campaign) -> Vec<String> {
    campaign.library.ignored_lumps().iter().map(ToString::to_string).collect()
}

#[test]
fn exits_lead_where_the_entry_says_or_else_where_dooms_do() {
    let numbered = ["MAP01", "MAP05", "MAP06", "MAP15", "MAP16", "MAP20", "MAP30", "MAP31", "MAP45", "MAP46"];
    let episodes = ["E1M3", "E1M4", "E1M8", "E1M9", "E1M10", "E1M11", "E2M1", "E6M1", "E6M2", "E6M3"];
    for (from, keys, exit, to) in [
        ("MAP01", r#"next = "map20""#, EXIT, Some("MAP20")),
        ("MAP01", r#"nextsecret = "MAP45""#, SECRET_EXIT, Some("MAP45")),
        ("MAP05", "", SECRET_EXIT, Some("MAP06")),
        ("MAP15", "", SECRET_EXIT, Some("MAP16")),
        ("MAP15", r#"next = "MAP20""#, SECRET_EXIT, Some("MAP20")),
        ("MAP45", "", EXIT, Some("MAP46")),
        ("MAP30", "", EXIT, None),
        ("MAP30", "endgame = false", EXIT, Some("MAP31")),
        ("MAP30", r#"next = "MAP05""#, EXIT, Some("MAP05")),
        ("MAP05", r#"endgame = true next = "MAP20""#, EXIT, None),
        ("MAP05", r#"endcast = true nextsecret = "MAP20""#, SECRET_EXIT, Some("MAP20")),
        ("MAP05", r#"endpic = "CREDIT" endgame = false"#, EXIT, Some("MAP06")),
        ("E1M3", "", SECRET_EXIT, Some("E1M4")),
        ("E1M8", "", EXIT, None),
        ("E1M8", "endgame = false", EXIT, Some("E1M9")),
        ("E1M8", r#"next = "E2M1""#, EXIT, Some("E2M1")),
        ("E1M9", "", EXIT, Some("E1M4")),
        ("E1M10", "", EXIT, Some("E1M11")),
    ] {
        let maps = if from.starts_with('E') { episodes } else { numbered };
        let mut campaign = game(&maps, exit, format!("map {from} {{ {keys} }}"));
        assert_eq!(leave(&mut campaign, from).as_deref(), to, "{from}: {keys}");
    }
    let mut campaign = game(&episodes, EXIT, "map E6M1 {}");
    assert_eq!(leave(&mut campaign, "E6M2").unwrap(), "E6M3", "a map with no entry");
}

#[test]
fn a_later_entry_replaces_the_whole_of_an_earlier_one_for_its_map_only() {
    let first = r#"map MAP01 { next = "MAP05" levelname = "Old" partime = 5 } map MAP02 { next = "MAP05" }"#;
    let second = r#"map MAP01 { skytexture = "TALL" }"#;
    let maps = ["MAP01", "MAP02", "MAP05"];
    let mut in_two_wads = game(&maps, EXIT, first);
    add_lump(&mut in_two_wads, "UMAPINFO", second);
    for campaign in [game(&maps, EXIT, format!("{first} {second}")), in_two_wads] {
        let map = begin(&campaign, "MAP01").map().clone();
        assert_eq!([map.next.unwrap(), map.title, map.sky], ["MAP02", "MAP01", "TALL"]);
        assert_ne!(campaign.library.par_time("MAP01"), Some(5));
        assert_eq!(begin(&campaign, "MAP02").next_map(), Some("MAP05"));
    }
}

#[test]
fn a_title_has_its_label_and_stays_as_it_was_typed() {
    for (keys, title) in [
        (r#"levelname = "Hangar""#, "MAP01: Hangar"),
        (r#"levelname = "Hangar" label = "Act 1""#, "Act 1: Hangar"),
        (r#"levelname = "Hangar" label = "clear""#, "clear: Hangar"),
        (r#"levelname = "$BGFLAT06" label = CLEAR"#, "$BGFLAT06"),
        (r#"levelname = "$$ \"a\" C:\doom\\ ''' // #" label = "$""#, r#"$: $$ "a" C:\doom\ ''' // #"#),
    ] {
        let campaign = game(&["MAP01"], EXIT, format!("map MAP01 {{ {keys} }}"));
        assert_eq!((begin(&campaign, "MAP01").map().title.as_str(), warnings(&campaign)), (title, vec![]));
    }
}

#[test]
fn music_and_par_times_hold_for_maps_from_a_later_wad_and_yield_to_a_later_folder() {
    let mut campaign = game(&["MAP01"], EXIT, r#"map MAP01 { levelname = "A" music = "d_own" partime = 95 }"#);
    let later = [exit_map("MAP01", EXIT).lumps(), vec![("D_OWN", vec![1]), ("DEHACKED", "[PARS]\npar 1 7".into())]];
    let later = File::new("later.wad", wad(&later.concat()));
    campaign.library.read_patch_lumps(&later).unwrap();
    campaign.library.add_wad(later).unwrap();
    assert_eq!(campaign.library.par_time("MAP01"), Some(95));

    let rules = "maps.MAP01 = { like = 'MAP01', title = 'B' }\nscreens.maps.MAP01.par = 10";
    let file = FolderFile { relative_path: "game.toml".into(), file: File::new("game.toml", rules.into()) };
    campaign.library.add_folder([file]).unwrap();
    let map = begin(&campaign, "MAP01").map().clone();
    assert_eq!([map.title, map.music.unwrap()], ["MAP01: B", "D_OWN"]);
    assert_eq!(campaign.library.par_time("MAP01"), Some(10));
}

#[test]
fn a_map_past_dooms_own_borrows_the_music_that_dsda_doom_plays() {
    for (map, music) in [("MAP45", "D_DEAD"), ("E5M2", "D_E3M2"), ("E6M1", "D_E3M4"), ("E1M10", "D_E2M1")] {
        let base = if map.starts_with('E') { "E1M1" } else { "MAP01" };
        let mut campaign = game(&[base, map], EXIT, format!("map {map} {{}}"));
        add_lump(&mut campaign, music, [1]);
        assert_eq!(begin(&campaign, map).map().music.as_deref(), Some(music));
    }
}

#[test]
fn a_demo_follows_the_order_of_maps_that_it_was_recorded_with() {
    let maps = ["MAP01", "MAP02", "MAP05"];
    let mut lumps = Vec::from_iter(maps.iter().flat_map(|&name| exit_map(name, EXIT).lumps()));
    lumps.push(("UMAPINFO", r#"map MAP01 { next = "MAP05" }"#.into()));
    let folder = folder(&[("base.wad", iwad(&["MAP01"], "")), ("mod.wad", wad::wad(&lumps))]);
    let paths = ["base.wad", "mod.wad"].map(|name| folder.path().join(name));
    let present = tools::campaign(&paths, Default::default()).unwrap();
    // The first release did not read the lump, so its demos lack those rules.
    let mut released = present.clone();
    let other_rules = present.library.rules().iter().filter(|file| !file.name.contains("UMAPINFO"));
    released.library.replace_rules(other_rules.cloned().collect()).unwrap();
    for (name, campaign, map) in [("new.demo", present, "MAP05"), ("old.demo", released, "MAP02")] {
        let mut session = pilaster::Session::without_pictures(&campaign, "MAP01").unwrap();
        session.start_recording(&folder.path().join(name)).unwrap();
        for _ in 0..12 {
            session.tick(&running());
            if session.sim().outcome().is_some() {
                assert!(session.go_to_next_map().unwrap());
            }
        }
        session.finish_recording().unwrap();
        let (code, ending, told) = run(&folder, &format!("replay {name} base.wad mod.wad --json"));
        assert!(
            code == 0 && ending.contains(map) && ending.contains("\"as_recorded\":true"),
            "{name}: {ending} {told}"
        );
    }
}
