//! Picture files in greys.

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
