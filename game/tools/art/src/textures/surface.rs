//! Turns a modelled surface into a picture, under the one light that all textures share.

use std::f32::consts::TAU;

use crate::paint::{Colour, Image, mix, scale};

/// Samples along each side of a texel.
const FINENESS: usize = 2;
/// Towards the light: left, up, and out of the wall.
const LIGHT: [f32; 3] = [-0.45, -0.6, 0.66];
/// The way a face must look to mirror the light.
const MIRROR: [f32; 3] = [-0.33, -0.44, 0.835];

#[derive(Clone, Copy, PartialEq)]
enum Finish {
    Matte,
    Glossy,
    Unlit,
    Hole,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub colour: Colour,
    /// How far it stands out, in texels.
    pub level: f32,
    finish: Finish,
}

pub const HOLE: Point = Point { colour: [0.0; 3], level: -1.0, finish: Finish::Hole };

pub fn matte(colour: Colour, level: f32) -> Point {
    Point { colour, level, finish: Finish::Matte }
}

pub fn glossy(colour: Colour, level: f32) -> Point {
    Point { colour, level, finish: Finish::Glossy }
}

/// It neither takes light nor shadow.
pub fn glowing(colour: Colour, level: f32) -> Point {
    Point { colour, level, finish: Finish::Unlit }
}

impl Point {
    pub fn shaded(self, factor: f32) -> Self {
        Self { colour: scale(self.colour, factor), ..self }
    }

    pub fn stained(self, stain: Colour, amount: f32) -> Self {
        Self { colour: mix(self.colour, stain, amount), ..self }
    }

    pub fn raised(self, by: f32) -> Self {
        Self { level: self.level + by, ..self }
    }
}

/// Shadows wrap round the edges, so a surface that tiles gives a picture that tiles.
pub fn render(width: usize, height: usize, surface: impl Fn(f32, f32) -> Point) -> Image {
    let (columns, rows) = ((width * FINENESS) as i32, (height * FINENESS) as i32);
    let place = |sample: i32| (sample as f32 + 0.5) / FINENESS as f32;
    let points: Vec<Point> = (0..columns * rows).map(|at| surface(place(at % columns), place(at / columns))).collect();
    let point = |x: i32, y: i32| points[(y.rem_euclid(rows) * columns + x.rem_euclid(columns)) as usize];
    Image::paint(width, height, |x, y| {
        let [left, top] = [x, y].map(|at| (at as usize * FINENESS) as i32);
        let solid: Vec<Colour> = (0..FINENESS * FINENESS)
            .map(|sample| (left + (sample % FINENESS) as i32, top + (sample / FINENESS) as i32))
            .filter(|&(x, y)| point(x, y).finish != Finish::Hole)
            .map(|(x, y)| light(point(x, y), |dx, dy| point(x + dx, y + dy).level - point(x, y).level))
            .collect();
        let mean = |channel: usize| solid.iter().map(|colour| colour[channel]).sum::<f32>() / solid.len() as f32;
        (solid.len() * 2 >= FINENESS * FINENESS).then(|| [0, 1, 2].map(mean))
    })
}

/// One loop of an animation; the surface's third argument runs from 0 to 1.
pub fn animate(size: usize, frames: usize, surface: fn(f32, f32, f32) -> Point) -> Vec<Image> {
    // Dither would crawl, and it doubles the size of a GIF.
    (0..frames)
        .map(|frame| render(size, size, |x, y| surface(x, y, frame as f32 / frames as f32)).undithered())
        .collect()
}

/// `rise` is how much higher the surface is that many samples away.
fn light(point: Point, rise: impl Fn(i32, i32) -> f32) -> Colour {
    if point.finish == Finish::Unlit {
        return point.colour;
    }
    let [across, down] = [rise(-1, 0) - rise(1, 0), rise(0, -1) - rise(0, 1)].map(|drop| drop * FINENESS as f32 / 2.0);
    let facing = |way: [f32; 3]| (across * way[0] + down * way[1] + way[2]) / across.hypot(down).hypot(1.0);
    let shadow = (1..9).map(|step| rise(-step * 3 / 4, -step) - step as f32 * 0.55).fold(0.0, f32::max).min(1.0);
    let hollow: f32 = (0..8)
        .map(|step| (step as f32 * TAU / 8.0).sin_cos())
        .map(|(sine, cosine)| rise((cosine * 4.4) as i32, (sine * 4.4) as i32).clamp(-1.0, 3.0) / 8.0)
        .sum();
    let direct = facing(LIGHT).max(0.0) / LIGHT[2] * (1.0 - 0.6 * shadow);
    let brightness = (0.36 + 0.64 * direct) * (1.0 - 0.14 * hollow);
    let gleam = if point.finish == Finish::Glossy { facing(MIRROR).max(0.0).powi(18) * (1.0 - shadow) } else { 0.0 };
    // Highlights pale, as the palette's ramps do.
    let pallor = ((brightness - 1.0).max(0.0) * 0.25 + gleam * 0.42) * point.colour.into_iter().fold(0.0, f32::max);
    point.colour.map(|channel| channel * brightness.min(0.4 + 0.6 * brightness) + pallor)
}
