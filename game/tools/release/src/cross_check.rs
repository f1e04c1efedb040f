//! Checks other platforms from x86-64 Linux: tests Windows under Wine and ARM under qemu, and type-checks macOS.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail, ensure};
use serde_json::Value;

use crate::target::BuildTarget;
use crate::workspace::{Workspace, cargo, entries, output, run as succeed};

/// These tests start a compiler or an X server, and a program under Wine cannot wait for either.
const NOT_UNDER_WINE: [&str; 3] = ["plugins", "installed", "allocation"];
/// Under Wine 8, `remove_dir_all` tries for ever to remove a folder that is being watched, so this test would not end.
const REMOVES_A_WATCHED_FOLDER: &str = "a_file_is_still_watched_after_its_folders_are_removed_and_made_again";
const NEED_SDL: [&str; 2] = ["pilaster", "pilaster-sdl"];
const ARM_ROOT: &str = "/usr/aarch64-linux-gnu";
const QEMU: [&str; 3] = ["qemu-aarch64", "-L", ARM_ROOT];
/// C source for `ProcessPrng`. Rust programs import this function, and exit silently on Wine 8, which lacks it.
const PROCESS_PRNG: &str = "unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }";

/// Checks the named platforms, or all three if `platforms` is empty.
pub fn run(workspace: &Workspace, platforms: &[&str]) -> Result<()> {
    let platforms = if platforms.is_empty() { &["windows", "arm", "macos"] } else { platforms };
    let check = |platform: &&str| -> Result<fn(&Workspace) -> Result<()>> {
        Ok(match platform.to_lowercase().as_str() {
            "windows" => windows,
            "arm" => arm,
            "macos" => macos,
            _ => bail!("there is no platform {platform:?} to check; use windows, arm or macos"),
        })
    };
    let checks = platforms.iter().map(check).collect::<Result<Vec<_>>>()?;
    for check in checks {
        check(workspace)?;
    }
    println!("Passed: {}.", platforms.join(", "));
    Ok(())
}

fn windows(workspace: &Workspace) -> Result<()> {
    let target = BuildTarget::named("x86_64-pc-windows-gnu", workspace)?;
    let prefix = workspace.target_directory.join("cross/wine");
    let settings = [("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe="), ("WINEDEBUG", "-all")];
    let with_wine = |mut command: Command| {
        command.env("WINEPREFIX", &prefix).envs(settings).env_remove("DISPLAY");
        command
    };
    let wine = |program: &OsStr| {
        let mut wine = with_wine(Command::new("wine"));
        wine.arg(program);
        wine
    };
    let shim = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
    if !shim.exists() {
        std::fs::create_dir_all(&prefix)?;
        succeed(wine("wineboot".as_ref()).arg("--init"))?;
    }
    // Later versions of Wine include this DLL, so `wineboot` may have just installed it.
    if !shim.exists() {
        let source = prefix.join("prng.c");
        std::fs::write(&source, PROCESS_PRNG)?;
        succeed(Command::new("x86_64-w64-mingw32-gcc").arg(source).args(["-shared", "-ladvapi32", "-o"]).arg(shim))?;
    }

    let tests = test_flags(workspace, |_, test| !NOT_UNDER_WINE.contains(&test));
    succeed(target.cargo("build").args(product_flags(workspace)).args(["--lib", "--bins"]).args(&tests))?;
    let mut cargo_test = with_wine(target.cargo("test"));
    succeed(
        cargo_test
            .env(target.variable("RUNNER"), "wine")
            .args(product_flags(workspace))
            .arg("--no-fail-fast")
            .args(tests)
            .args(["--", "--skip", REMOVES_A_WATCHED_FOLDER]),
    )?;
    let program = target.built("debug").join(target.system.program());
    compare_demos(workspace, "Windows", || wine(program.as_os_str()))?;

    // Wait for Wine's server to exit. Otherwise the window test would reuse the desktop that has no display.
    succeed(with_wine(Command::new("wineserver")).arg("--wait"))?;
    let mut window = with_wine(cargo());
    window.env("PILASTER_WINDOWS_PROGRAM", &program);
    succeed(window.args(["test", "--workspace", "--test", "installed", "--", "under_wine"]))
}

