//! Runs xtask on a pretend machine: a PATH that holds only shell scripts.
#![cfg(target_os = "linux")]

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

const DEFAULT_CONFIG: &str = "# The default\n";

/// Plays on a machine that lacks CMake, and gives the exit code, the messages and the commands run.
fn play_without_cmake(manager: &str, installs: bool) -> (Option<i32>, String, String) {
    let machine = tempfile::tempdir().unwrap();
    let script = |name: &str, body: &str| {
        let path = machine.path().join(name);
        std::fs::write(&path, format!("#!/bin/sh\n{body}\n")).unwrap();
        std::fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    };
    ["cc", "c++", "make"].into_iter().for_each(|name| script(name, ""));
    script("id", "echo 1000");
    script("sudo", "printf 'sudo '; \"$@\"");
    script(manager, &format!("echo {manager} \"$@\"; {installs} && /bin/ln -sf cc \"$PATH/cmake\""));
    script("cargo", "echo cargo \"$@\"; [ \"$1\" = build ] || echo 'video.gamma = 2' >> \"$PILASTER_CONFIG\"");
    std::fs::write(machine.path().join("config.toml"), DEFAULT_CONFIG).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_xtask"))
        .args(["play", "--map", "x"])
        .env("PATH", machine.path())
        .env("CARGO", machine.path().join("cargo"))
        .env("CARGO_MANIFEST_DIR", machine.path().join("game/tools/xtask"))
        .env_remove("PILASTER_CONFIG")
        .output()
        .unwrap();
    // The pretend game changes a setting, which must not reach the default that the next build embeds.
    let read = |name: &str| std::fs::read_to_string(machine.path().join(name)).unwrap();
    assert_eq!(read("config.toml"), DEFAULT_CONFIG);
    assert!(!output.status.success() || read("my-config.toml") == format!("{DEFAULT_CONFIG}video.gamma = 2\n"));
    (output.status.code(), String::from_utf8(output.stderr).unwrap(), String::from_utf8(output.stdout).unwrap())
}

// One test, since a script being written while another thread forks cannot be run.
#[test]
fn what_is_missing_is_named_and_installed_before_playing() {
    for (manager, command) in [
        ("apt-get", "sudo apt-get update\nsudo apt-get install --yes --no-install-recommends cmake"),
        ("dnf", "sudo dnf install --assumeyes cmake"),
        ("pacman", "sudo pacman --sync --needed --noconfirm cmake"),
        ("brew", "brew install cmake"),
        ("winget", "winget install --exact --id Kitware.CMake"),
    ] {
        let (code, messages, commands) = play_without_cmake(manager, true);
        assert_eq!(code, Some(0), "{messages}");
        assert!(messages.starts_with("Missing: CMake."), "{messages}");
        assert_eq!(
            commands,
            format!("{command}\ncargo build --release\ncargo run --release --package pilaster -- --map x\n")
        );
    }
    for (manager, installs) in [("dnf", false), ("unheard-of", true)] {
        let (code, messages, commands) = play_without_cmake(manager, installs);
        assert_eq!(code, Some(1));
        assert!(messages.contains("please install CMake") && !commands.contains("cargo"), "{messages}");
    }
}
