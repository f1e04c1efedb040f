//! Models of fire, smoke and flashes.

use super::sculpture::*;

/// A turbulent ball of fire. Its centre is white when `heat` is 1, and the ball is mostly smoke below 0.5.
pub fn blaze(centre: Vec3, radius: f32, heat: f32, seed: u32) -> Model {
    let billow = |number: usize| {
        let out = if number == 0 { ORIGIN } else { scatter(number, seed).unit() * (radius * 0.62) };
        let size = radius * if number == 0 { 0.62 } else { 0.3 + 0.1 * scatter(number, seed + 1).x };
        let churn = move |at: Vec3| at.bumps(radius * 0.22 + 0.8) + 0.5 * at.bumps(radius * 0.09 + 0.6);
        Model::default().painted(ball(out, size).embossed(radius * 0.07, churn), move |at| {
            FLAME.toned(heat * (1.34 - 0.58 * (hypot(at.x, at.y) / radius).powi(2)) + 0.13 * churn(at))
        })
    };
    Model::all(26, billow).at(centre)
}

/// Flames that rise from the origin. The animation loops as `phase` goes from 0 to 1.
pub fn flames(radius: f32, height: f32, phase: f32) -> Model {
    let tongue = |number: usize| {
        let chance = scatter(number, 71);
        let foot = v(0, 0, radius * 0.58 * (number as f32 / 8.0).sqrt()).yawed(number as f32 * 137.5);
        let (sway, leap) = ((phase + chance.x) * std::f32::consts::TAU).sin_cos();
        let tall = height * (0.85 - 0.05 * number as f32 + 0.17 * leap);
        let bend = foot * 1.3 + v(sway * radius * 0.45, tall * 0.5, 0);
        let tip = foot * 0.6 + v(-sway * radius * 0.25, tall, 0);
        Model::default().painted(horn([foot, bend, tip], radius * 0.46, 0.25), move |at| {
            FLAME.toned(1.3 - 0.6 * at.y / tall - 0.25 * (at.x / radius).powi(2))
        })
    };
    Model::all(9, tongue)
}

/// A star that faces the viewer, with alternating long and short rays.
pub fn star(radius: f32, rays: usize, light: Material, seed: u32) -> Model {
    let ray = |number: usize| {
        let length = radius * ([0.92, 0.58][number % 2] + 0.1 * scatter(number, seed).x);
        let tip = v(0, length, 0).rolled(360.0 * number as f32 / rays as f32);
        Model::default().painted(rod(ORIGIN, radius * 0.17, tip, radius * 0.012 + 0.15), move |at| {
            light.toned(1.8 - 1.05 * at.length() / length)
        })
    };
    Model::all(rays, ray).with(ball(ORIGIN, radius * 0.27), light.toned(1.9))
}

/// Streaks that fly out from the origin.
pub fn sparks(count: usize, radius: f32, size: f32, light: Material, seed: u32) -> Model {
    Model::all(count, |number| {
        let chance = scatter(number, seed);
        let tip =
            v(0, radius * (0.8 + 0.2 * chance.x), 0).rolled(360.0 * (number as f32 + 0.4 * chance.y) / count as f32);
        Model::of(rod(tip - tip.unit() * (size * 4.0), size * 0.5, tip, size), light.toned(1.15 + 0.2 * chance.z))
    })
}

pub fn smoke(centre: Vec3, radius: f32, puff: f32, material: Material, seed: u32) -> Model {
    Model::all(14, |number| {
        let size = puff * (1.0 + 0.3 * scatter(number, seed + 1).x);
        let shape = ball(centre + scatter(number, seed).unit() * (radius * (number as f32 / 9.0).sqrt()), size);
        Model::of(shape.embossed(puff * 0.2, move |at| at.bumps(puff * 0.55)), material)
    })
}
