//! One mark on one surface.

use pilaster_api::world::{Decal, DecalSurface};
use world::rules::Plane;
use world::{FaceId, Map, Point, Sector, SectorId};

/// The floor or ceiling that a mark moves with.
#[derive(Clone, Copy, PartialEq)]
pub struct MarkAnchor {
    pub sector: SectorId,
    pub plane: Plane,
}

impl MarkAnchor {
    pub fn floor(sector: SectorId) -> Self {
        Self { sector, plane: Plane::Floor }
    }

    pub fn ceiling(sector: SectorId) -> Self {
        Self { sector, plane: Plane::Ceiling }
    }

    pub fn height(self, sectors: &[Sector]) -> f64 {
        let sector = &sectors[self.sector.0 as usize];
        match self.plane {
            Plane::Floor => sector.floor,
            Plane::Ceiling => sector.ceiling,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Mark {
    /// With an anchor, the decal's z is measured from the anchor's height.
    pub decal: Decal,
    pub anchor: Option<MarkAnchor>,
}

impl Mark {
    /// Ties a decal to an anchor, at the heights that the map has now.
    pub fn new(mut decal: Decal, anchor: Option<MarkAnchor>, map: &Map) -> Self {
        decal.position[2] -= anchor.map_or(0.0, |anchor| anchor.height(&map.sectors));
        Self { decal, anchor }
    }

    pub fn to_decal(self, sectors: &[Sector]) -> Decal {
        let mut decal = self.decal;
        decal.position[2] += self.anchor.map_or(0.0, |anchor| anchor.height(sectors));
        decal
    }

    /// Whether this mark lies so nearly on one of the same shape and colour that it would add cost, and nothing to see.
    pub fn repeats(&self, other: &Self) -> bool {
        let own = &self.decal;
        let squared_distance = || (0..3).map(|axis| (own.position[axis] - other.decal.position[axis]).powi(2));
        own.surface == other.decal.surface
            && own.shape == other.decal.shape
            && own.colour == other.decal.colour
            && self.anchor == other.anchor
            && own.radius < 1.5 * other.decal.radius
            && squared_distance().sum::<f64>() < (own.radius / 2.0).powi(2)
    }

    /// Whether a mark from a save can be drawn in this map.
    pub fn fits(&self, map: &Map) -> bool {
        let has_surface = match self.decal.surface {
            DecalSurface::Wall { line, is_back } => {
                (line.0 as usize) < map.lines.len() && map.sides(FaceId::new(line, is_back)).is_some()
            }
            _ => true,
        };
        has_surface
            && self.anchor.is_none_or(|anchor| (anchor.sector.0 as usize) < map.sectors.len())
            && self.decal.position.iter().all(|coordinate| coordinate.abs() <= 2.0 * Point::LIMIT)
            && (f64::MIN_POSITIVE..=Decal::MAX_RADIUS).contains(&self.decal.radius)
            && (0.0..=1.0).contains(&self.decal.opacity)
    }
}
