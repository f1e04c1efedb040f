//! `pilaster import` and `pilaster export`.

mod generated;
mod own_maps;

use tempfile::TempDir;

use crate::support::command_line::{assert_one_error, folder, run, shot};
use crate::support::doom_records::{DoomRecords, name_at};
use crate::support::nodes::lumps;
use crate::support::sketch::Sketch;
use crate::support::wad::{self, base, iwad, patch, wad};

const IMPORT: &str = "import mine.wad base.wad --map MAP01 --out map.toml";
const EXPORT: &str = "export map.toml base.wad --out out.wad --map MAP01";

fn folder_with(lumps: &[wad::Lump]) -> TempDir {
    folder(&[("base.wad", iwad(&base())), ("mine.wad", wad(lumps))])
}

/// Runs a command that must work, and returns what it printed.
#[track_caller]
fn succeed(folder: &TempDir, arguments: &str) -> String {
    let (code, out, errors) = run(folder, arguments);
    assert_eq!(code, 0, "{errors}");
    out
}

fn read(folder: &TempDir, name: &str) -> Vec<u8> {
    std::fs::read(folder.path().join(name)).unwrap()
}

fn edit_map(folder: &TempDir, edit: impl FnOnce(String) -> String) {
    let text = String::from_utf8(read(folder, "map.toml")).unwrap();
    std::fs::write(folder.path().join("map.toml"), edit(text)).unwrap();
}

fn lump<'a>(wad: &'a [u8], name: &str) -> Option<&'a [u8]> {
    lumps(wad).into_iter().find(|(own, _)| own == name).map(|(_, bytes)| bytes)
}

/// The names in a WAD's TEXTURE1.
fn texture_names(wad: &[u8]) -> Vec<String> {
    let list = lump(wad, "TEXTURE1").unwrap();
    let number = |at: usize| u32::from_le_bytes(list[at..at + 4].try_into().unwrap()) as usize;
    (0..number(0)).map(|index| name_at(list, number(4 + 4 * index))).collect()
}

#[test]
fn a_map_comes_back_with_nodes_and_looks_the_same_at_each_step() {
    let folder = folder_with(&Sketch::room().with_platform().doom("MAP01"));
    assert!(succeed(&folder, IMPORT).contains("Nothing is left out"));
    assert!(succeed(&folder, EXPORT).contains("Nothing is left out"));
    let [before, after] = ["mine.wad", "out.wad"].map(|name| read(&folder, name));
    DoomRecords::read(&before, "MAP01").assert_same(&DoomRecords::read(&after, "MAP01"), "");
    assert!(lump(&after, "NODES").unwrap().starts_with(b"XNOD"));
    let pictures =
        ["mine.wad", "map.toml", "out.wad"].map(|name| shot(&folder, &format!("base.wad {name} --size 80x50 --bare")));
    assert!(pictures[0] == pictures[1] && pictures[0] == pictures[2]);
}

#[test]
fn edits_show_in_the_export_and_an_edited_map_is_not_imported_over() {
    let folder = folder_with(&wad::room("MAP01", "STONE", "STONE"));
    succeed(&folder, IMPORT);
    succeed(&folder, IMPORT);
    let closet = "[[sector]]\npoints = [[128, -32], [128, 32], [192, 32], [192, -32]]\nfloor = 8\ntag = 'closet'
        floor_texture = 'stone'\nceiling_texture = 'stone'\nwall_texture = 'stone'
        [[wall]]\npoints = [[192, 32], [192, -32]]\naction = 'floor_to_lowest_s1'\ntarget = 'closet'
        [[thing]]\nkind = 'imp'\nat = [160, 0]\nmodes = ['coop']\n";
    edit_map(&folder, |text| text.replace("light = 255", "light = 96") + closet);
    assert_one_error(&folder, IMPORT, "--force");

    succeed(&folder, EXPORT);
    let map = DoomRecords::read(&read(&folder, "out.wad"), "MAP01");
    assert_eq!((map.sectors[0].light, map.sectors[1].heights), (96, [8, 128]));
    assert_eq!(map.things[2], [160, 0, 0, 3001, 7 | 16 | 32]);
    let openings = Vec::from_iter(map.lines.iter().filter(|line| line.sides[1].is_some()));
    assert_eq!(Vec::from_iter(openings.iter().map(|line| (line.ends, line.flags))), [([[128, 32], [128, -32]], 4)]);
    assert_eq!(openings[0].sides[0].as_ref().unwrap().textures, ["-", "STONE", "-"]);
    let switch = map.lines.iter().find(|line| line.action != 0).unwrap();
    assert_eq!((switch.action, switch.tag, map.sectors[1].tag, map.lines.len()), (23, 1, 1, 9));

    succeed(&folder, &format!("{IMPORT} --force"));
    assert_one_error(&folder, "export map.toml base.wad --out mine.wad", "--force");
}

