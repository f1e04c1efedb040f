//! `cargo xtask play`, `test`, `package`, `cross-check` and `fuzz`. Each task first installs missing system packages.

mod manager;
mod needs;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus};

use anyhow::{Context, Result, anyhow, ensure};
use manager::PackageManager;
use needs::{FOR_BUILD, FOR_CROSS_CHECK, FOR_TESTS, HEADERS, Prerequisite};

const USAGE: &str = "usage: cargo xtask play [FILES AND FLAGS FOR THE GAME]
       cargo xtask test [FLAGS FOR cargo test]
       cargo xtask package [--target TRIPLE]
       cargo xtask cross-check [windows] [arm] [macos]
       cargo xtask fuzz TARGET [FLAGS FOR libFuzzer]";
const CONFIG_VARIABLE: &str = "PILASTER_CONFIG";
/// The cargo arguments that start the fuzzer. They turn the sanitizer off, because it needs a nightly compiler.
const FUZZ: &str = "fuzz run --sanitizer none --debug-assertions --codegen-units 16";
const FUZZ_LIMITS: [&str; 3] = ["-max_total_time=600", "-timeout=10", "-rss_limit_mb=2048"];

fn main() -> ExitCode {
    let mut arguments = std::env::args_os().skip(1);
    let status = match arguments.next().as_ref().and_then(|task| task.to_str()) {
        Some("play") => play(arguments),
        Some("test") => {
            set_up(&[], FOR_TESTS).and_then(|()| run(cargo().args(["test", "--workspace"]).args(arguments)))
        }
        Some(task @ "package") => release(task, &[], arguments),
        Some(task @ "cross-check") if cfg!(all(target_os = "linux", target_arch = "x86_64")) => {
            release(task, FOR_CROSS_CHECK, arguments)
        }
        Some("cross-check") => Err(anyhow!("cross-check runs on Linux on x86-64; here, use `cargo xtask test`")),
        Some("fuzz") if arguments.len() > 0 => fuzz(arguments),
        Some("help" | "--help" | "-h") => {
            println!("{USAGE}");
            return ExitCode::SUCCESS;
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    match status {
        Ok(status) => ExitCode::from(status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1)),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn play(arguments: impl Iterator<Item = OsString>) -> Result<ExitStatus> {
    set_up(&[], &[])?;
    // Build first, because `cargo run` does not build the plugins.
    let built = run(cargo().args(["build", "--release"]))?;
    if !built.success() {
        return Ok(built);
    }
    let mut game = cargo();
    if std::env::var_os(CONFIG_VARIABLE).is_none_or(|path| path.is_empty()) {
        game.env(CONFIG_VARIABLE, player_config()?);
    }
    run(game.args(["run", "--release", "--package", "pilaster", "--"]).args(arguments))
}

/// Returns the path of the player's settings in this checkout, and creates the file if it is missing. The menus must
/// not edit config.toml, because that file is compiled in as the default.
fn player_config() -> Result<PathBuf> {
    let package = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    let checkout = Path::new(&package).ancestors().nth(3).context("xtask is not in a checkout")?;
    let config = checkout.join("my-config.toml");
    if !config.exists() {
        std::fs::copy(checkout.join("config.toml"), &config)
            .with_context(|| format!("cannot write {}", config.display()))?;
    }
    Ok(config)
}

fn release(
    task: &str,
    needs: &[&'static Prerequisite],
    arguments: impl Iterator<Item = OsString>,
) -> Result<ExitStatus> {
    set_up(needs, &[])?;
    run(cargo().args(["run", "--package", "pilaster-release", "--", task]).args(arguments))
}

fn fuzz(mut arguments: impl Iterator<Item = OsString>) -> Result<ExitStatus> {
    set_up(&[], &[])?;
    let mut cargo = cargo();
    cargo.args(FUZZ.split(' ')).args(["--fuzz-dir", concat!(env!("CARGO_MANIFEST_DIR"), "/../../fuzz")]);
    run(cargo.args(arguments.next()).arg("--").args(FUZZ_LIMITS).args(arguments))
}

fn run(cargo: &mut Command) -> Result<ExitStatus> {
    cargo.status().context("cannot run cargo")
}

/// Installs whatever is missing of `required`, `optional` and the prerequisites that every build has.
fn set_up(required: &[&'static Prerequisite], optional: &[&'static Prerequisite]) -> Result<()> {
    let missing =
        |needs: &[&'static Prerequisite]| needs.iter().copied().filter(|need| !(need.is_met)()).collect::<Vec<_>>();
    let required = missing(&[FOR_BUILD, required].concat());
    let optional = missing(optional);
    let wanted = [required.as_slice(), &optional].concat();
    if wanted.is_empty() {
        return Ok(());
    }
    eprintln!("Missing: {}.", names(&wanted));
    let installed = PackageManager::find()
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
        // SDL cannot open a window if it was built before the headers were installed, and cargo would not rebuild it.
        for profile in ["dev", "release"] {
            cargo().args(["clean", "--quiet", "--package", "sdl2-sys", "--profile", profile]).status()?;
        }
    }
    Ok(())
}

fn names(needs: &[&Prerequisite]) -> String {
    needs.iter().map(|need| need.name).collect::<Vec<_>>().join(", ")
}

fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| OsString::from("cargo")));
    if let Some(cmake) = needs::cmake_off_the_path() {
        cargo.env("CMAKE", cmake);
    }
    cargo
}
