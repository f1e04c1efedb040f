//! `pilaster pack`. The downloads are small stand-ins, because compressing the real program would take long.

mod contents;
mod downloads;
mod omissions;
#[cfg(target_os = "linux")]
mod starting;

use tempfile::TempDir;

use crate::journey::{RULES, room};
use crate::support::command_line::{folder, run};
use downloads::{Archive, MARK, linux_program, read_archive, tarred};

/// A folder with the game "Two Rooms" in `game`, a download in `linux.tar.gz`, and some more files.
fn workshop(more: &[(&str, Vec<u8>)]) -> TempDir {
    let usual = [
        ("game/game.toml", RULES.into()),
        ("game/maps/one.toml", room("next = 'two'", "").into()),
        ("game/maps/two.toml", room("", "").into()),
        ("linux.tar.gz", tarred(&[("pilaster", linux_program(MARK))])),
    ];
    folder(&[&usual, more].concat())
}

/// Runs `pack`, which must succeed. Returns the archive and the report.
fn pack(folder: &TempDir, arguments: &str, out: &str) -> (Archive, String) {
    let (code, report, errors) = run(folder, &format!("pack {arguments} --out {out}"));
    assert_eq!(code, 0, "{report}{errors}");
    (read_archive(&folder.path().join(out)), report)
}

fn assert_refused(folder: &TempDir, arguments: &str, expected: &str) {
    let (code, _, errors) = run(folder, &format!("pack {arguments} --out refused.zip"));
    assert!(code == 1 && errors.contains(expected), "{arguments}: {errors}");
    assert!(!folder.path().join("refused.zip").exists());
}
