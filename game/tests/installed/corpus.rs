//! Other people's pictures and maps.

use std::path::{Path, PathBuf};

use formats::{Mapper, decode_picture};
use pilaster_api::Palette;

use crate::freedoom::{library, random_camera};
use crate::support::read_png;
use crate::support::stage::Stage;

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))).collect();
    assert!(!paths.is_empty());
    paths.sort();
    paths
}

pub fn pictures(corpus: &Path) {
    let palette = Palette::new(std::array::from_fn(|index| {
        [(index >> 5) * 36, (index >> 2 & 7) * 36, (index & 3) * 85].map(|level| level as u8)
    }));
    let mut mapper = Mapper::new(palette.clone());
    let mut check_last_frame = |path: &Path, expected: &[[u8; 4]]| {
        let animation = decode_picture("picture", &std::fs::read(path).unwrap(), &mut mapper)
            .unwrap_or_else(|error| panic!("{path:?}: {error}"));
        let frame = animation.frames().last().unwrap();
        let found = frame.indices.iter().zip(&frame.opaque).map(|(&index, opaque)| opaque.then_some(index));
        assert!(
            found.eq(expected
                .iter()
                .map(|&[red, green, blue, alpha]| (alpha >= 128).then(|| palette.nearest([red, green, blue])))),
            "{path:?}"
        );
    };
    for path in [files(&corpus.join("pcx"), "pcx"), files(&corpus.join("png"), "png")].concat() {
        check_last_frame(&path, &read_png(&path.with_extension("png")).2);
    }
    for path in files(&corpus.join("gif/pygif"), "gif") {
        let description = std::fs::read_to_string(path.with_extension("conf")).unwrap();
        let expected = description.lines().filter_map(|line| line.strip_prefix("pixels = ")).next_back().unwrap();
        check_last_frame(&path, std::fs::read(path.with_file_name(expected)).unwrap().as_chunks().0);
    }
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
