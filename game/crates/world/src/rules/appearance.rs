//! The rules for actions that change only how a map looks, from the start of the map.

use super::Plane;
pub use crate::appearance::Tint;

#[derive(Clone, Copy, Debug)]
pub enum AppearanceRule {
    /// Draws the floor at a water level, which actors sink through.
    Water(WaterRule),
    /// Draws the ceiling at this height.
    FalseCeiling(f64),
    /// Draws the floor and ceiling at the heights of the sector in front of the line. This is Boom's action 242.
    CopyHeights,
    /// Tints the view from inside the sector.
    Tint(Tint),
    /// Lights one plane apart from the rest of its sector. With `None`, the sector in front of the line gives the light.
    PlaneLight(Plane, Option<u8>),
    /// Blends middle textures with what is behind them. With `None`, a WAD's table gives the opacity.
    Translucent(Option<f32>),
    Sky(SkyRule),
}

#[derive(Clone, Copy, Debug)]
pub struct WaterRule {
    pub level: WaterLevel,
    /// The light under the surface.
    pub light: Option<u8>,
    /// The floor's texture under the surface.
    pub bed: Option<ShortName>,
    /// The tint of the view from under the surface.
    pub tint: Option<Tint>,
}

#[derive(Clone, Copy, Debug)]
pub enum WaterLevel {
    Height(f64),
    /// The distance above the height at which the floor begins.
    Depth(f64),
}

#[derive(Clone, Copy, Debug)]
pub struct SkyRule {
    /// The sky's texture. If it is `None`, the sky is the upper texture of the action's line, and follows its offsets.
    pub texture: Option<ShortName>,
    pub is_mirrored: bool,
    /// How fast the sky turns anticlockwise.
    pub degrees_per_second: f64,
}

/// A texture's name, stored in place so that a rule can be copied.
#[derive(Clone, Copy, Debug)]
pub struct ShortName {
    bytes: [u8; Self::MAX_BYTES],
    length: u8,
}

impl ShortName {
    pub const MAX_BYTES: usize = 64;

    /// Returns `None` if the name is too long.
    pub fn new(name: &str) -> Option<Self> {
        let mut bytes = [0; Self::MAX_BYTES];
        bytes.get_mut(..name.len())?.copy_from_slice(name.as_bytes());
        Some(Self { bytes, length: name.len() as u8 })
    }

    pub fn as_str(&self) -> &str {
        std::str::from_utf8(&self.bytes[..self.length.into()]).expect("the bytes are a whole string")
    }
}
