//! Where DeHackEd patches come from, and what they do to a game's texts and names.

use std::path::PathBuf;

use pilaster::tools::{self, Campaign};
use pilaster::{Session, SessionOptions};
use targets::make_zip;
use tempfile::TempDir;

use super::game::iwad;
use crate::support::command_line::{assert_one_error, folder, run, shot};
use crate::support::wad::{self, wad};

/// A folder with these files, and with doom2.wad, whose DEHACKED lump calls MAP06 "The Sixth".
fn game(files: &[(&str, Vec<u8>)]) -> TempDir {
    folder(&[&[("doom2.wad", iwad(&["MAP06", "MAP07"], ""))], files].concat())
}

fn paths(folder: &TempDir, names: &str) -> Vec<PathBuf> {
    names.split(' ').map(|name| folder.path().join(name)).collect()
}

fn open(folder: &TempDir, names: &str) -> Campaign {
    tools::campaign(&paths(folder, names), Default::default()).unwrap()
}

fn title(campaign: &Campaign) -> String {
    campaign.start_without_pictures("MAP06").unwrap().map().title.clone()
}

fn warnings(campaign: &Campaign) -> Vec<String> {
    campaign.library.ignored_lumps().iter().map(ToString::to_string).collect()
}

fn naming(title: &str) -> Vec<u8> {
    format!("[STRINGS]\nHUSTR_6 = {title}\n").into()
}

fn text_block(old: &str, new: &str) -> String {
    format!("Text {} {}\n{old}{new}\n\n", old.len(), new.len())
}

#[test]
fn a_patch_may_be_a_lump_a_file_or_in_a_zip_and_files_override_lumps() {
    let folder = game(&[
        ("lump.wad", wad(&[("DEHACKED", naming("First")), ("DEHACKED", naming("Lump"))])),
        ("A.DEH", naming("Loose")),
        ("patch.txt", naming("Text")),
        ("mod.zip", make_zip(&[("mod/b.Bex", naming("Zipped")), ("mod/old/c.deh", naming("Spare"))])),
        ("mod.pk3", make_zip(&[("dehacked.txt", naming("Packed"))])),
    ]);
    for (files, expected) in [
        ("doom2.wad lump.wad", "Lump"),
        ("A.DEH doom2.wad lump.wad", "Loose"),
        ("doom2.wad patch.txt", "Text"),
        ("doom2.wad A.DEH mod.zip", "Zipped"),
        ("doom2.wad mod.zip A.DEH", "Loose"),
        ("doom2.wad lump.wad mod.pk3", "Packed"),
    ] {
        assert_eq!(title(&open(&folder, files)), expected, "{files}");
    }
}

#[test]
fn check_lists_faults_in_the_order_in_which_launchers_flags_load_patches() {
    let faulty = || b"# A note\nThing 12\nHit pionts = 1\n".to_vec();
    let lump = wad(&[("DEHACKED", faulty())]);
    let folder = game(&[("a.deh", faulty()), ("b.bex", faulty()), ("c.deh", faulty()), ("lump.wad", lump)]);
    let places = |arguments: &str| {
        let (code, report, errors) = run(&folder, &format!("check {arguments}"));
        assert_eq!(code, 0, "{errors}");
        let lines = report.lines().filter(|line| line.contains("did you mean \"Hit points\""));
        Vec::from_iter(lines.map(|line| line.split(", line 3: ").next().unwrap().trim().to_owned()))
    };
    assert_eq!(
        places("-iwad doom2.wad -file a.deh lump.wad -deh b c.deh"),
        ["lump.wad, lump DEHACKED", "b.bex", "c.deh", "a.deh"]
    );
    assert_eq!(places("doom2.wad lump.wad -nodeh -bex b.bex"), ["b.bex"]);
    // The base game is found beside the patch.
    assert_eq!(places("a.deh --map MAP06"), ["a.deh"]);
}

#[test]
fn a_game_without_dooms_rules_warns_once_that_the_tables_are_unused() {
    let folder = folder(&[("a.deh", "Thing 12\nMass = 1\n\nFrame 9\nDuration = 2".into())]);
    let warnings = warnings(&open(&folder, "a.deh"));
    assert!(
        matches!(&warnings[..], [only] if only.contains("a.deh, line 2: ") && only.contains("base game")),
        "{warnings:?}"
    );
}

#[test]
fn only_a_file_beside_the_patch_is_included_and_only_one_level_deep() {
    let files = [
        ("mod/main.bex", b"INCLUDE C:\\DOOM\\NAMES.DEH\ninclude notext texts.deh\nINCLUDE ../outside.deh".to_vec()),
        ("mod/names.deh", [naming("Included"), b"INCLUDE main.bex".into()].concat()),
        ("mod/texts.deh", text_block("level 6: any", "Skipped").into()),
    ];
    let folder = game(&[&files[..], &[("outside.deh", naming("Outside")), ("mod.zip", make_zip(&files))]].concat());
    for name in ["mod/main.bex", "mod.zip"] {
        let campaign = open(&folder, &format!("doom2.wad {name}"));
        let warnings = warnings(&campaign);
        assert_eq!((title(&campaign).as_str(), warnings.len()), ("Included", 2), "{warnings:?}");
        assert!(warnings[0].contains("main.bex, line 3: ") && warnings[1].contains("names.deh, line 3: "));
    }
}

