//! The crates depend on each other only as the architecture allows, and have no unused dependencies.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
/// What each internal crate may use, besides `pilaster-api`.
const ALLOWED: [(&str, &str); 15] = [
    ("audio", "world oplon rustysynth"),
    ("bsp", "world"),
    ("check", "formats sim world"),
    ("codecs", "world gif gif-dispose hound midly pcx png serde symphonia toml zune-jpeg"),
    ("editor", "bsp check formats raster render session world egui toml toml_edit"),
    ("formats", "codecs world flate2 serde strsim toml unicode-normalization"),
    ("plugin-host", "formats raster watch anyhow libloading log object tempfile"),
    ("raster", ""),
    ("render", "bsp raster world log"),
    ("sdl", "raster egui log sdl2 windows-sys"),
    ("session", "formats sim world anyhow base64 etcetera flate2 include_dir log serde serde_json sha2 tempfile zip"),
    ("sim", "world serde"),
    ("ui", "raster textwrap"),
    ("watch", "log notify"),
    ("world", "serde"),
];

fn entries(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    Vec::from_iter(Path::new(ROOT).join(folder).read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()))
}

/// The folders of the workspace's packages. A user's own plugin is not among them.
fn packages() -> Vec<PathBuf> {
    use crate::support::libraries::{SHIPPED, SHIPPED_GAMEPLAY};
    let plugins = SHIPPED.iter().chain(&SHIPPED_GAMEPLAY).map(|name| format!("plugins/{name}"));
    let named = ["engine-api".to_owned(), "game".to_owned()].into_iter().chain(plugins);
    [entries("game/crates"), entries("game/tools"), named.map(|name| Path::new(ROOT).join(name)).collect()].concat()
}

fn manifest(package: &Path) -> toml::Table {
    std::fs::read_to_string(package.join("Cargo.toml")).unwrap().parse().unwrap()
}

/// The names of a package's dependencies of the given kinds, on any platform.
fn dependencies(package: &Path, kinds: &[&str]) -> BTreeSet<String> {
    let manifest = toml::Value::Table(manifest(package));
    let platforms = manifest.get("target").into_iter().flat_map(|platforms| platforms.as_table().unwrap().values());
    let tables = platforms.chain([&manifest]).flat_map(|table| kinds.iter().filter_map(|kind| table.get(kind)));
    tables.flat_map(|table| table.as_table().unwrap().keys().cloned()).collect()
}

/// The Rust source text under `path`, with the modules that it includes from other folders.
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

#[test]
fn the_hud_the_renderers_and_the_sound_see_the_game_only_through_the_public_traits() {
    let private_doors = ["sim::", "session::", "sdl::", "crate::app", "pilaster::", "WorldSource"];
    for part in ["game/crates/ui/src", "game/crates/render/src", "game/crates/audio/src", "game/src/sound/mod.rs"] {
        let source = source(&Path::new(ROOT).join(part));
        assert!(!source.is_empty(), "{part} has moved");
        for door in private_doors {
            assert!(!source.contains(door), "{part} uses {door}");
        }
    }

    // The overlays' crate depends on none of the engine's data, as `ALLOWED` says, and uses nothing hidden.
    let overlays = source(&Path::new(ROOT).join("game/crates/ui/src"));
    assert!(!overlays.contains("pilaster_api::host"));

    // The application reaches the drawing code only through the `WorldRenderer` trait.
    let application = source(&Path::new(ROOT).join("game/src"));
    for inner in ["Materials", "Visibility", "render::Renderer;", "Extras"] {
        assert!(!application.contains(inner), "game/src uses {inner}");
    }
}

#[test]
fn the_application_keeps_its_parts_in_folders() {
    let loose_files = Vec::from_iter(entries("game/src").into_iter().filter(|path| path.is_file()));
    assert!(loose_files.len() <= 8, "{loose_files:?}");
}
