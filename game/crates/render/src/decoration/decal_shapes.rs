//! The pictures of the decal shapes. They are computed when first needed, and store only how opaque each point is.

use std::array::from_fn;
use std::f32::consts::TAU;
use std::sync::LazyLock;

use pilaster_api::world::DecalShape;

/// The side of a picture, in pixels.
pub const SIDE: usize = 64;
const VARIANTS: usize = 4;

/// The opacity of each pixel, row by row, from 0 to 255.
pub type ShapePicture = [u8; SIDE * SIDE];

/// A point of a picture. The decal's edge is the circle of radius 1.
#[derive(Clone, Copy)]
struct ShapePoint {
    x: f32,
    y: f32,
    distance: f32,
    angle: f32,
    variant: u32,
}

impl ShapePoint {
    /// Returns a number from 0 to 1 that is fixed for each variant and `index`.
    fn random(self, index: u32) -> f32 {
        let hash = (self.variant * 64 + index + 1).wrapping_mul(0x9e37_79b9);
        ((hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b) >> 16) as f32 / 65536.0
    }

    /// Returns a value from -1 to 1 that rises and falls irregularly round the circle.
    fn wobble(self, waves: [u32; 3]) -> f32 {
        waves.map(|count| (self.angle * count as f32 + self.random(count) * TAU).sin()).iter().sum::<f32>() / 3.0
    }
}

/// Returns 1 inside `inner` and 0 outside `outer`, with a smooth change between them.
fn fade(distance: f32, inner: f32, outer: f32) -> f32 {
    let share = ((outer - distance) / (outer - inner)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

fn hole(point: ShapePoint) -> f32 {
    let chipped_edge = 0.85 + 0.15 * point.wobble([3, 5, 7]);
    fade(point.distance, 0.4, 0.55).max(0.5 * fade(point.distance, 0.7 * chipped_edge, chipped_edge))
}

fn scorch(point: ShapePoint) -> f32 {
    let edge = 0.84 + 0.06 * point.wobble([2, 3, 5]) + 0.1 * point.wobble([11, 17, 26]);
    fade(point.distance, 0.2, edge)
}

fn stain(point: ShapePoint) -> f32 {
    let edge = 0.55 + 0.2 * point.wobble([2, 3, 7]);
    let drop = |index: u32| {
        let (sine, cosine) = (point.random(32 + index) * TAU).sin_cos();
        let distance = 0.62 + 0.22 * point.random(40 + index);
        let radius = 0.08 + 0.07 * point.random(48 + index);
        fade((point.x - cosine * distance).hypot(point.y - sine * distance), 0.6 * radius, radius)
    };
    (0..6).map(drop).fold(fade(point.distance, 0.8 * edge, edge), f32::max)
}

fn shadow(point: ShapePoint) -> f32 {
    fade(point.distance, 0.35, 1.0)
}

fn draw(shape: fn(ShapePoint) -> f32, variant: u32) -> ShapePicture {
    from_fn(|index| {
        let [x, y] = [index % SIDE, index / SIDE].map(|pixel| (pixel as f32 + 0.5) * 2.0 / SIDE as f32 - 1.0);
        (255.0 * shape(ShapePoint { x, y, distance: x.hypot(y), angle: y.atan2(x), variant })) as u8
    })
}

static PICTURES: LazyLock<[[ShapePicture; VARIANTS]; 4]> =
    LazyLock::new(|| [hole, scorch, stain, shadow].map(|shape| from_fn(|variant| draw(shape, variant as u32))));

/// Computes the pictures now, so that the first decal does not hold up a frame.
pub fn prepare() {
    LazyLock::force(&PICTURES);
}

pub fn picture(shape: DecalShape, seed: u32) -> &'static ShapePicture {
    let [hole, scorch, stain, shadow] = &*PICTURES;
    let variants = match shape {
        DecalShape::Hole => hole,
        DecalShape::Scorch => scorch,
        DecalShape::Stain => stain,
        _ => shadow,
    };
    &variants[seed as usize % VARIANTS]
}
