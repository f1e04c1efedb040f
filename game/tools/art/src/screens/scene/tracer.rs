//! Finds the colour that a ray sees in a scene.

use super::bvh::{Bvh, Hit, Ray};
use super::{Light, Scene, Water};
use crate::noise::plane_noise;
use crate::paint::{FloatRgb, add, lit, mix, scale, smoothstep};
use crate::sprites::sculpture::{Finish, UP, Vec3, v};

/// Nothing in a scene is further away than this.
const FAR: f32 = 20_000.0;

pub struct Tracer<'a> {
    scene: &'a Scene<'a>,
    parts: Bvh<'a>,
    /// The parts that cast shadows, which leaves out flames.
    solids: Bvh<'a>,
}

impl<'a> Tracer<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        let parts = &scene.model.parts;
        let solids = parts.iter().filter(|part| part.material(part.shape.centre).is_solid());
        Self { scene, parts: Bvh::new(parts.iter()), solids: Bvh::new(solids) }
    }

    pub fn colour(&self, ray: &Ray) -> FloatRgb {
        let water = self.scene.water.as_ref().filter(|_| ray.direction.y < 0.0);
        let limit = if water.is_some() { ray.from.y / -ray.direction.y } else { FAR };
        let [column, row] = self.scene.camera.project(UP * self.scene.camera.height + ray.direction);
        match (self.parts.first_hit(ray, limit), water) {
            (Some(hit), _) => {
                let haze = 1.0 - (-(hit.distance / self.scene.visibility).powi(2)).exp();
                mix(self.surface(ray, &hit), (self.scene.haze)(column, row), haze)
            }
            (None, Some(water)) => self.water(water, ray, limit),
            (None, None) => (self.scene.background)(column, row),
        }
    }

    fn water(&self, water: &Water, ray: &Ray, distance: f32) -> FloatRgb {
        // The waves shrink towards the horizon more slowly than perspective would make them, so that they stay
        // bigger than a pixel.
        let steepness = ray.direction.y / ray.direction.z;
        let across = ray.direction.x / ray.direction.z / (steepness + 0.05) * 4.0;
        let along = (steepness + 0.05).ln() * 36.0;
        let wave = |seed: u32| {
            0.6 * plane_noise(across, along, seed)
                + 0.4 * plane_noise(across * 2.3, along * 1.9, seed + 1)
                + 0.4 * plane_noise(across * 0.3, along * 0.35, seed + 2)
        };
        let tilt = wave(1);
        let bend = water.roughness * (0.35 + steepness * 5.0);
        let rise = (-ray.direction.y + tilt * bend).abs() + 0.001;
        let direction = v(ray.direction.x + wave(4) * bend * 0.3, rise, ray.direction.z).normalised();
        let at = ray.at(distance);
        let reflection = self.colour(&Ray { from: at, direction });
        let reflectance = 0.88 - (steepness * 2.4).min(0.45) - tilt * water.roughness * 3.0;
        let foam = smoothstep(2.2, 0.0, self.solids.clearance(at, 4.0) + tilt * 1.6);
        mix(mix(water.colour, reflection, reflectance), water.foam, foam * 0.6)
    }

    fn surface(&self, ray: &Ray, hit: &Hit) -> FloatRgb {
        let at = ray.at(hit.distance);
        // The normal is the gradient of the distance, sampled at the four corners of a tetrahedron.
        let slope = |corner: Vec3| corner * hit.part.shape.distance(at + corner * 0.08);
        let normal = (slope(v(1, -1, -1)) + slope(v(-1, -1, 1)) + slope(v(-1, 1, -1)) + slope(v(1, 1, 1))).normalised();
        let material = hit.part.material(at);
        let facing = (-normal.dot(ray.direction)).max(0.0);
        if material.finish == Finish::Glowing {
            return scale(material.shade(material.tone * (0.5 + 0.45 * facing * facing)), 1.25);
        }

        let local = hit.part.local_point(at);
        let wear = 1.0 + 0.07 * local.noise(2.6) + 0.05 * local.noise(0.9);
        let albedo = scale(material.shade(0.8), material.tone * wear);
        let (matte, gloss) = match material.finish {
            Finish::Metal => (0.72, 1.1),
            Finish::Glazed => (0.9, 0.4),
            _ => (1.0, 0.0),
        };
        let openness = self.openness(at, normal);
        let mut diffuse = scale(self.scene.ambient, openness * (0.8 + 0.3 * normal.y + 0.2 * facing));
        let mut specular = [0.0; 3];
        for light in &self.scene.lights {
            let to_light = (light.position - at).normalised();
            let incidence = normal.dot(to_light);
            if incidence <= 0.0 {
                continue;
            }
            let arriving = scale(light.colour, self.exposure(light, at + normal * 0.3) * (0.5 + 0.5 * openness));
            let halfway = normal.dot((to_light - ray.direction).normalised()).max(0.0);
            let highlight = 0.4 * halfway.powi(8) + 0.8 * halfway.powi(44) + 0.7 * (1.0 - facing).powi(3);
            diffuse = add(diffuse, scale(arriving, incidence.powf(0.75) * matte));
            specular = add(specular, scale(arriving, highlight * gloss * (incidence * 4.0).min(1.0) * wear));
        }
        add(lit(albedo, diffuse), lit(mix(albedo, [255.0; 3], 0.25), specular))
    }

    /// Returns the share of a light that reaches a point.
    fn exposure(&self, light: &Light, at: Vec3) -> f32 {
        let offset = light.position - at;
        let strength = (1.0 - offset.length() / light.range).max(0.0).powi(2);
        let ray = Ray { from: at, direction: offset.normalised() };
        let is_shadowed =
            strength > 0.0 && light.casts_shadows && self.solids.first_hit(&ray, offset.length()).is_some();
        if is_shadowed { strength * 0.1 } else { strength }
    }

    /// Returns the ambient occlusion factor, which is less than 1 in creases.
    fn openness(&self, at: Vec3, normal: Vec3) -> f32 {
        let probe = |step: f32| self.solids.clearance(at + normal * step, step) / step;
        0.2 + 0.4 * probe(1.6) + 0.4 * probe(6.0)
    }
}
