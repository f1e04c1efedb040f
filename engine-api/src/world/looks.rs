//! How a sector is drawn where that differs from its own heights, textures and light.

use super::lights::Glow;
use super::pictures::TextureId;

/// For each palette index in front, a table that gives the blended index for each palette index behind.
pub type BlendTable = [[u8; 256]; 256];

/// The number of a [`BlendTable`] in its map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlendTableId(pub u32);

/// The number of one of the skies that a map has besides its main one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SkyId(pub u32);

/// The number of one of the sets of light tables that a map has besides its main one. Doom calls a set a colormap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColormapId(pub u32);

/// How to draw a sector in this frame, from the present camera. Deep water looks different from above and from below.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SectorLook {
    /// The floor that is drawn.
    pub floor: PlaneLook,
    /// The ceiling that is drawn. If it is below the floor, the sector hides all that is behind it.
    pub ceiling: PlaneLook,
    /// The light on the walls, from 0 to 255.
    pub wall_light: u8,
    /// The lowest and the highest height at which the sector's sprites show. Either may be infinite.
    pub sprite_heights: [f64; 2],
    /// The sky, if it is not the map's main one.
    pub sky: Option<SkyLook>,
    /// The light that the drawn floor throws on the walls.
    pub floor_glow: Option<Glow>,
    #[doc(hidden)]
    pub _more: (),
}

/// How to draw a floor or a ceiling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlaneLook {
    /// The plane's height.
    pub height: f64,
    /// The plane's texture. `None` shows the sky.
    pub texture: Option<TextureId>,
    /// The plane's light, from 0 to 255.
    pub light: u8,
    /// How many map units the texture has moved east and north, with [`Sector::floor_scroll`](super::Sector) counted in.
    pub offset: [f64; 2],
    #[doc(hidden)]
    pub _more: (),
}

/// How to draw one sector's own sky. The picture repeats across and down, and 1,024 columns are one full turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkyLook {
    /// The picture. See [`World::sky_picture`](super::World::sky_picture).
    pub id: SkyId,
    /// How many columns to add to the direction of view, which counts anticlockwise from east.
    pub turn: f64,
    /// The picture's row that lies on the horizon.
    pub horizon_row: f64,
    /// Whether the columns run from right to left, as those of the main sky do.
    pub is_mirrored: bool,
    #[doc(hidden)]
    pub _more: (),
}
