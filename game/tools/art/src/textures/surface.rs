//! Renders a modelled surface to an image, under the one light that all textures share.

use std::f32::consts::TAU;

use crate::paint::{FloatRgb, Image, mix, scale};

/// The number of samples along each side of a texel.
const SUPERSAMPLING: usize = 2;
/// The direction towards the light: left, up, and out of the wall.
const LIGHT: [f32; 3] = [-0.45, -0.6, 0.66];
/// The normal of a surface that reflects the light towards the viewer.
const HALF_VECTOR: [f32; 3] = [-0.33, -0.44, 0.835];

#[derive(Clone, Copy, PartialEq)]
enum SurfaceFinish {
    Matte,
    Glossy,
    Unlit,
    Hole,
}

#[derive(Clone, Copy)]
pub struct SurfacePoint {
    pub colour: FloatRgb,
    /// The point's height above the wall, in texels.
    pub level: f32,
    finish: SurfaceFinish,
}

pub const HOLE: SurfacePoint = SurfacePoint { colour: [0.0; 3], level: -1.0, finish: SurfaceFinish::Hole };

pub fn matte(colour: FloatRgb, level: f32) -> SurfacePoint {
    SurfacePoint { colour, level, finish: SurfaceFinish::Matte }
}

pub fn glossy(colour: FloatRgb, level: f32) -> SurfacePoint {
    SurfacePoint { colour, level, finish: SurfaceFinish::Glossy }
}

/// Returns a point that glows, so that neither light nor shadow affects it.
pub fn glowing(colour: FloatRgb, level: f32) -> SurfacePoint {
    SurfacePoint { colour, level, finish: SurfaceFinish::Unlit }
}

impl SurfacePoint {
    pub fn shaded(self, factor: f32) -> Self {
        Self { colour: scale(self.colour, factor), ..self }
    }

    pub fn stained(self, stain: FloatRgb, amount: f32) -> Self {
        Self { colour: mix(self.colour, stain, amount), ..self }
    }

    pub fn raised(self, by: f32) -> Self {
        Self { level: self.level + by, ..self }
    }
}

/// Renders a surface. Shadows wrap round the edges, so a surface that tiles gives an image that tiles.
pub fn render(width: usize, height: usize, surface: impl Fn(f32, f32) -> SurfacePoint) -> Image {
    let (columns, rows) = ((width * SUPERSAMPLING) as i32, (height * SUPERSAMPLING) as i32);
    let place = |sample: i32| (sample as f32 + 0.5) / SUPERSAMPLING as f32;
    let points: Vec<SurfacePoint> =
        (0..columns * rows).map(|at| surface(place(at % columns), place(at / columns))).collect();
    let point = |x: i32, y: i32| points[(y.rem_euclid(rows) * columns + x.rem_euclid(columns)) as usize];
    Image::paint(width, height, |x, y| {
        let [left, top] = [x, y].map(|at| (at as usize * SUPERSAMPLING) as i32);
        let solid: Vec<FloatRgb> = (0..SUPERSAMPLING * SUPERSAMPLING)
            .map(|sample| (left + (sample % SUPERSAMPLING) as i32, top + (sample / SUPERSAMPLING) as i32))
            .filter(|&(x, y)| point(x, y).finish != SurfaceFinish::Hole)
            .map(|(x, y)| light(point(x, y), |dx, dy| point(x + dx, y + dy).level - point(x, y).level))
            .collect();
        let mean = |channel: usize| solid.iter().map(|colour| colour[channel]).sum::<f32>() / solid.len() as f32;
        (solid.len() * 2 >= SUPERSAMPLING * SUPERSAMPLING).then(|| [0, 1, 2].map(mean))
    })
}

/// Renders one loop of an animation. The third argument of `surface` is the time, from 0 to 1.
pub fn animate(size: usize, frames: usize, surface: fn(f32, f32, f32) -> SurfacePoint) -> Vec<Image> {
    // Animations are not dithered, because the pattern would appear to move, and it doubles the size of a GIF.
    (0..frames)
        .map(|frame| render(size, size, |x, y| surface(x, y, frame as f32 / frames as f32)).undithered())
        .collect()
}

/// Lights a point. `rise` gives how much higher the surface is at an offset that is measured in samples.
fn light(point: SurfacePoint, rise: impl Fn(i32, i32) -> f32) -> FloatRgb {
    if point.finish == SurfaceFinish::Unlit {
        return point.colour;
    }
    let [across, down] =
        [rise(-1, 0) - rise(1, 0), rise(0, -1) - rise(0, 1)].map(|drop| drop * SUPERSAMPLING as f32 / 2.0);
    let facing = |way: [f32; 3]| (across * way[0] + down * way[1] + way[2]) / across.hypot(down).hypot(1.0);
    let shadow = (1..9).map(|step| rise(-step * 3 / 4, -step) - step as f32 * 0.55).fold(0.0, f32::max).min(1.0);
    let hollow: f32 = (0..8)
        .map(|step| (step as f32 * TAU / 8.0).sin_cos())
        .map(|(sine, cosine)| rise((cosine * 4.4) as i32, (sine * 4.4) as i32).clamp(-1.0, 3.0) / 8.0)
        .sum();
    let direct = facing(LIGHT).max(0.0) / LIGHT[2] * (1.0 - 0.6 * shadow);
    let brightness = (0.36 + 0.64 * direct) * (1.0 - 0.14 * hollow);
    let gleam = if point.finish == SurfaceFinish::Glossy {
        facing(HALF_VECTOR).max(0.0).powi(18) * (1.0 - shadow)
    } else {
        0.0
    };
    // Highlights get paler, as the palette's ramps do.
    let pallor = ((brightness - 1.0).max(0.0) * 0.25 + gleam * 0.42) * point.colour.into_iter().fold(0.0, f32::max);
    point.colour.map(|channel| channel * brightness.min(0.4 + 0.6 * brightness) + pallor)
}
