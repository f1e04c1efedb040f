//! PLAYPAL and COLORMAP.

use pilaster_api::Palette;
use world::{LIGHT_ROWS, LightTables};

use super::Lump;
use crate::Result;

#[derive(Clone)]
pub struct WadColours {
    pub palette: Palette,
    pub light: Option<Box<LightTables>>,
}

impl WadColours {
    pub fn read(palettes: &Lump, light: Option<&Lump>) -> Result<Self> {
        let colours = palettes.bytes().as_chunks::<3>().0.first_chunk().ok_or_else(|| palettes.cut_short())?;
        let tables = |lump: &Lump| {
            let rows = lump.bytes().as_chunks::<256>().0.first_chunk::<LIGHT_ROWS>();
            rows.map(|rows| Box::new(*rows)).ok_or_else(|| lump.cut_short())
        };
        Ok(Self { palette: Palette::new(*colours), light: light.map(tables).transpose()? })
    }
}
