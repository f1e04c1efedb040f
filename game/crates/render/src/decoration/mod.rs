//! Coloured light, floor glow and decals. Together they *decorate* the texels of walls, floors, ceilings and sprites.
//!
//! Decorating works on texels and not on pixels. A near texel covers many pixels, so this is less work. And the result
//! is fixed to the surface, so it cannot shimmer as the player moves.
//!
//! Each step narrows down what may change a texel:
//!
//! 1. `visible_effects` keeps the lights and decals that are in the camera's view.
//! 2. `surface` keeps those that reach one wall, plane or sprite.
//! 3. `patch` keeps those that reach one rectangle of its texels, and the `shadow_volumes` that cross the rectangle.
//! 4. `shading` computes the texels in full colour, and turns them back into palette indices.
//!
//! A step drops only what would add exactly nothing. So a texel's colour does not depend on which patch it is in, and
//! the picture is the same for both renderers and for any strips. A texel that nothing reaches keeps its usual colour.

mod circles;
mod decal_shapes;
mod decorator;
mod glow;
mod patch;
mod plane_cells;
mod planes;
mod shading;
mod shadow_volumes;
mod sprites;
mod surface;
mod walls;

pub use decorator::Decorator;
pub use planes::PlaneRuns;
pub use walls::{DecoratedWallId, WallPart};
