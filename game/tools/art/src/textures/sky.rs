//! Sky textures. Each texture covers 360 degrees and has its horizon on row 100.

use std::f32::consts::TAU;

use super::materials::{SOOT, fire, speckle};
use super::shapes::{falloff, wrapped};
use crate::noise::fractal_noise;
use crate::paint::{FloatRgb, Image, gradient, mix, scale};
use crate::palette::{CLAY, DUSK, FIRE, LAPIS, MARBLE, PALE_LAPIS, PALE_SAND, PALE_SLATE, SLATE, WATER};

const HORIZON: f32 = 100.0;
/// The engine stretches a sky vertically by this factor.
const VERTICAL_STRETCH: f32 = 1.2;

fn sky_noise(x: f32, y: f32, cells: [i32; 2], seed: u32) -> f32 {
    fractal_noise([x / 1024.0, y / 128.0], cells, seed)
}

/// A cloud at one point.
struct CloudSample {
    /// The cloud's density, from 0 to 1.
    cover: f32,
    /// How much extra light the cloud's underside gets.
    underside: f32,
}

fn cloud(x: f32, y: f32, clearness: f32, seed: u32) -> CloudSample {
    // Clouds flatten towards the horizon, and thin out at the top, where the engine fades to one colour.
    let density = |y: f32| sky_noise(x, y * (0.6 + y / 140.0), [12, 6], seed) * (y / 20.0).min(1.0);
    CloudSample { cover: ((density(y) - clearness) * 8.0).clamp(0.0, 1.0), underside: density(y) - density(y + 2.5) }
}

/// Returns how much a mountain's slope faces left, or `None` outside the mountains. `base` is the row of their feet.
fn mountain(x: f32, y: f32, base: f32, height: f32, seed: u32) -> Option<f32> {
    let skyline = base - height * sky_noise(x, 0.0, [12, 1], seed);
    let spur = |x: f32| sky_noise(x + (y - skyline) * 0.6, y, [48, 4], seed + 7).abs();
    (y > skyline).then(|| spur(x - 1.5) - spur(x + 1.5))
}

pub fn dusk() -> Image {
    Image::paint(1024, 128, |x, y| {
        let glow = 0.5 + 0.5 * ((x / 1024.0 - 0.64) * TAU).cos();
        let from_sun = (x - 655.0).hypot((y - 60.0) * VERTICAL_STRETCH);
        let CloudSample { cover, underside } = cloud(x, y, 0.06, 200);
        let air = 0.08 + y / 90.0 * (0.55 + 0.35 * glow * y / 90.0) + 0.4 * falloff(from_sun, 70.0).powi(2);
        let near = mountain(x, y, 88.0, 34.0, 210).map(|slope| 0.07 + 0.35 * slope);
        let far = mountain(x, y, 76.0, 34.0, 220).map(|slope| 0.27 + 0.5 * slope + (y - 76.0) / 200.0);
        let clear = mix(gradient(&DUSK, air), FIRE[3], (10.0 - from_sun) / 2.0);
        let sky = mix(clear, gradient(&DUSK, air + 0.02 + underside * 1.7), cover);
        Some(near.or(far).map_or(sky, |shade| gradient(&DUSK, shade)))
    })
}

