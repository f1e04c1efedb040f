//! Scenes: models seen in perspective, with coloured lights, haze and water that mirrors them.

mod bvh;
mod tracer;

use super::VERTICAL_STRETCH;
use super::backdrop::{Backdrop, MIDDLE};
use crate::paint::{FloatRgb, add, scale};
use crate::sprites::sculpture::{Model, Vec3, v};
use bvh::Ray;
use tracer::Tracer;

const FOCAL_LENGTH: f32 = 700.0;
/// A pixel is sampled more finely if a channel differs by this much from a neighbour's.
const EDGE_CONTRAST: f32 = 14.0;

/// A camera above the origin that looks along negative z. It stays level, so that columns stay upright.
#[derive(Clone, Copy)]
pub struct Camera {
    pub height: f32,
    /// The picture's row that is level with the camera.
    pub horizon: f32,
}

impl Camera {
    /// Returns the point that shows at a pixel and is `depth` in front of the camera.
    pub fn point(self, column: f32, row: f32, depth: f32) -> Vec3 {
        let offset = v(column - MIDDLE, (self.horizon - row) * VERTICAL_STRETCH, -FOCAL_LENGTH);
        v(0, self.height, 0) + offset * (depth / FOCAL_LENGTH)
    }

    /// Returns the point at height 0 that shows in a column and is `depth` in front of the camera.
    pub fn ground(self, column: f32, depth: f32) -> Vec3 {
        Vec3 { y: 0.0, ..self.point(column, 0.0, depth) }
    }

    /// Returns the column and row at which a point shows.
    pub fn project(self, at: Vec3) -> [f32; 2] {
        let zoom = FOCAL_LENGTH / -at.z;
        [MIDDLE + at.x * zoom, self.horizon - (at.y - self.height) * zoom / VERTICAL_STRETCH]
    }

    fn ray(self, column: f32, row: f32) -> Ray {
        let from = v(0, self.height, 0);
        Ray { from, direction: (self.point(column, row, FOCAL_LENGTH) - from).normalised() }
    }
}

pub struct Light {
    pub position: Vec3,
    /// The distance at which the light has faded to nothing.
    pub range: f32,
    pub colour: FloatRgb,
    pub casts_shadows: bool,
}

impl Light {
    /// A light that is far away in a direction.
    pub fn sun(direction: Vec3, colour: FloatRgb) -> Self {
        Self { position: direction.normalised() * 1e5, range: f32::MAX, colour, casts_shadows: true }
    }

    pub fn lamp(position: Vec3, range: f32, colour: FloatRgb) -> Self {
        Self { position, range, colour, casts_shadows: true }
    }

    pub fn without_shadows(self) -> Self {
        Self { casts_shadows: false, ..self }
    }
}

/// A sheet of water at height 0.
pub struct Water {
    pub colour: FloatRgb,
    /// The colour of the ripples round whatever stands in the water.
    pub foam: FloatRgb,
    /// How far the waves bend a reflected ray, in radians.
    pub roughness: f32,
}

pub struct Scene<'a> {
    pub camera: Camera,
    pub model: Model,
    pub lights: Vec<Light>,
    /// The light that reaches every surface.
    pub ambient: FloatRgb,
    pub water: Option<Water>,
    /// Gives the colour behind the models, for a column and a row.
    pub background: &'a dyn Fn(f32, f32) -> FloatRgb,
    /// Gives the colour that distant models fade to, for a column and a row.
    pub haze: &'a dyn Fn(f32, f32) -> FloatRgb,
    /// The distance at which the haze hides most of a model.
    pub visibility: f32,
}

impl Scene<'_> {
    pub fn render(&self) -> Backdrop {
        let tracer = Tracer::new(self);
        let sample = |x: f32, y: f32| tracer.colour(&self.camera.ray(x, y));
        let draft = Backdrop::paint(sample);
        Backdrop::paint(|x, y| {
            let colour = draft.pixel(x, y);
            let differs = |&[right, down]: &[f32; 2]| {
                let neighbour = draft.pixel(x + right, y + down);
                (0..3).any(|channel| (neighbour[channel] - colour[channel]).abs() > EDGE_CONTRAST)
            };
            if ![[-1.0, 0.0], [1.0, 0.0], [0.0, -1.0], [0.0, 1.0]].iter().any(differs) {
                return colour;
            }
            let others = [[-0.36, -0.12], [0.28, -0.28], [0.08, 0.38]].map(|[right, down]| sample(x + right, y + down));
            scale(others.into_iter().fold(colour, add), 0.25)
        })
    }
}
