//! PLAYPAL and COLORMAP.

use pilaster_api::Palette;
use world::LIGHT_ROWS;

use super::Lump;
use crate::Result;

/// Rules name no more of either.
const MOST: usize = 256;

#[derive(Clone)]
pub struct WadColours {
    pub palette: Palette,
    /// That one, and those for flashes.
    pub palettes: Vec<Palette>,
    /// None; or those for light, and any others.
    pub tables: Vec<[u8; 256]>,
}

impl WadColours {
    pub fn read(colours: &Lump, light: Option<&Lump>) -> Result<Self> {
        let each = colours.bytes().as_chunks::<3>().0.as_chunks().0.iter().take(MOST);
        let palettes = Vec::from_iter(each.map(|colours| Palette::new(*colours)));
        let tables = |lump: &Lump| {
            let rows = Vec::from_iter(lump.bytes().as_chunks::<256>().0.iter().take(MOST).copied());
            if rows.len() < LIGHT_ROWS { Err(lump.cut_short()) } else { Ok(rows) }
        };
        let palette = palettes.first().ok_or_else(|| colours.cut_short())?.clone();
        Ok(Self { palette, palettes, tables: light.map(tables).transpose()?.unwrap_or_default() })
    }
}
