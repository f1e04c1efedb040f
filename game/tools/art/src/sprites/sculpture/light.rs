//! Traces a ray into a model and lights the point that it hits.

use super::material::{Finish, Material};
use super::model::{Model, ModelPart};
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

impl Ray {
    /// Returns where the ray enters and leaves a shape's bounding sphere, enlarged by `margin`.
    pub fn span(&self, shape: &Shape, margin: f32) -> Option<(f32, f32)> {
        let to_centre = shape.centre - self.from;
        let along = to_centre.dot(self.direction);
        let miss = to_centre - self.direction * along;
        let inside = (shape.reach + margin).powi(2) - miss.dot(miss);
        (inside > 0.0).then(|| ((along - inside.sqrt()).max(0.0), along + inside.sqrt()))
    }

    fn meet(&self, shape: &Shape, limit: f32, tolerance: f32) -> Option<f32> {
        let (mut depth, exit) = self.span(shape, tolerance)?;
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

/// Traces one ray. `parts` are the parts that the ray may hit, and `pixel` is a pixel's size in the model's units.
pub fn trace(model: &Model, parts: &[&ModelPart], ray: Ray, pixel: f32) -> Option<RaySample> {
    let (mut depth, mut nearest) = (f32::MAX, None);
    for part in parts {
        if let Some(found) = ray.meet(&part.shape, depth, pixel * 0.06) {
            (depth, nearest) = (found, Some(part));
        }
    }
    let (part, at) = (nearest?, ray.from + ray.direction * depth);
    let slope = |corner: Vec3| corner * part.shape.distance(at + corner * (pixel * 0.25));
    let normal = (slope(v(1, -1, -1)) + slope(v(-1, -1, 1)) + slope(v(-1, 1, -1)) + slope(v(1, 1, 1))).unit();
    let (material, on_part) = part.surface(at);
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

    let to_light = Ray { from: at + normal * (pixel * 0.6), direction: TO_LIGHT };
    let blocks =
        |other: &ModelPart| to_light.meet(&other.shape, 30.0, pixel * 0.15).is_some() && other.surface(at).0.is_solid();
    let sun = if normal.dot(TO_LIGHT) > 0.0 && !model.parts.iter().any(blocks) { 1.0 } else { 0.35 };
    let diffuse = normal.dot(TO_LIGHT).max(0.0) * sun;
    let halfway = normal.dot((TO_LIGHT - ray.direction).unit()).max(0.0);
    let rim = normal.dot(TO_RIM_LIGHT).max(0.0).powi(2);
    let open = ambient_occlusion(model, at, normal, 1.0 + pixel * 1.4);
    let ambient = (0.27 + 0.07 * normal.y + 0.1 * facing) * open;
    let (body, glint) = match material.finish {
        Finish::Metal => {
            // Polished metal reflects a bright sky, a dark horizon and a paler floor.
            let rise = (ray.direction + normal * (2.0 * facing)).y;
            let mirrored = 0.13 * (rise * 5.0).clamp(-0.2, 1.0) - 0.16 * (1.0 - (rise + 0.25).abs() * 3.0).max(0.0);
            (ambient + mirrored * open + 0.3 * diffuse + 0.24 * halfway.powi(8) * sun, 0.34 * halfway.powi(40))
        }
        Finish::Glazed => (ambient + 0.48 * diffuse, 0.42 * halfway.powi(60)),
        _ => (ambient + 0.56 * diffuse, 0.0),
    };
    let lamplight = |&(lamp, reach): &(Vec3, f32)| {
        (1.0 - (lamp - at).length() / reach).max(0.0) * (0.25 + 0.6 * normal.dot((lamp - at).unit()).max(0.0))
    };
    let wear = 1.0 + 0.06 * on_part.bumps(2.6) + 0.04 * on_part.bumps(pixel * 6.0) + 0.06 * on_part.bumps(pixel * 1.6);
    let lit = (body + 0.5 * rim * open) * wear + model.lamps.iter().map(lamplight).sum::<f32>();
    Some(RaySample { material, brightness: lit * material.tone + glint * sun, depth, is_thin: false })
}

/// Returns the ambient occlusion factor, which is less than 1 in creases.
fn ambient_occlusion(model: &Model, at: Vec3, normal: Vec3, step: f32) -> f32 {
    let probe = at + normal * step;
    let is_near = |part: &&ModelPart| {
        let offset = part.shape.centre - probe;
        offset.dot(offset) < (part.shape.reach + step).powi(2)
    };
    let room = model.parts.iter().filter(is_near).map(|part| part.shape.distance(probe)).fold(step, f32::min);
    0.35 + 0.65 * (room / step * 1.2).clamp(0.0, 1.0)
}
