//! The methods of the structs that describe a map's parts, and what a ray has hit.

use super::PictureId;
use crate::abi::{self, Hit, Sector, SectorLook, Side, Surface};

/// The kind of a [`Surface`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SurfaceKind {
    /// A kind of surface from a game that is newer than this SDK.
    Unknown,
    /// A sector's floor.
    Floor,
    /// A sector's ceiling.
    Ceiling,
    /// One face of a line: a solid wall, a step, or the wall over an opening.
    Wall,
    /// The sky.
    Sky,
}

impl Surface {
    /// Whichever floor is at a [`Decal`](abi::Decal)'s position.
    pub const FLOOR: Self = Self::plane(abi::PILASTER_SURFACE_FLOOR, 1.0);
    /// Whichever ceiling is at a [`Decal`](abi::Decal)'s position.
    pub const CEILING: Self = Self::plane(abi::PILASTER_SURFACE_CEILING, -1.0);

    const fn plane(kind: u32, up: f32) -> Self {
        Self { kind, sector: abi::PILASTER_NO_SECTOR, line: 0, texture: 0, normal: [0.0, 0.0, up], is_back: false }
    }

    /// Which kind of surface this is.
    pub fn kind(&self) -> SurfaceKind {
        match self.kind {
            abi::PILASTER_SURFACE_FLOOR => SurfaceKind::Floor,
            abi::PILASTER_SURFACE_CEILING => SurfaceKind::Ceiling,
            abi::PILASTER_SURFACE_WALL => SurfaceKind::Wall,
            abi::PILASTER_SURFACE_SKY => SurfaceKind::Sky,
            _ => SurfaceKind::Unknown,
        }
    }

    /// The index of a wall's line.
    pub fn line(&self) -> Option<u32> {
        (self.kind() == SurfaceKind::Wall).then_some(self.line)
    }

    /// The surface's texture. The sky has none.
    pub fn texture(&self) -> Option<PictureId> {
        PictureId::new(self.texture)
    }

    pub(crate) fn if_present(self) -> Option<Self> {
        (self.kind != abi::PILASTER_SURFACE_NONE).then_some(self)
    }
}

impl Hit {
    /// The surface that was hit, unless it was an actor.
    pub fn surface(&self) -> Option<Surface> {
        self.surface.if_present()
    }

    /// The point that is `distance` map units out from what was hit, along its normal.
    pub fn point_in_front(&self, distance: f32) -> [f32; 3] {
        [0, 1, 2].map(|axis| self.position[axis] + distance * self.normal[axis])
    }

    /// The id of the actor that was hit, if it was one.
    pub fn actor(&self) -> Option<u32> {
        super::optional_actor(self.actor)
    }
}

impl Sector {
    /// The floor's texture. `None` shows the sky.
    pub fn floor_texture(&self) -> Option<PictureId> {
        PictureId::new(self.floor_texture)
    }

    /// The ceiling's texture. `None` shows the sky.
    pub fn ceiling_texture(&self) -> Option<PictureId> {
        PictureId::new(self.ceiling_texture)
    }
}

impl SectorLook {
    /// The textures of the floor and the ceiling. `None` shows the sky.
    pub fn textures(&self) -> [Option<PictureId>; 2] {
        self.textures.map(PictureId::new)
    }

    /// The sector's own sky. `None` is the map's.
    pub fn sky(&self) -> Option<PictureId> {
        PictureId::new(self.sky)
    }
}

impl Side {
    /// The upper, middle and lower textures.
    pub fn textures(&self) -> [Option<PictureId>; 3] {
        self.textures.map(PictureId::new)
    }
}
