//! The system's package manager.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::needs::Prerequisite;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PackageManager {
    Apt,
    Dnf,
    Pacman,
    Brew,
    Winget,
}

impl PackageManager {
    pub const ALL: [Self; 5] = [Self::Apt, Self::Dnf, Self::Pacman, Self::Brew, Self::Winget];

    pub fn find() -> Option<Self> {
        Self::ALL.into_iter().find(|manager| which::which(manager.program()).is_ok())
    }

    fn program(self) -> &'static str {
        match self {
            Self::Apt => "apt-get",
            Self::Dnf => "dnf",
            Self::Pacman => "pacman",
            Self::Brew => "brew",
            Self::Winget => "winget",
        }
    }

    pub fn install(self, needs: &[&Prerequisite]) -> Result<()> {
        let packages: Vec<&str> =
            needs.iter().flat_map(|need| need.packages[self as usize].split_whitespace()).collect();
        ensure!(!packages.is_empty(), "{} has no package for them", self.program());
        let with_packages = |flags: &[&str]| self.run(&[flags, &packages].concat());
        match self {
            Self::Apt => {
                // The update fails if any one source is unreachable, but the packages may still install.
                if let Err(error) = self.run(&["update"]) {
                    eprintln!("Going on, though {error}.");
                }
                with_packages(&["install", "--yes", "--no-install-recommends"])
            }
            Self::Dnf => with_packages(&["install", "--assumeyes"]),
            Self::Pacman => with_packages(&["--sync", "--needed", "--noconfirm"]),
            Self::Brew => with_packages(&["install"]),
            Self::Winget => packages.iter().try_for_each(|package| self.run(&["install", "--exact", "--id", package])),
        }
    }

    fn run(self, arguments: &[&str]) -> Result<()> {
        let is_root = || Command::new("id").arg("-u").output().is_ok_and(|output| output.stdout.trim_ascii() == b"0");
        let sudo = matches!(self, Self::Apt | Self::Dnf | Self::Pacman) && !is_root();
        let mut words = if sudo { vec!["sudo"] } else { Vec::new() };
        words.push(self.program());
        words.extend(arguments);
        let line = words.join(" ");
        eprintln!("Running: {line}");
        let status = Command::new(words[0]).args(&words[1..]).env("DEBIAN_FRONTEND", "noninteractive").status();
        ensure!(status.with_context(|| format!("cannot run `{line}`"))?.success(), "`{line}` failed");
        Ok(())
    }
}
