//! The backdrop of the tally: a blank tablet on a firelit wall, with a sentinel on each side.

use super::backdrop::{Backdrop, MIDDLE};
use super::ruins::{ashlar, block, column, key_band};
use super::scene::{Camera, Light, Scene, Water};
use crate::paint::{FloatRgb, scale, smoothstep};
use crate::palette::{self, FIRE};
use crate::sprites::enemies::{EnemyPose, sentinel};
use crate::sprites::scenery::furniture::{brazier, urn};
use crate::sprites::sculpture::*;
use crate::textures::shapes::disc;

const CAMERA: Camera = Camera { height: 56.0, horizon: 262.0 };
const GLOOM: FloatRgb = scale(palette::LAPIS, 0.1);
const WALL_DEPTH: f32 = 420.0;

pub fn paint() -> Backdrop {
    let hearth = CAMERA.ground(925.0, 350.0);
    let fires = [hearth + UP * 62.0, hearth.mirrored() + UP * 62.0];
    let mut lights = vec![Light::lamp(v(0, 190, -290), 400.0, [90.0, 120.0, 230.0]).without_shadows()];
    for fire in fires {
        lights.push(Light::lamp(fire + v(0, 8, 22), 235.0, [450.0, 335.0, 185.0]));
        lights.push(Light::lamp(v(fire.x * 0.62, 104, -322), 105.0, [520.0, 380.0, 210.0]).without_shadows());
    }
    let furniture = guard()
        .and(brazier(0.3).at(hearth + UP * 12.0))
        .and(block(hearth + UP * 5.0, v(15, 7, 15)))
        .and(urn().at(CAMERA.ground(1104.0, 385.0)));
    let scene = Scene {
        camera: CAMERA,
        model: furniture.with_mirror_copy().and(wall()).and(tablet()),
        lights,
        ambient: [20.0, 24.0, 42.0],
        water: Some(Water { colour: GLOOM, foam: scale(palette::LAPIS, 0.3), roughness: 0.008 }),
        background: &|_, _| GLOOM,
        haze: &|_, _| GLOOM,
        visibility: 2000.0,
    };
    let mut picture = scene.render();
    for fire in fires {
        let [x, y] = CAMERA.project(fire);
        picture.glow(disc(x, y, 80.0), scale(palette::BRONZE, 0.36));
        picture.specks(disc(x, y - 50.0, 44.0), 0.012, FIRE[1], 21);
    }
    picture.bloom(0.25);
    // The text goes over the middle.
    picture.repaint(|x, _, colour| scale(colour, 1.0 - 0.4 * smoothstep(225.0, 170.0, (x - MIDDLE).abs())));
    picture.vignette(GLOOM, 0.7);
    picture
}

/// The sentinel on the right, on its plinth.
fn guard() -> Model {
    sentinel::model(EnemyPose::Stand)
        .scaled(1.25)
        .yawed(12.0)
        .at(UP * 21.0)
        .and(block(UP * 8.0, v(18, 10, 16)))
        .and(block(UP * 19.0, v(21, 2, 19)))
        .at(CAMERA.ground(816.0, 372.0))
}

fn wall() -> Model {
    let pillar = column().scaled(2.1).at(UP * 8.0).and(block(ORIGIN, v(21, 8, 21)));
    Model::default()
        .painted(rounded_box(v(0, 120, -10), v(420, 140, 10), 1.0), |at| ashlar(at, 17.0).toned(0.8))
        .and(key_band(420.0, 2.2).at(UP * 197.0))
        .and(block(ORIGIN, v(420, 10, 6)))
        .and(pillar.at(v(262, 0, 16)).with_mirror_copy())
        .at(FRONT * -WALL_DEPTH)
}

/// A slab of lapis in a bronze frame.
fn tablet() -> Model {
    let veined = |at: Vec3| {
        let vein = smoothstep(0.07, 0.0, (at.noise(38.0) + 0.4 * at.noise(11.0) + 0.15 * at.noise(4.0)).abs());
        BLUE_CLOTH.toned(0.9 + 0.12 * at.noise(16.0) + 0.22 * vein)
    };
    let corner = Model::of(gear(6.5, 1.5, 10).facing(FRONT), GOLD).with(sphere(FRONT, 2.2), VERDIGRIS);
    let half_frame = Model::of(capsule(v(116, 20, 3), 2.4, v(116, 176, 3), 2.4), BRONZE)
        .with(capsule(v(0, 20, 3), 2.4, v(116, 20, 3), 2.4), BRONZE)
        .with(capsule(v(0, 176, 3), 2.4, v(116, 176, 3), 2.4), BRONZE)
        .and(corner.clone().at(v(116, 20, 6)))
        .and(corner.at(v(116, 176, 6)));
    half_frame.with_mirror_copy().painted(rounded_box(UP * 98.0, v(116, 78, 2), 0.5), veined).at(FRONT * -WALL_DEPTH)
}
