//! `cargo xtask play` and `cargo xtask test`: install what is missing, then do as they say.

mod manager;
mod needs;

use std::ffi::OsString;
use std::process::{Command, ExitCode, ExitStatus};

use anyhow::{Context, Result, ensure};
use manager::Manager;
use needs::{BUILDING, HEADERS, Need, TESTING};

const USAGE: &str =
    "usage: cargo xtask play [FILES AND FLAGS FOR THE GAME]\n       cargo xtask test [FLAGS FOR cargo test]";

fn main() -> ExitCode {
    let mut arguments = std::env::args_os().skip(1);
    let (testing, cargo_arguments): (bool, &[&str]) = match arguments.next().as_ref().and_then(|task| task.to_str()) {
        Some("play") => (false, &["run", "--release", "--package", "pilaster", "--"]),
        Some("test") => (true, &["test", "--workspace"]),
        Some("help" | "--help" | "-h") => {
            println!("{USAGE}");
            return ExitCode::SUCCESS;
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    let status = set_up(testing).and_then(|()| {
        let run = |command: &mut Command| command.status().context("cannot run cargo");
        // `cargo run` builds no plugins.
        let built = if testing { ExitStatus::default() } else { run(cargo().args(["build", "--release"]))? };
        if built.success() { run(cargo().args(cargo_arguments).args(arguments)) } else { Ok(built) }
    });
    match status {
        Ok(status) => ExitCode::from(status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1)),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn set_up(testing: bool) -> Result<()> {
    let missing = |needs: &[&'static Need]| needs.iter().copied().filter(|need| !(need.is_met)()).collect::<Vec<_>>();
    let (required, optional) = (missing(BUILDING), missing(if testing { TESTING } else { &[] }));
    let wanted = [required.as_slice(), &optional].concat();
    if wanted.is_empty() {
        return Ok(());
    }
    eprintln!("Missing: {}.", names(&wanted));
    let installed = Manager::find()
        .context("none of apt, dnf, pacman, brew and winget is here")
        .and_then(|manager| manager.install(&wanted));
    if let Err(error) = installed {
        eprintln!("Could not install them: {error:#}.");
    }
    let still_required = missing(&required);
    ensure!(still_required.is_empty(), "please install {}, and run this again", names(&still_required));
    let still_optional = missing(&optional);
    if !still_optional.is_empty() {
        eprintln!("The tests that need {} will be reported as ignored.", names(&still_optional));
    }
    if required.iter().any(|need| need.name == HEADERS.name) {
        // An SDL built before the headers came can open no window, and cargo would keep it.
        for profile in ["dev", "release"] {
            cargo().args(["clean", "--quiet", "--package", "sdl2-sys", "--profile", profile]).status()?;
        }
    }
    Ok(())
}

fn names(needs: &[&Need]) -> String {
    needs.iter().map(|need| need.name).collect::<Vec<_>>().join(", ")
}

fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| OsString::from("cargo")));
    if let Some(cmake) = needs::cmake_off_the_path() {
        cargo.env("CMAKE", cmake);
    }
    cargo
}
