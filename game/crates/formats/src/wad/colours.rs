//! Reads the PLAYPAL and COLORMAP lumps.

use pilaster_api::Palette;
use world::LIGHT_ROWS;

use super::Lump;
use crate::Result;

/// The most palettes, and the most colour tables, that the rules can refer to.
const MAX_TABLES: usize = 256;

#[derive(Clone)]
pub struct WadColours {
    pub palette: Palette,
    /// All the palettes: the normal one, followed by those for screen flashes.
    pub palettes: Vec<Palette>,
    /// The light tables, followed by any other colour tables. Empty if there is no COLORMAP.
    pub tables: Vec<[u8; 256]>,
}

impl WadColours {
    pub fn read(colours: &Lump, light: Option<&Lump>) -> Result<Self> {
        let each = colours.bytes().as_chunks::<3>().0.as_chunks().0.iter().take(MAX_TABLES);
        let palettes = Vec::from_iter(each.map(|colours| Palette::new(*colours)));
        let tables = |lump: &Lump| {
            let rows = Vec::from_iter(lump.bytes().as_chunks::<256>().0.iter().take(MAX_TABLES).copied());
            if rows.len() < LIGHT_ROWS { Err(lump.cut_short()) } else { Ok(rows) }
        };
        let palette = palettes.first().ok_or_else(|| colours.cut_short())?.clone();
        Ok(Self { palette, palettes, tables: light.map(tables).transpose()?.unwrap_or_default() })
    }
}
