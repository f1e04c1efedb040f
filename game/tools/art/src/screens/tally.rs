//! The backdrop of the tally: a dark wall with a bronze frieze of the temple's guard.

use super::VERTICAL_STRETCH;
use super::backdrop::{Backdrop, HEIGHT, MIDDLE, WIDTH, relative_distance};
use crate::noise::{hash, plane_fractal};
use crate::paint::{FloatRgb, Image, ReliefPoint, mix, scale, smoothstep};
use crate::palette::{BRONZE, LAPIS, SLATE, VERDIGRIS};
use crate::textures::figures::{self, BLACK, RED};
use crate::textures::shapes::{centred, disc, is_greek_key, rosette, wrapped};
use crate::textures::sketch::FigureDrawing;

/// The row that the figures stand on.
const GROUND: f32 = 312.0;

pub fn paint() -> Backdrop {
    let procession = procession();
    let wall = Image::relief(WIDTH, HEIGHT, |x, y| Some(surface(&procession, x, y)));
    Backdrop::paint(|x, y| {
        // A pool of light lies on each side of the panel that covers the middle.
        let pool = relative_distance(disc(275.0, 190.0, 400.0), (x - MIDDLE).abs(), y);
        let light = 0.2 + 0.62 * smoothstep(1.0, 0.0, pool);
        scale(wall.pixel(x, y).unwrap_or_default(), light * (0.55 + 0.45 * smoothstep(90.0, 240.0, (x - MIDDLE).abs())))
    })
}

/// Draws men on the left and clockwork on the right, in square units.
fn procession() -> FigureDrawing {
    let ground = GROUND * VERTICAL_STRETCH;
    let mut drawing = FigureDrawing::default();
    figures::olive_tree(drawing.at(52.0, ground, 1.9));
    figures::priestess(drawing.at(172.0, ground, 2.0));
    figures::hoplite(drawing.at(302.0, ground, 2.0));
    figures::automaton(drawing.at(852.0, ground, -2.0));
    figures::clockwork_horse(drawing.at(1024.0, ground, -2.0));
    drawing
}

fn surface(procession: &FigureDrawing, x: f32, y: f32) -> ReliefPoint {
    // The borders are the same above and below the frieze.
    let from_edge = y.min(HEIGHT as f32 - y);
    let metal = |brightness: f32, elevation: f32| ReliefPoint { colour: scale(bronze(x, y), brightness), elevation };
    match from_edge {
        ..30.0 => masonry(x, y),
        ..36.0 => metal(0.8, 5.0 - (from_edge - 33.0).powi(2) * 0.25),
        ..72.0 => {
            let top = if y < 200.0 { 40.0 } else { 332.0 };
            if is_greek_key(x / 5.0, (y - top) / 4.0) { metal(0.8, 2.5) } else { stone(x, y, 0.3) }
        }
        ..76.0 => metal(0.8, 4.0),
        ..88.0 => {
            let flower = rosette(centred(x, 18.0), (from_edge - 81.5) * VERTICAL_STRETCH, 6.5);
            flower.map_or(metal(0.36, 2.5), |height| metal(0.8, 2.5 + height))
        }
        _ => {
            let Some(sample) = procession.sample(x, y * VERTICAL_STRETCH) else { return stone(x, y, 0.46) };
            let elevation = 1.5 + 1.9 * sample.depth.min(10.0).sqrt();
            match sample.ink {
                None => metal(0.3, 1.0),
                Some(BLACK) => metal(0.85, elevation),
                Some(RED) => ReliefPoint { colour: scale(VERDIGRIS, 0.62), elevation },
                Some(_) => metal(1.2, elevation + 1.0),
            }
        }
    }
}

fn bronze(x: f32, y: f32) -> FloatRgb {
    let tarnish = smoothstep(0.1, 0.45, plane_fractal(x / 16.0, y / 30.0, 21));
    scale(mix(BRONZE, scale(VERDIGRIS, 0.6), tarnish * 0.6), 1.0 + 0.25 * plane_fractal(x / 6.0, y / 5.0, 22))
}

/// The veined blue stone behind the figures.
fn stone(x: f32, y: f32, brightness: f32) -> ReliefPoint {
    let vein = smoothstep(0.025, 0.0, plane_fractal((x + y * 0.7) / 120.0, y / 70.0, 23).abs());
    let mottle = 1.0 + 0.45 * plane_fractal(x / 22.0, y / 18.0, 24) + 0.22 * vein;
    ReliefPoint { colour: scale(LAPIS, brightness * mottle), elevation: 0.0 }
}

fn masonry(x: f32, y: f32) -> ReliefPoint {
    let from_joint = wrapped(x, 96.0).abs();
    let grain = plane_fractal(x / 12.0, y / 10.0, 25);
    let brightness = 0.36 + 0.1 * hash((x / 96.0) as i32, (y / 200.0) as i32, 26) + 0.1 * grain;
    ReliefPoint { colour: scale(SLATE, brightness), elevation: from_joint.min(2.5) + grain * 2.0 }
}
