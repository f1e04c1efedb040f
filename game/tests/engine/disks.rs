//! Where the game keeps its files, and what it does when it cannot write them.

use std::path::PathBuf;
use std::process::Command;

use pilaster::Options;

use crate::rig::Rig;
use crate::support::command_line::folder;

const HOME: &str = "PILASTER_TEST_HOME";

/// Runs one of these tests again in a child process with its own environment, after the shell commands in `setting`.
fn again(test: &str, setting: &str, home: &std::path::Path) {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setting}; exec \"$0\" --exact disks::{test}")]).arg(std::env::current_exe().unwrap());
    let output = shell.env(HOME, home).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains("ok. 1 passed"), "{said}");
}

#[test]
fn on_a_full_disk_each_write_fails_with_a_message_and_play_goes_on() {
    if let Some(home) = std::env::var_os(HOME).map(PathBuf::from) {
        let options = Options::default().with_file(home.join("game")).with_config(home.join("c.toml"));
        let mut rig = Rig::with_options(folder(&[]), &options.with_map("one"));
        rig.resize([1600, 400]);
        for (key, file) in [("F5", "quick.save"), ("F12", "pilaster-0001.png"), ("F2", "c.toml")] {
            rig.tap(key).frames(1, 0);
            assert!(rig.shows(&format!("{file}: File too large")), "{file}");
        }
        assert!(rig.press("E").press("E").shows("auto-two.save: File too large"));
        assert!(rig.sim().map().name == "two" && rig.sim().ticks() > 0);
        return;
    }
    let mut rig = Rig::journey("", "", Some("one"));
    rig.tap("F5");
    let kept = || ["c.toml", "saves/game/quick.save"].map(|name| std::fs::read(rig.path(name)).unwrap());
    let before = kept();
    // With its signal ignored, a limit on a file's size fails each write as a full disk does.
    let test = "on_a_full_disk_each_write_fails_with_a_message_and_play_goes_on";
    again(test, "trap '' XFSZ; ulimit -f 0", rig.folder.path());
    assert_eq!(kept(), before);
    let count = |name| std::fs::read_dir(rig.path(name)).unwrap().count();
    assert_eq!((count("saves/game"), count("screenshots")), (2, 0), "the save and game.json");
}

#[test]
fn with_the_usual_config_saves_and_screenshots_go_to_the_usual_data_folder() {
    if let Some(home) = std::env::var_os(HOME).map(PathBuf::from) {
        let options = Options::default().with_config(home.join(".config/pilaster/config.toml"));
        Rig::with_options(folder(&[]), &options.with_map("temple")).tap("F5 F12");
        return;
    }
    let home = folder(&[(".config/pilaster/config.toml", vec![])]);
    let test = "with_the_usual_config_saves_and_screenshots_go_to_the_usual_data_folder";
    again(test, &format!("unset XDG_CONFIG_HOME XDG_DATA_HOME; export HOME=\"${HOME}\""), home.path());
    for name in ["saves/built-in/quick.save", "screenshots/pilaster-0001.png"] {
        assert!(home.path().join(".local/share/pilaster").join(name).exists(), "{name}");
    }
}
