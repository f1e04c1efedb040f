//! Reads the PLAYPAL and COLORMAP lumps, and finds Boom's extra colormaps.

use std::collections::BTreeMap;

use pilaster_api::Palette;
use world::{LIGHT_ROWS, LightTables};

use super::{Lump, directory};
use crate::{File, Result, fold_name};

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

/// Returns the lumps between C_START and C_END that are long enough to be colormaps, by their folded names.
pub fn colormap_lumps(wads: &[File]) -> BTreeMap<String, Lump> {
    let mut colormaps = BTreeMap::new();
    for (lumps, _) in wads.iter().filter_map(|wad| directory(wad).ok()) {
        let mut is_between_markers = false;
        for lump in lumps {
            match lump.name.as_str() {
                "C_START" | "CC_START" => is_between_markers = true,
                "C_END" | "CC_END" => is_between_markers = false,
                _ if is_between_markers && lump.bytes().len() >= size_of::<LightTables>() => {
                    colormaps.insert(fold_name(&lump.name), lump);
                }
                _ => {}
            }
        }
    }
    colormaps
}
