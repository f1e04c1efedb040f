//! Renders a sprite from a solid, which is given by the distance to its surface.

use crate::paint::{Colour, Image, mix, scale};

/// Right, up, and towards the viewer. The origin is on the floor.
pub type Place = [f32; 3];

/// The distance to the nearest surface, and that surface's colour.
pub type Solid = (f32, Colour);

/// The engine shows the world this much taller than it is.
const STRETCH: f32 = 1.2;
const TO_LIGHT: Place = [-0.52, 0.6, 0.6];
const HALFWAY_TO_EYE: Place = [-0.29, 0.335, 0.895];

fn dot(a: Place, b: Place) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn along(from: Place, direction: Place, distance: f32) -> Place {
    [0, 1, 2].map(|axis| from[axis] + direction[axis] * distance)
}

pub fn ball(at: Place, centre: Place, radius: f32) -> f32 {
    let offset = along(at, centre, -1.0);
    dot(offset, offset).sqrt() - radius
}

/// A round-ended rod whose radius goes from one value to another.
pub fn rod(at: Place, (from, first): (Place, f32), (to, last): (Place, f32)) -> f32 {
    let axis = along(to, from, -1.0);
    let share = (dot(along(at, from, -1.0), axis) / dot(axis, axis)).clamp(0.0, 1.0);
    ball(at, along(from, axis, share), first + (last - first) * share)
}

/// A disc, given how far a point is from its axis and from its middle plane.
pub fn disc(from_axis: f32, from_plane: f32, radius: f32, thickness: f32) -> f32 {
    (from_axis - radius).max(from_plane.abs() - thickness / 2.0)
}

pub fn nearest(parts: &[Solid]) -> Solid {
    parts.iter().copied().fold((f32::MAX, [0.0; 3]), |best, part| if part.0 < best.0 { part } else { best })
}

pub fn render(width: usize, height: usize, shine: f32, solid: impl Fn(Place) -> Solid) -> Image {
    Image::paint(width, height, |x, y| {
        let mut at = [x - width as f32 / 2.0, (height as f32 - y) * STRETCH, 48.0];
        while solid(at).0 > 0.05 {
            at[2] -= solid(at).0 * 0.6;
            if at[2] < -48.0 {
                return None;
            }
        }
        let slope = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]
            .map(|axis| solid(along(at, axis, 0.3)).0 - solid(along(at, axis, -0.3)).0);
        let normal = slope.map(|part| part / dot(slope, slope).sqrt().max(1e-6));
        let openness = (solid(along(at, normal, 2.5)).0 / 2.5).clamp(0.3, 1.0);
        let lit = scale(solid(at).1, (0.36 + 0.74 * dot(normal, TO_LIGHT).max(0.0)) * openness.sqrt());
        Some(mix(lit, [255.0, 226.0, 160.0], shine * dot(normal, HALFWAY_TO_EYE).max(0.0).powi(24)))
    })
}
