//! Draws the program's icon, a fluted pilaster against an evening sky, in each platform's format.

use std::path::Path;

use anyhow::Result;

/// The width and height of the grid that the icon is drawn on.
const GRID_SIZE: u32 = 32;
const MARBLE: [[u8; 3]; 4] = [[250, 240, 218], [222, 204, 174], [168, 146, 124], [104, 84, 84]];
const BRONZE: [[u8; 3]; 2] = [[240, 184, 72], [160, 100, 40]];
const DUSK: [[u8; 3]; 5] = [[30, 26, 70], [56, 34, 88], [100, 44, 92], [160, 62, 76], [212, 102, 56]];

fn cell_colour(x: u32, y: u32) -> Option<[u8; 3]> {
    // The cell's distance from the vertical centre line.
    let from_centre = (2 * x).abs_diff(GRID_SIZE - 1) / 2;
    let from_corner = x.min(GRID_SIZE - 1 - x) + y.min(GRID_SIZE - 1 - y);
    let shade = usize::from(x >= GRID_SIZE / 2 + 3);
    let scroll = from_centre.abs_diff(8).pow(2) + y.abs_diff(8).pow(2);
    Some(match (y, from_centre) {
        _ if from_corner < 3 => return None,
        (3..=4 | 27..=28, 0..=10) => MARBLE[usize::from(y == 4 || y == 28)],
        _ if scroll <= 5 => BRONZE[usize::from((1..=2).contains(&scroll))],
        (5, 0..=8) => MARBLE[3],
        (6..=8, 0..=8) => BRONZE[usize::from(y == 8)],
        (9 | 24, 0..=5) => MARBLE[2],
        (10..=23, 0..=5) => MARBLE[shade + if x % 3 == 2 { 2 } else { 0 }],
        (25..=26, 0..=7) => BRONZE[usize::from(y == 26)],
        _ => DUSK[((y + (x + y) % 2) * 5 / (GRID_SIZE + 1)) as usize],
    })
}

fn encode_png(side: u32) -> Result<Vec<u8>> {
    let mut pixels = Vec::new();
    for y in 0..side {
        for x in 0..side {
            match cell_colour(x * GRID_SIZE / side, y * GRID_SIZE / side) {
                Some([red, green, blue]) => pixels.extend([red, green, blue, 255]),
                None => pixels.extend([0; 4]),
            }
        }
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(bytes)
}

/// Wraps a 256x256 PNG in the Windows icon format.
fn windows_icon(png: &[u8]) -> Vec<u8> {
    // The header declares one 256x256 icon (256 is written as 0) with one 32-bit plane.
    let header = [0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 32, 0];
    let png_length = (png.len() as u32).to_le_bytes();
    let png_offset = 22_u32.to_le_bytes();
    [&header[..], &png_length, &png_offset, png].concat()
}

/// Wraps a 512x512 PNG in the macOS icon format.
fn macos_icon(png: &[u8]) -> Vec<u8> {
    let file_length = (16 + png.len() as u32).to_be_bytes();
    let entry_length = (8 + png.len() as u32).to_be_bytes();
    [&b"icns"[..], &file_length, b"ic09", &entry_length, png].concat()
}

/// Writes the icon files. The Windows and macOS formats are each a short header followed by a PNG.
pub fn write(folder: &Path) -> Result<()> {
    let small = encode_png(256)?;
    let large = encode_png(512)?;
    std::fs::write(folder.join("pilaster.ico"), windows_icon(&small))?;
    std::fs::write(folder.join("pilaster.icns"), macos_icon(&large))?;
    std::fs::write(folder.join("pilaster.png"), small)?;
    Ok(())
}
