//! GIF, PCX and PNG files, mapped to a palette.

use formats::{PaletteMapper, decode_picture};
use world::Animation;

use crate::studio::{greys, png};

/// A GIF of two pixels: the first is grey level 100 for 200 ms, and then the second is level 200 for 500 ms.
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

/// A GIF in which each frame is one row of grey levels, with its own delay.
pub fn gif_of(width: u16, frames: &[(Vec<u8>, u16)], loops: bool) -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), width, 1, greys().colours().as_flattened()).unwrap();
    if loops {
        encoder.set_repeat(gif::Repeat::Infinite).unwrap();
    }
    for (levels, delay) in frames.iter().cloned() {
        encoder.write_frame(&gif::Frame { delay, ..gif::Frame::from_indexed_pixels(width, 1, levels, None) }).unwrap();
    }
    encoder.into_inner().unwrap()
}

/// A PNG of 4x2 pixels with one extra chunk.
pub fn png_with_chunk(name: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, 4, 2).write_header().unwrap();
    writer.write_chunk(png::chunk::ChunkType(*name), data).unwrap();
    writer.write_image_data(&[0; 8]).unwrap();
    writer.finish().unwrap();
    bytes
}

fn pcx_header([width, height]: [usize; 2], [bits, planes]: [usize; 2], line_bytes: usize, table: &[u8]) -> Vec<u8> {
    let mut header = vec![0; 128];
    header[..4].copy_from_slice(&[10, 5, 1, bits as u8]);
    for (at, word) in [(8, width - 1), (10, height - 1), (66, line_bytes)] {
        header[at..][..2].copy_from_slice(&(word as u16).to_le_bytes());
    }
    header[16..][..table.len()].copy_from_slice(table);
    header[65] = planes as u8;
    header
}

fn decode(bytes: &[u8]) -> formats::Result<Animation> {
    decode_picture("art", bytes, &mut PaletteMapper::new(greys()))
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
        encoder
            .write_frame(&gif::Frame { left, delay: 5, ..gif::Frame::from_indexed_pixels(2, 2, [1, 0, 0, 0], None) })
            .unwrap();
    }
    assert_eq!(pixels(&encoder.into_inner().unwrap()), [[None, Some(100)]; 2]);
}

#[test]
fn foreign_cut_and_oversized_pictures_are_refused_by_name() {
    let mut long_gif = gif::Encoder::new(Vec::new(), 8192, 8192, &[0; 6]).unwrap();
    let dot = gif::Frame { delay: 5, ..gif::Frame::from_indexed_pixels(1, 1, [0], None) };
    (0..5).for_each(|_| long_gif.write_frame(&dot).unwrap());
    for (bytes, expected) in [
        (b"RIFF    WEBPVP8 ".to_vec(), "art: this is not a GIF, JPEG, PNG or PCX picture"),
        (b"\xff\xd8\xff\xe0 JFIF".to_vec(), "art: cannot read this JPEG"),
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

#[test]
fn a_size_that_the_file_is_too_short_to_fill_is_refused_before_it_is_unpacked() {
    let mut png = Vec::new();
    let mut writer = png::Encoder::new(&mut png, 8192, 8192).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0x78, 1]).unwrap();
    drop(writer);
    let pcx = [pcx_header([8192; 2], [8, 3], 8192, &[]), vec![255, 0]].concat();
    let gif = b"GIF89a\0\x20\0\x20\x80\0\0abcdef,\0\0\0\0\0\x20\0\x20\0\x02\x02\x44\x01\0;".to_vec();
    for bytes in [png, pcx, gif] {
        let message = decode(&bytes).unwrap_err().to_string();
        assert!(message.contains(&format!("{} bytes cannot hold 8192x8192 pixels", bytes.len())), "{message}");
    }
}