#[test]
fn an_export_takes_the_art_that_it_needs_from_an_add_on_and_keeps_the_base_games() {
    let entries: [wad::Texture<'_>; 3] =
        [("STONE", [8, 8], &[[0, 0, 0]]), ("MINE", [16, 8], &[[0, 0, 1], [8, 0, 0]]), ("SPARE", [8, 8], &[[0, 0, 2]])];
    let art = [
        ("OWN", patch(8, 8, |x, _| Some(100 + 9 * x as u8))),
        ("UNUSED", patch(8, 8, |_, _| Some(1))),
        ("FF_START", vec![]),
        ("MOSS", vec![200; 4096]),
        ("FF_END", vec![]),
    ];
    let lists = wad::textures(&["BRICKS", "OWN", "UNUSED"], &entries);
    let folder = folder_with(&[&wad::room("MAP01", "MINE", "MOSS")[..], &lists, &art].concat());
    succeed(&folder, IMPORT);
    let report = succeed(&folder, "export map.toml base.wad mine.wad --out out.wad");
    let out = read(&folder, "out.wad");
    assert!(report.contains("play it only with that game: base.wad") && !report.contains("UNUSED"), "{report}");
    assert_eq!((texture_names(&out), lump(&out, "UNUSED")), (vec!["STONE".into(), "MINE".into()], None));
    let [before, after] =
        ["mine.wad", "out.wad"].map(|name| shot(&folder, &format!("base.wad {name} --size 80x50 --bare")));
    assert!(before == after);
    assert!(succeed(&folder, EXPORT).contains("ports may refuse the map): mine, moss"));
}

#[test]
fn mistakes_get_an_error_that_says_what_to_do() {
    let folder = folder_with(&wad::room("MAP01", "STONE", "STONE"));
    assert_one_error(&folder, "import mine.wad base.wad --map MAP02 --out a.toml", "the maps are MAP01");
    assert_one_error(&folder, "import mine.wad --out a.wad", "ends in .toml");
    assert_one_error(&folder, "export mine.wad --out a.wad", "not a TOML map");
    succeed(&folder, IMPORT);
    assert_one_error(&folder, "compile map.toml --out a.wad", "make one with `pilaster export`");
    assert_one_error(&folder, "export map.toml --out a.wad --map far-too-long", "up to 8 letters");
    edit_map(&folder, |text| text.replace("[128, 128]", "[32768, 128]"));
    assert_one_error(&folder, EXPORT, "cannot hold the coordinate 32768");
    edit_map(&folder, |text| text + "[[wall]]\npoints = [[0, 0], [8, 8]]\nsectors = ['hall']\n");
    assert_one_error(&folder, EXPORT, "no sector with the name \"hall\"");
    edit_map(&folder, |text| text.replace("doom_map", "title"));
    assert_one_error(&folder, EXPORT, "only a Doom map can have");
}

#[test]
fn a_renamed_map_keeps_its_music_and_tracks_and_other_lumps_are_listed() {
    let others = [
        ("UMAPINFO", b"map MAP01 { music = \"D_MINE\" }".to_vec()),
        ("MUSINFO", b"MAP01\r\n2 D_TRACK\r\nMAP02\r\n1 D_OTHER\r\n".to_vec()),
        ("D_MINE", vec![1]),
        ("D_TRACK", vec![2]),
        ("D_OTHER", vec![3]),
        ("MAPINFO", vec![4]),
        ("STBAR", vec![5]),
    ];
    let folder = folder_with(&[&wad::room("MAP01", "STONE", "STONE")[..], &others].concat());
    succeed(&folder, IMPORT);
    let report = succeed(&folder, "export map.toml base.wad mine.wad --out out.wad --map MAP05");
    let out = read(&folder, "out.wad");
    assert_eq!(lump(&out, "MUSINFO").unwrap(), b"MAP05\n2 D_TRACK\n");
    assert_eq!(["D_MINE", "D_TRACK", "D_OTHER"].map(|name| lump(&out, name)), [Some(&[1][..]), Some(&[2][..]), None]);
    assert!(str::from_utf8(lump(&out, "UMAPINFO").unwrap()).unwrap().contains("music = \"D_MINE\""));
    for name in ["D_OTHER", "MAPINFO", "STBAR"] {
        assert!(report.contains(&format!(": {name}\n")), "{name} is not in {report}");
    }
}

#[test]
fn an_export_says_if_the_files_of_the_import_are_missing_or_in_another_order() {
    let mine = [&wad::room("MAP01", "STONE", "STONE")[..], &[("DSPISTOL", vec![1])]].concat();
    let folder =
        folder(&[("base.wad", iwad(&base())), ("mine.wad", wad(&mine)), ("res.wad", wad(&[("DSPISTOL", vec![2])]))]);
    let report = succeed(&folder, "import mine.wad base.wad res.wad --out map.toml");
    let (_, command) = report.split_once(": pilaster ").unwrap();
    assert!(succeed(&folder, command).contains("Nothing is left out"));
    assert_eq!(command.trim(), "export map.toml base.wad res.wad mine.wad --out new.wad");
    assert!(succeed(&folder, EXPORT).contains("not given (add them): res.wad, mine.wad"));
    assert!(succeed(&folder, "export map.toml mine.wad res.wad --out out.wad").contains("import): res.wad, mine.wad"));
}

#[test]
fn records_that_are_cut_short_are_listed() {
    let mut lumps = wad::room("MAP01", "STONE", "STONE");
    lumps[1].1.pop();
    lumps[2].1.extend([0; 5]);
    assert!(succeed(&folder_with(&lumps), IMPORT).contains("damaged lumps: LINEDEFS, THINGS"));
}

#[test]
fn stacked_and_crowded_lines_come_back_the_same() {
    for is_fan in [false, true] {
        let mut lumps = wad::room("MAP01", "STONE", "STONE");
        for index in 0..1500 {
            lumps[4].1.extend(wad::shorts(&[1000 + index, 20000]));
            lumps[2].1.extend(wad::shorts(&[1, if is_fan { 4 + index } else { 2 }, 1, 0, 0, 0, -1]));
        }
        let mut library = formats::Library::default();
        library.add_wad(formats::File::new("base.wad", iwad(&base()))).unwrap();
        library.add_wad(formats::File::new("mine.wad", wad(&lumps))).unwrap();
        let text = formats::import(&library, Some("MAP01")).unwrap().text;
        let export = formats::export(&formats::File::new("a.toml", text.into()), &library, &library, "MAP01").unwrap();
        DoomRecords::read(&wad(&lumps), "MAP01").assert_same(&DoomRecords::read(&export.wad.bytes, "MAP01"), "");
    }
}
