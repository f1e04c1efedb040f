//! Zips and pk3s, opened as they are downloaded.

use formats::Library;
use pilaster::tools;
use targets::{make_old_zip, make_zip};

use super::map;
use crate::studio::ROOM;
use crate::support::command_line::{assert_one_error, folder, run};
use crate::support::wad::{base, iwad, patch, room, wad};

fn open(name: &str, zip: Vec<u8>) -> Library {
    let folder = folder(&[(name, zip)]);
    tools::campaign(&[folder.path().join(name)], Default::default()).unwrap().library
}

fn wad_names(library: &Library) -> Vec<&str> {
    library.wads().iter().map(|wad| wad.name.rsplit(['/', '\\']).next().unwrap()).collect()
}

#[test]
fn wads_load_as_base_game_resources_maps_and_fixes_whatever_their_order_in_the_zip() {
    let mut files = vec![
        ("Mod/A_Fix.wad", map("MAP31")),
        ("Mod/MOD.WAD", map("MAP03")),
        ("Mod/part10.wad", map("MAP10")),
        ("Mod/Part2.wad", map("MAP02")),
        ("Mod/z_patches.wad", wad(&[])),
        ("Mod\\wads\\zz.wad", wad(&[])),
        ("Mod/zbase.wad", iwad(&base())),
        ("Mod/umapinfo.txt", "".into()),
        ("Mod/extras/bonus.wad", map("MAP02")),
        ("Mod/demo1.lmp", vec![1]),
        ("Mod/._MOD.WAD", vec![0]),
        ("__MACOSX/Mod/Part2.wad", vec![0]),
        ("mod.txt", "Notes".into()),
    ];
    let expected = "zbase.wad zz.wad z_patches.wad Part2.wad part10.wad MOD.WAD mod.zip A_Fix.wad";
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..4 {
        random.shuffle(&mut files);
        let library = open("mod.zip", make_zip(&files));
        assert_eq!((wad_names(&library).join(" ").as_str(), library.first_map()), (expected, "MAP02"));
        assert!(!library.has_lump("DEMO1"));
    }
}

