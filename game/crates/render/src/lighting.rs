//! Chooses the light table for a surface. Brightness depends on the sector's light level, and near surfaces are
//! brighter.

use pilaster_api::host::ColourTables;
use raster::ColourTable;
use world::{Edge, LIGHT_ROWS};

/// The index of the light table that leaves all colours unchanged.
pub const UNLIT: u8 = LIGHT_ROWS as u8;

/// Returns the light tables that every texture is prepared with. The last one is [`UNLIT`].
pub fn lights(colours: &ColourTables) -> Vec<ColourTable> {
    let unlit = std::array::from_fn(|index| index as u8);
    colours.light.iter().copied().chain([unlit]).collect()
}

/// A light level, stored as the light table row that it uses at a great distance. The value may be past the table's
/// last row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shade(i32);

impl Shade {
    pub fn new(light: u8) -> Self {
        Self(60 - 2 * i32::from(light / 8))
    }

    /// Makes east-west walls a little darker and north-south walls a little brighter, so that corners are visible. Doom
    /// calls this fake contrast.
    pub fn of_wall(light: u8, edge: Edge) -> Self {
        let contrast = i32::from(edge.start.x == edge.end.x) - i32::from(edge.start.y == edge.end.y);
        Self::new((i32::from(light) + 16 * contrast).clamp(0, 255) as u8)
    }

    /// Returns the light table row for a wall or sprite.
    #[inline]
    pub fn wall_or_sprite_light(self, inverse_depth: f64) -> u8 {
        self.brightened_by((1536.0 * inverse_depth).min(23.0))
    }

    /// Returns the light table row for a floor or ceiling. These fade in bands that are 16 units deep, and each band is
    /// as dark as its far edge.
    #[inline]
    pub fn plane_light(self, depth: f64) -> u8 {
        self.brightened_by(80.0 / (f64::from((depth / 16.0) as i32) + 1.0))
    }

    #[inline]
    fn brightened_by(self, rows: f64) -> u8 {
        (self.0 - rows as i32).clamp(0, LIGHT_ROWS as i32 - 1) as u8
    }
}
