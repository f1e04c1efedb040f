//! Chooses the light table for a surface. Brightness depends on the sector's light level, and near surfaces are
//! brighter.

use pilaster_api::host::ColourTables;
use raster::ColourTable;
use world::{Edge, LIGHT_ROWS};

use crate::rounding::{floor_to_i32, limit, round_to_i32};

/// The index of the light table that leaves all colours unchanged.
pub const UNLIT: u8 = LIGHT_ROWS as u8;

/// Floors and ceilings fade with distance in bands of this depth.
pub const PLANE_BAND_DEPTH: f64 = 16.0;

/// Returns the light tables that every texture is prepared with. The last one is [`UNLIT`].
pub fn lights(colours: &ColourTables) -> [ColourTable; LIGHT_ROWS + 1] {
    let unlit = std::array::from_fn(|index| index as u8);
    std::array::from_fn(|row| colours.light.get(row).copied().unwrap_or(unlit))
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
    #[inline(always)]
    pub fn wall_or_sprite_light(self, inverse_depth: f64) -> u8 {
        let rows = 1536.0 * inverse_depth;
        self.brightened_by(floor_to_i32(if rows < 23.0 { rows } else { 23.0 }))
    }

    /// Returns the light table row for a floor or ceiling. Each band is as dark as its far edge.
    #[inline(always)]
    pub fn plane_light(self, depth: f64) -> u8 {
        self.plane_light_in_band(floor_to_i32(depth / PLANE_BAND_DEPTH) as f32)
    }

    /// Works like [`plane_light`](Self::plane_light), given the number of the band.
    #[inline(always)]
    pub fn plane_light_in_band(self, band: f32) -> u8 {
        // Subtracting just under a half makes the rounding go down.
        self.brightened_by(round_to_i32(80.0 / (limit(band, 0.0, 80.0) + 1.0) - 0.499))
    }

    #[inline(always)]
    fn brightened_by(self, rows: i32) -> u8 {
        self.0.wrapping_sub(rows).clamp(0, LIGHT_ROWS as i32 - 1) as u8
    }
}
