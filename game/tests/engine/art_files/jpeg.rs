//! JPEG files.

use formats::{PaletteMapper, decode_picture};
use pilaster_api::Palette;
use world::Picture;

use crate::studio::{greys, load, plain};
use crate::support::command_line::{folder, run};
use crate::support::pictures::{BASELINE_JPEG, CMYK_JPEG, GREY_JPEG, PROGRESSIVE_JPEG, turned_jpeg};
use crate::support::read_png;

const RED: u8 = 1;
const GREEN: u8 = 2;
const BLUE: u8 = 4;
const WHITE: u8 = 7;

/// A palette in which each of an index's three low bits turns one channel on.
fn primaries() -> Palette {
    Palette::new(std::array::from_fn(|index| [1, 2, 4].map(|bit| if index & bit != 0 { 255 } else { 0 })))
}

fn decode(bytes: &[u8], palette: Palette) -> formats::Result<Picture> {
    Ok(decode_picture("photo", bytes, &mut PaletteMapper::new(palette))?.at(0).clone())
}

/// The top left, top right, bottom left and bottom right pixels.
fn corners(Picture { width, height, indices, .. }: &Picture) -> [u8; 4] {
    [0, width - 1, (height - 1) * width, height * width - 1].map(|at| indices[at])
}

#[test]
fn each_kind_of_jpeg_gives_its_colours() {
    for bytes in [BASELINE_JPEG, PROGRESSIVE_JPEG, CMYK_JPEG] {
        let picture = decode(bytes, primaries()).unwrap();
        assert_eq!((picture.width, picture.height, corners(&picture)), (32, 16, [RED, GREEN, BLUE, WHITE]));
    }
    for (level, luma) in corners(&decode(GREY_JPEG, greys()).unwrap()).into_iter().zip([76, 150, 29, 255]) {
        assert!(level.abs_diff(luma) <= 2, "{level} for {luma}");
    }
}

#[test]
fn a_photo_is_turned_upright() {
    let expected = [
        (32, [RED, GREEN, BLUE, WHITE]),
        (32, [GREEN, RED, WHITE, BLUE]),
        (32, [WHITE, BLUE, GREEN, RED]),
        (32, [BLUE, WHITE, RED, GREEN]),
        (16, [RED, BLUE, GREEN, WHITE]),
        (16, [BLUE, RED, WHITE, GREEN]),
        (16, [WHITE, GREEN, BLUE, RED]),
        (16, [GREEN, WHITE, RED, BLUE]),
    ];
    for (orientation, expected) in (1..).zip(expected) {
        let picture = decode(&turned_jpeg(orientation, orientation % 3 == 0), primaries()).unwrap();
        assert_eq!((picture.width, corners(&picture)), expected, "orientation {orientation}");
    }
}

#[test]
fn cut_and_oversized_jpegs_are_refused() {
    let with_size = |width: u16, height: u16| {
        let mut bytes = BASELINE_JPEG.to_vec();
        let frame_header = bytes.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
        bytes[frame_header + 5..][..4].copy_from_slice([height, width].map(u16::to_be_bytes).as_flattened());
        bytes
    };
    for (bytes, expected) in [
        (BASELINE_JPEG[..BASELINE_JPEG.len() - 20].to_vec(), "photo: cannot read this JPEG: it is cut short"),
        (PROGRESSIVE_JPEG[..PROGRESSIVE_JPEG.len() - 40].to_vec(), "it is cut short"),
        (with_size(20000, 16), "it is 20000x16, and the limits are 1x1 and 8192x8192"),
        (with_size(8192, 8192), "bytes cannot hold 8192x8192 pixels"),
    ] {
        let message = decode(&bytes, greys()).map(drop).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_game_reads_jpegs_and_prefers_the_png_that_was_made_from_one() {
    let wall_width = |files: &[(&str, Vec<u8>)]| {
        let loaded = load(crate::studio::ROOM, files, &[]).unwrap();
        let wall = loaded.map.textures.iter().position(|texture| texture.name == "wall").unwrap();
        loaded.art.textures[wall].at(0).width
    };
    assert_eq!(wall_width(&[("textures/Wall.JPEG", BASELINE_JPEG.into())]), 32);
    assert_eq!(wall_width(&[("textures/wall.jpg", BASELINE_JPEG.into()), ("textures/wall.png", plain(1))]), 1);
}

#[test]
fn convert_reads_a_jpeg() {
    let files = folder(&[("photo.jpg", turned_jpeg(6, true))]);
    assert_eq!(run(&files, "convert photo.jpg --out photo.png").0, 0);
    let (width, height, _) = read_png(&files.path().join("photo.png"));
    assert_eq!([width, height], [16, 32]);
}
