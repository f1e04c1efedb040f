//! The lights and decals that are within the camera's view in one frame. All strips share these lists.

use std::ops::Range;

use pilaster_api::world::{Decal, DecalSurface, Light};
use world::FaceId;

use crate::extras::Extras;
use crate::mipmaps::LARGEST_TEXEL;
use crate::rounding::limit;
use crate::view::{CameraView, Columns};

/// The most lights that one frame draws. If more are in view, the nearest are drawn.
const MAX_LIGHTS: usize = 512;
/// A stronger light than this would look the same, because every colour is already at its limit.
const MAX_STRENGTH: f32 = 256.0;
/// A decal lies on a floor or ceiling if their heights differ by no more than this.
const HEIGHT_TOLERANCE: f64 = 1.0 / 64.0;

/// A square round a point on the map, with its sides parallel to the screen and to the line of sight.
#[derive(Clone, Copy)]
pub struct ViewSquare {
    pub depth: f64,
    pub right: f64,
    pub half_side: f64,
}

impl ViewSquare {
    fn new(view: &CameraView, [x, y, _]: [f64; 3], half_side: f64) -> Self {
        let eye = view.eye.units();
        let [depth, right] = [view.forward, view.right].map(|axis| (x - eye[0]) * axis[0] + (y - eye[1]) * axis[1]);
        Self { depth, right, half_side }
    }

    /// Returns the frame columns that can show part of the square.
    #[inline]
    pub fn columns(&self, view: &CameraView) -> Columns {
        let far = self.depth + self.half_side;
        if far <= 0.0 {
            return 0..0;
        }
        let near = (self.depth - self.half_side).max(f64::EPSILON);
        let left = self.right - self.half_side;
        let right = self.right + self.half_side;
        let column = |slope: f64| view.width as f64 / 2.0 + slope * view.focal[0];
        let first = column(left / if left < 0.0 { near } else { far });
        let last = column(right / if right > 0.0 { near } else { far });
        first as usize..((last + 1.0) as usize).min(view.width)
    }
}

pub struct VisibleLight {
    pub light: Light,
    /// Includes every texel that the light reaches.
    pub square: ViewSquare,
    pub columns: Columns,
}

pub struct PlaneDecal {
    pub decal: Decal,
    pub square: ViewSquare,
    /// Later decals cover earlier ones.
    order: usize,
}

pub struct WallDecal {
    pub decal: Decal,
    face: FaceId,
    order: usize,
}

#[derive(Default)]
pub struct VisibleEffects {
    pub lights: Vec<VisibleLight>,
    /// Sorted by height.
    plane_decals: Vec<PlaneDecal>,
    /// Sorted by face.
    pub wall_decals: Vec<WallDecal>,
}

/// Limits a radius. Returns `None` if there is nothing to draw, or if a number is not finite.
fn usable_radius(position: [f64; 3], radius: f64, max_radius: f64) -> Option<f64> {
    (radius > 0.0 && position.iter().all(|value| value.is_finite())).then(|| radius.min(max_radius))
}

impl VisibleEffects {
    pub fn update(&mut self, view: &CameraView, extras: &Extras) {
        self.lights.clear();
        self.plane_decals.clear();
        self.wall_decals.clear();
        // With room for all that `extras` has room for, a steady frame allocates nothing.
        self.lights.reserve(extras.lights.capacity());
        self.plane_decals.reserve(extras.decals.capacity());
        self.wall_decals.reserve(extras.decals.capacity());
        self.find_lights(view, &extras.lights);
        self.find_decals(view, &extras.decals);
    }

    fn find_lights(&mut self, view: &CameraView, lights: &[Light]) {
        for light in lights {
            let Some(radius) = usable_radius(light.position, light.radius, Light::MAX_RADIUS) else { continue };
            let square = ViewSquare::new(view, light.position, radius + LARGEST_TEXEL);
            let columns = square.columns(view);
            if !columns.is_empty() {
                let colour = light.colour.map(|strength| limit(strength, 0.0, MAX_STRENGTH));
                self.lights.push(VisibleLight { light: Light::new(light.position, colour, radius), square, columns });
            }
        }
        if self.lights.len() > MAX_LIGHTS {
            let distance = |light: &VisibleLight| light.square.depth.hypot(light.square.right);
            self.lights.select_nth_unstable_by(MAX_LIGHTS, |a, b| distance(a).total_cmp(&distance(b)));
            self.lights.truncate(MAX_LIGHTS);
        }
    }

    fn find_decals(&mut self, view: &CameraView, decals: &[Decal]) {
        for (order, decal) in decals.iter().enumerate() {
            let Some(radius) = usable_radius(decal.position, decal.radius, Decal::MAX_RADIUS) else { continue };
            let decal = Decal { radius, opacity: limit(decal.opacity, 0.0, 1.0), ..*decal };
            let is_below_eye = decal.position[2] < view.eye_height;
            match decal.surface {
                DecalSurface::Wall { line, is_back } => {
                    self.wall_decals.push(WallDecal { decal, face: FaceId::new(line, is_back), order });
                }
                surface if is_below_eye == (surface == DecalSurface::Floor) => {
                    let square = ViewSquare::new(view, decal.position, radius + LARGEST_TEXEL);
                    if !square.columns(view).is_empty() {
                        self.plane_decals.push(PlaneDecal { decal, square, order });
                    }
                }
                _ => {}
            }
        }
        self.wall_decals.sort_unstable_by_key(|decal| (decal.face, decal.order));
        self.plane_decals
            .sort_unstable_by(|a, b| a.decal.position[2].total_cmp(&b.decal.position[2]).then(a.order.cmp(&b.order)));
    }

    /// Returns the decals on the floors or ceilings at one height.
    #[inline]
    pub fn decals_at_height(&self, height: f64) -> &[PlaneDecal] {
        let below = |limit: f64| self.plane_decals.partition_point(|plane| plane.decal.position[2] < limit);
        &self.plane_decals[below(height - HEIGHT_TOLERANCE)..below(height + HEIGHT_TOLERANCE)]
    }

    /// Returns the range of `wall_decals` that lie on one face.
    #[inline]
    pub fn decals_on(&self, face: FaceId) -> Range<usize> {
        let first = self.wall_decals.partition_point(|decal| decal.face < face);
        first..first + self.wall_decals[first..].iter().take_while(|decal| decal.face == face).count()
    }
}
