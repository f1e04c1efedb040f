//! Lookup tables of palette indices, for lighting and translucency.

use std::sync::OnceLock;

use crate::palette::{LIGHT_LEVELS, Palette};

/// The opacity of an opaque sprite. An opacity of zero is invisible.
pub const FULL_OPACITY: u8 = 16;

/// The blend tables for one opacity. `tables[front][behind]` is the palette index of the blended colour.
type BlendTables = [OnceLock<[u8; 256]>; 256];

pub struct ColourTables {
    pub palette: Palette,
    /// One table per light level, from full light to nearly black. Doom calls these the colormap.
    pub light: [[u8; 256]; LIGHT_LEVELS],
    /// The blend tables, indexed by opacity. Each table is built on first use, because few of the 4,096 are ever used.
    blends: [OnceLock<Box<BlendTables>>; FULL_OPACITY as usize],
}

impl ColourTables {
    pub fn new(palette: Palette, light: [[u8; 256]; LIGHT_LEVELS]) -> Self {
        Self { palette, light, blends: Default::default() }
    }

    /// Returns a function from a foreground palette index to its blend table, which is indexed by the background.
    /// `opacity` must be less than [`FULL_OPACITY`].
    #[inline]
    pub fn blend_tables<'a>(&'a self, opacity: u8) -> impl Fn(u8) -> &'a [u8; 256] {
        let blends = self.blends[usize::from(opacity)].get_or_init(|| Box::new([const { OnceLock::new() }; 256]));
        move |front| blends[usize::from(front)].get().unwrap_or_else(|| self.make_blend_table(blends, opacity, front))
    }

    #[cold]
    fn make_blend_table<'a>(&self, blends: &'a BlendTables, opacity: u8, front: u8) -> &'a [u8; 256] {
        let colour = self.palette.colours()[usize::from(front)];
        let share = f32::from(opacity) / f32::from(FULL_OPACITY);
        blends[usize::from(front)].get_or_init(|| self.palette.tint(colour, share))
    }
}
