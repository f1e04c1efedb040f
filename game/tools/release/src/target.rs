//! A platform to build for, and the cargo settings that it needs.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::workspace::{Workspace, cargo, output, run};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OperatingSystem {
    Linux,
    Windows,
    MacOs,
}

pub struct BuildTarget {
    pub triple: String,
    pub system: OperatingSystem,
    /// Cargo's target folder when cross-compiling, or `None` when building for the host.
    cross_folder: Option<PathBuf>,
    host_folder: PathBuf,
    builds_std: bool,
}

fn rustc(words: &[&str]) -> Result<String> {
    output(Command::new("rustc").args(words))
}

impl BuildTarget {
    pub fn own(workspace: &Workspace) -> Result<Self> {
        Self::named(&rustc(&["--print=host-tuple"])?, workspace)
    }

    /// Prepares to build for `triple`. If its standard library is missing, this installs it through rustup. If that
    /// fails, cargo will build the library from the toolchain's `rust-src`.
    pub fn named(triple: &str, workspace: &Workspace) -> Result<Self> {
        let system = match triple {
            _ if triple.contains("-linux-") => OperatingSystem::Linux,
            _ if triple.contains("-windows-") => OperatingSystem::Windows,
            _ if triple.ends_with("-darwin") => OperatingSystem::MacOs,
            _ => bail!("{triple} is no target of Linux, Windows or macOS; give one such as x86_64-pc-windows-gnu"),
        };
        let has_std =
            || rustc(&["--print=target-libdir", "--target", triple]).is_ok_and(|path| Path::new(&path).exists());
        let sources = Path::new(&rustc(&["--print=sysroot"])?).join("lib/rustlib/src/rust/library");
        if !has_std() {
            _ = Command::new("rustup").args(["target", "add", triple]).status();
        }
        let builds_std = !has_std();
        let host_folder = workspace.target_directory.clone();
        ensure!(
            !builds_std || sources.exists(),
            "this Rust has no standard library for {triple}; run `rustup target add {triple}`, or install rust-src"
        );
        let cross_folder = (triple != rustc(&["--print=host-tuple"])?).then(|| host_folder.join("cross"));
        let target = Self { triple: triple.to_owned(), system, cross_folder, host_folder, builds_std };
        if let Some(folder) = target.startup_folder() {
            std::fs::create_dir_all(&folder)?;
            for name in ["rsbegin", "rsend"] {
                let mut rustc = Command::new("rustc");
                rustc.env("RUSTC_BOOTSTRAP", "1").args(["--emit=obj", "-O", "--target", triple, "--out-dir"]);
                run(rustc.arg(&folder).arg(sources.join(format!("rtstartup/{name}.rs"))))?;
            }
        }
        Ok(target)
    }

    /// The folder for MinGW's two startup objects, `rsbegin` and `rsend`, if they have to be compiled here. Cargo does
    /// not build them when it builds the standard library.
    fn startup_folder(&self) -> Option<PathBuf> {
        let is_needed = self.builds_std && self.triple.ends_with("windows-gnu");
        Some(self.cross_folder.as_ref().filter(|_| is_needed)?.join("startup"))
    }

    /// Returns the name of the environment variable that sets cargo's option `key` for this target.
    pub fn variable(&self, key: &str) -> String {
        format!("CARGO_TARGET_{}_{key}", self.triple.to_uppercase().replace('-', "_"))
    }

    pub fn cargo(&self, task: &str) -> Command {
        let mut cargo = cargo();
        cargo.args([task, "--locked"]);
        if let Some(folder) = &self.cross_folder {
            cargo.args(["--target", &self.triple, "--target-dir"]).arg(folder).env("CARGO_PROFILE_DEV_DEBUG", "0");
        }
        if self.builds_std {
            cargo.arg("-Zbuild-std").env("RUSTC_BOOTSTRAP", "1");
        }
        if let Some(folder) = self.startup_folder() {
            cargo.env(self.variable("RUSTFLAGS"), format!("-L{}", folder.display()));
        }
        cargo
    }

    /// Returns the folder that holds cargo's output. `profile` is "debug" or "release".
    pub fn built(&self, profile: &str) -> PathBuf {
        self.cross_folder.as_ref().map_or(self.host_folder.clone(), |folder| folder.join(&self.triple)).join(profile)
    }
}

impl OperatingSystem {
    pub fn program(self) -> &'static str {
        if self == Self::Windows { "pilaster.exe" } else { "pilaster" }
    }

    pub fn library(self, package: &str) -> String {
        let name = package.replace('-', "_");
        match self {
            Self::Linux => format!("lib{name}.so"),
            Self::Windows => format!("{name}.dll"),
            Self::MacOs => format!("lib{name}.dylib"),
        }
    }
}
