//! How dark a surface is: by its sector's light, less so when near.

use pilaster_api::host::Colours;
use raster::Table;
use world::{Edge, LIGHT_ROWS};

/// The index, among the lights, of the one that changes nothing.
pub const UNLIT: u8 = LIGHT_ROWS as u8;

/// The lights that any texture is drawn in.
pub fn lights(colours: &Colours) -> Vec<Table> {
    let unlit = std::array::from_fn(|index| index as u8);
    colours.light.iter().copied().chain([unlit]).collect()
}

/// What a shadow's texel does to the pixel behind it: darkens it, by an amount that changes with each tick.
#[inline]
pub fn shimmer(colours: &Colours, texel: u8, milliseconds: u64) -> &Table {
    let roll = (u32::from(texel) << 16 | (milliseconds / 28) as u32 & 0xffff).wrapping_mul(0x9e37_79b9);
    &colours.light[[4, 6, 11, 16][(roll >> 30) as usize]]
}

/// A light level as the table row it has at a great distance, which may lie beyond the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shade(i32);

impl Shade {
    pub fn new(light: u8) -> Self {
        Self(60 - 2 * i32::from(light / 8))
    }

    /// Walls that run east-west are a little darker, and north-south brighter, so corners show.
    pub fn of_wall(light: u8, edge: Edge) -> Self {
        let contrast = i32::from(edge.start.x == edge.end.x) - i32::from(edge.start.y == edge.end.y);
        Self::new((i32::from(light) + 16 * contrast).clamp(0, 255) as u8)
    }

    /// For walls and sprites.
    #[inline]
    pub fn upright(self, inverse_depth: f64) -> u8 {
        self.nearer_by((1536.0 * inverse_depth).min(23.0))
    }

    /// For floors and ceilings, which fade in bands 16 units deep, each as dark as its far edge.
    #[inline]
    pub fn level(self, depth: f64) -> u8 {
        self.nearer_by(80.0 / (f64::from((depth / 16.0) as i32) + 1.0))
    }

    #[inline]
    fn nearer_by(self, rows: f64) -> u8 {
        (self.0 - rows as i32).clamp(0, LIGHT_ROWS as i32 - 1) as u8
    }
}
