//! The ending's first picture: the colossus kneels in its hall, and its fire goes out.

use super::backdrop::Backdrop;
use super::ruins::{ashlar, block, boulder, broken_column, column, key_band};
use super::scene::{Camera, Light, Scene, Water};
use crate::noise::plane_fractal;
use crate::paint::{FloatRgb, mix, scale, smoothstep};
use crate::palette::{FIRE, LAPIS as NIGHT_BLUE, SLATE};
use crate::sprites::enemies::{EnemyPose, colossus};
use crate::sprites::hero::body;
use crate::sprites::hero::pose::HeroPose;
use crate::sprites::sculpture::*;
use crate::textures::shapes::disc;

const CAMERA: Camera = Camera { height: 30.0, horizon: 224.0 };
const GLOOM: FloatRgb = scale(NIGHT_BLUE, 0.2);

pub fn paint() -> Backdrop {
    let placement = Transform::IDENTITY.yawed(-56.0).at(CAMERA.ground(690.0, 305.0));
    // Places the upper body, which leans forward from the hips.
    let slump = Transform::IDENTITY.at(UP * -73.0).pitched(27.0).rolled(3.0).at(UP * 39.0).transformed(&placement);
    let legs = kneeling_legs().transformed(&placement);
    let hero = body::model(&HeroPose::standing()).scaled(0.66).yawed(100.0).at(CAMERA.ground(410.0, 275.0));
    let scene = Scene {
        camera: CAMERA,
        model: upper_body().transformed(&slump).and(legs).and(hero).and(hall()),
        lights: vec![
            Light::lamp(v(-70, 250, -250), 620.0, [440.0, 500.0, 560.0]),
            Light::lamp(v(0, 90, -470), 330.0, [150.0, 160.0, 210.0]).without_shadows(),
            Light::lamp(CAMERA.ground(470.0, 250.0) + UP * 40.0, 70.0, [620.0, 400.0, 200.0]).without_shadows(),
            Light::lamp(slump.apply(v(0, 113, 31)), 120.0, [400.0, 140.0, 36.0]),
        ],
        ambient: [26.0, 32.0, 58.0],
        water: Some(Water { colour: scale(GLOOM, 0.6), foam: scale(NIGHT_BLUE, 0.6), roughness: 0.012 }),
        background: &|_, _| GLOOM,
        haze: &|_, _| scale(NIGHT_BLUE, 0.3),
        visibility: 900.0,
    };
    let mut picture = scene.render();
    for side in [-1.0, 1.0] {
        smoke(&mut picture, CAMERA.project(slump.apply(v(side * 22.0, 147, -15))));
    }
    picture.shaft(disc(470.0, -60.0, 36.0), disc(680.0, 360.0, 150.0), [44.0, 54.0, 84.0], 2);
    picture.specks(disc(550.0, 100.0, 130.0), 0.005, [90.0, 100.0, 120.0], 3);
    let [x, y] = CAMERA.project(slump.apply(v(0, 111, 20)));
    picture.glow(disc(x, y, 70.0), scale(FIRE[0], 0.55));
    picture.specks(disc(x - 8.0, y + 36.0, 60.0), 0.014, FIRE[1], 4);
    picture.bloom(0.3);
    picture.vignette(scale(GLOOM, 0.4), 0.75);
    picture.shade_caption(scale(GLOOM, 0.4));
    picture
}

fn upper_body() -> Model {
    let pose = EnemyPose::Stand;
    let cannon_elbow = v(41, 99, 8);
    let hammer_elbow = v(-43, 102, 12);
    let mut torso = colossus::torso(pose);
    // The chimneys' flames are the only glowing parts above the shoulders, and they have gone out.
    torso.parts.retain(|part| part.shape.centre.y < 135.0 || part.material(part.shape.centre).is_solid());
    torso
        .and(colossus::head(pose).pitched(16.0).rolled(8.0).at(v(0, 141, 8)))
        .and(colossus::shoulder(1.0, cannon_elbow, pose))
        .and(colossus::shoulder(-1.0, hammer_elbow, pose))
        .and(colossus::cannon(pose).facing(v(0.25, -1, 0.3)).at(cannon_elbow))
        .and(colossus::hammer().facing(v(-0.1, -1, 0.95)).at(hammer_elbow))
        .map_materials(|material| if material.is_solid() { material } else { material.toned(0.52) })
}

/// The legs, with one knee on the floor and the other raised.
fn kneeling_legs() -> Model {
    let lowered = colossus::leg(ORIGIN, UP * -46.0).pitched(50.0).rolled(8.0).at(v(11, 40, 0));
    lowered.and(colossus::leg(v(-10, 39, 0), v(-13, 9, 34)))
}

fn hall() -> Model {
    let blue_stone = |at: Vec3| BLUE_CLOTH.toned(ashlar(at, 22.0).tone * 1.35);
    let wall = Model::default().painted(rounded_box(v(0, 200, -650), v(700, 220, 10), 1.0), blue_stone);
    let pillar = |index: usize| {
        let foot = [v(165, 0, -570), v(222, 0, -470), v(258, 0, -365)][index];
        column().scaled(3.0).at(foot + UP * 8.0).and(block(foot, v(28, 8, 28)))
    };
    let wheel = |radius: f32, teeth: u8, centre: Vec3| {
        Model::of(gear(radius, 5.0, teeth).yawed(20.0).facing(FRONT).at(centre), BRONZE)
    };
    let step = |index: usize| {
        block(v(0, 0, -600), v(150.0 - index as f32 * 14.0, 7.0 + index as f32 * 7.0, 90.0 - index as f32 * 14.0))
    };
    let fallen_gear = Model::of(gear(13.0, 1.6, 12), BRONZE).pitched(48.0).rolled(-18.0);
    wall.and(key_band(700.0, 3.0).at(v(0, 70, -638)))
        .and(Model::from_fn(3, pillar).with_mirror_copy())
        .and(Model::from_fn(4, step))
        .and(wheel(112.0, 28, v(0, 150, -620)))
        .and(fallen_gear.at(CAMERA.ground(850.0, 270.0) + UP * 3.0))
        .and(broken_column(36.0, 4).scaled(1.6).rolled(80.0).yawed(24.0).at(CAMERA.ground(300.0, 330.0) + UP * 3.0))
        .and(boulder(v(15, 7, 10)).at(CAMERA.ground(880.0, 330.0)))
}

/// Paints a thread of smoke that rises from a point.
fn smoke(picture: &mut Backdrop, [column, row]: [f32; 2]) {
    picture.repaint(|x, y, colour| {
        let rise = row - y;
        if rise < 0.0 {
            return colour;
        }
        let curl = plane_fractal(x / 26.0, y / 20.0, 6);
        let across = (x - column - rise * 0.35 + curl * rise * 0.9).abs() / (6.0 + rise * 0.22);
        mix(colour, scale(SLATE, 0.62), smoothstep(1.0, 0.0, across) * (0.6 + curl) * smoothstep(140.0, 0.0, rise))
    });
}