#[test]
fn text_blocks_change_titles_cast_names_backdrops_and_music() {
    let changes = [("level 6: any", "6: Quince Yard  "), ("IMP", "Gremlin"), ("SLIME16", "STONE"), ("the_da", "own")];
    let patch = String::from_iter(changes.map(|(old, new)| text_block(old, new)));
    let folder = game(&[("a.deh", patch.into()), ("music.wad", wad(&[("D_OWN", vec![7])]))]);
    let campaign = open(&folder, "doom2.wad music.wad a.deh");
    assert_eq!((title(&campaign).as_str(), warnings(&campaign)), ("6: Quince Yard", vec![]));
    assert_eq!(["$CC_IMP", "$BGFLAT06"].map(|name| campaign.library.player_text(name)), ["Gremlin", "STONE"]);
    assert_eq!(campaign.library.music("D_THE_DA").unwrap().bytes[..], [7]);
}

#[test]
fn plutonias_titles_are_used_only_with_plutonia() {
    let plutonia = iwad(&["MAP06"], "");
    let folder = game(&[("PLUTONIA.WAD", plutonia), ("a.bex", "[STRINGS]\nPHUSTR_6 = Jungle".into())]);
    assert_eq!(title(&open(&folder, "doom2.wad a.bex")), "The Sixth");
    assert_eq!(title(&open(&folder, "PLUTONIA.WAD a.bex")), "Jungle");
}

#[test]
fn renamed_sprites_and_sounds_reach_the_rules_that_no_patch_changes() {
    let sprite = wad::patch(8, 8, |_, _| Some(99));
    let art = |name| {
        let sounds = [("DSPISTOL", vec![1]), ("DSSHOTGN", vec![2])];
        wad(&[&sounds[..], &[("S_START", vec![]), (name, sprite.clone()), ("S_END", vec![])]].concat())
    };
    let folder = folder(&[
        ("base.wad", wad::iwad(&wad::base())),
        ("usual.wad", art("SPOSA0B0")),
        ("new.wad", art("NEW1A0B0")),
        ("a.deh", (text_block("SPOS", "NEW1") + "[SOUNDS]\npistol = shotgn\nshotgn = pistol").into()),
    ]);
    let renamed = shot(&folder, "base.wad new.wad a.deh");
    assert!(renamed == shot(&folder, "base.wad usual.wad") && renamed != shot(&folder, "base.wad new.wad"));
    let (_, report, _) = run(&folder, "check base.wad usual.wad a.deh");
    assert!(report.contains(r#"sprite "NEW1", which is a patch's name for "spos""#), "{report}");
    let library = open(&folder, "base.wad new.wad a.deh").library;
    assert_eq!(["DSPISTOL", "DSSHOTGN"].map(|name| library.sound(name).unwrap().bytes[0]), [2, 1]);
}

#[test]
fn cheats_get_new_codes_and_par_times_last_until_a_later_wad_replaces_the_map() {
    let folder = game(&[
        ("a.deh", b"Cheat 0\nGod mode = Safe\xff\xff\nLevel Warp = go\nAmmo =\n\n[PARS]\npar 6 42".into()),
        ("pars.wad", wad(&[("DEHACKED", "[PARS]\npar 6 11".into())])),
        ("map.wad", wad(&wad::room("MAP06", "STONE", "STONE"))),
    ]);
    let cheats = open(&folder, "doom2.wad a.deh").library.interface().cheats.clone();
    assert_eq!(
        ["safe", "go##", "idkfa", "iddqd", "idfa"].map(|code| cheats.contains_key(code)),
        [true, true, true, false, false]
    );
    let par_time = |files: &str| open(&folder, &format!("doom2.wad {files}")).library.par_time("MAP06");
    assert_eq!(["map.wad pars.wad", "pars.wad map.wad", "a.deh map.wad"].map(par_time), [Some(11), None, Some(42)]);
}

#[test]
fn a_boss_action_may_name_a_thing_that_a_patch_has_changed() {
    let info = "map MAP06 {\nbossaction = Deh_Actor_205, 23, 4\nbossaction = TechLamp, 23, 4\n}";
    let patch = "Thing 206\nHit points = 5\n\nThing 80\nBits = SHOOTABLE";
    let folder = game(&[("mod.wad", wad(&[("UMAPINFO", info.into())])), ("a.deh", patch.into())]);
    assert_eq!(warnings(&open(&folder, "doom2.wad mod.wad")).len(), 2);
    let campaign = open(&folder, "doom2.wad mod.wad a.deh");
    let rules = String::from_utf8_lossy(&campaign.library.rules().last().unwrap().bytes).into_owned();
    assert!(
        warnings(&campaign).is_empty() && rules.contains("thing_206") && rules.contains("tall_tech_lamp"),
        "{rules}"
    );
}

#[test]
fn demos_and_saves_need_their_patches_and_a_saved_patch_is_read_again() {
    let patch = |title| [naming(title), b"Thing 64\nMass = 7".into()].concat();
    let folder = game(&[("a.deh", patch("Before")), ("copy.deh", patch("Before"))]);
    let files = paths(&folder, "doom2.wad a.deh");
    let mut session = Session::open(&SessionOptions::default().with_file(&files[0]).with_file(&files[1])).unwrap();
    tools::record(&folder.path().join("a.demo"), session.campaign(), "MAP06", &[Default::default(); 9]).unwrap();
    std::fs::write(folder.path().join("a.save"), tools::save_text(session.campaign(), session.sim()).unwrap()).unwrap();
    for file in ["a.demo", "a.save"] {
        assert_eq!(run(&folder, &format!("replay {file} doom2.wad copy.deh")).0, 0);
        assert_one_error(&folder, &format!("replay {file} doom2.wad"), "it was made with a.deh");
    }

    std::fs::write(&files[1], patch("After")).unwrap();
    session.reload().unwrap();
    assert_eq!(session.sim().map().title, "After");
    assert_one_error(&folder, "replay a.demo doom2.wad a.deh", "another version");
    assert_eq!(run(&folder, "replay a.save doom2.wad a.deh").0, 0);
}
