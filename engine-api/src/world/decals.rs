//! Marks and shadows that lie on walls, floors and ceilings.

use super::map::LineId;

/// A mark or a shadow on a surface. It is lit like the surface that it lies on, and later decals cover earlier ones.
///
/// ```
/// use pilaster_api::world::{Decal, DecalShape, DecalSurface};
///
/// let mut puddle = Decal::new(DecalSurface::Floor, [64.0, 64.0, 0.0], 24.0, DecalShape::Stain, [20, 90, 30]);
/// puddle.opacity = 0.75;
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decal {
    /// What the decal lies on.
    pub surface: DecalSurface,
    /// The x, y and z of the decal's centre in this frame. A decal on a door or a lift moves with it.
    pub position: [f64; 3],
    /// The distance from the centre to the decal's edge.
    pub radius: f64,
    /// The decal's outline. The renderer makes the picture of each shape.
    pub shape: DecalShape,
    /// The red, green and blue that the surface is blended towards.
    pub colour: [u8; 3],
    /// From 0, which is invisible, to 1.
    pub opacity: f32,
    /// Chooses one of the shape's variants.
    pub seed: u32,
    #[doc(hidden)]
    pub _more: (),
}

impl Decal {
    /// The largest radius that a renderer has to draw.
    pub const MAX_RADIUS: f64 = 128.0;

    /// Makes a decal with an opacity of 1 and a seed of 0, for
    /// [`RenderContext::with_decals`](crate::RenderContext::with_decals).
    pub fn new(surface: DecalSurface, position: [f64; 3], radius: f64, shape: DecalShape, colour: [u8; 3]) -> Self {
        Self { surface, position, radius, shape, colour, opacity: 1.0, seed: 0, _more: () }
    }
}

/// What a [`Decal`] lies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecalSurface {
    /// Every floor within the decal's radius whose height is the decal's z, to within 1/64 of a unit.
    Floor,
    /// Every ceiling within the decal's radius whose height is the decal's z, to within 1/64 of a unit.
    Ceiling,
    /// One face of a line. The decal is centred on the nearest point of the line, which may be beyond the line's ends.
    Wall {
        /// The line.
        line: LineId,
        /// Whether the decal is on the line's back side.
        is_back: bool,
    },
}

/// The outline of a [`Decal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecalShape {
    /// A bullet hole with a chipped edge.
    Hole,
    /// A burn that fades towards its edge.
    Scorch,
    /// A splash of liquid.
    Stain,
    /// A soft, round shadow.
    Shadow,
}
