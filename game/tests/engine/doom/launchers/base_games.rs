//! Finding the base game for add-ons that are given without one.

use pilaster::{Options, Session, SessionOptions, tools};
use tempfile::TempDir;

use super::map;
use crate::rig::Rig;
use crate::support::command_line::{folder, run};
use crate::support::wad::{self, Lump, room};

/// A base game with one map, whose textures STONE and `texture` are each made of a patch of their own.
fn game(map: &'static str, texture: &'static str) -> Vec<u8> {
    let mut lumps = wad::base();
    lumps.truncate(lumps.len() - 6);
    lumps.push((texture, wad::patch(8, 8, |_, _| Some(1))));
    lumps.extend(wad::textures(
        &["BRICKS", texture],
        &[("STONE", [8, 8], &[[0, 0, 0]]), (texture, [8, 8], &[[0, 0, 1]])],
    ));
    lumps.extend(room(map, "STONE", "STONE"));
    wad::iwad(&lumps)
}

fn game_conf(data: &str) -> Lump {
    ("GAMECONF", format!(r#"{{"type": "gameconf", "version": "1.0.0", "data": {{{data}}}}}"#).into())
}

/// The file name of the base game that the program says it has chosen.
fn chosen_in(told: &str) -> Option<&str> {
    told.split_once("info: the base game is ")?.1.split_once(';')?.0.rsplit(['/', '\\']).next()
}

fn installed() -> TempDir {
    folder(&[
        ("DOOM.WAD", game("E1M1", "OLD")),
        ("Doom2.wad", game("MAP01", "NEW")),
        ("freedoom1.wad", game("E1M1", "OLD")),
        ("freedoom2.wad", game("MAP01", "RED")),
        ("plutonia.wad", game("MAP01", "CAMO")),
        ("tnt.wad", game("MAP01", "RED")),
    ])
}

#[test]
fn the_base_game_is_chosen_by_map_names_textures_lumps_and_gameconf() {
    let folder = installed();
    let on_red_patch = wad::textures(&["RED"], &[("MINE", [8, 8], &[[0, 0, 0]])]);
    for (lumps, expected) in [
        (room("MAP05", "STONE", "STONE").to_vec(), "Doom2.wad"),
        (room("MAP05", "MISSPELT", "STONE").to_vec(), "Doom2.wad"),
        (room("E2M1", "STONE", "STONE").to_vec(), "DOOM.WAD"),
        (room("MAP05", "RED", "STONE").to_vec(), "tnt.wad"),
        (room("MAP05", "CAMO", "STONE").to_vec(), "plutonia.wad"),
        ([&on_red_patch[..], &room("MAP05", "MINE", "STONE")].concat(), "tnt.wad"),
        (on_red_patch.to_vec(), "tnt.wad"),
        (vec![("DSPISTOL", vec![1])], "Doom2.wad"),
        (vec![("D_E1M1", vec![1])], "DOOM.WAD"),
        (vec![game_conf(r#""iwad": "PLUTONIA.WAD", "mode": null"#)], "plutonia.wad"),
        (vec![game_conf(r#""mode": "retail""#)], "DOOM.WAD"),
    ] {
        std::fs::write(folder.path().join("mine.wad"), wad::wad(&lumps)).unwrap();
        let (_, _, told) = run(&folder, "check mine.wad");
        assert_eq!(chosen_in(&told), Some(expected), "{}: {told}", lumps[0].0);
    }

    std::fs::write(folder.path().join("mine.wad"), wad::wad(&room("MAP05", "RED", "STONE"))).unwrap();
    std::fs::remove_file(folder.path().join("tnt.wad")).unwrap();
    assert_eq!(chosen_in(&run(&folder, "check mine.wad").2), Some("freedoom2.wad"));
    for named in ["Doom2.wad mine.wad", "mine.wad --no-base-game"] {
        assert_eq!(run(&folder, &format!("check {named}")).2, "");
    }
}

#[test]
fn a_missing_base_game_is_named_with_the_places_that_were_searched() {
    let folder = folder(&[("here/mine.wad", map("E1M1")), ("here/doom2.wad", game("MAP01", "NEW"))]);
    let (code, _, told) = run(&folder, "check here/mine.wad");
    assert!(code == 0 && told.starts_with("warning: Doom (doom.wad or freedoom1.wad) was not found"), "{told}");
    assert!(told.split_once("looked in ").unwrap().1.contains("here"), "{told}");
}

#[test]
#[cfg(target_os = "linux")]
fn steams_libraries_are_searched_even_from_flatpak() {
    // No real game has this name, so the games that are installed cannot be chosen.
    let add_on = wad::wad(&[game_conf(r#""iwad": "made-up.wad""#)]);
    let home = folder(&[
        ("mods/mine.wad", add_on),
        ("disk/SteamApps/common/Ultimate Doom/rerelease/MADE-UP.WAD", game("MAP01", "NEW")),
        (".var/app/com.valvesoftware.Steam/.local/share/Steam/steamapps/libraryfolders.vdf", vec![]),
    ]);
    let list = format!(
        "\"libraryfolders\"\n{{\n\t\"1\"\n\t{{\n\t\t\"path\"\t\t\"{}/disk\"\r\n\t}}\n}}",
        home.path().display()
    );
    let steam = home.path().join(".var/app/com.valvesoftware.Steam/.local/share/Steam");
    std::fs::write(steam.join("steamapps/libraryfolders.vdf"), list).unwrap();
    let mut command = crate::support::pilaster();
    command.env_remove("PILASTER_FIND_WADS").env_remove("XDG_DATA_HOME").env("HOME", home.path());
    let output = command.current_dir(&home).args(["check", "mods/mine.wad"]).output().unwrap();
    assert_eq!(chosen_in(&String::from_utf8_lossy(&output.stderr)), Some("MADE-UP.WAD"));
}

#[test]
fn an_embedding_program_gets_a_base_game_unless_it_declines() {
    let add_on = wad::wad(&[&room("MAP05", "STONE", "STONE")[..], &[game_conf(r#""iwad": "ours.wad""#)]].concat());
    let folder = folder(&[("ours.wad", game("MAP01", "NEW")), ("mine.wad", add_on)]);
    let options = SessionOptions::default().with_file(folder.path().join("mine.wad"));
    assert_eq!(Session::open(&options).unwrap().paths()[0], folder.path().join("ours.wad"));
    assert_eq!(Session::open(&options.without_base_game()).unwrap().paths().len(), 1);
}

#[test]
fn demos_and_saves_get_the_base_game_that_they_were_made_on_or_none() {
    let folder = installed();
    std::fs::write(folder.path().join("mine.wad"), map("MAP05")).unwrap();
    for (files, expected) in [(&["plutonia.wad", "mine.wad"][..], Some("plutonia.wad")), (&["mine.wad"], None)] {
        let paths = Vec::from_iter(files.iter().map(|name| folder.path().join(name)));
        let campaign = tools::campaign(&paths, Default::default()).unwrap();
        tools::record(&folder.path().join("a.demo"), &campaign, "MAP05", &[Default::default(); 5]).unwrap();
        let save = tools::save_text(&campaign, &campaign.start_without_pictures("MAP05").unwrap()).unwrap();
        std::fs::write(folder.path().join("a.save"), save).unwrap();
        for file in ["a.demo", "a.save"] {
            let (_, report, told) = run(&folder, &format!("replay {file} mine.wad --json"));
            assert!(report.contains("\"as_recorded\":true") && chosen_in(&told) == expected, "{file}: {told}");
        }
    }
}

#[test]
fn a_version_1_save_of_a_pwad_alone_is_still_loaded_from_its_folder() {
    let fixture = |name: &str| std::fs::read(format!("{}/tests/fixtures/v1/played/{name}", env!("CARGO_MANIFEST_DIR")));
    let alone = [b"P", &fixture("base.wad").unwrap()[1..]].concat();
    // Without its palette, the WAD that the save was made on is an add-on.
    let palette = alone.windows(7).rposition(|name| name == b"PLAYPAL").unwrap();
    let folder = folder(&[
        ("c.toml", vec![]),
        ("base.wad", [&alone[..palette], b"X", &alone[palette + 1..]].concat()),
        ("doom2.wad", game("MAP01", "NEW")),
        ("saves/base-wad/quick.save", fixture("wad-fight.save").unwrap()),
    ]);
    let options =
        Options::default().with_config(folder.path().join("c.toml")).with_file(folder.path().join("base.wad"));
    let mut rig = Rig::with_options(folder, &options.with_map("MAP01"));
    assert!(rig.tap("F9").sim().ticks() > 0);
}
