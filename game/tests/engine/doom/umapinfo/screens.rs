//! The episode menu, the tally, the stories and the endings that UMAPINFO describes.

use super::super::game::{has, iwad};
use crate::rig::Rig;
use crate::support::command_line::folder;
use crate::support::wad;

/// Each of these is a picture of one colour.
const PICTURES: [(&str, u8); 9] = [
    ("ONE", 231),
    ("TWO", 232),
    ("THREE", 233),
    ("CWILV00", 234),
    ("M_NMARE", 235),
    ("PFUB1", 236),
    ("BOSSBACK", 237),
    ("VICTORY2", 238),
    ("CREDIT", 239),
];

/// Opens a base game of some maps, with an add-on. With no `map`, it opens at the title.
fn open(maps: &[&'static str], text: &str, map: Option<&str>) -> Rig {
    let mut lumps = Vec::from_iter(PICTURES.map(|(name, index)| (name, wad::patch(160, 14, |_, _| Some(index)))));
    lumps.push(("UMAPINFO", text.into()));
    let config = "comfort.screen_melt = false";
    let folder = folder(&[("c.toml", config.into()), ("base.wad", iwad(maps, "")), ("mod.wad", wad::wad(&lumps))]);
    let [config, base, add_on] = ["c.toml", "base.wad", "mod.wad"].map(|name| folder.path().join(name));
    let options = pilaster::Options::default().with_config(config).with_file(base).with_file(add_on);
    Rig::with_options(folder, &map.into_iter().fold(options, pilaster::Options::with_map))
}

fn pictures(rig: &Rig) -> Vec<&'static str> {
    PICTURES.into_iter().filter(|&(_, index)| has(rig, index)).map(|(name, _)| name).collect()
}

#[test]
fn the_episode_menu_has_pictures_only_if_every_episode_has_one() {
    let menu = |second_picture: &str| {
        let text = format!(
            r#"map MAP05 {{ episode = "ONE", "$Dawn", "d" }} map MAP09 {{ episode = "{second_picture}", "Dusk", "u" }}"#
        );
        let mut rig = open(&["MAP01", "MAP05", "MAP09"], &text, None);
        rig.tap("I Return");
        rig
    };
    assert_eq!(pictures(&menu("TWO")), ["ONE", "TWO"]);
    let mut rig = menu("NONE");
    assert!(pictures(&rig).is_empty() && rig.shows_heading("$Dawn") && rig.shows_heading("Dusk"));
    assert_eq!(rig.tap("Down Return Return").sim().map().name, "MAP09");
}

#[test]
fn an_episode_follows_dooms_own_unless_those_are_cleared() {
    let maps = ["E1M1", "E2M1", "E5M1"];
    let mut added = open(&maps, r#"map E5M1 { episode = "NONE", "Fifth", "f" }"#, None);
    assert!(added.tap("I Return").shows_heading("Episode 2") && added.shows_heading("Fifth"));
    let mut alone = open(&maps, r#"map E5M1 { episode = clear episode = "NONE", "Fifth", "f" }"#, None);
    assert_eq!(alone.tap("I Return Return").sim().map().name, "E5M1");
}

#[test]
fn the_cards_between_two_maps_have_the_entries_names_pictures_and_story() {
    let text = r#"map MAP01 { levelname = "Nightmare" author = "Ann" partime = 75 exitpic = "ONE"
                    intertext = "$5 each,", "and \"free\"." interbackdrop = "THREE" }
                  map MAP02 { levelname = "Second" author = "Bo" exitpic = "THREE" }
                  map MAP03 { levelpic = "CWILV00" enterpic = "TWO" }"#;
    let mut rig = open(&["MAP01", "MAP02", "MAP03"], text, Some("MAP01"));
    rig.press("E");
    assert!(["Nightmare", "by Ann", "1:15"].iter().all(|text| rig.shows_heading(text)));
    assert_eq!(pictures(&rig), ["ONE"]);
    assert!(rig.press("E").shows_heading("Second") && rig.shows_heading("by Bo"));
    assert_eq!(pictures(&rig), ["ONE"]);
    assert!(rig.press("E").shows("$5 each,") && rig.shows("and \"free\"."));
    assert_eq!(pictures(&rig), ["THREE"]);
    assert_eq!(pictures(rig.press("E").press("E").press("E")), ["TWO", "CWILV00"]);
}

#[test]
fn dooms_story_stays_unless_it_is_cleared() {
    let after_entering = |keys: &str| {
        let mut rig = open(&["MAP06", "MAP07"], &format!("map MAP06 {{ {keys} }}"), Some("MAP06"));
        rig.press("E").press("E").press("E");
        (rig.shows("You go down,"), rig.sim().map().name == "MAP07")
    };
    assert_eq!(["intertextsecret = \"No\"", "intertext = clear"].map(after_entering), [(true, false), (false, true)]);
}

#[test]
fn each_ending_shows_its_picture_in_either_game() {
    for (maps, keys, picture) in [
        (["MAP01", "MAP02"], "endpic = \"TWO\"", "TWO"),
        (["MAP01", "MAP02"], "endbunny = true", "PFUB1"),
        (["E1M1", "E1M2"], "endcast = true", "BOSSBACK"),
        (["E2M3", "E2M4"], "endgame = true", "VICTORY2"),
    ] {
        let mut rig = open(&maps, &format!("map {} {{ {keys} nointermission = true }}", maps[0]), Some(maps[0]));
        assert_eq!(pictures(rig.press("E")), [picture], "{keys}");
    }
    let mut rig = open(&["MAP01", "MAP02"], "map MAP01 { endpic = \"CREDIT\" }", Some("MAP01"));
    assert!(rig.press("E").shows_heading("Finished"));
    assert_eq!(pictures(rig.press("E")), ["CREDIT"]);
    assert!(rig.press("E").shows("Press any key"), "the credits are not shown twice");
}
