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
    succeed(&folder, "export map.toml base.wad mine.wad --out out.wad");
    let out = read(&folder, "out.wad");
    assert_eq!((texture_names(&out), lump(&out, "UNUSED")), (vec!["STONE".into(), "MINE".into()], None));
    let [before, after] =
        ["mine.wad", "out.wad"].map(|name| shot(&folder, &format!("base.wad {name} --size 80x50 --bare")));
    assert!(before == after);
    assert!(succeed(&folder, EXPORT).contains("textures that no file has: mine, moss"));
}

#[test]
fn mistakes_get_an_error_that_says_what_to_do() {
    let folder = folder_with(&wad::room("MAP01", "STONE", "STONE"));
    assert_one_error(&folder, "import mine.wad base.wad --map MAP02 --out a.toml", "the maps are MAP01");
    assert_one_error(&folder, "import mine.wad --out a.wad", "ends in .toml");
    assert_one_error(&folder, "export mine.wad --out a.wad", "not a TOML map");
    succeed(&folder, IMPORT);
    assert_one_error(&folder, "export map.toml --out a.wad --map far-too-long", "up to 8 letters");
    edit_map(&folder, |text| text.replace("[128, 128]", "[32768, 128]"));
    assert_one_error(&folder, EXPORT, "cannot hold the coordinate 32768");
    edit_map(&folder, |text| text + "[[wall]]\npoints = [[0, 0], [8, 8]]\nsectors = ['hall']\n");
    assert_one_error(&folder, EXPORT, "no sector with the name \"hall\"");
    edit_map(&folder, |text| text.replace("doom_map", "title"));
    assert_one_error(&folder, EXPORT, "only a Doom map can have");
}
