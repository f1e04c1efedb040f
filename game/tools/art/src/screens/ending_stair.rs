//! The ending's second picture: the hero reaches the daylight, while the sea pours in behind him.

use super::backdrop::{Backdrop, relative_distance};
use super::ruins::{ashlar, block, broken_column, column, key_band};
use super::scene::{Camera, Light, Scene, Water};
use crate::noise::{plane_fractal, plane_noise};
use crate::paint::{FloatRgb, gradient, mix, scale, smoothstep};
use crate::palette::{FIRE, PALE_WATER, WATER};
use crate::sprites::hero::body;
use crate::sprites::hero::pose::HeroPose;
use crate::sprites::sculpture::*;
use crate::textures::shapes::disc;

const CAMERA: Camera = Camera { height: 130.0, horizon: 110.0 };
const GLOOM: FloatRgb = scale(WATER, 0.14);
const SEA: [FloatRgb; 4] = [scale(WATER, 0.35), WATER, PALE_WATER, [226.0, 255.0, 255.0]];
/// The distance to the wall that has the doorway.
const WALL_DEPTH: f32 = 600.0;
const STEP_COUNT: usize = 38;
/// The offset from one step to the next one down, before the stair is turned.
const STEP: Vec3 = Vec3 { x: 0.0, y: -3.6, z: 7.5 };
/// The column and row of each drain that the sea comes in by.
const DRAINS: [[f32; 2]; 4] = [[130.0, 96.0], [304.0, 96.0], [480.0, 96.0], [1010.0, 96.0]];

pub fn paint() -> Backdrop {
    let threshold = CAMERA.point(770.0, 112.0, WALL_DEPTH);
    let placement = Transform::IDENTITY.yawed(-52.0).at(threshold + v(-14, 0, 26));
    // The hero is a dark shape against the daylight.
    let figure = body::model(&HeroPose::walking(0)).map_materials(|material| material.toned(0.16));
    let hero = figure.scaled(0.88).yawed(160.0).at(v(-1, 0, -6));
    let scene = Scene {
        camera: CAMERA,
        model: stair().and(hero).transformed(&placement).and(doorway().at(threshold)).and(hall()),
        lights: vec![
            Light::lamp(threshold + v(-6, 62, 24), 430.0, [470.0, 370.0, 220.0]),
            Light::lamp(placement.apply(STEP * 16.0 + v(10, 60, 0)), 170.0, [300.0, 230.0, 140.0]).without_shadows(),
            Light::lamp(v(-170, 30, -480), 380.0, [30.0, 130.0, 160.0]).without_shadows(),
            Light::lamp(v(170, 20, -430), 330.0, [36.0, 140.0, 170.0]).without_shadows(),
        ],
        ambient: [18.0, 52.0, 66.0],
        water: Some(Water { colour: scale(WATER, 0.36), foam: PALE_WATER, roughness: 0.05 }),
        background: &|_, _| GLOOM,
        haze: &|_, _| GLOOM,
        visibility: 1100.0,
    };
    let mut picture = scene.render();
    for drain in DRAINS {
        waterfall(&mut picture, drain);
    }
    picture.shaft(disc(745.0, 84.0, 36.0), disc(400.0, 300.0, 120.0), [110.0, 84.0, 40.0], 8);
    picture.glow(disc(770.0, 76.0, 170.0), scale(FIRE[2], 0.16));
    picture.specks(disc(680.0, 120.0, 110.0), 0.006, [120.0, 100.0, 60.0], 9);
    picture.bloom(0.3);
    picture.vignette(scale(GLOOM, 0.5), 0.7);
    picture.shade_caption(scale(GLOOM, 0.6));
    picture
}

/// The stair, which runs down towards the viewer from a landing at the origin.
fn stair() -> Model {
    let step = |index: usize| {
        let tread = STEP * index as f32;
        let support = rounded_box(tread + UP * -73.0, v(25, 70, 3.9), 0.1);
        block(tread + UP * -1.8, v(27, 1.8, 4.4)).painted(support, |at| ashlar(v(at.z, at.y, at.x), 10.8).toned(0.7))
    };
    let landing = rounded_box(v(0, -70, -40), v(27, 70, 37), 0.3);
    Model::from_fn(STEP_COUNT, step).painted(landing, |at| ashlar(v(at.z, at.y, at.x), 10.8).toned(0.7))
}

