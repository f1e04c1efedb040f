//! The stored form of the marks that attacks have left.

use pilaster_api::world::{Decal, DecalShape, DecalSurface, LineId, SectorId};
use serde::{Deserialize, Serialize};
use world::rules::Plane;

use crate::effects::{Mark, MarkAnchor, Marks};

/// The name that a save gives each shape.
const SHAPES: [(&str, DecalShape); 4] = [
    ("hole", DecalShape::Hole),
    ("scorch", DecalShape::Scorch),
    ("stain", DecalShape::Stain),
    ("shadow", DecalShape::Shadow),
];

#[derive(Serialize, Deserialize)]
pub struct SavedMark {
    surface: SavedSurface,
    /// The plane that the mark moves with. The z of `position` is measured from that plane.
    anchor: Option<SavedAnchor>,
    position: [f64; 3],
    radius: f64,
    /// The shape's name, as in the rules.
    shape: String,
    colour: [u8; 3],
    opacity: f32,
    seed: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedSurface {
    Floor,
    Ceiling,
    Wall { line: u32, is_back: bool },
}

/// The floor or the ceiling of the sector with this number.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedAnchor {
    Floor(u32),
    Ceiling(u32),
}

pub fn to_saved(marks: &Marks) -> Vec<SavedMark> {
    marks.iter().filter_map(SavedMark::new).collect()
}

/// Leaves out any mark whose shape this release does not know.
pub fn from_saved(marks: &[SavedMark]) -> Marks {
    marks.iter().filter_map(SavedMark::to_mark).collect()
}

impl SavedMark {
    fn new(Mark { decal, anchor }: &Mark) -> Option<Self> {
        let surface = match decal.surface {
            DecalSurface::Floor => SavedSurface::Floor,
            DecalSurface::Ceiling => SavedSurface::Ceiling,
            DecalSurface::Wall { line, is_back } => SavedSurface::Wall { line: line.0, is_back },
            _ => return None,
        };
        let anchor = anchor.map(|anchor| match anchor.plane {
            Plane::Floor => SavedAnchor::Floor(anchor.sector.0),
            Plane::Ceiling => SavedAnchor::Ceiling(anchor.sector.0),
        });
        let (shape, _) = SHAPES.into_iter().find(|(_, shape)| *shape == decal.shape)?;
        let Decal { position, radius, colour, opacity, seed, .. } = *decal;
        Some(Self { surface, anchor, position, radius, shape: shape.to_owned(), colour, opacity, seed })
    }

    fn to_mark(&self) -> Option<Mark> {
        let surface = match self.surface {
            SavedSurface::Floor => DecalSurface::Floor,
            SavedSurface::Ceiling => DecalSurface::Ceiling,
            SavedSurface::Wall { line, is_back } => DecalSurface::Wall { line: LineId(line), is_back },
        };
        let anchor = self.anchor.as_ref().map(|anchor| match *anchor {
            SavedAnchor::Floor(sector) => MarkAnchor::floor(SectorId(sector)),
            SavedAnchor::Ceiling(sector) => MarkAnchor::ceiling(SectorId(sector)),
        });
        let (_, shape) = SHAPES.into_iter().find(|(name, _)| *name == self.shape)?;
        let mut decal = Decal::new(surface, self.position, self.radius, shape, self.colour);
        decal.opacity = self.opacity;
        decal.seed = self.seed;
        Some(Mark { decal, anchor })
    }
}
