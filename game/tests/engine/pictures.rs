//! GIF, PCX and PNG files, mapped to a palette.

use formats::{Mapper, decode_picture};
use world::Animation;

use crate::studio::{greys, png};

/// Two pixels: the first is 100 for 200 ms, and then the second is 200 for 500 ms.
pub fn two_frame_gif() -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), 2, 1, &[9, 9, 9, 100, 100, 100, 200, 200, 200]).unwrap();
    for (pixels, delay) in [([1, 0], 20), ([0, 2], 50)] {
        let frame = gif::Frame::from_indexed_pixels(2, 1, pixels, Some(0));
        encoder.write_frame(&gif::Frame { delay, dispose: gif::DisposalMethod::Background, ..frame }).unwrap();
    }
    encoder.into_inner().unwrap()
}

pub fn pcx() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = pcx::WriterPaletted::new(&mut bytes, (3, 1), (72, 72)).unwrap();
    writer.write_row(&[1, 0, 1]).unwrap();
    writer.write_palette(&[30, 60, 90, 200, 200, 200]).unwrap();
    bytes
}

fn decode(bytes: &[u8]) -> formats::Result<Animation> {
    decode_picture("art", bytes, &mut Mapper::new(greys()))
}

fn pixels(bytes: &[u8]) -> Vec<Vec<Option<u8>>> {
    let animation = decode(bytes).unwrap();
    animation
        .frames()
        .map(|frame| frame.indices.iter().zip(&frame.opaque).map(|(&index, opaque)| opaque.then_some(index)).collect())
        .collect()
}

#[test]
fn each_format_gives_its_frames_holes_and_nearest_colours() {
    assert_eq!(pixels(&two_frame_gif()), [[Some(100), None], [None, Some(200)]]);
    assert_eq!(pixels(&pcx()), [[Some(200), Some(60), Some(200)]]);
    assert_eq!(pixels(&png(2, 1, |x, _| (x == 1).then_some(42))), [[None, Some(42)]]);
}

#[test]
fn a_gif_frame_is_cropped_to_the_picture() {
    let mut encoder = gif::Encoder::new(Vec::new(), 2, 1, &[9, 9, 9, 100, 100, 100]).unwrap();
    for left in [1, 5] {
        encoder.write_frame(&gif::Frame { left, ..gif::Frame::from_indexed_pixels(2, 2, [1, 0, 0, 0], None) }).unwrap();
    }
    assert_eq!(pixels(&encoder.into_inner().unwrap()), [[None, Some(100)]; 2]);
}

#[test]
fn foreign_cut_and_oversized_pictures_are_refused_by_name() {
    let mut long_gif = gif::Encoder::new(Vec::new(), 8192, 8192, &[0; 6]).unwrap();
    (0..5).for_each(|_| long_gif.write_frame(&gif::Frame::from_indexed_pixels(1, 1, [0], None)).unwrap());
    for (bytes, expected) in [
        (b"\xff\xd8\xff\xe0 JFIF".to_vec(), "art: this is not a GIF, PNG or PCX picture"),
        (png(9, 9, |_, _| Some(1))[..50].to_vec(), "art: cannot read this PNG"),
        (two_frame_gif()[..30].to_vec(), "art: cannot read this GIF"),
        (pcx()[..129].to_vec(), "art: cannot read this PCX"),
        (png(8193, 1, |_, _| Some(1)), "it is 8193x1, and the limits are 1x1 and 8192x8192"),
        (long_gif.into_inner().unwrap(), "limit of 256 Mi pixels"),
    ] {
        let message = decode(&bytes).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
