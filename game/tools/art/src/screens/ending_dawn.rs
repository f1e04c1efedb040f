//! The ending's third picture: a boat leaves at dawn, and only the temple's top stands above the sea.

use super::backdrop::Backdrop;
use super::ruins::portico;
use super::scene::{Camera, Light, Scene, Water};
use super::sky::Sky;
use crate::paint::{FloatRgb, scale};
use crate::palette::{DUSK, FIRE, PALE_SAND, PALE_WATER, WATER};
use crate::sprites::hero::body;
use crate::sprites::hero::pose::HeroPose;
use crate::sprites::sculpture::*;
use crate::textures::figures::gull;
use crate::textures::shapes::{disc, wrapped};
use crate::textures::sketch::FigureDrawing;

const CAMERA: Camera = Camera { height: 26.0, horizon: 196.0 };
const MORNING: [FloatRgb; 8] = [
    scale(WATER, 0.4),
    scale(WATER, 0.75),
    [66.0, 150.0, 166.0],
    [150.0, 178.0, 184.0],
    [226.0, 200.0, 170.0],
    DUSK[4],
    [255.0, 228.0, 150.0],
    FIRE[3],
];
const SKY: Sky = Sky {
    colours: &MORNING,
    horizon: CAMERA.horizon,
    sun: disc(618.0, 170.0, 17.0),
    islands: &[disc(60.0, 26.0, 200.0), disc(1000.0, 44.0, 230.0)],
    seed: 14,
};

pub fn paint() -> Backdrop {
    let pediment = portico().at(UP * -88.0).rolled(-4.0).yawed(24.0).at(CAMERA.ground(446.0, 430.0));
    let scene = Scene {
        camera: CAMERA,
        model: pediment.and(boat().rolled(2.0).yawed(22.0).at(CAMERA.ground(750.0, 290.0))),
        lights: vec![
            Light::sun(v(0.75, 0.3, -0.5), [280.0, 210.0, 130.0]),
            Light::sun(v(0.6, 0.4, 0.7), [120.0, 84.0, 46.0]),
        ],
        ambient: [100.0, 116.0, 132.0],
        water: Some(Water { colour: scale(WATER, 0.5), foam: PALE_WATER, roughness: 0.018 }),
        background: &|x, y| SKY.colour(x, y),
        haze: &|_, _| PALE_SAND,
        visibility: 1500.0,
    };
    let mut picture = scene.render();
    let mut gulls = FigureDrawing::default();
    for [x, y, size] in [[470.0, 112.0, 0.9], [512.0, 92.0, 0.65], [432.0, 88.0, 0.55], [548.0, 120.0, 0.45]] {
        gull(gulls.at(x, y, size));
    }
    picture.silhouette(&gulls, scale(WATER, 0.35), 0.9);
    picture.bloom(0.14);
    picture.vignette(scale(WATER, 0.4), 0.45);
    picture.shade_caption(scale(WATER, 0.2));
    picture
}

/// A boat with a striped sail, and the hero at its stern. Its bow points right.
fn boat() -> Model {
    let planks = |at: Vec3| match at.y {
        4.2.. => CLAY.toned(0.9),
        _ => WOOD.toned(if wrapped(at.y, 1.6).abs() < 0.2 { 0.4 } else { 0.7 }),
    };
    let hull = ellipsoid(UP * 6.0, v(33, 10, 9)).clipped(UP * 6.0, UP * -1.0);
    let stripes = |at: Vec3| if wrapped(at.x, 9.0).abs() < 2.0 { RED_CLOTH } else { MARBLE.toned(1.3) };
    // The sail is a patch of a thin sphere.
    let belly = |radius: f32| sphere(v(0, 36, 36), radius);
    let sail = belly(42.0)
        .without(belly(41.0))
        .clipped(FRONT * 12.0, FRONT * -1.0)
        .clipped(RIGHT * 22.0, RIGHT * -1.0)
        .clipped(RIGHT * -22.0, RIGHT)
        .clipped(UP * 52.0, UP * -1.0)
        .clipped(UP * 21.0, UP);
    let rope = |from: Vec3, to: Vec3| Model::of(capsule(from, 0.22, to, 0.22), SOOT);
    let rig = Model::default()
        .painted(sail, stripes)
        .with(capsule(v(-24, 52, 2), 0.6, v(24, 52, 2), 0.6), WOOD)
        .and(rope(v(21, 21, 3), v(8, 6, 8)).with_mirror_copy())
        .yawed(-30.0)
        .at(RIGHT * 5.0);
    Model::default()
        .painted(hull, planks)
        .with(curved_capsule([v(26, 2, 0), v(37, 5, 0), v(37, 17, 0)], 3.0, 1.0), WOOD)
        .with(curved_capsule([v(-26, 2, 0), v(-44, 10, 0), v(-33, 22, 0)], 3.2, 0.9), WOOD)
        .with(capsule(v(4, 4, 2), 0.9, v(4, 60, 2), 0.6), WOOD)
        .with(capsule(v(4, 59, 2), 1.1, v(14, 60, 2), 0.2), RED_CLOTH)
        .with(capsule(v(-23, 13, 6), 0.4, v(-36, -2, 9), 1.1), WOOD)
        .and(rig)
        .and(rope(v(4, 57, 2), v(36, 12, 0)))
        .and(rope(v(4, 57, 2), v(-34, 9, 0)))
        .and(body::model(&HeroPose::standing()).scaled(0.32).yawed(-80.0).at(v(-22, 4, 3)))
}
