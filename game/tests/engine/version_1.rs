//! What users stored with version 1. The save and the demos are opened in `saves` and `demos`.

use std::path::Path;

use formats::{File, FolderFile, Library};

use crate::support::command_line::{folder, run};
use crate::support::{pilaster, read_png};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1");

/// Each file in `root` and in its direct subfolders, with its path relative to `root`.
fn files(root: &Path) -> Vec<FolderFile> {
    let list = |folder: &Path| std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let paths = list(root).flat_map(|path| list(&path).chain([path])).filter(|path| path.is_file());
    Vec::from_iter(paths.map(|path| {
        let name = path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
        FolderFile { relative_path: name.clone(), file: File::new(name, std::fs::read(path).unwrap()) }
    }))
}

#[test]
fn the_game_and_the_config_open_with_no_warning() {
    let out = folder(&[]);
    let output = pilaster()
        .current_dir(FIXTURES)
        .args(["shot", "game", "--config", "config.toml", "--out"])
        .arg(out.path().join("a.png"))
        .output()
        .unwrap();
    assert_eq!((output.status.code(), String::from_utf8(output.stderr).unwrap()), (Some(0), String::new()));
    assert_eq!(read_png(&out.path().join("a.png")).0, 320);
}

#[test]
fn every_line_of_the_config_is_taken_up() {
    let text = include_str!("../fixtures/v1/config.toml");
    let (code, out, errors) = run(&folder(&[("c.toml", text.into())]), "config check c.toml");
    assert_eq!((code, errors.as_str()), (0, ""));
    for (key, _) in text.lines().skip(2).filter_map(|line| line.split_once(" = ")) {
        assert!(out.contains(&format!("{key} = ")), "{key}: {out}");
    }
}

#[test]
fn the_game_needs_nothing_of_the_built_in_one() {
    let mut library = Library::default();
    for (game, things) in [("game", 8), ("more", 12)] {
        library.add_folder(files(&Path::new(FIXTURES).join(game))).unwrap();
        for (map, sectors) in [("every-key", 2), ("fight", 6)] {
            let loaded = library.load(Some(map)).unwrap();
            assert_eq!(
                (loaded.warnings, loaded.map.sectors.len(), loaded.rules.things.len()),
                (vec![], sectors, things)
            );
        }
    }
    let sides = library.load(Some("sides")).unwrap().map.lines.into_iter().find(|line| line.back.is_some()).unwrap();
    assert!(sides.front.middle.zip(sides.back.unwrap().middle).is_some_and(|(front, back)| front != back));
}

#[test]
fn a_compiled_wad_opens_as_the_map_that_it_was_made_from() {
    let fixtures = Path::new(FIXTURES);
    let read = |files: &[&str], map| {
        let campaign = pilaster::tools::campaign(
            &Vec::from_iter(files.iter().map(|file| fixtures.join(file))),
            Default::default(),
        );
        campaign.unwrap().library.load(Some(map)).unwrap()
    };
    for (file, name, source) in [("fight.wad", "FIGHT", "fight"), ("every-key.wad", "MAP01", "every-key")] {
        let (compiled, source) = (read(&["game", file], name), read(&["game"], source));
        assert!(bsp::restore(&compiled.map, compiled.saved_tree.as_ref().unwrap()).is_some());
        assert_eq!(targets::describe_map(&compiled.map), targets::describe_map(&source.map));
    }
}

#[test]
fn the_built_in_game_has_every_name_that_it_lent() {
    let lent: toml::Table = include_str!("../fixtures/v1/built-in-names.toml").parse().unwrap();
    let rules: toml::Table = include_str!("../../../assets/game.toml").parse().unwrap();
    let files = files(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets")));
    let names =
        |part: &str| {
            lent[part].as_table().unwrap().iter().flat_map(|(kind, names)| {
                names.as_array().unwrap().iter().map(move |name| (kind, name.as_str().unwrap()))
            })
        };
    for (kind, name) in names("files") {
        let endings = [".", "-a.", "-1.", "-a-1."].map(|ending| format!("{kind}/{name}{ending}"));
        assert!(
            files.iter().any(|entry| endings.iter().any(|start| entry.relative_path.starts_with(start))),
            "{kind}/{name}"
        );
    }
    for (kind, name) in names("rules") {
        assert!(rules[kind].get(name).is_some(), "{kind}.{name}");
    }
}

#[test]
fn the_save_and_the_demo_open_after_their_map_is_edited() {
    use pilaster::tools::{sim, watch_demo};

    let game = files(&Path::new(FIXTURES).join("game"));
    let game =
        Vec::from_iter(game.iter().map(|entry| (format!("game/{}", entry.relative_path), entry.file.bytes.to_vec())));
    let mut contents = Vec::from_iter(game.iter().map(|(name, bytes)| (name.as_str(), bytes.clone())));
    contents.extend([
        ("c.toml", vec![]),
        ("game/maps/fight.toml", crate::journey::room("", "").replace("'exit", "'leave").into()),
        ("saves/game/quick.save", include_bytes!("../fixtures/v1/fight.save").into()),
        ("fight.demo", include_bytes!("../fixtures/v1/fight.demo").into()),
    ]);
    let mut rig = crate::rig::Rig::open(folder(&contents), "game", Some("fight"));
    assert_eq!(rig.sim().map().sectors.len(), 1);
    assert_eq!((rig.tap("F9").sim().map().sectors.len(), rig.sim().ticks()), (6, 60));
    let saved = rig.sim().hash();

    let mut demo = watch_demo(&rig.path("fight.demo"), &[rig.path("game")], &rig.path("c.toml")).unwrap();
    while sim(&demo).ticks() < 60 {
        assert!(demo.step(&mut rig.backend, std::time::Duration::from_millis(20)).unwrap().is_continue());
    }
    assert_eq!(sim(&demo).hash(), saved);
}
