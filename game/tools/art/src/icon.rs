//! Draws the program's icon, a fluted pilaster against an evening sky, in each platform's format.

use std::path::Path;

use anyhow::Result;

/// The width and height of the grid that the icon is drawn on.
const DOTS: u32 = 32;
const MARBLE: [[u8; 3]; 4] = [[250, 240, 218], [222, 204, 174], [168, 146, 124], [104, 84, 84]];
const BRONZE: [[u8; 3]; 2] = [[240, 184, 72], [160, 100, 40]];
const DUSK: [[u8; 3]; 5] = [[30, 26, 70], [56, 34, 88], [100, 44, 92], [160, 62, 76], [212, 102, 56]];

fn dot(x: u32, y: u32) -> Option<[u8; 3]> {
    // The dot's distance from the centre line, and its offset from the nearest corner.
    let (out, corner) = ((2 * x).abs_diff(DOTS - 1) / 2, [x, y].map(|along| along.min(DOTS - 1 - along)));
    let shade = usize::from(x >= DOTS / 2 + 3);
    let scroll = out.abs_diff(8).pow(2) + y.abs_diff(8).pow(2);
    Some(match (y, out) {
        _ if corner[0] + corner[1] < 3 => return None,
        (3..=4 | 27..=28, 0..=10) => MARBLE[usize::from(y == 4 || y == 28)],
        _ if scroll <= 5 => BRONZE[usize::from((1..=2).contains(&scroll))],
        (5, 0..=8) => MARBLE[3],
        (6..=8, 0..=8) => BRONZE[usize::from(y == 8)],
        (9 | 24, 0..=5) => MARBLE[2],
        (10..=23, 0..=5) => MARBLE[shade + if x % 3 == 2 { 2 } else { 0 }],
        (25..=26, 0..=7) => BRONZE[usize::from(y == 26)],
        _ => DUSK[((y + (x + y) % 2) * 5 / (DOTS + 1)) as usize],
    })
}

fn png(side: u32) -> Result<Vec<u8>> {
    let pixel = |at: u32| dot(at % side * DOTS / side, at / side * DOTS / side);
    let pixels = (0..side * side).flat_map(|at| pixel(at).map_or([0; 4], |[red, green, blue]| [red, green, blue, 255]));
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(&Vec::from_iter(pixels))?;
    Ok(bytes)
}

/// Writes the icon files. The Windows and macOS formats are each a short header followed by a PNG.
pub fn write(folder: &Path) -> Result<()> {
    let (small, large) = (png(256)?, png(512)?);
    // The header declares one 256x256 icon (256 is written as 0) with one 32-bit plane, then the PNG's length and
    // offset.
    let ico =
        [&[0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 32, 0][..], &(small.len() as u32).to_le_bytes(), &[22, 0, 0, 0], &small];
    let [whole, part] = [16, 8].map(|header| (header + large.len() as u32).to_be_bytes());
    let icns = [&b"icns"[..], &whole, b"ic09", &part, &large];
    for (extension, bytes) in [("ico", ico.concat()), ("icns", icns.concat()), ("png", small.clone())] {
        std::fs::write(folder.join("pilaster").with_extension(extension), bytes)?;
    }
    Ok(())
}
