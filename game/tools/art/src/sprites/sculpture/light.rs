//! Traces a ray into a model and lights the point that it hits.

use super::material::{Finish, Material};
use super::model::{Model, ModelPart, PointLight};
use super::shape::Shape;
use super::space::{Vec3, v};

const TO_LIGHT: Vec3 = Vec3 { x: -0.5, y: 0.64, z: 0.583 };
const TO_RIM_LIGHT: Vec3 = Vec3 { x: 0.88, y: 0.25, z: -0.4 };

#[derive(Clone, Copy)]
pub struct Ray {
    pub from: Vec3,
    pub direction: Vec3,
}

#[derive(Clone, Copy)]
pub struct RaySample {
    pub material: Material,
    pub brightness: f32,
    pub depth: f32,
    /// Whether the background shows through this sample.
    pub is_thin: bool,
}

/// The distances along a ray at which the ray enters and leaves a sphere.
pub struct RaySpan {
    entry: f32,
    exit: f32,
}

impl Ray {
    /// Returns where the ray enters and leaves a shape's bounding sphere, enlarged by `margin`.
    pub fn bounding_span(&self, shape: &Shape, margin: f32) -> Option<RaySpan> {
        let to_centre = shape.centre - self.from;
        let along = to_centre.dot(self.direction);
        let miss = to_centre - self.direction * along;
        let inside = (shape.bounding_radius + margin).powi(2) - miss.dot(miss);
        (inside > 0.0).then(|| RaySpan { entry: (along - inside.sqrt()).max(0.0), exit: along + inside.sqrt() })
    }

    /// Finds the distance to the shape by ray marching. Returns `None` if the ray hits nothing before `limit`.
    fn march(&self, shape: &Shape, limit: f32, tolerance: f32) -> Option<f32> {
        let RaySpan { entry, exit } = self.bounding_span(shape, tolerance)?;
        let mut depth = entry;
        while depth < exit.min(limit) {
            let distance = shape.distance(self.from + self.direction * depth);
            if distance < tolerance {
                return Some(depth + distance);
            }
            depth += distance * 0.9;
        }
        None
    }
}

/// Traces one ray. `parts` are the parts that the ray may hit, and `pixel_size` is a pixel's size in the model's
/// units.
pub fn trace(model: &Model, parts: &[&ModelPart], ray: Ray, pixel_size: f32) -> Option<RaySample> {
    let mut depth = f32::MAX;
    let mut nearest = None;
    for part in parts {
        if let Some(found) = ray.march(&part.shape, depth, pixel_size * 0.06) {
            depth = found;
            nearest = Some(part);
        }
    }
    let part = nearest?;
    let at = ray.from + ray.direction * depth;
    // The normal is the gradient of the distance, sampled at the four corners of a tetrahedron.
    let slope = |corner: Vec3| corner * part.shape.distance(at + corner * (pixel_size * 0.25));
    let normal = (slope(v(1, -1, -1)) + slope(v(-1, -1, 1)) + slope(v(-1, 1, -1)) + slope(v(1, 1, 1))).normalised();
    let material = part.material(at);
    let local_point = part.local_point(at);
    let facing = (-normal.dot(ray.direction)).max(0.0);
    if material.finish == Finish::Glowing {
        return Some(RaySample {
            material,
            brightness: material.tone * (0.45 + 0.55 * facing * facing),
            depth,
            is_thin: false,
        });
    }
    if material.finish == Finish::Vapour {
        let brightness = material.tone * (0.62 + 0.22 * normal.dot(TO_LIGHT));
        return Some(RaySample { material, brightness, depth, is_thin: facing < 0.8 });
    }

    let to_light = Ray { from: at + normal * (pixel_size * 0.6), direction: TO_LIGHT };
    let casts_shadow = |other: &ModelPart| {
        to_light.march(&other.shape, 30.0, pixel_size * 0.15).is_some() && other.material(at).is_solid()
    };
    let sun = if normal.dot(TO_LIGHT) > 0.0 && !model.parts.iter().any(casts_shadow) { 1.0 } else { 0.35 };
    let diffuse = normal.dot(TO_LIGHT).max(0.0) * sun;
    let halfway = normal.dot((TO_LIGHT - ray.direction).normalised()).max(0.0);
    let rim = normal.dot(TO_RIM_LIGHT).max(0.0).powi(2);
    let openness = ambient_occlusion(model, at, normal, 1.0 + pixel_size * 1.4);
    let ambient = (0.27 + 0.07 * normal.y + 0.1 * facing) * openness;
    let (body, specular) = match material.finish {
        Finish::Metal => {
            // Polished metal reflects a bright sky, a dark horizon and a paler floor.
            let rise = (ray.direction + normal * (2.0 * facing)).y;
            let mirrored = 0.13 * (rise * 5.0).clamp(-0.2, 1.0) - 0.16 * (1.0 - (rise + 0.25).abs() * 3.0).max(0.0);
            let body = ambient + mirrored * openness + 0.3 * diffuse + 0.24 * halfway.powi(8) * sun;
            (body, 0.34 * halfway.powi(40))
        }
        Finish::Glazed => (ambient + 0.48 * diffuse, 0.42 * halfway.powi(60)),
        _ => (ambient + 0.56 * diffuse, 0.0),
    };
    let point_light = |light: &PointLight| {
        let offset = light.position - at;
        let attenuation = (1.0 - offset.length() / light.range).max(0.0);
        attenuation * (0.25 + 0.6 * normal.dot(offset.normalised()).max(0.0))
    };
    let wear = 1.0
        + 0.06 * local_point.noise(2.6)
        + 0.04 * local_point.noise(pixel_size * 6.0)
        + 0.06 * local_point.noise(pixel_size * 1.6);
    let lit = (body + 0.5 * rim * openness) * wear + model.lights.iter().map(point_light).sum::<f32>();
    Some(RaySample { material, brightness: lit * material.tone + specular * sun, depth, is_thin: false })
}

/// Returns the ambient occlusion factor, which is less than 1 in creases.
fn ambient_occlusion(model: &Model, at: Vec3, normal: Vec3, step: f32) -> f32 {
    let probe = at + normal * step;
    let is_near = |part: &&ModelPart| {
        let offset = part.shape.centre - probe;
        offset.dot(offset) < (part.shape.bounding_radius + step).powi(2)
    };
    let clearance = model.parts.iter().filter(is_near).map(|part| part.shape.distance(probe)).fold(step, f32::min);
    0.35 + 0.65 * (clearance / step * 1.2).clamp(0.0, 1.0)
}
