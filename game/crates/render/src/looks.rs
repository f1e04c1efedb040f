//! What the renderer needs to know about water, planes' own lights, skies and translucency, besides the scene.

use pilaster_api::world::{BlendTableId, SectorLook};
use world::appearance::SparseTable;

/// A sector that has a look. The scene has it at the look's heights, textures and wall light.
#[derive(Clone, Copy)]
pub struct DrawnSector {
    pub look: SectorLook,
    /// The heights of the real floor and ceiling, which middle textures hang from.
    pub real_heights: [f64; 2],
}

/// All the lists are empty in a plain map.
#[derive(Default)]
pub struct Looks {
    /// Keyed by sector number.
    pub sectors: SparseTable<DrawnSector>,
    /// Keyed by line number.
    pub translucent_lines: SparseTable<BlendTableId>,
    /// The lowest and highest heights at which a sprite shows, keyed by its index among the scene's sprites and then
    /// the extra ones.
    pub sprite_heights: SparseTable<[f64; 2]>,
}

impl Looks {
    /// Records the heights at which a sprite shows, if its sector hides any.
    #[inline]
    pub fn add_sprite(&mut self, index: usize, sector: world::SectorId) {
        let heights = self.sectors.get(sector.0).map(|sector| sector.look.sprite_heights);
        if let Some(heights) = heights.filter(|heights| heights.iter().any(|height| height.is_finite())) {
            self.sprite_heights.get_or_insert(index as u32, heights);
        }
    }
}
