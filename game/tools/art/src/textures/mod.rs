//! Walls and floors.

mod sky;

use std::f32::consts::{PI, TAU};

use crate::noise::{hash, paving, rough};
use crate::paint::{Colour, Image, gradient, mix, scale};
use crate::palette::{BRONZE, CLAY, LAPIS, MARBLE, MOSS, SAND, SLATE, VERDIGRIS, WATER};

/// A colour and a height.
type Point = (Colour, f32);

pub fn write(assets: &crate::output::Folder) -> anyhow::Result<()> {
    for (name, image) in stills() {
        assets.png(&format!("textures/{name}"), &image)?;
    }
    assets.png("textures/sky", &sky::dusk())?;
    assets.gif("textures/water", &water(), 12)
}

fn stills() -> Vec<(&'static str, Image)> {
    let solid = |width: usize, height: usize, surface: fn(f32, f32) -> Point| {
        Image::relief(width, height, |x, y| Some(surface(x, y)))
    };
    vec![
        ("marble", solid(128, 128, ashlar)),
        ("fluted", solid(64, 128, fluted)),
        ("frieze", solid(128, 128, frieze)),
        ("step", solid(128, 16, step)),
        ("tiles", solid(128, 128, tiles)),
        ("flagstones", solid(128, 128, flagstones)),
        ("coffers", solid(64, 64, coffers)),
        ("bronze", solid(64, 64, bronze_panel)),
        ("rock", solid(128, 128, rock)),
        ("grate", Image::relief(32, 32, grate)),
    ]
}

/// How far a point is inside a box that repeats at that size.
fn inset(x: f32, y: f32, [width, height]: [f32; 2]) -> f32 {
    let (x, y) = (x.rem_euclid(width), y.rem_euclid(height));
    x.min(width - x).min(y).min(height - y)
}

fn veined(body: Colour, x: f32, y: f32, seed: u32) -> Colour {
    let at = [x / 128.0, y / 128.0];
    let vein = ((at[0] + 2.0 * at[1] + 1.3 * rough(at, [2, 2], seed)) * TAU).sin().abs();
    scale(body, 0.86 + 0.13 * rough(at, [4, 4], seed + 9) - 0.2 * (1.0 - vein).powi(6))
}

fn aged_bronze(x: f32, y: f32, size: f32, damp: f32) -> Colour {
    let at = [x / size, y / size];
    let metal = scale(BRONZE, 0.74 + 0.25 * rough(at, [2, 8], 40));
    mix(metal, scale(VERDIGRIS, 0.6), (rough(at, [4, 2], 47) + damp) * 4.0)
}

fn ashlar(x: f32, y: f32) -> Point {
    let course = (y / 32.0) as i32;
    let along = (x + (course % 2 * 32) as f32) % 128.0;
    let block = hash((along / 64.0) as i32, course, 3);
    let at = [x / 128.0, y / 128.0];
    let edge = inset(along, y, [64.0, 32.0]) - (rough(at, [16, 16], 5) * 5.0 - 0.9).max(0.0);
    let stone = scale(
        veined(mix(MARBLE, SAND, block * 0.4), x, y, (block * 999.0) as u32),
        0.96 + 0.14 * rough(at, [16, 2], 8),
    );
    (if edge < 0.6 { scale(SAND, 0.5) } else { stone }, edge.min(2.0))
}

fn fluted(x: f32, y: f32) -> Point {
    let joint = inset(32.0, y, [64.0, 64.0]).min(1.5);
    let flute = (x / 8.0 * PI).sin().abs();
    (scale(veined(MARBLE, x * 2.0, y, 21), 1.04 - 0.14 * flute), joint - 2.6 * flute)
}

fn frieze(x: f32, y: f32) -> Point {
    const KEY: [&[u8; 8]; 7] =
        [b"#######.", b"#.....#.", b"#.###.#.", b"#.#...#.", b"#.#####.", b"#.......", b"########"];
    let stone = veined(MARBLE, x, y, 33);
    match y as u32 {
        0..8 => (stone, 8.0),
        8..20 => (stone, 4.0 + 3.0 * ((y - 8.0) / 12.0 * PI).cos()),
        20..32 if x % 8.0 < 5.0 => (stone, 4.0),
        20..32 => (scale(stone, 0.6), 0.0),
        32..38 | 90..96 => (stone, 3.0),
        38..42 | 86..90 => (scale(CLAY, 0.8), 1.0),
        50..78 if KEY[(y as usize - 50) / 4][x as usize / 4 % 8] == b'#' => (mix(BRONZE, SAND, 0.2), 1.6),
        42..86 => (veined(LAPIS, x, y, 36), 0.0),
        _ => (stone, 4.0 - 1.5 * ((y - 96.0) / 11.0).floor()),
    }
}

fn step(x: f32, y: f32) -> Point {
    let nosing = if y < 5.0 { 2.0 + 2.0 * (y / 5.0 * PI).sin() } else { 0.0 };
    (scale(veined(MARBLE, x, y, 50), 1.0 - y / 70.0), nosing + inset(x, 8.0, [64.0, 16.0]).min(1.2))
}

