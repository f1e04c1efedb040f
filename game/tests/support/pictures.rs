//! Small picture files, most of them in greys.

pub fn png(width: usize, height: usize, pixel: impl Fn(usize, usize) -> Option<u8>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::GrayscaleAlpha);
    let samples: Vec<u8> =
        (0..width * height).flat_map(|at| pixel(at % width, at / width).map_or([99, 0], |grey| [grey, 255])).collect();
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    bytes
}

pub fn plain(level: u8) -> Vec<u8> {
    png(1, 1, |_, _| Some(level))
}

pub fn pcx(level: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = pcx::WriterRgb::new(&mut bytes, (1, 1), (72, 72)).unwrap();
    writer.write_row(&[level; 3]).unwrap();
    writer.finish().unwrap();
    bytes
}

/// A GIF of one pixel, which shows each grey level for 0.15 seconds.
pub fn gif(levels: &[u8]) -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), 1, 1, &[]).unwrap();
    for &level in levels {
        encoder
            .write_frame(&gif::Frame { delay: 15, ..gif::Frame::from_palette_pixels(1, 1, [0], [level; 3], None) })
            .unwrap();
    }
    encoder.into_inner().unwrap()
}

/// JPEGs of 32x16 pixels. Their quarters are red and green, over blue and white.
pub const BASELINE_JPEG: &[u8] = include_bytes!("../fixtures/jpeg/baseline.jpg");
pub const PROGRESSIVE_JPEG: &[u8] = include_bytes!("../fixtures/jpeg/progressive.jpg");
pub const CMYK_JPEG: &[u8] = include_bytes!("../fixtures/jpeg/cmyk.jpg");
pub const GREY_JPEG: &[u8] = include_bytes!("../fixtures/jpeg/grey.jpg");

/// The baseline JPEG with an EXIF orientation, from 1 to 8.
pub fn turned_jpeg(orientation: u8, is_big_endian: bool) -> Vec<u8> {
    // A header, and a list of one entry: the tag, the type, the count and the value.
    let exif: [&[u8]; 3] = match is_big_endian {
        true => [b"MM\0*\0\0\0\x08\0\x01", b"\x01\x12\0\x03\0\0\0\x01", &[0, orientation]],
        false => [b"II*\0\x08\0\0\0\x01\0", b"\x12\x01\x03\0\x01\0\0\0", &[orientation, 0]],
    };
    [b"\xff\xd8\xff\xe1\0\x22Exif\0\0", &exif.concat()[..], &[0; 6], &BASELINE_JPEG[2..]].concat()
}
