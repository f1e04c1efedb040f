//! Collects the licences of everything that is linked into the program and the plugins into one text.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::workspace::{Package, Workspace, cargo, entries, output};

const PREFACE: &str =
    "Pilaster contains the work listed here, and Rust's standard library, which is under MIT OR Apache-2.0.
Some of the crates are used on only one system.
A crate that comes with no text of its own has its authors named beside it. Apache-2.0 and MIT are then as in
LICENSE-APACHE and LICENSE-MIT, and the Unlicense sets no terms.
The crates under MPL-2.0 are used unchanged. The source code of each is at https://crates.io/crates/NAME/VERSION.";
/// Third-party work that is bundled in a crate: the crate's name, and the folder that holds the work's licence.
const BUNDLED_WORKS: [(&str, &str); 4] = [
    ("sdl2-sys", "SDL"),
    ("sdl2-sys", "SDL/src/hidapi"),
    ("sdl2-sys", "SDL/src/video/yuv2rgb"),
    ("epaint_default_fonts", "fonts"),
];

/// The notices are a file in the project, because `pilaster pack` needs them inside a program that cargo alone has built.
pub const NOTICES_FILE: &str = "game/packaging/THIRD-PARTY-LICENSES.txt";
/// The notices cover the crates of all these platforms.
const TARGETS: [&str; 6] = [
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-pc-windows-gnu",
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
];

/// Writes the notices for the present dependencies.
pub fn write(workspace: &Workspace) -> Result<()> {
    let path = workspace.root.join(NOTICES_FILE);
    std::fs::write(&path, gather(workspace)?).with_context(|| format!("cannot write {}", path.display()))
}

/// Fails if the notices lack a crate that is linked on this platform.
pub fn check(workspace: &Workspace, triple: &str) -> Result<()> {
    let notices = std::fs::read_to_string(workspace.root.join(NOTICES_FILE)).context(NOTICES_FILE)?;
    for name in linked_crates(workspace, &[triple])? {
        ensure!(
            notices.contains(&format!("\n{name}: ")),
            "{NOTICES_FILE} lacks {name}; run `cargo run -p pilaster-release -- licences`"
        );
    }
    Ok(())
}

/// The name and version of each crate of other people's that is linked on any of these platforms.
fn linked_crates(workspace: &Workspace, triples: &[&str]) -> Result<BTreeSet<String>> {
    // When no package is named, `cargo tree` lists the dependencies of the program and the plugins.
    let mut command = cargo();
    command.args(["tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none"]);
    let tree = output(command.args(triples.iter().map(|triple| format!("--target={triple}"))))?;
    let mut linked = BTreeSet::new();
    for line in tree.lines() {
        let mut words = line.split(' ');
        if let (Some(name), Some(version)) = (words.next(), words.next())
            && !workspace.packages.iter().any(|own| own.name == name)
        {
            linked.insert(format!("{name} {version}"));
        }
    }
    Ok(linked)
}

fn gather(workspace: &Workspace) -> Result<String> {
    let linked = linked_crates(workspace, &TARGETS)?;
    let mut list = String::new();
    let mut texts = BTreeMap::<String, Vec<String>>::new();
    for package in Workspace::from_metadata(&TARGETS.map(|triple| ["--filter-platform", triple]).concat())?.packages {
        let name = format!("{} v{}", package.name, package.version);
        if !linked.contains(&name) {
            continue;
        }
        let terms = package.license.as_deref().unwrap_or("see its text");
        let files = files(&package)?;
        ensure!(
            !files.is_empty() || ["MIT", "Unlicense"].contains(&terms) || terms.contains("Apache-2.0"),
            "{name} is under {terms}, and comes with no text of that"
        );
        let authors = package.authors.iter().filter(|_| files.is_empty()).map(|author| format!("; {author}"));
        list += &format!("{name}: {terms}{}\n", String::from_iter(authors));
        for file in files {
            let text = std::fs::read_to_string(&file).with_context(|| format!("cannot read {}", file.display()))?;
            let place = format!("{name}, {}", file.strip_prefix(package.folder())?.display());
            texts.entry(text.trim().replace("\r\n", "\n")).or_default().push(place);
        }
    }
    let rule = "=".repeat(80);
    let texts = texts.iter().map(|(text, places)| format!("\n{rule}\n{}\n{rule}\n\n{text}\n", places.join("\n")));
    Ok(format!("{PREFACE}\n\n{list}{}", String::from_iter(texts)))
}

fn files(package: &Package) -> Result<Vec<PathBuf>> {
    let carried = BUNDLED_WORKS.iter().filter(|(name, _)| *name == package.name).map(|(_, folder)| *folder);
    let mut files = Vec::new();
    for folder in [""].into_iter().chain(carried) {
        files.extend(entries(&package.folder().join(folder))?.into_iter().filter(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            let is_terms = ["licen", "unlicen", "copy", "notice"].iter().any(|start| name.starts_with(start));
            // hidapi offers a choice of licences, and Pilaster does not choose the GPL.
            path.is_file() && !name.contains("gpl") && (is_terms || (folder == "fonts" && name.ends_with(".txt")))
        }));
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::target::BuildTarget;

    #[test]
    fn the_notices_name_every_crate_that_is_linked() {
        let workspace = Workspace::find().unwrap();
        check(&workspace, &BuildTarget::own(&workspace).unwrap().triple).unwrap();
    }
}
