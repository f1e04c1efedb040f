//! Other people's maps.

use std::path::{Path, PathBuf};

use crate::freedoom::{library, random_camera};
use crate::support::stage::Stage;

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
        match library(&[iwad, &path]).load(None) {
            Ok(loaded) => {
                let mut stage = Stage::new(loaded);
                for number in 0..40 {
                    let camera = random_camera(&mut stage.sim, number, &mut random);
                    stage.draw_every_way(camera, [320, 200]);
                }
                drawn += 1;
            }
            Err(error) => assert!(error.to_string().contains("format, which Pilaster does not read"), "{error}"),
        }
    }
    assert!(drawn >= 10, "only {drawn} were drawn");
}
