//! The command lines that launchers and editors pass.

use pilaster::tools;
use pilaster::{PlayerInput, Session, SessionOptions};
use session::save::SaveSlot;
use tempfile::TempDir;
use world::rules::Compatibility;

use super::map;
use crate::doom::game::iwad;
use crate::support::command_line::{folder, run};
use crate::support::{pilaster, wad};

const OTHER_PORTS_CONFIG: &[u8] = b"[GlobalSettings]\nfov=90\n";

fn games() -> TempDir {
    folder(&[
        ("doom.wad", iwad(&["E1M1", "E1M3", "E2M1", "E2M3"], "")),
        ("doom2.wad", iwad(&["MAP01", "MAP02", "MAP07"], "")),
        ("a.wad", map("MAP08")),
        ("it's mine/b.wad", map("MAP09")),
        ("boom.wad", wad::wad(&[("COMPLVL", "Boom\r\n".into())])),
        ("gzdoom.ini", OTHER_PORTS_CONFIG.into()),
    ])
}

/// Runs `bench`, and returns the map, the frame's size and the warnings about flags.
fn start(folder: &TempDir, words: &[&str]) -> (String, String, Vec<String>) {
    let output =
        pilaster().current_dir(folder).args(["bench", "--frames", "1", "--json"]).args(words).output().unwrap();
    let told = String::from_utf8(output.stderr).unwrap();
    let report: serde_json::Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{words:?}: {told}"));
    let warnings =
        told.lines().filter_map(|line| line.strip_prefix("warning: ")).filter(|line| line.contains("is ignored"));
    let size = format!("{}x{}", report["width"], report["height"]);
    (report["map"].as_str().unwrap().into(), size, warnings.map(str::to_owned).collect())
}

#[test]
fn each_way_of_naming_a_map_works() {
    let folder = games();
    for (flags, expected) in [
        ("-iwad doom.wad -warp 2", "E2M1"),
        ("-iwad doom.wad -WARP 2 3", "E2M3"),
        ("-iwad doom.wad -warp 13", "E1M3"),
        ("-iwad doom.wad -episode 2", "E2M1"),
        ("doom.wad --warp 1,3", "E1M3"),
        ("-iwad doom2.wad -warp 02", "MAP02"),
        ("-iwad doom2.wad -warp 2 1", "MAP02"),
        ("-iwad doom2.wad -warp 2 +Map map07", "MAP07"),
        ("-iwad doom2.wad +map MAP07 --map MAP02", "MAP02"),
        ("doom2.wad -merge a.wad -warp -skill 4", "MAP08"),
    ] {
        let words = Vec::from_iter(flags.split(' ').chain(["--size", "32x24"]));
        assert_eq!(start(&folder, &words).0, expected, "{flags}");
    }
    assert!(run(&folder, "check -iwad doom.wad -warp 3").2.contains("there is no map \"E3M1\""));
}

#[test]
fn a_launchers_whole_command_works_and_leaves_other_ports_files_alone() {
    let folder = games();
    let before = "-iwad doom2.wad -config gzdoom.ini -record gzdoom.ini +exec gzdoom.ini -file";
    let after =
        "-merge a.wad +skill 4 +dmflags -8 +set a b +set c d -complevel 9 -fast -respawn -nosound -width 64 -height 40";
    let words = Vec::from_iter(before.split(' ').chain(["", "it's mine/b.wad"]).chain(after.split(' ')));
    let (map, size, warnings) = start(&folder, &words);
    assert_eq!((map.as_str(), size.as_str()), ("MAP09", "64x40"));
    let config = "-config is ignored; Pilaster's own flag is --config";
    assert_eq!(warnings, ["+dmflags is ignored", "+exec is ignored", "+set is ignored", config, "-record is ignored"]);
    assert_eq!(std::fs::read(folder.path().join("gzdoom.ini")).unwrap(), OTHER_PORTS_CONFIG);

    assert!(run(&folder, "shot --out a.png doom2.wad +skill 5").2.contains("there is no skill 6"));
    let (code, _, told) = run(&folder, "check -iwad doom2.wad -skill 4 -warp 2");
    assert_eq!((code, told.as_str()), (0, "warning: -skill is ignored\n"));
}

