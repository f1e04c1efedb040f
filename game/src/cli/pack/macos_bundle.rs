//! Describes a macOS app bundle, and gives it an ad hoc signature.
//!
//! The linker signs only the program. macOS then looks for the seal over the rest of the bundle, and without one it
//! calls the app damaged. So the bundle is signed after it has been put together.
//!
//! `game/tools/release` includes this file too, for Pilaster's own download.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::archive::ArchiveEntry;

const SEAL: &str = "Contents/_CodeSignature/CodeResources";

/// A function that signs a library or a bundle in place.
pub type Signer<'a> = &'a dyn Fn(&Path) -> Result<()>;

/// The text of Info.plist. `program` is the name of the executable, and also of the icon's file without `.icns`.
pub fn info_plist(title: &str, identifier: &str, program: &str) -> String {
    let title = title.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    // The title goes in last, so that it may contain text that looks like a placeholder.
    include_str!("../../../packaging/Info.plist")
        .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
        .replace("@IDENTIFIER@", identifier)
        .replace("@PROGRAM@", program)
        .replace("@TITLE@", &title)
}

pub fn codesign(path: &Path) -> Result<()> {
    let output = Command::new("codesign").args(["--force", "--sign", "-"]).arg(path).output();
    let output = output.context("cannot run codesign, which only macOS has")?;
    ensure!(output.status.success(), "codesign failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(())
}

/// Replaces the entries in the folder `bundle` with signed ones, and adds the bundle's seal.
pub fn sign_bundle(bundle: &str, contents: &mut Vec<ArchiveEntry>, sign: Signer<'_>) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let is_in_bundle = |entry: &ArchiveEntry| Path::new(&entry.path).starts_with(bundle);
    for entry in contents.iter().filter(|entry| is_in_bundle(entry)) {
        let path = folder.path().join(&entry.path);
        std::fs::create_dir_all(path.parent().unwrap_or(&path))?;
        std::fs::write(&path, &entry.bytes)?;
        // The seal covers the plugins' signatures, so they are signed first.
        if entry.path.ends_with(".dylib") {
            sign(&path)?;
        }
    }
    sign(&folder.path().join(bundle))?;
    contents.push(ArchiveEntry::data(format!("{bundle}/{SEAL}"), []));
    for entry in contents.iter_mut().filter(|entry| is_in_bundle(entry)) {
        entry.bytes = std::fs::read(folder.path().join(&entry.path)).with_context(|| entry.path.clone())?;
    }
    Ok(())
}
