//! Other people's maps.

use std::path::{Path, PathBuf};

use crate::freedoom::{library, random_camera};
use crate::support::pilaster;
use crate::support::test_scene::TestScene;

pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))).collect();
    assert!(!paths.is_empty());
    paths.sort();
    paths
}

pub fn maps(corpus: &Path, iwad: &Path) {
    let (mut random, mut drawn) = (fastrand::Rng::with_seed(3), 0);
    for path in files(&corpus.join("wads"), "wad") {
        let stacked = library(&[iwad, &path]);
        for name in library(&[&path]).map_names() {
            let mut stage = TestScene::new(stacked.load(Some(name)).unwrap());
            for number in 0..40 {
                let camera = random_camera(&mut stage.sim, number, &mut random);
                stage.draw_every_way(camera, [320, 200]);
            }
            drawn += 1;
        }
        compiles(&path);
    }
    assert!(drawn >= 60, "only {drawn} were drawn");
}

/// Loads each mod that has a DeHackEd patch, and begins its first map.
pub fn patches(corpus: &Path, iwad: &Path) {
    let mods = corpus.join("mods");
    let with_patches = ["d2twid.zip", "helion_lineeffect.zip", "woof_hockey.wad", "woof_mbfedit.wad"];
    for path in files(&mods, "deh").into_iter().chain(with_patches.map(|name| mods.join(name))) {
        let campaign = pilaster::tools::campaign(&[iwad.to_owned(), path.clone()], Default::default()).unwrap();
        // D2TWID also has lumps for other ports, such as ZMAPINFO.
        let mut warnings = campaign.library.ignored_lumps();
        warnings.retain(|warning| !warning.place.ends_with("D2TWID.wad"));
        assert_eq!(warnings, [], "{path:?}");
        let sim = campaign.start_without_pictures(campaign.library.first_map()).unwrap();
        if path.ends_with("d2twid.zip") {
            assert_eq!(sim.map().title, "1: loading bay");
        }
    }
}

/// Compiles a WAD, and checks that each map's saved BSP tree is the same as a newly built one.
pub fn compiles(path: &Path) {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.wad");
    let output = pilaster().arg("compile").arg(path).arg("--out").arg(&out).output().unwrap();
    assert!(output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("stale"), "{output:?}");
    let compiled = library(&[&out]);
    for name in library(&[path]).map_names() {
        let mut reading = compiled.read_map(Some(name)).unwrap();
        let restored = bsp::restore(&reading.map, &reading.saved_tree.unwrap());
        // Restoring drops the markers of bridges, which draw nothing, so the tree to compare is built without them.
        reading.map.bridges = None;
        assert!(restored.is_some() && restored == bsp::build(&reading.map, |_| {}).ok(), "{path:?} {name}");
    }
}
