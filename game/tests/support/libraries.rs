//! Builds real plugins: from Rust or C source, and the shipped ones.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

pub const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
pub const SHIPPED: [&str; 14] = [
    "camera",
    "compass",
    "damage",
    "debris",
    "flashlight",
    "fog",
    "footsteps",
    "hud",
    "minimap",
    "particles",
    "reskin",
    "screen",
    "weather",
    "wireframe",
];
/// The shipped plugins that change the game. `SHIPPED` has the others.
pub const SHIPPED_GAMEPLAY: [&str; 2] = ["grapple", "horde"];

pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn library_name(name: &str) -> String {
    format!("{DLL_PREFIX}{name}{DLL_SUFFIX}")
}

/// Where cargo has put the shipped plugins and the SDK, in a folder that the game does not search.
static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("plugins");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(REPOSITORY).args(["build", "--release", "--locked", "--target-dir"]).arg(&target);
    succeed(cargo.args(
        SHIPPED.iter().chain(&SHIPPED_GAMEPLAY).chain(&["api"]).map(|name| format!("--package=pilaster-{name}")),
    ));
    target.join("release")
});

pub fn shipped(name: &str) -> PathBuf {
    BUILT.join(library_name(&format!("pilaster_{name}")))
}

/// The config table that enables a plugin library.
pub fn table(name: &str, library: &Path, settings: &str) -> String {
    format!("[plugins.{name}]\nlibrary = {}\n{settings}\n", toml::Value::from(library.to_string_lossy().as_ref()))
}

/// The config tables of the plugins that the default config enables.
pub fn default_tables() -> String {
    ["particles", "minimap"].map(|name| table(name, &shipped(name), "")).concat()
}

/// Builds a Rust plugin. `source` has the SDK in scope and defines `Test`. The library is replaced as cargo does it.
pub fn rust(folder: &Path, name: &str, source: &str) -> PathBuf {
    let head = "#![forbid(unsafe_code)] use pilaster_api::plugin::*; pilaster_api::export_plugin!(Test);";
    rust_crate(folder, name, &format!("{head}\n{source}"))
}

/// Like `rust`, for the whole text of a plugin's `lib.rs`.
pub fn rust_crate(folder: &Path, name: &str, text: &str) -> PathBuf {
    let (file, draft, library) =
        (folder.join(format!("{name}.rs")), folder.join("draft"), folder.join(library_name(name)));
    std::fs::write(&file, text).unwrap();
    succeed(rustc(folder, name).arg("--crate-type=cdylib").arg("-o").arg(&draft));
    std::fs::rename(draft, &library).unwrap();
    library
}

/// Runs the tests of a plugin that `rust_crate` has built, and returns what they print.
pub fn run_unit_tests(folder: &Path, name: &str) -> String {
    let program = folder.join("unit-tests").with_extension(std::env::consts::EXE_EXTENSION);
    succeed(rustc(folder, name).arg("--test").arg("-o").arg(&program));
    succeed(&mut Command::new(program))
}

/// The command that compiles `NAME.rs` in `folder` with the SDK.
fn rustc(folder: &Path, name: &str) -> Command {
    let mut rustc = Command::new("rustc");
    rustc.current_dir(folder).env("CARGO_PKG_NAME", name).env("CARGO_PKG_DESCRIPTION", "A test");
    rustc.args(["--edition=2024", "-Cstrip=debuginfo", "--extern=pilaster_api", "-L"]).arg(&*BUILT);
    rustc.arg(if cfg!(debug_assertions) { "-Copt-level=0" } else { "-Copt-level=3" });
    rustc.arg(format!("{name}.rs"));
    rustc
}

/// `source` is compiled with the header that is in `include`, under the repository.
#[cfg(unix)]
pub fn c(folder: &Path, name: &str, include: &str, source: &str) -> PathBuf {
    let (file, library) = (folder.join(format!("{name}.c")), folder.join(library_name(name)));
    std::fs::write(&file, source).unwrap();
    let mut cc = Command::new("cc");
    cc.args(["-std=c99", "-pedantic", "-Wall", "-Werror", "-shared", "-fPIC", "-I"])
        .arg(Path::new(REPOSITORY).join(include));
    succeed(
        cc.args(cfg!(target_os = "macos").then_some("-Wl,-undefined,dynamic_lookup")).arg(file).arg("-o").arg(&library),
    );
    library
}
