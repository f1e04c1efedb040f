//! No command replaces a file that it did not make, unless it is given `--force`.

use tempfile::TempDir;

use crate::journey::room;
#[cfg(unix)]
use crate::support::command_line::assert_one_error;
use crate::support::command_line::{folder, run};
use crate::support::pictures::plain;
use crate::support::sketch::Sketch;
use crate::support::wad::wad;

/// Pairs of commands, to which the output file's name is appended. The two in a pair write different contents.
const COMMANDS: [[&str; 2]; 5] = [
    ["shot room.toml --size 32x20 --out", "shot room.toml --size 64x40 --out"],
    ["check room.toml --plot", "check edited/room.toml --plot"],
    ["convert art.png --out", "convert edited/art.png --out"],
    ["compile small.wad --out", "compile edited/small.wad --out"],
    ["compile room.toml --out", "compile edited/room.toml --out"],
];

fn inputs() -> TempDir {
    folder(&[
        ("room.toml", room("", "").into()),
        ("art.png", plain(9)),
        ("small.wad", wad(&Sketch::room().doom("MAP01"))),
        ("edited/room.toml", room("", "").replace("-512", "-256").into()),
        ("edited/art.png", plain(200)),
        ("edited/small.wad", wad(&Sketch::room().with_platform().doom("MAP01"))),
    ])
}

fn read(folder: &TempDir, name: &str) -> Vec<u8> {
    std::fs::read(folder.path().join(name)).unwrap()
}

fn assert_refused(folder: &TempDir, command: &str, name: &str) {
    let before = read(folder, name);
    let (code, _, errors) = run(folder, &format!("{command} {name}"));
    assert!(
        code == 1 && errors.contains(&format!("{name}: this ")) && errors.contains("--force"),
        "{command}: {errors}"
    );
    assert_eq!(read(folder, name), before);
}

#[test]
fn every_command_refuses_any_other_file_until_it_is_forced() {
    let folder = inputs();
    let others = [
        ("slot.save", b"pilaster save 2\n".to_vec()),
        ("notes.txt", b"mine".to_vec()),
        ("painting.png", plain(77)),
        ("other.wad", wad(&Sketch::town(30).doom("MAP01"))),
        ("map.toml", room("", "").into()),
    ];
    for (name, bytes) in others {
        for [command, _] in COMMANDS {
            std::fs::write(folder.path().join(name), &bytes).unwrap();
            assert_refused(&folder, "--record", name);
            assert_refused(&folder, command, name);
            assert_eq!(run(&folder, &format!("{command} {name} --force")).0, 0, "{command} {name}");
            assert_ne!(read(&folder, name), bytes);
        }
    }
}

#[test]
fn a_command_replaces_what_it_made_until_another_program_changes_that() {
    for [first, second] in COMMANDS {
        let folder = inputs();
        // An empty file, as `mktemp` leaves, holds nothing to lose.
        std::fs::write(folder.path().join("out"), "").unwrap();
        assert_eq!(run(&folder, &format!("{first} out")).0, 0);
        let made = read(&folder, "out");
        assert_eq!(run(&folder, &format!("{second} out")).0, 0, "{second}");
        let mut changed = read(&folder, "out");
        assert_ne!(changed, made);
        changed[60] ^= 1;
        std::fs::write(folder.path().join("out"), changed).unwrap();
        assert_refused(&folder, first, "out");
    }
}

#[test]
fn only_compile_works_in_place_and_its_result_stays_the_users_own() {
    let folder = inputs();
    assert_refused(&folder, "convert art.png --out", "./art.png");
    assert_refused(&folder, "compile room.toml --out", "room.toml");
    for _ in 0..2 {
        assert_eq!(run(&folder, "compile small.wad --out ./small.wad").0, 0);
    }
    assert_refused(&folder, "compile edited/small.wad --out", "small.wad");
    assert_eq!(run(&folder, "convert art.png --out texture.png").0, 0);
    assert_refused(&folder, "shot room.toml --out", "texture.png");
}

#[test]
fn a_compiled_wad_is_replaced_only_from_its_own_source() {
    let folder = inputs();
    std::fs::write(folder.path().join("megawad.wad"), wad(&Sketch::town(30).doom("MAP01"))).unwrap();
    assert_eq!(run(&folder, "compile megawad.wad --out built.wad").0, 0);
    assert_refused(&folder, "compile small.wad --out", "built.wad");
    assert_refused(&folder, "compile room.toml --out", "built.wad");
}

#[cfg(unix)]
#[test]
fn a_dangling_link_in_a_game_folder_is_named_with_its_target() {
    for link in ["game/maps/two.toml", "game/textures", "game/game.toml"] {
        let folder = folder(&[("game/maps/one.toml", room("", "").into())]);
        std::os::unix::fs::symlink("../gone", folder.path().join(link)).unwrap();
        assert_one_error(&folder, "shot game --out a.png", &format!("{link}: this is a link to ../gone, which is not"));
    }
}