/// A doorway full of daylight, with its threshold at the origin.
fn doorway() -> Model {
    let daylight = |at: Vec3| FLAME.toned(1.2 - at.y * 0.004);
    let jamb = column().scaled(0.86).at(v(29, 0, 6));
    jamb.with_mirror_copy()
        .painted(rounded_box(v(0, 36, 0), v(24, 36, 1), 0.2), daylight)
        .and(block(v(0, 76, 4), v(40, 4, 10)))
        .and(block(v(0, -3, 6), v(42, 3, 14)))
        .with(extrusion(&[(-44.0, 80.0), (44.0, 80.0), (0.0, 96.0)], 12.0), MARBLE)
}

fn hall() -> Model {
    let wall = rounded_box(v(0, 130, -WALL_DEPTH - 10.0), v(600, 150, 10), 1.0);
    let drain = |index: usize| {
        let [column, row] = DRAINS[index];
        Model::of(torus(19.0, 4.0), BRONZE).with(cylinder(18.0, 1.0), SOOT).facing(FRONT).at(CAMERA.point(
            column,
            row - 4.0,
            WALL_DEPTH - 2.0,
        ))
    };
    let pillar = |index: usize| {
        let place = CAMERA.ground([40.0, 217.0, 392.0, 914.0, 1100.0][index], WALL_DEPTH - 24.0);
        column().scaled(2.75).at(place + UP * -6.0)
    };
    Model::default()
        .painted(wall, |at| ashlar(at, 18.0))
        .and(key_band(600.0, 2.2).at(v(0, 240, -WALL_DEPTH)))
        .and(Model::from_fn(DRAINS.len(), drain))
        .and(Model::from_fn(5, pillar))
        .and(broken_column(30.0, 6).scaled(2.2).rolled(-20.0).at(CAMERA.ground(880.0, 450.0) + UP * -20.0))
}

/// Paints the water that falls from a drain, and the spray where it lands.
fn waterfall(picture: &mut Backdrop, [column, row]: [f32; 2]) {
    let [_, bottom] = CAMERA.project(CAMERA.ground(column, WALL_DEPTH - 50.0));
    picture.repaint(|x, y, mut colour| {
        if (x - column).abs() > 130.0 {
            return colour;
        }
        let fall = (y - row) / (bottom - row);
        if (0.0..1.0).contains(&fall) {
            let across = (x - column) / (17.0 + 15.0 * fall.sqrt());
            let streaks = plane_fractal(across * 5.0 + column, fall.sqrt() * 3.0, 11);
            let cover = smoothstep(1.0, 0.75, across.abs() + streaks * fall * 0.7) * smoothstep(0.0, 0.03, fall);
            colour = mix(colour, gradient(&SEA, 0.26 + 0.2 * fall + 0.7 * streaks + 0.1 * across), cover * 0.92);
        }
        let billows = plane_fractal(x / 14.0, y / 9.0, 12);
        let squash = if y > bottom { 3.5 } else { 1.3 };
        let spray = relative_distance(disc(column, 0.0, 62.0), x, (y - bottom) * squash) + billows * 0.7;
        let ring = relative_distance(disc(column, 0.0, 125.0), x, (y - bottom - 8.0) * 4.0);
        let foam = smoothstep(0.1, 0.6, plane_noise(x / 9.0, y / 1.4, 13)) * smoothstep(1.0, 0.3, ring);
        colour = mix(colour, gradient(&SEA, 0.55), if y > bottom - 6.0 { foam * 0.8 } else { 0.0 });
        mix(colour, gradient(&SEA, 0.85 - spray * 0.5), smoothstep(1.0, 0.2, spray))
    });
    picture.specks(disc(column, bottom - 20.0, 60.0), 0.04, scale(PALE_WATER, 0.6), 14);
}
