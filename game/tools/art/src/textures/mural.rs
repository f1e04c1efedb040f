//! A fresco of the temple's story, and a carved relief of its guard.

use std::f32::consts::PI;

use super::architecture::{carved, egg_and_dart};
use super::figures::{self, Arm, BLACK, RED, WHITE};
use super::materials::{FOAM, GOLD, gritty, hairline_cracks, noise, speckle};
use super::shapes::{centred, falloff, is_greek_key, is_wave_curl, leaf, rotated, wrapped};
use super::sketch::FigureDrawing;
use super::surface::{matte, render};
use crate::noise::fractal_noise;
use crate::paint::{FloatRgb, Image, mix, scale};
use crate::palette::{CLAY, FIRE, LAPIS, MARBLE, SAND, WATER};

const GROUND: f32 = 110.0;
const SHORE: f32 = 640.0;

fn story() -> FigureDrawing {
    let mut sketch = FigureDrawing::default();
    sketch
        .at(141.0, 37.0, 1.0)
        .ink(RED)
        .rays([0, 0], 16, [[12, 4], [18, 0]])
        .disc(0, 0, 23)
        .ink(FIRE[2])
        .disc(0, 0, 19);
    figures::olive_tree(sketch.at(26.0, GROUND, 0.62));
    figures::temple(sketch.at(92.0, GROUND, 0.78));
    figures::priestess(sketch.at(164.0, GROUND, -0.54));
    figures::priestess(sketch.at(192.0, GROUND, -0.7));

    figures::smith(sketch.at(230.0, GROUND, 0.66));
    figures::anvil(sketch.at(263.0, GROUND, 0.66));
    figures::giant(sketch.at(310.0, GROUND, 0.86));
    figures::smith(sketch.at(366.0, GROUND, -0.66));
    figures::gear(sketch.at(270.0, 36.0, 1.0), [0, 0], 8);

    figures::hoplite(sketch.at(412.0, GROUND, 0.72));
    figures::automaton(sketch.at(460.0, GROUND, 0.72));
    figures::clockwork_horse(sketch.at(528.0, GROUND, 0.8));
    figures::automaton(sketch.at(596.0, GROUND, 0.72));

    figures::ship(sketch.at(694.0, 102.0, 0.86));
    figures::ship(sketch.at(800.0, 101.0, 0.62));
    for [x, y] in [[752.0, 34.0], [772.0, 42.0], [794.0, 29.0], [636.0, 32.0]] {
        figures::gull(sketch.at(x, y, 0.8));
    }
    figures::temple(sketch.at(902.0, 118.0, 0.5));
    figures::man(
        sketch.at(858.0, 114.0, -0.44),
        Arm { elbow: [-20, 86], hand: [-22, 104] },
        Arm { elbow: [21, 86], hand: [26, 102] },
    );
    sketch
}

/// Draws the wreckage that is already in the sea.
fn wreckage() -> FigureDrawing {
    let mut sketch = FigureDrawing::default();
    figures::gear(sketch.at(968.0, 98.0, 1.0), [0, 0], 7);
    figures::dolphin(sketch.at(990.0, 78.0, -0.7));
    sketch
}

/// The sea, which rises on the right into a wave that curls over the temple.
fn sea(x: f32, y: f32) -> Option<FloatRgb> {
    let swell = y - 101.0 + 5.0 * (1.0 - (x / 32.0 * PI).sin().abs()) - (SHORE + 10.0 - x).max(0.0) * 0.8;
    let back = 1.0 - ((x - 945.0) / 82.0).hypot((y - 100.0) / 80.0);
    let hollow_x = x - 900.0;
    let hollow_y = y - 76.0;
    let claws = centred(hollow_y.atan2(hollow_x) * 40.0, 9.0).abs() * falloff(y - 40.0, 40.0) * 1.5;
    let hollow = hollow_x.hypot(hollow_y * 1.2) - 44.0 + claws;
    let crest = (back * 80.0).max(26.0 - ((x - 916.0) * 0.52).hypot(y - 46.0)).min(hollow);
    let depth = swell.max(if x < 880.0 && y > 66.0 { -1.0 } else { crest });
    let spray = depth > -7.0 && x > 850.0 && y < 70.0 && speckle(x / 2.0, y / 2.0, 201) > 0.4;
    match depth {
        _ if depth < 0.0 => spray.then_some(WHITE),
        ..0.9 => Some(BLACK),
        _ if depth < 2.5 + 4.0 * falloff(x - 885.0, 70.0) * falloff(y - 35.0, 50.0) => Some(WHITE),
        _ if depth % 6.0 < 1.0 => Some(FOAM),
        _ => Some(mix(WATER, scale(LAPIS, 0.8), depth / 26.0)),
    }
}

