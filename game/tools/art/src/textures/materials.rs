//! The colours of stone, metal and glass, and the noise that makes them look old. Every pattern here repeats after
//! 128 texels.

use std::f32::consts::TAU;

use super::surface::{SurfacePoint, glossy, glowing};
use crate::noise::{VoronoiSample, fractal_noise, hash, voronoi};
use crate::paint::{FloatRgb, gradient, mix, scale};
use crate::palette::{AETHER, BRONZE, CLAY, FIRE, PALE_RUBY, PALE_WATER, RUBY, VERDIGRIS, WATER};

pub const GOLD: FloatRgb = [226.0, 170.0, 88.0];
pub const SOOT: FloatRgb = [16.0, 13.0, 10.0];
pub const FOAM: FloatRgb = PALE_WATER;

/// Returns noise that is mostly from -0.5 to 0.5. `cells` is the number of bumps across and down.
pub fn noise(x: f32, y: f32, cells: [i32; 2], seed: u32) -> f32 {
    fractal_noise([x / 128.0, y / 128.0], cells, seed)
}

/// Returns a random value from -0.5 to 0.5, different for each texel.
pub fn speckle(x: f32, y: f32, seed: u32) -> f32 {
    hash(x.floor() as i32, y.floor() as i32, seed) - 0.5
}

/// Returns `voronoi` noise whose edges are displaced by about `wander` texels.
pub fn warped_voronoi(x: f32, y: f32, cells: [i32; 2], wander: f32, seed: u32) -> VoronoiSample {
    let [dx, dy] = [11, 17].map(|salt| wander * noise(x, y, [6, 6], seed + salt));
    voronoi([(x + dx) / 128.0, (y + dy) / 128.0], cells, seed)
}

/// Returns the strength, from 0 to 1, of a broken pattern of hairline cracks.
pub fn hairline_cracks(x: f32, y: f32, seed: u32) -> f32 {
    let crack = (1.0 - warped_voronoi(x, y, [4, 4], 9.0, seed).edge * 45.0).max(0.0);
    let mask = (noise(x, y, [3, 3], seed + 5) * 6.0 - 0.3).clamp(0.0, 1.0);
    crack * mask
}

/// Returns how deeply an edge is chipped, in texels.
pub fn chips(x: f32, y: f32, seed: u32) -> f32 {
    (noise(x, y, [16, 16], seed) * 5.0 - 0.7).max(0.0)
}

/// Returns the strength of a vein in the stone, from 0 to 1.
pub fn vein(x: f32, y: f32, seed: u32) -> f32 {
    let slant = if seed.is_multiple_of(2) { x } else { -x };
    let wave = (((slant + y) / 128.0 + 0.6 * noise(x, y, [3, 3], seed)) * TAU * 2.0).sin().abs();
    let line = (1.0 - wave).powi(5) * 0.7 + (1.0 - wave) * 0.3;
    let mask = (0.6 + 1.4 * noise(x, y, [4, 4], seed + 3)).clamp(0.0, 1.0);
    line * mask
}

pub fn veined(body: FloatRgb, x: f32, y: f32, seed: u32) -> FloatRgb {
    scale(body, 0.88 + 0.15 * noise(x, y, [5, 5], seed + 9) - 0.27 * vein(x, y, seed) + 0.04 * speckle(x, y, seed))
}

pub fn gritty(body: FloatRgb, x: f32, y: f32, seed: u32) -> FloatRgb {
    scale(body, 0.85 + 0.26 * noise(x, y, [8, 8], seed) + 0.11 * speckle(x, y, seed))
}

/// Bronze that is polished bright by handling.
pub fn polished(x: f32, y: f32, elevation: f32) -> SurfacePoint {
    let tone = 0.84 + 0.3 * noise(x, y, [4, 4], 40) + 0.08 * speckle(x, y, 41);
    glossy(scale(BRONZE, tone), elevation)
}

/// Hammered bronze, tarnished in streaks. A higher `damp` (0 to 1) turns more of the bronze green.
pub fn tarnished(x: f32, y: f32, elevation: f32, damp: f32) -> SurfacePoint {
    let dents = noise(x, y, [24, 24], 43);
    let patina = noise(x, y, [8, 4], 47) + 0.5 * noise(x, y, [32, 4], 48) + 0.3 * dents + damp - 0.5;
    polished(x, y, elevation + 0.4 * dents)
        .shaded(0.62 + 0.2 * noise(x, y, [32, 2], 45))
        .stained(gritty(scale(VERDIGRIS, 0.45 + 0.35 * damp), x, y, 49), (patina * 3.5).min(0.95))
}

/// Returns the colour of the cold light that powers the clockwork. `heat` goes from 0 (dark) to 1 (nearly white).
pub fn aether(heat: f32) -> FloatRgb {
    gradient(&[scale(WATER, 0.2), scale(WATER, 0.9), AETHER[0], AETHER[1]], heat)
}

pub fn ruby(heat: f32) -> FloatRgb {
    gradient(&[scale(RUBY, 0.2), scale(RUBY, 0.65), mix(RUBY, FIRE[0], 0.1), PALE_RUBY], heat)
}

pub fn fire(heat: f32) -> FloatRgb {
    gradient(&[SOOT, scale(CLAY, 0.4), FIRE[0], FIRE[1], FIRE[2], FIRE[3]], heat)
}

/// A round lamp at the origin, with a highlight.
pub fn jewel(x: f32, y: f32, radius: f32, glass: fn(f32) -> FloatRgb) -> SurfacePoint {
    let glint = (x + radius * 0.35).hypot(y + radius * 0.4) / radius;
    let heat = 1.05 - 0.75 * (x.hypot(y) / radius).powi(2);
    glowing(mix(glass(heat), FIRE[3], 1.8 - glint * 7.0), 5.0)
}