#[test]
fn what_a_zip_leaves_out_is_named() {
    let zip = make_zip(&[
        ("mod.wad", map("MAP01")),
        ("moddm.wad", map("MAP01")),
        ("extras/mod.DEH", vec![]),
        ("old/v1.wad", map("MAP01")),
        ("mod.txt", vec![]),
    ]);
    let folder = folder(&[("base.wad", iwad(&base())), ("mod.zip", zip)]);
    let (code, report, _) = run(&folder, "check base.wad mod.zip");
    for expected in [
        "mod.zip/moddm.wad: warning: mod.zip/mod.wad replaces its MAP01",
        "mod.zip/extras/mod.DEH: warning: this is left out",
        "mod.zip/old/v1.wad: warning: this is left out",
    ] {
        assert!(code == 0 && report.contains(expected) && !report.contains("mod.txt"), "{expected}: {report}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_pk3s_folders_become_lumps_even_inside_a_zip() {
    let pk3 = make_zip(&[
        ("Maps/map07.wad", wad(&room("MAP01", "OWNWALL", "OWNFLAT"))),
        ("textures/walls/ownwall.lmp", patch(8, 8, |_, _| Some(81))),
        ("flats/OwnFlat.raw", vec![82; 4096]),
        ("sprites/sposa0.lmp", patch(8, 8, |_, _| Some(83))),
        ("sounds/dsown.lmp", vec![1]),
        ("music/d_own.mus", vec![2]),
        ("colormaps/ownfog.lmp", vec![3; 34 * 256]),
        ("titlepic.lmp", vec![4]),
        ("readme.txt", vec![5]),
    ]);
    let library = open("mod.zip", make_zip(&[("mod.pk3", pk3), ("base.wad", iwad(&base()))]));
    let loaded = library.load(None).unwrap();
    let colour = |name: &str| {
        let index = loaded.map.textures.iter().position(|texture| texture.name == name).unwrap();
        loaded.art.textures[index].at(0).indices[0]
    };
    assert_eq!((loaded.map.name.as_str(), colour("OWNWALL"), colour("OWNFLAT")), ("MAP07", 81, 82));
    assert_eq!([library.sound("DSOWN"), library.music("D_OWN")].map(|file| file.unwrap().bytes[0]), [1, 2]);
    assert!(library.has_lump("TITLEPIC") && !library.has_lump("README"));
    let lumps = crate::support::nodes::lumps(&library.wads().last().unwrap().bytes);
    let names = Vec::from_iter(lumps.iter().map(|(name, _)| name.to_string())).join(" ");
    assert!(names.contains("C_START OWNFOG C_END") && names.contains("SS_START SPOSA0 SS_END"), "{names}");
}

#[test]
fn a_zipped_game_folder_and_a_zip_from_pkzip_1_open() {
    let room = format!("start.at = [0, 0]\n{ROOM}");
    let zip = make_zip(&[("My Game/game.toml", "title = 'Mine'".into()), ("My Game/maps/hall.toml", room.into())]);
    let library = open("game.zip", zip);
    assert_eq!((library.first_map(), library.episode().title.as_deref()), ("hall", Some("Mine")));
    assert!(library.wads().is_empty());

    assert_eq!(open("OLD.ZIP", make_old_zip("OLD.WAD", &map("E1M4"))).wads()[0].bytes[..], map("E1M4"));
}

#[test]
fn of_two_base_games_in_a_zip_the_one_that_fits_is_used() {
    let game = |name| crate::doom::game::iwad(&[name], "");
    let zip = make_zip(&[("free/freedoom1.wad", game("E1M1")), ("free/freedoom2.wad", game("MAP01"))]);
    let folder = folder(&[("free.zip", zip), ("e.wad", map("E1M2"))]);
    for (files, expected) in [(&["free.zip"][..], "freedoom2.wad"), (&["free.zip", "e.wad"], "freedoom1.wad e.wad")] {
        let paths = Vec::from_iter(files.iter().map(|name| folder.path().join(name)));
        assert_eq!(wad_names(&tools::campaign(&paths, Default::default()).unwrap().library).join(" "), expected);
    }
}

#[test]
fn a_demo_made_on_a_zip_plays_on_its_unpacked_wad() {
    let zip = make_zip(&[("mine.wad", map("MAP01"))]);
    let folder = folder(&[("base.wad", iwad(&base())), ("mine.zip", zip), ("mine.wad", map("MAP01"))]);
    let campaign = tools::campaign(&["base.wad", "mine.zip"].map(|name| folder.path().join(name)), Default::default());
    tools::record(&folder.path().join("a.demo"), &campaign.unwrap(), "MAP01", &[Default::default(); 5]).unwrap();
    for files in ["base.wad mine.zip", "base.wad mine.wad", "mine.zip"] {
        let (_, report, told) = run(&folder, &format!("replay a.demo {files} --json"));
        assert!(report.contains("\"as_recorded\":true"), "{files}: {told}");
    }
}

#[test]
fn a_bad_zip_gets_one_error_that_names_it_and_the_entry() {
    let whole = make_zip(&[("dir/a.wad", map("MAP01"))]);
    let record = whole.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    let changed = |at: usize, byte: u8| [&whole[..at], &[byte], &whole[at + 1..]].concat();
    let mut old = make_old_zip("A.WAD", &map("MAP01"));
    old[35] = 255;
    for (bytes, expected) in [
        (whole[..whole.len() - 30].to_vec(), "a.zip: this zip is damaged or incomplete"),
        (changed(record + 16, !whole[record + 16]), "a.zip/dir/a.wad: this file in the zip is damaged"),
        (changed(record + 10, 14), "a.zip/dir/a.wad: it is compressed with LZMA"),
        (changed(record + 8, 1), "a.zip/dir/a.wad: this file has a password"),
        (old, "a.zip/A.WAD: this file in the zip is damaged"),
        (make_zip(&[("a.wad", "<html>".into())]), "a.zip/a.wad: this is not a WAD"),
        (make_zip(&[("a.txt", vec![]), ("shot.png", vec![])]), "a.zip: this zip has no WAD"),
        ("<html>".into(), "a.zip: this is not a zip"),
    ] {
        assert_one_error(&folder(&[("a.zip", bytes)]), "check a.zip", expected);
    }
}
