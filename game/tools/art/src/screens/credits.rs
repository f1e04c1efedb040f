//! The backdrop of the credits: ruins on the sea bed, under shafts of light.

use super::backdrop::{Backdrop, MIDDLE};
use super::ruins::{COLUMN_HEIGHT, boulder, broken_column, column, entablature, portico};
use super::scene::{Camera, Light, Scene};
use crate::noise::{hash, plane_fractal};
use crate::paint::{FloatRgb, mix, scale, smoothstep};
use crate::palette::WATER;
use crate::sprites::enemies::{EnemyPose, colossus};
use crate::sprites::scenery::furniture::urn;
use crate::sprites::scenery::masonry::statue;
use crate::sprites::sculpture::*;
use crate::textures::figures::dolphin;
use crate::textures::shapes::disc;
use crate::textures::sketch::FigureDrawing;

const CAMERA: Camera = Camera { height: 40.0, horizon: 275.0 };

pub fn paint() -> Backdrop {
    let scene = Scene {
        camera: CAMERA,
        model: sea_bed().and(ruins()).and(weeds()),
        lights: vec![
            Light::sun(v(-0.3, 1, 0.3), [84.0, 190.0, 205.0]),
            Light::sun(v(0.5, 0.2, 1), [20.0, 60.0, 74.0]).without_shadows(),
        ],
        ambient: [12.0, 40.0, 50.0],
        water: None,
        background: &open_water,
        haze: &open_water,
        visibility: 560.0,
    };
    let mut picture = scene.render();
    picture.silhouette(&sea_life(), scale(WATER, 0.14), 0.7);
    picture.shaft(disc(210.0, -70.0, 50.0), disc(390.0, 440.0, 130.0), scale(WATER, 0.5), 1);
    picture.shaft(disc(470.0, -70.0, 50.0), disc(640.0, 360.0, 130.0), scale(WATER, 0.14), 3);
    picture.shaft(disc(700.0, -70.0, 40.0), disc(880.0, 440.0, 120.0), scale(WATER, 0.44), 5);
    picture.specks(disc(260.0, 150.0, 190.0), 0.005, scale(WATER, 0.7), 7);
    picture.specks(disc(860.0, 150.0, 190.0), 0.005, scale(WATER, 0.7), 9);
    // The text scrolls over the middle.
    picture.repaint(|x, _, colour| scale(colour, 1.0 - 0.3 * smoothstep(290.0, 110.0, (x - MIDDLE).abs())));
    picture.vignette(scale(WATER, 0.06), 0.55);
    picture
}

fn open_water(x: f32, y: f32) -> FloatRgb {
    let deep = mix(scale(WATER, 0.56), scale(WATER, 0.25), y / 330.0);
    let ripples = 1.0 - 7.0 * plane_fractal((x - MIDDLE) / (90.0 - y * 0.6).max(20.0), y / 9.0, 15).abs();
    mix(deep, scale(WATER, 0.72), ripples.max(0.0) * smoothstep(60.0, -30.0, y))
}

fn sea_bed() -> Model {
    // The waves above focus the light into a net of bright lines.
    let sand = |at: Vec3| {
        let caustic = smoothstep(0.16, 0.0, (at.noise(13.0) + 0.4 * at.noise(5.0)).abs());
        SAND.toned(0.42 + 0.24 * caustic + 0.08 * at.noise(40.0))
    };
    Model::default().painted(rounded_box(v(0, -10, -800), v(1500, 10, 760), 1.0), sand)
}

fn ruins() -> Model {
    let gate = column().at(RIGHT * 14.0).with_mirror_copy().and(entablature(26.0).at(UP * COLUMN_HEIGHT));
    let head = colossus::head(EnemyPose::Stand)
        .map_materials(|material| if material.is_solid() { VERDIGRIS.toned(material.tone) } else { SOOT });
    let wheel = Model::of(gear(22.0, 2.5, 14), BRONZE).pitched(62.0).yawed(-30.0);
    head.scaled(1.7)
        .pitched(-20.0)
        .rolled(-20.0)
        .yawed(26.0)
        .at(CAMERA.ground(350.0, 270.0) + UP * 15.0)
        .and(portico().scaled(1.4).rolled(5.0).yawed(30.0).at(CAMERA.ground(230.0, 520.0) + UP * -8.0))
        .and(column().scaled(1.4).rolled(-6.0).at(CAMERA.ground(60.0, 240.0) + UP * -3.0))
        .and(boulder(v(30, 12, 18)).at(CAMERA.ground(130.0, 215.0)))
        .and(urn().scaled(0.5).rolled(64.0).at(CAMERA.ground(884.0, 215.0) + UP * 0.5))
        .and(statue().scaled(1.1).rolled(5.0).yawed(-26.0).at(CAMERA.ground(812.0, 290.0) + UP * -4.0))
        .and(gate.scaled(1.35).rolled(-5.0).yawed(-30.0).at(CAMERA.ground(990.0, 370.0) + UP * -4.0))
        .and(broken_column(60.0, 8).scaled(1.5).rolled(9.0).at(CAMERA.ground(720.0, 640.0) + UP * -4.0))
        .and(wheel.at(CAMERA.ground(985.0, 245.0) + UP * 7.0))
        .and(broken_column(46.0, 9).scaled(1.3).rolled(7.0).at(CAMERA.ground(1110.0, 210.0) + UP * -3.0))
}

fn weeds() -> Model {
    let clumps = [[20.0, 195.0], [180.0, 260.0], [232.0, 310.0], [905.0, 300.0], [1050.0, 215.0], [735.0, 400.0]];
    Model::from_fn(clumps.len() * 6, |index| {
        let [column, depth] = clumps[index / 6];
        let random = random_point(index, 16);
        let root = CAMERA.ground(column + random.x * 20.0, depth + random.z * 10.0);
        let point = |joint: usize| {
            let rise = joint as f32 * (4.0 + random.y * 2.0);
            root + v(rise * 0.1 + (rise * 0.2 + random.z * 4.0).sin() * 2.2, rise, 0)
        };
        let radius = |joint: usize| 1.3 - joint as f32 * 0.11;
        Model::from_fn(10, |joint| {
            Model::of(capsule(point(joint), radius(joint), point(joint + 1), radius(joint + 1)), LEAF)
        })
    })
}

fn sea_life() -> FigureDrawing {
    let mut drawing = FigureDrawing::default();
    dolphin(drawing.at(808.0, 84.0, -1.1));
    dolphin(drawing.at(872.0, 62.0, -0.7));
    for fish in 0..26 {
        let along = hash(fish, 0, 17);
        let x = 250.0 + along * 150.0;
        let y = 130.0 - along * 50.0 + hash(fish, 1, 17) * 44.0;
        drawing.at(x, y, 0.3 + 0.2 * hash(fish, 2, 17));
        drawing.line(&[[-9, -1, 1], [2, 1, 7], [10, 2, 2]]).fill(&[[-7, -1], [-15, 3], [-14, -7]]);
    }
    drawing
}
