//! The surfaces that attacks, feet and rays meet.

use super::actors::ActorId;
use super::map::{LineId, SectorId};
use super::pictures::TextureId;

/// One floor, one ceiling, or one face of a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurfaceInfo {
    /// Which kind of surface it is.
    pub kind: SurfaceKind,
    /// The sector from which the surface is seen.
    pub sector: SectorId,
    /// The unit vector that points out of the surface, into the open.
    pub normal: [f64; 3],
    /// The texture at the point that was met. The sky has none.
    pub texture: Option<TextureId>,
    #[doc(hidden)]
    pub _more: (),
}

/// The kind of a [`SurfaceInfo`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SurfaceKind {
    /// A sector's floor.
    Floor,
    /// A sector's ceiling.
    Ceiling,
    /// One face of a line: a solid wall, a step, or the wall over an opening.
    Wall {
        /// The line.
        line: LineId,
        /// Whether the face is on the line's back side.
        is_back: bool,
    },
    /// The sky.
    Sky,
}

/// The first thing that a ray meets. See [`World::trace`](super::World::trace).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TraceHit {
    /// Where the ray stops. The point is just clear of a surface, so another ray can start from it.
    pub position: [f64; 3],
    /// The unit vector that points out of what was hit.
    pub normal: [f64; 3],
    /// The surface that was hit, unless it was an actor.
    pub surface: Option<SurfaceInfo>,
    /// The actor that was hit, if it was one.
    pub actor: Option<ActorId>,
    #[doc(hidden)]
    pub _more: (),
}

#[doc(hidden)]
impl TraceHit {
    /// How far a hit's position is from the surface, in map units.
    const CLEARANCE: f64 = 1.0 / 32.0;

    pub fn on_surface(point: [f64; 3], surface: SurfaceInfo) -> Self {
        let position = [0, 1, 2].map(|axis| point[axis] + surface.normal[axis] * Self::CLEARANCE);
        Self { position, normal: surface.normal, surface: Some(surface), actor: None, _more: () }
    }
}
