//! `pilaster convert`, as a user runs it.

use tempfile::TempDir;

use crate::pictures::{gif_of, pcx, png_with_chunk, two_frame_gif};
use crate::studio::{greys, plain, png};
use crate::support::command_line::{assert_one_error, folder, run};
use crate::support::read_png;
use crate::support::wad::{self, wad};

#[derive(Debug, PartialEq)]
struct Indexed {
    width: usize,
    palette: Vec<u8>,
    pixels: Vec<Option<u8>>,
}

fn read(folder: &TempDir) -> Indexed {
    let bytes = std::fs::read(folder.path().join("out.png")).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut indices = vec![0; reader.output_buffer_size().unwrap()];
    assert_eq!(reader.next_frame(&mut indices).unwrap().color_type, png::ColorType::Indexed);
    let info = reader.info();
    let is_hole = |index: u8| info.trns.as_ref().is_some_and(|alphas| alphas.get(usize::from(index)) == Some(&0));
    let pixels = indices.into_iter().map(|index| (!is_hole(index)).then_some(index)).collect();
    Indexed { width: info.width as usize, palette: info.palette.as_ref().unwrap().to_vec(), pixels }
}

fn convert(folder: &TempDir, arguments: &str) -> Indexed {
    assert_eq!(run(folder, &format!("convert --out out.png {arguments}")), (0, String::new(), String::new()));
    read(folder)
}

fn raw_greys() -> Vec<u8> {
    greys().colours().as_flattened().to_vec()
}

/// A GIMP palette that was saved with a byte-order mark.
fn black_and_white() -> (&'static str, Vec<u8>) {
    ("two.gpl", "\u{feff}GIMP Palette\nName: two\n#\n  0   0   0\tblack\n255 255 255\twhite\n".into())
}