fn border(x: f32, y: f32) -> Option<FloatRgb> {
    let curl_x = centred(x, 16.0);
    let curl_y = y - 120.0;
    let is_wave = is_wave_curl(curl_x / 5.6, -curl_y / 5.6);
    match y {
        ..16.0 => Some(if is_greek_key(x / 2.0, (y - 1.0) / 2.0) { GOLD } else { BLACK }),
        ..18.0 | GROUND..113.0 => Some(RED),
        GROUND.. => Some(if is_wave { BLACK } else { scale(WHITE, 0.9) }),
        _ if wrapped(x, 1024.0).abs() < 3.0 => Some(RED),
        _ => None,
    }
}

pub fn mural() -> Image {
    let story = story();
    let wreckage = wreckage();
    render(1024, 128, |x, y| {
        let patches = |cells: [i32; 2], seed: u32| fractal_noise([x / 1024.0, y / 128.0], cells, seed);
        let storm = ((x - 740.0) / 260.0).max(0.0) * (1.2 - y / 128.0);
        let ground = mix([226.0, 140.0, 94.0], scale(CLAY, 0.75), storm + 0.08 + 0.3 * patches([24, 3], 202));
        let drawn = |sketch: &FigureDrawing| sketch.sample(x, y).map(|sample| sample.ink.unwrap_or(ground));
        let paint = border(x, y).or_else(|| drawn(&wreckage)).or_else(|| sea(x, y)).or_else(|| drawn(&story));
        if patches([48, 6], 203) + 0.3 * falloff(wrapped(y, 128.0), 26.0) > 0.72 {
            return matte(gritty(mix(MARBLE, SAND, 0.6), x, y, 204), -0.9);
        }
        let fading = 0.3 * (noise(x, y, [24, 16], 205) - 0.1);
        let cracks = hairline_cracks(x, y, 207) * (0.1 + patches([16, 2], 208)).max(0.0);
        let brightness = 0.97 + 0.05 * speckle(x, y, 206) - cracks;
        matte(paint.unwrap_or(ground), 0.0).stained(SAND, fading).shaded(brightness)
    })
}

pub fn relief() -> Image {
    let mut guard = FigureDrawing::default();
    figures::hoplite(guard.at(28.0, 108.0, 0.76));
    figures::automaton(guard.at(90.0, 108.0, 0.76));
    render(128, 128, |x, y| {
        let (along, across) = rotated(centred(x, 8.0), (y - 119.0).abs() - 2.6, 0.55);
        let laurel = leaf(along, across, [4.8, 1.9]);
        match (y, guard.sample(x, y)) {
            (..4.0 | 14.0..17.0 | 108.0..112.0 | 126.0.., _) => carved(x, y, 5.0),
            (..14.0, _) => carved(x, y, 1.5 + egg_and_dart(x, y - 8.5)),
            (112.0.., _) if laurel > 0.0 => carved(x, y, 3.0 + laurel),
            (112.0.., _) => carved(x, y, 2.0).shaded(0.65),
            (_, Some(sample)) => {
                let gilding = if sample.ink == Some(RED) || sample.ink == Some(GOLD) { 0.7 } else { 0.0 };
                let emblem = if sample.ink == Some(WHITE) { 0.8 } else { 0.0 };
                carved(x, y, 1.2 + 1.3 * sample.depth.min(6.0).sqrt() + emblem)
                    .shaded(1.05)
                    .stained(scale(GOLD, 0.8), gilding)
            }
            _ => matte(gritty(scale(LAPIS, 0.72), x, y, 209), 0.0),
        }
    })
}
