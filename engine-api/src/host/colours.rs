//! Light and translucency, as tables of palette indices.

use std::sync::OnceLock;

use crate::Palette;

pub const LIGHT_LEVELS: usize = 32;
/// The opacity that hides what is behind. Zero hides nothing.
pub const SOLID: u8 = 16;

/// By the index in front, what each index behind becomes.
type Veils = [OnceLock<[u8; 256]>; 256];

pub struct Colours {
    pub palette: Palette,
    /// From full light to nearly black.
    pub light: [[u8; 256]; LIGHT_LEVELS],
    /// By opacity. Each is made at its first use: there are 4,096, and few are ever used.
    veils: [OnceLock<Box<Veils>>; SOLID as usize],
}

impl Colours {
    pub fn new(palette: Palette, light: [[u8; 256]; LIGHT_LEVELS]) -> Self {
        Self { palette, light, veils: Default::default() }
    }

    /// Gives, for an index in front at an opacity under [`SOLID`], what each index behind becomes.
    #[inline]
    pub fn veils<'a>(&'a self, opacity: u8) -> impl Fn(u8) -> &'a [u8; 256] {
        let veils = self.veils[usize::from(opacity)].get_or_init(|| Box::new([const { OnceLock::new() }; 256]));
        move |front| veils[usize::from(front)].get().unwrap_or_else(|| self.make_veil(veils, opacity, front))
    }

    #[cold]
    fn make_veil<'a>(&self, veils: &'a Veils, opacity: u8, front: u8) -> &'a [u8; 256] {
        let (colour, share) = (self.palette.colours()[usize::from(front)], f32::from(opacity) / f32::from(SOLID));
        veils[usize::from(front)].get_or_init(|| self.palette.tint(colour, share))
    }
}