#[test]
fn a_gif_image_with_no_delay_is_part_of_the_next_frame_unless_a_loop_has_no_delays() {
    for (delays, loops, expected) in [
        ([0, 5, 5], true, &[2, 3][..]),
        ([5, 0, 0], true, &[1, 3]),
        ([0, 0, 0], false, &[3]),
        ([0, 0, 0], true, &[1, 2, 3]),
    ] {
        let frames = Vec::from_iter((1..).zip(delays).map(|(level, delay)| (vec![level], delay)));
        assert_eq!(Vec::from_iter(pixels(&gif_of(1, &frames, loops)).into_iter().flatten().flatten()), expected);
    }
}

#[test]
fn a_gif_needs_all_but_its_closing_byte() {
    let whole = two_frame_gif();
    assert_eq!(pixels(&whole[..whole.len() - 1]), pixels(&whole));
    assert!((2..12).all(|lost| decode(&whole[..whole.len() - lost]).is_err()));
}

#[test]
fn a_pcx_of_any_depth_width_and_padding_gives_its_pixels_and_is_refused_if_they_end_early() {
    let mut random = fastrand::Rng::with_seed(2);
    let kinds = [[1, 1], [1, 2], [1, 3], [1, 4], [2, 1], [2, 2], [4, 1], [8, 1], [8, 3], [8, 4]];
    for kind @ [bits, planes] in kinds.repeat(20) {
        let (width, height, is_direct) = (random.usize(1..20), random.usize(1..4), bits * planes > 8);
        let values = Vec::from_iter((0..width * height).map(|_| random.usize(..1 << (bits * planes).min(8))));
        let (line_bytes, mut data) = ((width * bits).div_ceil(8) + random.usize(..3), Vec::new());
        for (row, plane) in values.chunks(width).flat_map(|row| (0..planes).map(move |plane| (row, plane))) {
            let mut line = vec![0; line_bytes];
            for (x, value) in row.iter().enumerate() {
                let sample = if is_direct { *value } else { (value >> (plane * bits)) % (1 << bits) };
                line[x * bits / 8] |= (sample << (8 - bits - x * bits % 8)) as u8;
            }
            data.extend(line.chunk_by(u8::eq).map(|run| [0xc0 + run.len() as u8, run[0]]));
        }
        let table = Vec::from_iter((0..=255).rev().flat_map(|grey| [grey; 3]));
        let ending = if kind == [8, 1] { [&[12], &table[..]].concat() } else { Vec::new() };
        let file =
            |rows| [&pcx_header([width, rows], kind, line_bytes, &table[..48]), data.as_flattened(), &ending].concat();
        let expected = values.iter().map(|&value| match is_direct {
            true => (planes == 3 || value >= 128).then_some(value as u8),
            false => Some(255 - value as u8),
        });
        assert_eq!(pixels(&file(height)), [Vec::from_iter(expected)], "{kind:?}");
        assert!(decode(&file(height + 1)).unwrap_err().to_string().contains("cut short"), "{kind:?}");
    }
}

#[test]
fn a_pcx_with_a_blank_table_has_the_colours_of_its_day() {
    let two_pixels = |bits, byte| pixels(&[pcx_header([2, 1], [bits, 1], 1, &[]), vec![byte]].concat());
    assert_eq!(two_pixels(1, 0b0100_0000), [[Some(0), Some(255)]]);
    assert_eq!(two_pixels(4, 0x78), [[Some(170), Some(85)]]);
}

#[test]
fn a_grab_chunk_is_the_anchor() {
    let anchor = |name, data: &[u8]| decode(&png_with_chunk(name, data)).unwrap().at(0).anchor;
    assert_eq!(anchor(b"grAb", &[0, 0, 1, 2, 255, 255, 255, 253]), [258, -3]);
    assert_eq!(anchor(b"grAb", &[128, 0, 0, 0, 127, 0, 0, 0]), [-32768, 32767]);
    assert_eq!([anchor(b"grAb", &[1; 7]), anchor(b"otHr", b"grAb1234")], [[2, 2]; 2]);
}
