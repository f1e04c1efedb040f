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
        ("[video]\nsize = 'big'", "c.toml:2:8: \"big\" is not a size"),
        ("[video]\nvsync = 'yes'", "c.toml:2:9: `vsync` cannot be \"yes\"; use true or false"),
        ("[mouse]\nsensitivity = -1", "c.toml:2:15: `sensitivity` cannot be -1; use a number from 0 to 10"),
        ("[bindings]\nforward = [1]", "c.toml:2:11: expected names in quotes"),
        ("[input]\npreset = 'clasic'", "c.toml:2:10: `preset` cannot be \"clasic\"; use \"modern\" or \"classic\""),
        ("[video]\nvsync = true\nVSync = false", "c.toml:3:1: \"VSync\" is on line 2 already"),
        ("[bindings.forward]\nkey = 'I'", "expected names in quotes"),
        ("[bindings]\na.b = 'M'\n'a.b' = 'N'", "c.toml:3:1: a.b is bound at c.toml:2:7 already"),
        ("[[video]]", "c.toml:1:3: this is a table of settings; begin it with [video]"),
        (&format!("a = [{}]", "1,".repeat(5000)), "limit of 4096 keys"),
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

fn check(text: &str) -> (i32, String, String) {
    run(&folder(&[("c.toml", text.into())]), "config check c.toml")
}

#[test]
fn check_shows_what_is_set_in_any_spelling() {
    let (code, out, errors) = check("[Video]\n'Field Of View' = 100.0\n[BINDINGS]\nStrafe-Left = 'num pad 4'");
    assert_eq!((code, errors.as_str()), (0, ""));
    assert_eq!(
        out,
        "c.toml has no errors. It sets:\n  video.field_of_view = 100\n  bindings.strafe_left = [\"num pad 4\"]\n"
    );
    let names = "left-shift, LCtrl, Esc, Spacebar, ArrowUp, pgdn, Comma, -, Keypad -, KP_5, Left Mouse Button, mouse 4, \
        scroll up, ScrollLock, Mouse X+, Gamepad A, pad_dpad_up, PadRT, controller left x-, Joystick Button 12, joy axis 3+, Cmd";
    let (code, _, errors) = check(&format!("bindings.menu_clear = {:?}", Vec::from_iter(names.split(", "))));
    assert!(code == 0 && !errors.contains("no device"), "{errors}");
}

#[test]
fn check_fails_on_an_unknown_input_and_warns_of_clashes_and_stray_keys() {
    let (code, _, errors) = check("[bindings]\nforward = ['W', 'PadLeftTriger']");
    assert!(code == 1 && errors.contains("c.toml:2:11: no device has an input \"PadLeftTriger\", so it is ignored (did you mean \"PadLeftTrigger\"?)"), "{errors}");
    for (text, expected) in [
        ("bindings.menu = 'Return'", "is bound to both menu and menu_select"),
        ("[bindings]\nforward = 'd'", "c.toml:2:11: \"d\" is bound to both forward and strafe_right"),
        ("[bindings]\nscreenshot = 'Left Shift'", "c.toml:2:14: \"Shift\" is bound to both run and screenshot"),
        (
            "[video]\nsensitivity = 1",
            "c.toml:2:1: unknown key \"sensitivity\" is ignored; it belongs under [mouse] or [pad]",
        ),
    ] {
        let (code, _, errors) = check(text);
        assert!(code == 0 && errors.lines().count() == 1 && errors.contains(expected), "{errors}");
    }
    for text in
        ["bindings.run = 'W'", "bindings.menu_up = 'W'", "input.preset = 'classic'", "input.preset = 'raycaster'"]
    {
        assert_eq!(check(text).2, "", "{text}");
    }
}

#[test]
fn the_default_file_and_the_docs_have_every_action_and_key() {
    let (default, docs) = (include_str!("../../../config.toml"), include_str!("../../../docs/config.md"));
    let (code, out, _) = run(&folder(&[]), "config inputs");
    let actions = Vec::from_iter(out.lines().skip(1).take_while(|line| !line.is_empty()).map(str::trim));
    assert!(
        code == 0
            && actions.len() > 20
            && ["\"Left Shift\"", "\"WheelUp\"", "\"PadLeftTrigger\"", "\"JoyHat1Up\""]
                .iter()
                .all(|name| out.contains(name))
    );
    assert!(actions.iter().all(|action| default.contains(&format!("\n# {action}\n"))));
    let settings = default.split("[bindings]").next().unwrap().lines().filter(|line| !line.starts_with('#'));
    for (name, _) in settings.chain(actions).filter_map(|line| line.split_once(" = ")) {
        assert!(docs.contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
fn path_is_that_of_the_file_in_use() {
    let folder = folder(&[]);
    assert!(run(&folder, "config path").1.ends_with("empty.toml\n"));
    assert!(run(&folder, "config path --config c.toml").1.ends_with(&format!("{}c.toml\n", std::path::MAIN_SEPARATOR)));
}

#[test]
fn a_flag_before_a_command_is_explained() {
    let (code, _, errors) = run(&folder(&[]), "--config c.toml config path");
    assert!(code == 2 && errors.contains("flags go after the command"), "{errors}");
}
