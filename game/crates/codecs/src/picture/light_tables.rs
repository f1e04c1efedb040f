//! Reads and writes light tables as a picture, which has a column for each palette index and a row for each table.

use pilaster_api::Palette;
use world::{LIGHT_ROWS, LightTables};

use super::{declared_size, decode, encode_png};
use crate::{FormatError, Result};

const SIZE: [usize; 2] = [256, LIGHT_ROWS];

/// Each pixel becomes the nearest colour in the palette.
pub fn decode_light_tables(file: &str, bytes: &[u8], palette: &Palette) -> Result<Box<LightTables>> {
    if let Some([width, height]) = declared_size(bytes).filter(|&size| size != SIZE) {
        let message = format!(
            "it is {width}x{height}; make it 256x{LIGHT_ROWS}, with a column for each colour and a row for each light level"
        );
        return Err(FormatError::new(file, message));
    }
    let mut colours = Vec::new();
    decode(file, bytes, &mut |frame| {
        if colours.is_empty() {
            colours.extend(frame.pixels.map(|[red, green, blue, _]| [red, green, blue]));
        }
    })?;
    let mut tables = Box::new([[0; 256]; LIGHT_ROWS]);
    for (table, row) in tables.iter_mut().zip(colours.chunks(256)) {
        for (index, &colour) in row.iter().enumerate() {
            // An unchanged colour keeps its index, because the palette may have that colour twice.
            table[index] = if colour == palette.colours()[index] { index as u8 } else { palette.nearest(colour) };
        }
    }
    Ok(tables)
}

pub fn encode_light_tables(tables: &LightTables, palette: &Palette) -> std::io::Result<Vec<u8>> {
    encode_png(tables.as_flattened(), SIZE[0], palette)
}