#[test]
fn frames_go_left_to_right_in_the_built_in_palette_or_a_given_one() {
    let folder = folder(&[("a.gif", two_frame_gif()), ("greys.pal", raw_greys())]);
    let expected = Indexed { width: 4, palette: raw_greys(), pixels: vec![Some(100), None, None, Some(200)] };
    assert_eq!(convert(&folder, "a.gif --palette greys.pal"), expected);
    let built_in = read_png(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/palette.png").as_ref()).2;
    assert_eq!(convert(&folder, "a.gif").palette, Vec::from_iter(built_in.iter().flat_map(|c| [c[0], c[1], c[2]])));
}

#[test]
fn a_palette_comes_from_any_file_that_holds_one() {
    let swatches = png(16, 16, |x, y| Some((y * 16 + x) as u8));
    let files = [
        ("a.png", plain(70)),
        ("game/palette.png", swatches.clone()),
        ("swatches.png", swatches),
        ("base.wad", wad(&wad::greys())),
        ("indexed.png", formats::encode_png(&[3], 1, &greys()).unwrap()),
        ("playpal.lmp", [raw_greys(), vec![1; 13 * 768]].concat()),
        ("three.act", [raw_greys(), vec![0, 3, 255, 255]].concat()),
        ("dark.pal", [&[10, 0, 0], &raw_greys()[3..]].concat()),
        ("text.pal", "JASC-PAL\r\n0100\r\n2\r\n255 0 0\r\n60 61 62\r\n".into()),
        ("table.gif", two_frame_gif()),
        ("table.pcx", pcx()),
        black_and_white(),
    ];
    let folder = folder(&files);
    let wholly_grey = ["game", "swatches.png", "base.wad", "indexed.png", "playpal.lmp", "dark.pal"];
    let others = [
        ("three.act", 2, [2; 3]),
        ("text.pal", 1, [60, 61, 62]),
        ("table.gif", 1, [100; 3]),
        ("table.pcx", 0, [30, 60, 90]),
        ("two.gpl", 0, [0; 3]),
    ];
    for (name, index, colour) in wholly_grey.map(|name| (name, 70, [70; 3])).into_iter().chain(others) {
        let found = convert(&folder, &format!("a.png --palette {name}"));
        assert_eq!((found.pixels[0], found.palette.as_chunks().0[usize::from(index)]), (Some(index), colour), "{name}");
    }
}

#[test]
fn bad_input_is_named_with_its_mend_and_replaces_nothing() {
    let folder = folder(&[
        ("a.png", png(3, 3, |_, _| Some(1))),
        ("out.png", plain(9)),
        ("own.pal", raw_greys()),
        ("notes.txt", "red".into()),
        ("maps.wad", wad(&[])),
        ("bad.gpl", "GIMP Palette\n1 2 300\n".into()),
        ("none.gpl", "GIMP Palette\n".into()),
        ("long.gif", gif_of(4096, &vec![(vec![0; 4096], 5); 3], false)),
    ]);
    for (arguments, expected) in [
        ("absent.png", "cannot read absent.png"),
        ("notes.txt", "notes.txt: this is not a GIF, JPEG, PNG or PCX picture"),
        ("long.gif", "long.gif: its 3 frames side by side are 12288 wide, and the limit is 8192"),
        ("a.png --palette notes.txt", "notes.txt: this is not a palette; give a game folder"),
        ("a.png --palette maps.wad", "maps.wad: this WAD has no PLAYPAL"),
        ("a.png --palette a.png", "a.png: this picture has no colour table"),
        ("a.png --palette bad.gpl", "bad.gpl:2: this is not a colour"),
        ("a.png --palette none.gpl", "none.gpl: this palette has 0 colours"),
    ] {
        assert_one_error(&folder, &format!("convert --out out.png {arguments}"), expected);
    }
    assert_one_error(&folder, "convert a.png --out own.pal", "own.pal: this file exists");
    assert_eq!(["convert a.png", "convert a.png --out new.gif"].map(|arguments| run(&folder, arguments).0), [2, 2]);
    assert_eq!(
        ["out.png", "own.pal"].map(|name| std::fs::read(folder.path().join(name)).unwrap()),
        [plain(9), raw_greys()]
    );
}

#[test]
fn with_every_colour_in_use_the_holes_take_the_one_least_missed() {
    let picture = png(256, 2, |x, y| (x != 77 || y == 0).then_some(x as u8));
    let folder = folder(&[("a.png", picture), ("greys.pal", raw_greys())]);
    let (code, _, warning) = run(&folder, "convert a.png --out out.png --palette greys.pal");
    assert!(code == 0 && warning.starts_with("warning: a.png: it uses all 256 colours"), "{warning}");
    let mut expected = Vec::from_iter((0..=255).chain(0..=255).map(Some));
    (expected[77], expected[256 + 77]) = (Some(76), None);
    assert_eq!(read(&folder).pixels, expected);
    assert_eq!(convert(&folder, "out.png --palette greys.pal").pixels, expected);
}

#[test]
fn dithering_keeps_a_shade_and_no_error_crosses_a_hole() {
    let beside = |left: u8| png(129, 64, move |x, _| [Some(left), None, Some(64)][(x.cmp(&64) as i8 + 1) as usize]);
    let folder = folder(&[("a.png", beside(100)), ("b.png", beside(200)), black_and_white()]);
    let right = |arguments: &str| {
        let pixels = convert(&folder, &format!("{arguments} --palette two.gpl")).pixels;
        Vec::from_iter(pixels.chunks(129).flat_map(|row| &row[65..]).map(|pixel| usize::from(pixel.unwrap())))
    };
    assert_eq!(right("a.png").iter().sum::<usize>(), 0);
    assert!(right("a.png --dither").iter().sum::<usize>().abs_diff(64 * 64 / 4) < 40);
    assert_eq!(right("a.png --dither"), right("b.png --dither"));
}

#[test]
fn dithering_leaves_what_does_not_move_still() {
    let frames = [0, 20, 40].map(|spot| (Vec::from_iter((0..64).map(|x| if x == spot { 30 } else { 100 })), 5));
    let folder = folder(&[("a.gif", gif_of(64, &frames, true)), black_and_white()]);
    let pixels = convert(&folder, "a.gif --palette two.gpl --dither").pixels;
    assert!(pixels.contains(&Some(0)) && pixels.contains(&Some(1)));
    for x in (0..64).filter(|x| x % 20 != 0) {
        assert_eq!([pixels[64 + x], pixels[128 + x]], [pixels[x]; 2]);
    }
}

#[test]
fn any_picture_keeps_its_holes_and_converts_a_second_time_to_itself() {
    let mut random = fastrand::Rng::with_seed(5);
    for round in 0..24 {
        let (width, height) = (random.usize(1..40), random.usize(1..40));
        let levels = Vec::from_iter((0..width * height).map(|_| (random.u8(..5) > 0).then(|| random.u8(..))));
        // Few levels, so that some colours come twice.
        let palette = Vec::from_iter((0..768).map(|_| random.u8(..6) * 51));
        let folder = folder(&[("a.png", png(width, height, |x, y| levels[y * width + x])), ("own.pal", palette)]);
        let flags = format!("--palette own.pal {}", ["", "--dither"][round % 2]);
        let first = convert(&folder, &format!("a.png {flags}"));
        assert!(first.pixels.iter().map(Option::is_some).eq(levels.iter().map(Option::is_some)));
        assert_eq!(convert(&folder, &format!("out.png {flags}")), first);
    }
}

#[test]
fn a_sprite_keeps_its_offsets() {
    let offsets = [0, 0, 0, 7, 255, 255, 255, 253];
    let folder = folder(&[("a.png", png_with_chunk(b"grAb", &offsets))]);
    convert(&folder, "a.png");
    let bytes = std::fs::read(folder.path().join("out.png")).unwrap();
    assert!(bytes.windows(12).any(|window| window == [&b"grAb"[..], &offsets].concat()));
}
