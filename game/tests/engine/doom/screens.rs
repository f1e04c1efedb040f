//! A Doom WAD's own menus, tally, episode map, endings and melt.

use super::corridor::Corridor;
use super::game::{has, iwad};
use crate::rig::Rig;
use crate::support::command_line::folder;
use crate::support::wad;

const NO_MELT: &str = "comfort.screen_melt = false";

/// A picture of one colour, whose origin is its top left corner.
fn solid(width: i32, height: i32, index: u8) -> Vec<u8> {
    [wad::shorts(&[width, height, 0, 0]), wad::patch(width, height, |_, _| Some(index))[8..].into()].concat()
}

/// Opens a base game of some maps, with more lumps on top. With no `map`, it opens at the title.
fn open(maps: &[&'static str], lumps: &[wad::Lump], config: &str, map: Option<&str>) -> Rig {
    let folder = folder(&[("c.toml", config.into()), ("base.wad", iwad(maps, "")), ("art.wad", wad::wad(lumps))]);
    let [config, base, art] = ["c.toml", "base.wad", "art.wad"].map(|name| folder.path().join(name));
    let options = pilaster::Options::default().with_config(config).with_file(base).with_file(art);
    Rig::with_options(folder, &map.into_iter().fold(options, pilaster::Options::with_map))
}

#[test]
fn the_menu_and_the_tally_use_the_wads_pictures() {
    let names = ["M_DOOM", "M_NGAME", "M_SKULL1", "CWILV00", "WITIME", "WIPAR", "CWILV01", "WIENTER"];
    let lumps = Vec::from_iter(names.into_iter().zip(230..).map(|(name, index)| (name, solid(20, 14, index))));
    let mut rig = open(&["MAP01", "MAP02"], &lumps, NO_MELT, None);
    let shown =
        |rig: &Rig| Vec::from_iter((230..238).zip(names).filter(|&(index, _)| has(rig, index)).map(|(_, name)| name));
    assert_eq!(shown(rig.tap("I")), names[..3]);
    assert_eq!(shown(rig.tap("Return Return").press("E")), names[3..6]);
    assert_eq!(shown(rig.press("E")), names[6..]);
}

#[test]
fn a_par_time_is_dooms_or_the_patchs_and_a_replaced_map_has_none() {
    let tally = |lumps: &[wad::Lump]| {
        let mut rig = open(&["MAP03"], lumps, NO_MELT, Some("MAP03"));
        rig.press("E");
        rig
    };
    assert!(tally(&[]).shows_heading("2:00"));
    assert!(tally(&[("DEHACKED", "[pars]\r\nPAR 3 75 # Quick.\r\n".into())]).shows_heading("1:15"));
    let mut replacement = Corridor::new().cell(8, [0, 0], "", "special = 11;");
    replacement.name = "MAP03";
    let rig = tally(&replacement.lumps());
    assert!(rig.shows_heading("Time") && !rig.shows_heading("Par"));
}

#[test]
fn a_title_picture_of_any_width_is_centred() {
    for width in [320, 426, 560, 854] {
        // Only the middle two columns have colour 240. The offsets of a title picture mean nothing.
        let picture = wad::patch(width, 200, |x, _| Some(if x == width / 2 || x == width / 2 - 1 { 240 } else { 9 }));
        let mut rig = open(&["MAP01"], &[("TITLEPIC", picture)], NO_MELT, None);
        for [columns, rows] in [[320, 240], [1280, 720], [1720, 720]] {
            let frame = rig.resize([columns, rows]).frames(1, 0);
            let marked = Vec::from_iter((0..columns).filter(|x| frame[rows / 2 * columns + x] == 240));
            assert!((marked[0] + marked[marked.len() - 1] + 1).abs_diff(columns) <= 1, "{width} {columns} {marked:?}");
        }
    }
}

#[test]
fn the_episode_map_marks_the_finished_maps_and_the_next_one_even_if_it_is_wide() {
    for width in [320, 426] {
        let lumps = [("WIMAP0", solid(width, 200, 231)), ("WISPLAT", solid(4, 4, 232)), ("WIURH0", solid(4, 4, 233))];
        let mut rig = open(&["E1M1", "E1M2", "E1M3"], &lumps, NO_MELT, Some("E1M2"));
        rig.press("E").press("E").resize([1280, 720]).frames(1, 0);
        // These are the places of E1M1 to E1M4 in dsda-doom.
        let places = [[185, 164], [148, 143], [69, 122], [209, 102]];
        assert_eq!(places.map(|[x, y]| rig.classic_pixel([x + 2, y + 2])), [232, 232, 233, 231]);
    }
}

#[test]
fn the_third_episode_pans_to_its_second_picture_and_stamps_the_end() {
    let lumps = [("PFUB2", solid(320, 200, 231)), ("PFUB1", solid(320, 200, 232)), ("END0", solid(50, 30, 233))];
    let mut rig = open(&["E1M1", "E3M8"], &lumps, NO_MELT, Some("E3M8"));
    let sides = |rig: &mut Rig, seconds: u32| {
        rig.frames(4 * seconds, 250);
        [[10, 50], [160, 100], [310, 50]].map(|at| rig.classic_pixel(at))
    };
    assert_eq!(sides(rig.press("E").press("E"), 0), [232; 3]);
    assert_eq!(sides(&mut rig, 10), [231, 232, 232]);
    assert_eq!(sides(&mut rig, 25), [231, 233, 231]);
}

#[test]
fn the_cast_comes_by_itself_in_dooms_order_and_ends_at_the_title() {
    let lumps = [("S_START", vec![]), ("POSSA0", solid(9, 9, 231)), ("POSSL0", solid(9, 9, 232)), ("S_END", vec![])];
    let mut rig = open(&["MAP01", "MAP30"], &lumps, NO_MELT, Some("MAP30"));
    assert!(rig.press("E").press("E").shows("Zombie") && has(&rig, 231));
    assert!(rig.press("E").shows("Zombie") && has(&rig, 232));
    rig.frames(8, 250);
    assert!(rig.shows("Shotgun zombie"));
    rig.resize([32, 20]).frames(800, 250);
    assert!(rig.resize([320, 240]).press("E").shows("Press any key"));
}

#[test]
fn a_screen_melts_from_the_top_while_the_game_waits() {
    const TALLY: u8 = 231;
    let mut rig = open(&["MAP33", "MAP34"], &[("INTERPIC", solid(320, 200, TALLY))], "", Some("MAP33"));
    rig.press("E").frames(20, 100);
    rig.tap("E").frames(7, 100);
    let old_pixels = |rig: &Rig, row: usize| {
        rig.backend.front_buffer()[row * 320..][..320].iter().filter(|&&index| index == TALLY).count()
    };
    assert!(old_pixels(&rig, 0) == 0 && old_pixels(&rig, 239) > 100 && rig.sim().ticks() == 0);
    assert!((0..90).any(|row| (40..280).contains(&old_pixels(&rig, row))), "the edge is ragged");
    rig.frames(10, 100);
    assert!(!has(&rig, TALLY) && rig.sim().ticks() > 0);
}