#[test]
fn a_file_of_arguments_is_read_as_windows_and_dos_write_it() {
    let folder = games();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    let text = "\u{feff}-IWAD doom2.wad\r\n-file \"it's mine/b.wad\"\r\n\t@\"more flags\"\u{1a}";
    write("utf8", text.as_bytes());
    write("utf16", &Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    write("more flags", b"-width 40");
    for name in ["@utf8", "@utf16"] {
        assert_eq!(start(&folder, &[name]), ("MAP09".into(), "40x30".into(), vec![]));
    }

    write("loop", b"@loop");
    write("open", b"-fast\n-file \"a.wad\n");
    for (name, expected) in [
        ("loop", "limit of 8 nested files"),
        ("open", "open:2: a quote is not closed"),
        ("absent", "cannot read absent"),
        ("a.wad", "a.wad: this is not a text file"),
    ] {
        let (code, _, told) = run(&folder, &format!("check @{name}"));
        assert!(code == 2 && told.contains(expected), "{told}");
    }
}

/// Whether the monsters are fast, when they respawn, and the compatibility level.
fn options_of(session: &Session) -> (bool, Option<u16>, Option<Compatibility>) {
    let rules = session.sim().rules();
    let skill = &rules[session.sim().skill()];
    (skill.is_fast, skill.respawn_ticks, rules.compatibility)
}

fn finish_map(session: &mut Session) {
    session.step(&[PlayerInput::default()]);
    session.tick(&sim::Command { operate: true, ..Default::default() });
    assert!(session.go_to_next_map().unwrap());
}

#[test]
fn the_flag_wins_over_the_complvl_lump() {
    let folder = games();
    let options = SessionOptions::default().with_file(folder.path().join("doom2.wad"));
    let options = options.with_file(folder.path().join("boom.wad"));
    assert_eq!(options_of(&Session::open(&options).unwrap()), (false, None, Some(Compatibility::Boom)));
    for (level, expected) in [("2", Compatibility::Doom), ("MBF", Compatibility::Boom), ("21", Compatibility::Mbf21)] {
        assert_eq!(options_of(&Session::open(&options.clone().with_compatibility(level)).unwrap()).2, Some(expected));
    }
}

#[test]
fn options_last_through_maps_new_games_reloads_saves_and_demos() {
    let folder = games();
    let files = [folder.path().join("doom2.wad")];
    let plain = SessionOptions::default().with_file(&files[0]);
    let options = plain.clone().with_fast_monsters().with_respawning_monsters().with_compatibility("9");
    let expected = (true, Some(420), Some(Compatibility::Boom));

    let mut session = Session::open(&options).unwrap();
    finish_map(&mut session);
    assert_eq!(options_of(&session), expected);
    session.new_game("easy".into(), None).unwrap();
    session.reload().unwrap();
    assert_eq!(options_of(&session), expected);

    let demo = folder.path().join("a.demo");
    tools::record(&demo, session.campaign(), "MAP01", &[Default::default()]).unwrap();
    assert_eq!(options_of(&Session::watch_demo(&demo, &files).unwrap()), expected);

    session.choose_save_folder(Some(folder.path().join("chosen")));
    session.keep_saves_in(None);
    session.save(SaveSlot::Quick).unwrap();
    let mut loaded = Session::from_save(&folder.path().join("chosen/saves/doom2-wad/quick.save"), &files).unwrap();
    finish_map(&mut loaded);
    assert_eq!((options_of(&loaded), loaded.sim().map().name.as_str()), (expected, "MAP02"));

    // A save that was made without the options does not gain them.
    let mut calm = Session::open(&plain).unwrap();
    calm.keep_saves_in(Some(folder.path()));
    calm.save(SaveSlot::Quick).unwrap();
    session.load(&folder.path().join("saves/doom2-wad/quick.save")).unwrap();
    finish_map(&mut session);
    assert_eq!(options_of(&session), (false, None, None));
}
