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
    /// By opacity. Making them all would take a quarter of a second, and few are ever used.
    veils: [OnceLock<Box<Veils>>; SOLID as usize],
}

impl Colours {
    pub fn new(palette: Palette, light: [[u8; 256]; LIGHT_LEVELS]) -> Self {
        Self { palette, light, veils: Default::default() }
    }

    /// Gives what is seen of one index in front of another, at an opacity under [`SOLID`].
    #[inline]
    pub fn mixer(&self, opacity: u8) -> impl Fn(u8, u8) -> u8 {
        let veils = self.veils[usize::from(opacity)].get_or_init(|| Box::new([const { OnceLock::new() }; 256]));
        let share = f32::from(opacity) / f32::from(SOLID);
        move |front, behind| {
            let make = || self.palette.tint(self.palette.colours()[usize::from(front)], share);
            veils[usize::from(front)].get_or_init(make)[usize::from(behind)]
        }
    }
}
