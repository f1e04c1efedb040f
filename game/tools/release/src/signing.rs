//! Gives the macOS app bundle an ad hoc signature.
//!
//! The linker signs only the program. macOS then looks for the seal over the rest of the bundle, and without one it
//! calls the app damaged. So the bundle is signed after it has been put together.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::archive::ArchiveEntry;
use crate::workspace::run;

pub const BUNDLE: &str = "Pilaster.app";
const SEAL: &str = "Contents/_CodeSignature/CodeResources";

/// A function that signs a library or a bundle in place.
pub type Signer<'a> = &'a dyn Fn(&Path) -> Result<()>;

pub fn codesign(path: &Path) -> Result<()> {
    run(Command::new("codesign").args(["--force", "--sign", "-"]).arg(path))
        .context("the macOS download must be signed, so make it on macOS")
}

/// Replaces the bundle's entries with signed ones, and adds its seal.
pub fn sign_bundle(contents: &mut Vec<ArchiveEntry>, sign: Signer<'_>) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let is_in_bundle = |entry: &ArchiveEntry| Path::new(&entry.path).starts_with(BUNDLE);
    for entry in contents.iter().filter(|entry| is_in_bundle(entry)) {
        let path = folder.path().join(&entry.path);
        std::fs::create_dir_all(path.parent().unwrap_or(&path))?;
        std::fs::write(&path, &entry.bytes)?;
        // The seal covers the plugins' signatures, so they are signed first.
        if entry.path.ends_with(".dylib") {
            sign(&path)?;
        }
    }
    sign(&folder.path().join(BUNDLE))?;
    contents.push(ArchiveEntry { path: format!("{BUNDLE}/{SEAL}"), bytes: Vec::new(), is_program: false });
    for entry in contents.iter_mut().filter(|entry| is_in_bundle(entry)) {
        entry.bytes = std::fs::read(folder.path().join(&entry.path)).with_context(|| entry.path.clone())?;
    }
    Ok(())
}
