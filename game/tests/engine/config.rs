//! Finding and reading config.toml.

use crate::support::command_line::{assert_one_error, folder, run, shot};

#[test]
fn a_setting_counts_unless_a_flag_overrides_it() {
    let folder = folder(&[("c.toml", "\u{feff}[video]\r\nsize = '100X50'\r\nrenderer = 'GRID'\r\n".into())]);
    assert_eq!(shot(&folder, "--config c.toml").0, 100);
    assert_eq!(shot(&folder, "--config c.toml --size 90x50").0, 90);
}

#[test]
fn a_mistake_is_reported_with_its_line() {
    for (text, expected) in [
        ("[video]\nsize = 'big'", "c.toml:2:8: \"big\" is no size"),
        ("[video]\nvsync = 'yes'", "c.toml:2:9: invalid type"),
        ("[mouse]\nsensitivity = -1", "c.toml:2:15: -1 is past the limits"),
        ("[bindings]\nforward = [1]", "c.toml:2:11: expected names in quotes"),
        ("version = 9", "c.toml: this file is version 9"),
        (&"#".repeat((1 << 20) + 1), "limit of 1 MiB"),
    ] {
        assert_one_error(&folder(&[("c.toml", text.into())]), "shot --out a.png --config c.toml", expected);
    }
}

#[test]
fn an_unknown_key_is_a_warning_with_the_nearest_name() {
    let (code, _, errors) =
        run(&folder(&[("c.toml", "[bindings]\nforwards = 'I'".into())]), "shot --out a.png --config c.toml");
    assert_eq!(
        (code, errors.as_str()),
        (0, "warning: c.toml:2:1: unknown key \"forwards\" is ignored (did you mean \"forward\"?)\n")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn the_first_play_writes_the_default_and_later_ones_leave_it_alone() {
    let home = folder(&[]);
    let path = home.path().join("pilaster/config.toml");
    let play = || {
        crate::support::pilaster().env_remove("PILASTER_CONFIG").env("XDG_CONFIG_HOME", home.path()).output().unwrap()
    };
    play();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), include_str!("../../../config.toml"));
    std::fs::write(&path, "broken").unwrap();
    assert!(String::from_utf8(play().stderr).unwrap().contains("config.toml:1:"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "broken");
}