fn tiles(x: f32, y: f32) -> Point {
    let from_corner = |at: f32| (at % 64.0).min(64.0 - at % 64.0);
    let diamond = 13.0 - from_corner(x) - from_corner(y);
    let (column, row) = (x as u32 / 64, y as u32 / 64);
    let (body, edge) = if diamond > 0.0 {
        (scale(CLAY, 0.85), diamond)
    } else {
        (if column == row { MARBLE } else { scale(SLATE, 0.8) }, inset(x, y, [64.0; 2]).min(-diamond))
    };
    (scale(veined(body, x, y, 60 + column + 2 * row), if edge < 0.6 { 0.75 } else { 1.0 }), edge.min(1.3))
}

fn flagstones(x: f32, y: f32) -> Point {
    let at = [x / 128.0, y / 128.0];
    let ((edge, stone), grain) = (paving(at, [4, 4], 70), rough(at, [8, 8], 75));
    let colour = scale(mix(SAND, MARBLE, stone), 0.68 + 0.16 * grain);
    let joint = mix(scale(SAND, 0.4), scale(MOSS, 0.7), rough(at, [2, 2], 78) * 6.0 + 0.5);
    (if edge < 0.03 + 0.03 * grain { joint } else { colour }, (edge * 28.0).min(2.0) + grain)
}

fn coffers(x: f32, y: f32) -> Point {
    let (depth, radius) = (inset(x, y, [64.0; 2]), (x - 32.0).hypot(y - 32.0));
    let petals = 7.0 + 2.5 * ((y - 32.0).atan2(x - 32.0) * 8.0).cos();
    match depth {
        _ if radius < petals => (BRONZE, -4.0 - radius * 0.3),
        16.0.. => (veined(LAPIS, x * 2.0, y * 2.0, 80), -8.0),
        _ => (scale(veined(MARBLE, x * 2.0, y * 2.0, 83), 0.95 - depth / 60.0), -2.2 * (depth / 5.5).floor()),
    }
}

fn bronze_panel(x: f32, y: f32) -> Point {
    let (depth, radius, angle) = (inset(x, y, [64.0; 2]), (x - 32.0).hypot(y - 32.0), (y - 32.0).atan2(x - 32.0));
    let rivet = 2.2 - ((x + 4.0) % 8.0 - 4.0).hypot((y + 4.0) % 8.0 - 4.0);
    let rim = 19.5 + (4.0 * (angle * 12.0).cos()).clamp(-2.0, 2.0);
    let spoke = (angle * 2.0).sin().abs() * radius < 4.5;
    let level = match depth {
        ..6.0 => 1.0 + depth.min(2.0),
        _ if radius < 5.0 => 5.0 - radius * 0.3,
        _ if radius < rim && (radius > 13.0 || spoke) => 2.5,
        _ if depth < 10.5 && rivet > 0.0 => rivet + 0.5,
        _ => 0.0,
    };
    (
        scale(aged_bronze(x, y, 64.0, if level > 0.0 { -0.32 } else { -0.05 }), if level > 0.0 { 1.1 } else { 0.66 }),
        level,
    )
}

fn rock(x: f32, y: f32) -> Point {
    let at = [x / 128.0, y / 128.0];
    let grain = rough(at, [4, 8], 90);
    let (edge, stone) = paving([at[0] + 0.05 * grain, at[1] + 0.06 * rough(at, [4, 4], 93)], [3, 5], 96);
    let colour = scale(SLATE, (0.62 + 0.2 * stone + 0.2 * grain) * (0.55 + edge * 7.0).min(1.0));
    (
        mix(colour, scale(MOSS, 0.55), (rough(at, [8, 8], 99) - edge * 3.0 + 0.05) * 5.0),
        9.0 * edge.min(0.3).sqrt() + 5.0 * grain,
    )
}

fn grate(x: f32, y: f32) -> Option<Point> {
    let ring = ((x - 16.0).hypot(y - 16.0) - 10.5).abs();
    let spoke = if (x - 16.0).hypot(y - 16.0) > 10.0 { (x - 16.0).abs().min((y - 16.0).abs()) } else { 9.0 };
    let from_bar = inset(x, y, [32.0; 2]).min(ring).min(spoke);
    (from_bar < 1.4).then(|| (aged_bronze(x, y, 32.0, -0.3), 1.4 - from_bar))
}

pub fn water() -> Vec<Image> {
    const FRAMES: usize = 12;
    let frame = |number: usize| {
        let phase = number as f32 / FRAMES as f32 * TAU;
        Image::paint(128, 128, |x, y| {
            let [x, y] = [x / 128.0, y / 128.0];
            let at = [x + 0.016 * (y * 3.0 * TAU + phase).sin(), y + 0.016 * (x * 4.0 * TAU + phase).cos()];
            let glint = (1.0 - paving(at, [5, 5], 110).0 * 4.0).max(0.0).powi(4);
            Some(gradient(
                &[scale(WATER, 0.5), WATER, [140.0, 214.0, 216.0]],
                0.3 + 0.3 * rough(at, [2, 2], 115) + 0.38 * glint,
            ))
        })
    };
    (0..FRAMES).map(frame).collect()
}
