//! Models of fire, smoke and flashes.

use super::sculpture::*;

/// A turbulent ball of fire. The centre is white when `heat` is 1, and the ball is mostly smoke below 0.5.
pub fn fireball(centre: Vec3, radius: f32, heat: f32, seed: u32) -> Model {
    let billow = |index: usize| {
        let out = if index == 0 { ORIGIN } else { random_point(index, seed).normalised() * (radius * 0.62) };
        let size = radius * if index == 0 { 0.62 } else { 0.3 + 0.1 * random_point(index, seed + 1).x };
        let churn = move |at: Vec3| at.noise(radius * 0.22 + 0.8) + 0.5 * at.noise(radius * 0.09 + 0.6);
        Model::default().painted(sphere(out, size).displaced(radius * 0.07, churn), move |at| {
            FLAME.toned(heat * (1.34 - 0.58 * (hypot(at.x, at.y) / radius).powi(2)) + 0.13 * churn(at))
        })
    };
    Model::from_fn(26, billow).at(centre)
}

/// Flames that rise from the origin. The animation loops as `phase` goes from 0 to 1.
pub fn flames(radius: f32, height: f32, phase: f32) -> Model {
    let tongue = |index: usize| {
        let random = random_point(index, 71);
        let foot = v(0, 0, radius * 0.58 * (index as f32 / 8.0).sqrt()).yawed(index as f32 * 137.5);
        let (sway, leap) = ((phase + random.x) * std::f32::consts::TAU).sin_cos();
        let tall = height * (0.85 - 0.05 * index as f32 + 0.17 * leap);
        let bend = foot * 1.3 + v(sway * radius * 0.45, tall * 0.5, 0);
        let tip = foot * 0.6 + v(-sway * radius * 0.25, tall, 0);
        Model::default().painted(curved_capsule([foot, bend, tip], radius * 0.46, 0.25), move |at| {
            FLAME.toned(1.3 - 0.6 * at.y / tall - 0.25 * (at.x / radius).powi(2))
        })
    };
    Model::from_fn(9, tongue)
}

/// A star that faces the viewer, with alternating long and short rays.
pub fn star(radius: f32, rays: usize, light: Material, seed: u32) -> Model {
    let ray = |index: usize| {
        let length = radius * ([0.92, 0.58][index % 2] + 0.1 * random_point(index, seed).x);
        let tip = v(0, length, 0).rolled(360.0 * index as f32 / rays as f32);
        Model::default().painted(capsule(ORIGIN, radius * 0.17, tip, radius * 0.012 + 0.15), move |at| {
            light.toned(1.8 - 1.05 * at.length() / length)
        })
    };
    Model::from_fn(rays, ray).with(sphere(ORIGIN, radius * 0.27), light.toned(1.9))
}

/// A white-hot cross with coloured diagonal rays, which looks the same from each of a sprite's eight rotations.
pub fn flare(radius: f32, light: Material) -> Model {
    // The core and the cross are so bright that even their edges are white, so the flare also shows without colour.
    let white = light.toned(3.0);
    let diagonal = |up: f32| capsule(ORIGIN, radius * 0.2, v(0.6, up * 0.6, 0) * radius, 0.4);
    Model::of(capsule(ORIGIN, radius * 0.13, RIGHT * radius, 0.3), white)
        .with(diagonal(1.0), light)
        .with(diagonal(-1.0), light)
        .radial_copies(8)
        .with(capsule(ORIGIN, radius * 0.13, UP * radius, 0.3), white)
        .with(capsule(ORIGIN, radius * 0.13, UP * -radius, 0.3), white)
        .with(sphere(ORIGIN, radius * 0.36), white)
        .with_light(ORIGIN, radius * 1.5)
}

/// Streaks that fly out from the origin.
pub fn sparks(count: usize, radius: f32, size: f32, light: Material, seed: u32) -> Model {
    Model::from_fn(count, |index| {
        let random = random_point(index, seed);
        let tip =
            v(0, radius * (0.8 + 0.2 * random.x), 0).rolled(360.0 * (index as f32 + 0.4 * random.y) / count as f32);
        Model::of(
            capsule(tip - tip.normalised() * (size * 4.0), size * 0.5, tip, size),
            light.toned(1.15 + 0.2 * random.z),
        )
    })
}

pub fn smoke(centre: Vec3, radius: f32, puff: f32, material: Material, seed: u32) -> Model {
    Model::from_fn(14, |index| {
        let size = puff * (1.0 + 0.3 * random_point(index, seed + 1).x);
        let shape =
            sphere(centre + random_point(index, seed).normalised() * (radius * (index as f32 / 9.0).sqrt()), size);
        Model::of(shape.displaced(puff * 0.2, move |at| at.noise(puff * 0.55)), material)
    })
}
