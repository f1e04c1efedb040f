//! The crates keep to the design's flow, and ask for nothing that they do not use.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
/// What each internal crate may use, besides `pilaster-api`.
const ALLOWED: [(&str, &str); 12] = [
    ("audio", "world rustysynth"),
    ("bsp", "world"),
    ("check", "formats sim world"),
    ("editor", "bsp check formats raster render world egui toml toml_edit"),
    ("formats", "world gif gif-dispose hound midly pcx png serde strsim toml unicode-normalization"),
    ("plugin-host", "formats raster render world anyhow libloading log object tempfile"),
    ("raster", ""),
    ("render", "raster world"),
    ("sdl", "raster egui log sdl2 windows-sys"),
    ("sim", "world serde"),
    ("ui", "raster world textwrap"),
    ("world", "serde"),
];

fn entries(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    Vec::from_iter(Path::new(ROOT).join(folder).read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()))
}

/// Those of the workspace: a plugin of the user's own is not among them.
fn packages() -> Vec<PathBuf> {
    let plugins = crate::support::libraries::SHIPPED.map(|name| format!("plugins/{name}"));
    let named = ["engine-api".to_owned(), "game".to_owned()].into_iter().chain(plugins);
    [entries("game/crates"), entries("game/tools"), named.map(|name| Path::new(ROOT).join(name)).collect()].concat()
}

fn manifest(package: &Path) -> toml::Table {
    std::fs::read_to_string(package.join("Cargo.toml")).unwrap().parse().unwrap()
}

/// On any platform.
fn dependencies(package: &Path, kinds: &[&str]) -> BTreeSet<String> {
    let manifest = toml::Value::Table(manifest(package));
    let platforms = manifest.get("target").into_iter().flat_map(|platforms| platforms.as_table().unwrap().values());
    let tables = platforms.chain([&manifest]).flat_map(|table| kinds.iter().filter_map(|kind| table.get(kind)));
    tables.flat_map(|table| table.as_table().unwrap().keys().cloned()).collect()
}

/// With the modules that it borrows from other folders.
fn source(path: &Path) -> String {
    if path.extension().is_none_or(|extension| extension != "rs") {
        return entries(path).iter().map(|path| source(path)).collect();
    }
    let text = std::fs::read_to_string(path).unwrap();
    let borrowed = text.lines().filter_map(|line| line.strip_prefix("#[path = \"")?.strip_suffix("\"]"));
    String::from_iter(borrowed.map(|file| source(&path.with_file_name(file)))) + &text
}

#[test]
fn each_crate_keeps_to_its_allowed_dependencies() {
    for package in packages() {
        let (name, mut used) = (package.file_name().unwrap(), dependencies(&package, &["dependencies"]));
        used.remove("pilaster-api");
        if package.parent().unwrap().ends_with("crates") {
            let (_, allowed) = ALLOWED.iter().find(|(known, _)| name == *known).expect("a crate with no rule");
            used.retain(|own| !allowed.split(' ').any(|allowed| allowed == own));
        } else if name == "game" || package.parent().unwrap().ends_with("tools") {
            used.retain(|own| ["sdl2", "libloading"].contains(&own.as_str()));
        }
        assert!(used.is_empty(), "{name:?} may not use {used:?}");
    }
}

#[test]
fn every_dependency_is_used() {
    let mut unclaimed = manifest(Path::new(ROOT))["workspace"]["dependencies"].as_table().unwrap().clone();
    for package in packages() {
        for (kinds, parts) in [
            (&["dependencies"], &["src"][..]),
            (&["dev-dependencies"], &["src", "tests", "benches", "examples"]),
            (&["build-dependencies"], &["build.rs"]),
        ] {
            for name in dependencies(&package, kinds) {
                let path = format!("{}::", name.replace('-', "_"));
                let is_named = parts.iter().any(|part| source(&package.join(part)).contains(&path));
                assert!(is_named, "{} has no use for {name}", package.display());
                unclaimed.remove(&name);
            }
        }
    }
    assert!(unclaimed.is_empty(), "{unclaimed:?}");
}
