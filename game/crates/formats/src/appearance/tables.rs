//! Loads or makes a map's extra colormaps and its blend tables.

use std::sync::Arc;

use pilaster_api::Palette;
use world::appearance::{BlendSource, BlendTable, ColormapSource, MapAppearance};
use world::rules::appearance::Tint;
use world::{LIGHT_ROWS, LightTables};

use crate::wad::colormap_lumps;
use crate::{Library, PaletteMapper};

/// Returns the bytes of a lump if it has the size of a blend table.
pub fn blend_lump<'a>(library: &'a Library, folded_name: &str) -> Option<&'a [u8]> {
    Some(library.lumps.get(folded_name)?.bytes()).filter(|bytes| bytes.len() == size_of::<BlendTable>())
}

/// Converts palette indices between the WADs' palette and the game's, which a later game folder may have changed.
struct IndexConversion {
    to_wad: [u8; 256],
    to_game: [u8; 256],
}

impl IndexConversion {
    fn new(library: &Library, palette: &Palette) -> Self {
        let same = std::array::from_fn(|index| index as u8);
        match library.wad_colours.as_ref().map(|wad| &wad.palette).filter(|&wad| wad != palette) {
            Some(wad) => Self {
                to_wad: palette.colours().map(|colour| wad.nearest(colour)),
                to_game: wad.colours().map(|colour| palette.nearest(colour)),
            },
            None => Self { to_wad: same, to_game: same },
        }
    }

    /// Makes a table for the game's indices from a function of the WADs' indices.
    fn table(&self, in_wad: impl Fn(usize) -> u8) -> [u8; 256] {
        self.to_wad.map(|index| self.to_game[usize::from(in_wad(index.into()))])
    }
}

pub fn colormaps(library: &Library, appearance: &MapAppearance, mapper: &mut PaletteMapper) -> Vec<Arc<LightTables>> {
    if appearance.colormaps.is_empty() {
        return Vec::new();
    }
    let lumps = colormap_lumps(library.wads());
    let conversion = IndexConversion::new(library, mapper.palette());
    let load = |source: &ColormapSource| match source {
        ColormapSource::Lump(name) => {
            let bytes = lumps[name].bytes();
            Arc::new(std::array::from_fn(|row| conversion.table(|index| bytes[256 * row + index])))
        }
        ColormapSource::Tint(tint) => {
            let colours = mapper.palette().colours().map(|colour| tinted(colour, *tint));
            Arc::new(fade_to_black(&colours, mapper))
        }
    };
    appearance.colormaps.iter().map(load).collect()
}

pub fn blend_tables(library: &Library, appearance: &MapAppearance, palette: &Palette) -> Vec<Arc<BlendTable>> {
    let load = |source: &BlendSource| match source {
        BlendSource::Lump(name) => {
            let bytes = blend_lump(library, name).expect("the action has found this lump");
            let conversion = IndexConversion::new(library, palette);
            // A lump has one row for each colour behind.
            let row = |front: u8| conversion.table(|behind| bytes[256 * behind + usize::from(front)]);
            Arc::new(conversion.to_wad.map(row))
        }
        BlendSource::Opacity(opacity) => Arc::new(palette.colours().map(|front| palette.tint(front, *opacity))),
    };
    appearance.blend_tables.iter().map(load).collect()
}

/// Makes light tables in which each palette index begins as its entry in `colours`.
pub fn fade_to_black(colours: &[[u8; 3]; 256], mapper: &mut PaletteMapper) -> LightTables {
    std::array::from_fn(|row| {
        let dim = |channel: u8| ((usize::from(channel) * (LIGHT_ROWS - row) + LIGHT_ROWS / 2) / LIGHT_ROWS) as u8;
        colours.map(|colour| mapper.index(colour.map(dim)))
    })
}

/// Moves a colour towards a shade of the tint. White moves towards the tint at its brightest, and black stays black.
fn tinted(colour: [u8; 3], tint: Tint) -> [u8; 3] {
    let own = colour.map(f32::from);
    let mean = own.iter().sum::<f32>() / 3.0;
    let brightness = mean.midpoint(own.into_iter().fold(0.0, f32::max));
    let peak = f32::from(tint.colour.into_iter().fold(1, u8::max));
    std::array::from_fn(|channel| {
        let shade = f32::from(tint.colour[channel]) * brightness / peak;
        (own[channel] + (shade - own[channel]) * tint.strength).round() as u8
    })
}