fn arm(workspace: &Workspace) -> Result<()> {
    let target = BuildTarget::named("aarch64-unknown-linux-gnu", workspace)?;
    let cargo = |task: &str| {
        let mut cargo = target.cargo(task);
        cargo.env(target.variable("LINKER"), "aarch64-linux-gnu-gcc").env(target.variable("RUNNER"), QEMU.join(" "));
        // SDL must not find this machine's own libraries, or their headers.
        cargo.env("PKG_CONFIG_LIBDIR", "").env(format!("CFLAGS_{}", target.triple), format!("-isysroot {ARM_ROOT}"));
        cargo.args(product_flags(workspace));
        cargo
    };
    let tests = test_flags(workspace, |package, _| !NEED_SDL.contains(&package));
    succeed(cargo("build").arg("--bins").args(&tests))?;
    succeed(cargo("test").arg("--no-fail-fast").args(tests))?;
    compare_demos(workspace, "ARM", || {
        let mut qemu = Command::new(QEMU[0]);
        qemu.args(&QEMU[1..]).arg(target.built("debug").join(target.system.program()));
        qemu
    })
}

/// Type-checks for macOS, leaving out SDL and the C plugin, which cannot be compiled without Apple's SDK.
fn macos(workspace: &Workspace) -> Result<()> {
    let mut check = BuildTarget::named("aarch64-apple-darwin", workspace)?.cargo("check");
    succeed(check.args(product_flags(workspace)).args([
        "--exclude=pilaster-compass",
        "--no-default-features",
        "--all-targets",
    ]))
}

/// Returns the cargo flags that select every package except the tools.
fn product_flags(workspace: &Workspace) -> Vec<String> {
    let tools = workspace.packages_in("game/tools").map(|tool| format!("--exclude={}", tool.name));
    ["--workspace".to_owned()].into_iter().chain(tools).collect()
}

/// Returns the cargo flags that select tests outside the tools. `is_wanted` takes a package name and a test name.
fn test_flags(workspace: &Workspace, is_wanted: impl Fn(&str, &str) -> bool) -> Vec<String> {
    let tools = workspace.root.join("game/tools");
    let packages = workspace.packages.iter().filter(|package| !package.folder().starts_with(&tools));
    let parts = packages.flat_map(|package| package.targets.iter().map(move |part| (package, part)));
    let tests = parts.filter(|(package, part)| part.kind == ["test"] && is_wanted(&package.name, &part.name));
    tests.map(|(_, test)| format!("--test={}", test.name)).collect()
}

/// Checks that each of the episode's demos ends as it was recorded, and the same on `platform` as on Linux.
fn compare_demos(workspace: &Workspace, platform: &str, program: impl Fn() -> Command) -> Result<()> {
    // The build includes a test, so that cargo picks the features that the tests are built with.
    succeed(cargo().args(["build", "--workspace", "--bin=pilaster", "--test=installed"]))?;
    let replay = |mut program: Command, demo: &Path| -> Result<Value> {
        Ok(serde_json::from_str(&output(program.args(["replay", "--json"]).arg(demo))?)?)
    };
    let demos = entries(&workspace.root.join("assets/demos"))?;
    ensure!(!demos.is_empty(), "assets/demos is empty");
    for demo in demos {
        let here = replay(Command::new(workspace.target_directory.join("debug/pilaster")), &demo)?;
        let there = replay(program(), &demo)?;
        ensure!(
            here == there && here["as_recorded"] == true,
            "{}: on Linux {here}; on {platform} {there}",
            demo.display()
        );
        println!("{} ends in {} on Linux and on {platform}", here["map"], here["hash"]);
    }
    Ok(())
}