/// Sunrise over the open sea, with a few islands.
pub fn dawn() -> Image {
    const SUN_X: f32 = 896.0;
    const SUN_Y: f32 = 80.0;
    Image::paint(1024, 128, |x, y| {
        let across = wrapped(x - SUN_X, 1024.0);
        if y > HORIZON {
            let ripple = sky_noise(x, y, [96, 64], 250);
            let glitter = falloff(across, 14.0 + (y - HORIZON) * 1.2) * (0.5 + ripple * 2.2);
            return Some(mix(scale(WATER, 0.85 + 0.4 * ripple), PALE_SAND, glitter));
        }
        if let Some(slope) = mountain(x, y, 104.0, 60.0, 251) {
            return Some(scale(mix(LAPIS, SLATE, 0.5), 0.8 + slope));
        }
        let from_sun = across.hypot((y - SUN_Y) * VERTICAL_STRETCH);
        let air = y / HORIZON * 0.8 + 0.45 * falloff(from_sun, 130.0).powi(2);
        let clear = gradient(&[LAPIS, PALE_LAPIS, SLATE, PALE_SAND, FIRE[2]], air * 0.95);
        let CloudSample { cover, underside } = cloud(x, y, 0.08, 252);
        let vapour = gradient(&[SLATE, PALE_SLATE, PALE_SAND], 0.5 + underside * 5.0);
        Some(mix(mix(clear, vapour, cover), FIRE[3], (9.0 - from_sun) / 2.0))
    })
}

fn starlight(x: f32, y: f32) -> FloatRgb {
    let galaxy = falloff(y - 42.0 - 30.0 * (x / 1024.0 * TAU).sin(), 22.0)
        * (0.5 + sky_noise(x, y, [48, 8], 240))
        * (y / 12.0).min(1.0);
    let air = scale(LAPIS, 0.14 + 0.42 * (y / HORIZON).powi(2) + 0.3 * galaxy);
    let is_star = y > 3.0 && speckle(x, y, 241) > 0.492 - 0.03 * galaxy;
    let star = if is_star { (speckle(x, y, 242) + 0.55).powi(3) * (1.1 - y / HORIZON) + 0.1 } else { 0.0 };
    mix(air, scale(SLATE, 1.4), star)
}

pub fn night() -> Image {
    const MOON_X: f32 = 256.0;
    const MOON_Y: f32 = 42.0;
    Image::paint(1024, 128, |x, y| {
        let across = wrapped(x - MOON_X, 1024.0);
        if y > HORIZON {
            let ripple = sky_noise(x, y, [96, 64], 243);
            let glitter = falloff(across, 16.0 + (y - HORIZON) * 1.2) * (0.45 + ripple * 2.2);
            return Some(mix(scale(LAPIS, 0.26 + 0.25 * ripple), scale(SLATE, 1.3), glitter));
        }
        if let Some(slope) = mountain(x, y, 103.0, 50.0, 244) {
            return Some(scale(LAPIS, 0.17 + 0.4 * slope));
        }
        let from_moon = across.hypot((y - MOON_Y) * VERTICAL_STRETCH);
        let seas = (sky_noise(x, y, [128, 20], 245) * 5.0).clamp(0.0, 1.0);
        let halo = mix(starlight(x, y), scale(LAPIS, 1.25), falloff(from_moon, 60.0).powi(3) * 1.5);
        let clear = mix(halo, scale(MARBLE, 1.12 - 0.22 * seas - (across / 110.0).max(0.0)), 15.0 - from_moon);
        let CloudSample { cover, underside } = cloud(x, y, 0.17, 246);
        let silver = (0.25 + falloff(from_moon, 150.0)) * (0.2 - underside * 2.5);
        Some(mix(clear, mix(scale(LAPIS, 0.3), mix(LAPIS, SLATE, 0.7), silver), cover * 0.9))
    })
}

pub fn storm() -> Image {
    Image::paint(1024, 128, |x, y| {
        if let Some(slope) = mountain(x, y, 92.0, 36.0, 250) {
            return Some(mix(SOOT, scale(CLAY, 0.5), 0.15 + slope * 2.5));
        }
        let churn = 26.0 * sky_noise(x, y, [20, 5], 251);
        let CloudSample { cover, underside } = cloud(x + churn, y + 8.0 * (y / 6.0).min(1.0), -0.14, 252);
        let blaze = 0.12 + y / 150.0 + sky_noise(x + churn, y, [10, 5], 253) * y / 220.0;
        let smoke = fire(0.1 + y / 420.0 + underside * (1.5 + y / 120.0));

        Some(mix(fire(blaze), smoke, cover * (1.4 - y / 110.0)))
    })
}
