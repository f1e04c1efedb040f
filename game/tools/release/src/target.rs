//! A platform to build for, and how to get cargo to do so.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::workspace::{Workspace, cargo, output, run};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum System {
    Linux,
    Windows,
    MacOs,
}

pub struct Target {
    pub triple: String,
    pub system: System,
    /// Cargo's target folder, if this is not the platform that cargo runs on.
    cross_folder: Option<PathBuf>,
    own_folder: PathBuf,
    builds_std: bool,
}

fn rustc(words: &[&str]) -> Result<String> {
    output(Command::new("rustc").args(words))
}

impl Target {
    pub fn own(workspace: &Workspace) -> Result<Self> {
        Self::named(&rustc(&["--print=host-tuple"])?, workspace)
    }

    /// Installs its standard library through rustup; or failing that, has it built from the toolchain's `rust-src`.
    pub fn named(triple: &str, workspace: &Workspace) -> Result<Self> {
        let system = match triple {
            _ if triple.contains("-linux-") => System::Linux,
            _ if triple.contains("-windows-") => System::Windows,
            _ if triple.ends_with("-darwin") => System::MacOs,
            _ => bail!("{triple} is no target of Linux, Windows or macOS; give one such as x86_64-pc-windows-gnu"),
        };
        let has_std =
            || rustc(&["--print=target-libdir", "--target", triple]).is_ok_and(|path| Path::new(&path).exists());
        let sources = Path::new(&rustc(&["--print=sysroot"])?).join("lib/rustlib/src/rust/library");
        if !has_std() {
            _ = Command::new("rustup").args(["target", "add", triple]).status();
        }
        let (builds_std, own_folder) = (!has_std(), workspace.target_directory.clone());
        ensure!(
            !builds_std || sources.exists(),
            "this Rust has no standard library for {triple}; run `rustup target add {triple}`, or install rust-src"
        );
        let cross_folder = (triple != rustc(&["--print=host-tuple"])?).then(|| own_folder.join("cross"));
        let target = Self { triple: triple.to_owned(), system, cross_folder, own_folder, builds_std };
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

    /// For the two objects that MinGW's programs begin and end with, which cargo does not build with the standard library.
    fn startup_folder(&self) -> Option<PathBuf> {
        let is_needed = self.builds_std && self.triple.ends_with("windows-gnu");
        Some(self.cross_folder.as_ref().filter(|_| is_needed)?.join("startup"))
    }

    /// The name of one of cargo's settings for it.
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
        cargo.envs(self.startup_folder().map(|folder| (self.variable("RUSTFLAGS"), format!("-L{}", folder.display()))));
        cargo
    }

    /// Where cargo leaves what it has built: `profile` is "debug" or "release".
    pub fn built(&self, profile: &str) -> PathBuf {
        self.cross_folder.as_ref().map_or(self.own_folder.clone(), |folder| folder.join(&self.triple)).join(profile)
    }
}

impl System {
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
