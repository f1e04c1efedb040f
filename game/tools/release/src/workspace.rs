//! The project's cargo metadata, and helpers that run programs in the project.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Workspace {
    #[serde(rename = "workspace_root")]
    pub root: PathBuf,
    pub target_directory: PathBuf,
    pub packages: Vec<Package>,
}

#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    pub version: String,
    pub license: Option<String>,
    pub authors: Vec<String>,
    pub targets: Vec<CargoTarget>,
    manifest_path: PathBuf,
}

/// A cargo target: a library, program or test.
#[derive(Deserialize)]
pub struct CargoTarget {
    pub name: String,
    pub kind: Vec<String>,
}

impl Workspace {
    /// Reads the metadata of the project's own packages, without their dependencies.
    pub fn find() -> Result<Self> {
        Self::from_metadata(&["--no-deps"])
    }

    pub fn from_metadata(flags: &[&str]) -> Result<Self> {
        Ok(serde_json::from_str(&output(cargo().args(["metadata", "--format-version=1", "--locked"]).args(flags))?)?)
    }

    pub fn packages_in(&self, folder: &str) -> impl Iterator<Item = &Package> {
        let folder = self.root.join(folder);
        self.packages.iter().filter(move |package| package.folder().starts_with(&folder))
    }
}

impl Package {
    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }
}

/// Returns a cargo command that runs in the project's root folder.
pub fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| OsString::from("cargo")));
    cargo.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../.."));
    cargo
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    ensure!(status.success(), "{} failed", command_line(command));
    Ok(())
}

pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {}", command.get_program().display()))?;
    ensure!(output.status.success(), "{} failed", command_line(command));
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

fn command_line(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    format!("`{}`", Vec::from_iter(words.map(|word| word.to_string_lossy())).join(" "))
}

/// Lists the files and folders directly inside `folder`, sorted by name.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = std::fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths = listing.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
