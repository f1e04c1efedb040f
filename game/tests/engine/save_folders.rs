//! Each game has saves of its own, and keeps them when its files are rebuilt, renamed or moved.

use std::path::Path;

use pilaster::Options;
use tempfile::TempDir;

use crate::journey::room;
use crate::rig::Rig;
use crate::support::command_line::{assert_one_error, folder, run};
use crate::support::sketch::Sketch;
use crate::support::wad::{base, iwad, wad};
use crate::version_1_games::fixture;

fn home(files: &[(&str, Vec<u8>)]) -> TempDir {
    folder(&[files, &[("c.toml", "comfort.screen_melt = false".into())]].concat())
}

/// Starts the game with those files, straight into its first map.
fn start(home: &TempDir, files: &str) -> Rig {
    let options = Options::default().with_config(home.path().join("c.toml"));
    let options = files.split(' ').fold(options, |options, file| options.with_file(home.path().join(file)));
    let mut rig = Rig::with_options(folder(&[]), &options);
    if files.contains("base.wad") {
        if rig.tap("Return").shows_heading("Continue") {
            rig.tap("Down");
        }
        rig.tap("Return Return");
    }
    rig
}

/// Plays for `frames` frames, so that this save differs from the others, and quick-saves. Returns the save's tick.
fn quick_save(home: &TempDir, files: &str, frames: u32) -> u64 {
    let mut rig = start(home, files);
    rig.frames(frames, 100);
    assert!(rig.tap("F5").shows("Saved"));
    rig.sim().ticks()
}

/// The tick of the quick save, or 0 if there is none.
fn quick_load(home: &TempDir, files: &str) -> u64 {
    start(home, files).tap("F9").sim().ticks()
}

fn rename(home: &TempDir, from: &str, to: &str) {
    std::fs::rename(home.path().join(from), home.path().join(to)).unwrap();
}

fn copy(from: &Path, home: &TempDir, to: &str) {
    std::fs::create_dir_all(home.path().join(to).parent().unwrap()).unwrap();
    std::fs::copy(from, home.path().join(to)).unwrap();
}

#[test]
fn games_with_one_folder_name_or_one_last_file_do_not_share_saves() {
    let map = || room("", "").into_bytes();
    let home = home(&[
        ("a/game/maps/one.toml", map()),
        ("b/game/maps/one.toml", map()),
        ("built-in/maps/one.toml", map()),
        ("skin/game.toml", "player.health = 150".into()),
    ]);
    let games = ["a/game", "b/game", "a/game skin", "b/game skin", "built-in"];
    let saved = Vec::from_iter((1..).zip(games).map(|(frames, files)| quick_save(&home, files, frames)));
    assert_eq!(games.map(|files| quick_load(&home, files)), saved[..]);
    assert!(!home.path().join("saves/built-in").exists());
}

#[test]
fn a_game_folder_keeps_its_saves_when_it_is_edited_and_then_moved() {
    let home = home(&[("game/maps/one.toml", room("", "").into())]);
    quick_save(&home, "game", 1);
    std::fs::write(home.path().join("game/maps/one.toml"), room("", "floor = 8")).unwrap();
    let saved = quick_save(&home, "game", 2);
    rename(&home, "game", "moved");
    assert_eq!(quick_load(&home, "moved"), saved);

    // Another game that takes the first one's old name starts with none.
    quick_save(&home, "moved", 3);
    std::fs::create_dir_all(home.path().join("game/maps")).unwrap();
    std::fs::write(home.path().join("game/maps/one.toml"), room("title = 'Other'", "")).unwrap();
    assert_eq!(quick_load(&home, "game"), 0);
}

#[test]
fn a_wad_keeps_its_saves_when_it_is_rebuilt_renamed_or_edited() {
    let home = home(&[
        ("base.wad", iwad(&base())),
        ("mine.wad", wad(&Sketch::room().doom("MAP01"))),
        ("other.wad", wad(&Sketch::town(50).doom("MAP01"))),
    ]);
    let saved = quick_save(&home, "base.wad mine.wad", 5);
    let save = "saves/base-wad-mine-wad/quick.save";
    assert_eq!(run(&home, "compile mine.wad --out mine.wad").0, 0);
    rename(&home, "mine.wad", "final.wad");
    assert_eq!(quick_load(&home, "base.wad final.wad"), saved);
    assert_eq!(run(&home, &format!("replay {save} base.wad final.wad")).0, 0);

    // The save contains its map, so it still loads after the map file has changed too, and can be overwritten.
    quick_save(&home, "base.wad final.wad", 5);
    std::fs::write(home.path().join("final.wad"), wad(&Sketch::room().with_platform().doom("MAP01"))).unwrap();
    let mut rig = start(&home, "base.wad final.wad");
    assert_eq!(rig.sim().map().sectors.len(), 2);
    assert_eq!((rig.tap("F9").sim().ticks(), rig.sim().map().sectors.len()), (saved, 1));
    assert!(rig.tap("F5").shows("Saved"));

    copy(&home.path().join("final.wad"), &home, "sequel.wad");
    copy(&home.path().join("base.wad"), &home, "elsewhere/base.wad");
    assert_eq!(quick_load(&home, "elsewhere/base.wad final.wad"), saved);
    assert_eq!(["other.wad", "sequel.wad"].map(|wad| quick_load(&home, &format!("base.wad {wad}"))), [0, 0]);
    assert_one_error(&home, &format!("replay {save} base.wad other.wad"), "it was made on base.wad final.wad; give");
    assert_one_error(&home, &format!("replay {save}"), "it was made on base.wad final.wad; give");
}

#[test]
fn version_1_saves_are_listed_and_never_written_over() {
    let home = home(&[("game/maps/one.toml", room("", "").into())]);
    let old = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1/fight.save"));
    copy(old, &home, "saves/game/quick.save");
    copy(old, &home, "saves/game/slot-3.save");
    assert_eq!(quick_load(&home, "game"), 60);
    let saved = quick_save(&home, "game", 1);
    assert_eq!(quick_load(&home, "game"), saved);
    assert_eq!(std::fs::read(home.path().join("saves/game/quick.save")).unwrap(), std::fs::read(old).unwrap());
    rename(&home, "game", "renamed");
    let mut rig = start(&home, "renamed");
    assert!(rig.tap("Escape Down Down Return").shows("Slot 3 (older)") && rig.shows("Quick save (older)"));
}

#[test]
fn a_version_1_save_outlives_the_renaming_or_rebuilding_of_its_wad_but_not_a_changed_map() {
    let home = home(&[]);
    copy(&fixture("base.wad"), &home, "base.wad");
    copy(&fixture("base.wad"), &home, "new-base.wad");
    copy(&fixture("wad-fight.save"), &home, "saves/base-wad/quick.save");
    let saved = quick_load(&home, "base.wad");
    assert!(saved > 0 && quick_load(&home, "new-base.wad") == saved);
    assert_eq!(run(&home, "compile base.wad --out base.wad").0, 0);
    assert_eq!(quick_load(&home, "base.wad"), saved);
    rename(&home, "base.wad", "last-base.wad");
    assert_eq!(quick_load(&home, "last-base.wad"), saved);

    std::fs::write(home.path().join("base.wad"), iwad(&[base(), Sketch::room().doom("MAP02")].concat())).unwrap();
    assert_one_error(&home, "replay saves/base-wad/quick.save base.wad", "MAP02, has been changed in base.wad");
}
