//! Other people's pictures, through `pilaster convert`.

use std::path::Path;

use formats::{PaletteMapper, decode_picture};
use pilaster_api::Palette;

use crate::corpus::files;
use crate::support::command_line::{folder, run};
use crate::support::read_png;

type Pixels = Vec<[u8; 4]>;

fn solid(pixel: &[u8; 4]) -> Option<[u8; 3]> {
    pixel.first_chunk().copied().filter(|_| pixel[3] >= 128)
}

/// Converts with the picture's own colours as the palette, so none is rounded. Too many colours take several runs.
fn check(path: &Path, [width, height]: [usize; 2], frames: &[Pixels]) {
    let rows = (0..height).flat_map(|y| frames.iter().map(move |frame| &frame[y * width..][..width]));
    let expected = Vec::from_iter(rows.flatten().map(solid));
    let colours = Vec::from_iter(std::collections::BTreeSet::from_iter(expected.iter().flatten().copied()));
    assert!(!colours.is_empty(), "{path:?}");
    for some in colours.chunks(255) {
        let palette = some.iter().cycle().take(256).flatten().copied().collect();
        let folder = folder(&[("picture", std::fs::read(path).unwrap()), ("own.pal", palette)]);
        let outcome = run(&folder, "convert picture --out out.png --palette own.pal");
        assert_eq!(outcome, (0, String::new(), String::new()), "{path:?}");
        let (found_width, found_height, found) = read_png(&folder.path().join("out.png"));
        assert_eq!([found_width, found_height], [width * frames.len(), height], "{path:?}");
        for (found, expected) in found.iter().map(solid).zip(&expected) {
            let is_elsewhere = expected.is_some_and(|colour| !some.contains(&colour));
            assert!(if is_elsewhere { found.is_some() } else { found == *expected }, "{path:?}");
        }
    }
}

pub fn decode_to_their_expected_pixels(corpus: &Path) {
    for path in [files(&corpus.join("pcx"), "pcx"), files(&corpus.join("png"), "png")].concat() {
        let (width, height, pixels) = read_png(&path.with_extension("png"));
        check(&path, [width, height], &[pixels]);
    }
    let mut mapper = PaletteMapper::new(Palette::new([[0; 3]; 256]));
    for path in files(&corpus.join("gif/pygif"), "gif") {
        let description = std::fs::read_to_string(path.with_extension("conf")).unwrap();
        let values =
            |key: &'static str| description.lines().filter_map(move |line| line.strip_prefix(key)?.strip_prefix(" = "));
        let size = ["width", "height"].map(|key| values(key).next().unwrap().parse().unwrap());
        let frame = |name| std::fs::read(path.with_file_name(name)).unwrap().as_chunks().0.to_vec();
        check(&path, size, &Vec::from_iter(values("pixels").map(frame)));

        let animation = decode_picture("picture", &std::fs::read(&path).unwrap(), &mut mapper).unwrap();
        let mut expected_end = 0;
        for (delay, (_, end)) in values("delay").zip(animation.into_timed_frames()) {
            expected_end += 10 * delay.parse::<u64>().unwrap();
            assert_eq!(end, expected_end, "{path:?}");
        }
    }
}
