//! The title: the sun sets through the drowned temple, and the colossus wades towards it.

use super::backdrop::{Backdrop, MIDDLE};
use super::ruins::{COLUMN_HEIGHT, boulder, broken_column, column, entablature, temple};
use super::scene::{Camera, Light, Scene, Water};
use super::sky::{EVENING, Sky};
use crate::paint::{mix, scale, smoothstep};
use crate::palette::{DUSK, FIRE, LAPIS};
use crate::sprites::enemies::{EnemyPose, colossus};
use crate::sprites::scenery::masonry::statue;
use crate::sprites::sculpture::*;
use crate::textures::figures::gull;
use crate::textures::shapes::disc;
use crate::textures::sketch::FigureDrawing;

const CAMERA: Camera = Camera { height: 24.0, horizon: 282.0 };
const SKY: Sky = Sky {
    colours: &EVENING,
    horizon: CAMERA.horizon,
    sun: disc(374.0, 258.0, 21.0),
    islands: &[disc(20.0, 62.0, 230.0), disc(1060.0, 74.0, 290.0)],
    seed: 3,
};

pub fn paint() -> Backdrop {
    let placement = Transform::IDENTITY.yawed(-30.0).at(CAMERA.ground(800.0, 325.0) + UP * -46.0);
    let furnace = placement.apply(v(0, 111, 20));
    let giant = colossus::model(EnemyPose::Stand).transformed(&placement);
    let scene = Scene {
        camera: CAMERA,
        model: giant.and(ruins()),
        lights: vec![
            Light::sun(v(-1, 0.16, -0.42), [330.0, 196.0, 124.0]),
            Light::sun(v(0.7, 0.7, 0.3), [30.0, 40.0, 72.0]).without_shadows(),
            Light::lamp(placement.apply(v(-50, 70, 70)), 120.0, [340.0, 220.0, 50.0]).without_shadows(),
            Light::lamp(placement.apply(v(0, 116, 34)), 62.0, [420.0, 210.0, 70.0]),
        ],
        ambient: [54.0, 56.0, 104.0],
        water: Some(Water { colour: scale(LAPIS, 0.2), foam: DUSK[2], roughness: 0.035 }),
        background: &|x, y| SKY.colour(x, y),
        haze: &|x, y| SKY.air(x, y),
        visibility: 1500.0,
    };
    let mut picture = scene.render();
    picture.silhouette(&gulls(), DUSK[0], 0.9);
    let [x, y] = CAMERA.project(furnace);
    picture.glow(disc(x, y, 80.0), scale(FIRE[1], 0.3));
    picture.specks(disc(x + 40.0, y - 110.0, 90.0), 0.008, FIRE[1], 5);
    picture.glow(disc(SKY.sun.x, SKY.sun.y, 110.0), [110.0, 60.0, 20.0]);
    picture.bloom(0.3);
    // The menu goes over the lower middle.
    picture.repaint(|x, y, colour| {
        let distance = hypot((x - MIDDLE) / 150.0, (y - 285.0) / 150.0);
        mix(colour, mix(DUSK[0], DUSK[1], 0.5), 0.62 * smoothstep(1.0, 0.3, distance))
    });
    picture.vignette(scale(LAPIS, 0.15), 0.5);
    picture
}

fn ruins() -> Model {
    let gate = column().at(RIGHT * 13.0).with_mirror_copy().and(entablature(24.0).at(UP * COLUMN_HEIGHT));
    temple()
        .rolled(-4.5)
        .yawed(40.0)
        .at(CAMERA.ground(366.0, 500.0) + UP * -14.0)
        .and(broken_column(62.0, 1).rolled(-9.0).at(CAMERA.ground(66.0, 190.0) + UP * -6.0))
        .and(boulder(v(26, 9, 14)).at(CAMERA.ground(40.0, 170.0)))
        .and(broken_column(24.0, 2).rolled(24.0).at(CAMERA.ground(176.0, 215.0) + UP * -8.0))
        .and(broken_column(40.0, 3).rolled(8.0).at(CAMERA.ground(214.0, 760.0) + UP * -5.0))
        .and(gate.rolled(7.0).yawed(-30.0).at(CAMERA.ground(990.0, 640.0) + UP * -12.0))
        .and(statue().rolled(10.0).yawed(-50.0).at(CAMERA.ground(1096.0, 320.0) + UP * -26.0))
}

fn gulls() -> FigureDrawing {
    let mut drawing = FigureDrawing::default();
    for [x, y, size] in [[216.0, 188.0, 0.75], [250.0, 172.0, 0.55], [185.0, 206.0, 0.5], [244.0, 211.0, 0.42]] {
        gull(drawing.at(x, y, size));
    }
    drawing
}
