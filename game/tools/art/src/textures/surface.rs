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
    pub elevation: f32,
    finish: SurfaceFinish,
}

pub const HOLE: SurfacePoint = SurfacePoint { colour: [0.0; 3], elevation: -1.0, finish: SurfaceFinish::Hole };

pub fn matte(colour: FloatRgb, elevation: f32) -> SurfacePoint {
    SurfacePoint { colour, elevation, finish: SurfaceFinish::Matte }
}

pub fn glossy(colour: FloatRgb, elevation: f32) -> SurfacePoint {
    SurfacePoint { colour, elevation, finish: SurfaceFinish::Glossy }
}

/// Returns a point that glows, so that neither light nor shadow affects it.
pub fn glowing(colour: FloatRgb, elevation: f32) -> SurfacePoint {
    SurfacePoint { colour, elevation, finish: SurfaceFinish::Unlit }
}

impl SurfacePoint {
    pub fn shaded(self, factor: f32) -> Self {
        Self { colour: scale(self.colour, factor), ..self }
    }

    pub fn stained(self, stain: FloatRgb, amount: f32) -> Self {
        Self { colour: mix(self.colour, stain, amount), ..self }
    }

    pub fn raised(self, by: f32) -> Self {
        Self { elevation: self.elevation + by, ..self }
    }
}

/// Renders a surface. Shadows wrap round the edges, so a surface that tiles gives an image that tiles.
pub fn render(width: usize, height: usize, surface: impl Fn(f32, f32) -> SurfacePoint) -> Image {
    let columns = (width * SUPERSAMPLING) as i32;
    let rows = (height * SUPERSAMPLING) as i32;
    let sample_centre = |sample: i32| (sample as f32 + 0.5) / SUPERSAMPLING as f32;
    let points: Vec<SurfacePoint> =
        (0..columns * rows).map(|at| surface(sample_centre(at % columns), sample_centre(at / columns))).collect();
    let point = |x: i32, y: i32| points[(y.rem_euclid(rows) * columns + x.rem_euclid(columns)) as usize];
    Image::paint(width, height, |x, y| {
        let left = (x as usize * SUPERSAMPLING) as i32;
        let top = (y as usize * SUPERSAMPLING) as i32;
        let mut colours: Vec<FloatRgb> = Vec::new();
        for row in top..top + SUPERSAMPLING as i32 {
            for column in left..left + SUPERSAMPLING as i32 {
                let here = point(column, row);
                if here.finish != SurfaceFinish::Hole {
                    let rise = |dx: i32, dy: i32| point(column + dx, row + dy).elevation - here.elevation;
                    colours.push(light(here, rise));
                }
            }
        }
        // A texel is transparent if more than half of its samples are holes.
        if colours.len() * 2 < SUPERSAMPLING * SUPERSAMPLING {
            return None;
        }
        let mean = |channel: usize| colours.iter().map(|colour| colour[channel]).sum::<f32>() / colours.len() as f32;
        Some([0, 1, 2].map(mean))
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
    // The surface's normal is `(across, down, 1)`, before it is normalised.
    let across = (rise(-1, 0) - rise(1, 0)) * SUPERSAMPLING as f32 / 2.0;
    let down = (rise(0, -1) - rise(0, 1)) * SUPERSAMPLING as f32 / 2.0;
    let normal_length = across.hypot(down).hypot(1.0);
    let facing = |[x, y, z]: [f32; 3]| (across * x + down * y + z) / normal_length;

    // Step towards the light, and look for a higher surface that casts a shadow here.
    let mut shadow: f32 = 0.0;
    for step in 1..9 {
        shadow = shadow.max(rise(-step * 3 / 4, -step) - step as f32 * 0.55);
    }
    let shadow = shadow.min(1.0);

    // Ambient occlusion is the mean rise of eight points on a circle.
    let mut occlusion = 0.0;
    for step in 0..8 {
        let (sine, cosine) = (step as f32 * TAU / 8.0).sin_cos();
        occlusion += rise((cosine * 4.4) as i32, (sine * 4.4) as i32).clamp(-1.0, 3.0) / 8.0;
    }

    let direct = facing(LIGHT).max(0.0) / LIGHT[2] * (1.0 - 0.6 * shadow);
    let brightness = (0.36 + 0.64 * direct) * (1.0 - 0.14 * occlusion);
    let specular = if point.finish == SurfaceFinish::Glossy {
        facing(HALF_VECTOR).max(0.0).powi(18) * (1.0 - shadow)
    } else {
        0.0
    };
    let strongest_channel = point.colour.into_iter().fold(0.0, f32::max);
    // Highlights get paler, as the palette's ramps do.
    let highlight = ((brightness - 1.0).max(0.0) * 0.25 + specular * 0.42) * strongest_channel;
    point.colour.map(|channel| channel * brightness.min(0.4 + 0.6 * brightness) + highlight)
}
