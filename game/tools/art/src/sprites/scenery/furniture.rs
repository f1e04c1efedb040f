//! Scenery of bronze and clay. An animated model loops as its `phase` goes from 0 to 1.

use crate::sprites::fire::flames;
use crate::sprites::pickups::is_in_drop;
use crate::sprites::sculpture::*;

pub fn brazier(phase: f32) -> Model {
    let leg = Model::of(curved_capsule([v(0, 33, 9), v(0, 18, 0), v(0, 3, 11)], 1.7, 1.3), BRONZE)
        .with(ellipsoid(v(0, 1.8, 11.5), v(2.4, 2, 3)), GOLD)
        .with(sphere(v(0, 33, 11), 2.4), GOLD);
    let bowl = lathe(&[(3.0, 28.0), (9.0, 31.0), (12.5, 36.0), (13.0, 39.0)]).displaced(0.3, |at| at.radial_wave(16.0));
    leg.radial_copies(3)
        .yawed(60.0)
        .with(bowl, BRONZE)
        .with(torus(13.0, 1.5).at(UP * 39.0), GOLD)
        .with(torus(4.6, 1.4).at(UP * 18.0), VERDIGRIS)
        .and(flames(11.0, 35.0, phase).at(UP * 42.0))
}

pub fn lamp(phase: f32) -> Model {
    let link = |index: usize| {
        Model::of(torus(1.6, 0.7).facing(FRONT).yawed(index as f32 * 90.0).at(UP * (36.0 + index as f32 * 3.1)), BRONZE)
    };
    let bowl = lathe(&[(0.3, 0.0), (2.2, 2.5), (1.4, 4.0), (7.0, 6.5), (10.5, 11.5)])
        .displaced(0.25, |at| at.radial_wave(12.0));
    Model::of(capsule(v(0, 12, 10), 0.6, v(0, 33, 1.5), 0.6), BRONZE)
        .with(sphere(v(0, 11.5, 11), 1.8), VERDIGRIS)
        .radial_copies(3)
        .yawed(60.0)
        .with(bowl, BRONZE.toned(1.15))
        .with(torus(10.4, 1.1).at(UP * 11.5), GOLD)
        .with(lathe(&[(4.0, 31.5), (1.0, 35.0)]), GOLD)
        .with(lathe(&[(1.0, 54.5), (4.4, 57.2)]), BRONZE)
        .and(Model::from_fn(7, link))
        .and(flames(6.0, 17.0, phase).at(UP * 13.0))
}

/// A clockwork model of the planets.
pub fn orrery(phase: f32) -> Model {
    let turn = phase * 180.0;
    let hoop = |radius: f32, material: Material, bead: Material| {
        Model::of(torus(radius, 1.5), material).and(Model::of(sphere(RIGHT * radius, 3.6), bead).with_mirror_copy())
    };
    let zodiac = Model::default()
        .painted(cylinder(35.0, 3.2).without(cylinder(33.0, 9.0)), |at| {
            if at.y.abs() > 2.0 || at.radial_wave(12.0) > 0.85 { GOLD } else { LAPIS }
        })
        .yawed(-turn / 3.0)
        .pitched(14.0)
        .rolled(20.0);
    let globe = Model::of(torus(37.0, 1.9).facing(FRONT), BRONZE)
        .and(Model::of(capsule(FRONT * 38.0, 1.6, FRONT * 42.5, 0.4), GOLD).radial_copies(16).facing(FRONT))
        .and(zodiac)
        .and(hoop(29.0, GOLD, RUBY).facing(FRONT).yawed(turn).rolled(20.0))
        .and(hoop(22.5, VERDIGRIS, SILVER).facing(FRONT).yawed(60.0 - turn).rolled(-35.0))
        .and(hoop(15.5, BRONZE, LAPIS).yawed(turn * 2.0).pitched(30.0))
        .with(capsule(UP * -37.0, 0.9, UP * 37.0, 0.9).rolled(20.0), STEEL)
        .with(sphere(ORIGIN, 8.0), COLD_LIGHT.toned(1.1))
        .with_light(ORIGIN, 34.0);
    let plinth = lathe(&[(22.0, 0.0), (22.0, 4.0), (18.0, 4.5), (18.0, 8.0), (13.0, 11.0)]);
    Model::of(plinth, MARBLE)
        .with(lathe(&[(11.0, 11.0), (5.0, 16.0), (4.0, 30.0), (7.5, 34.0), (3.0, 39.0)]), BRONZE)
        .and(Model::of(curved_capsule([UP * 30.0, v(18, 32, 0), v(25, 48, 0)], 2.6, 1.4), VERDIGRIS).with_mirror_copy())
        .with(gear(8.0, 1.2, 12).yawed(turn / 2.0).facing(FRONT).at(v(0, 22, 6.5)), GOLD)
        .and(globe.at(UP * 76.0))
}

pub fn urn() -> Model {
    let body = smooth_union(
        2.5,
        [
            capsule(UP * 7.0, 3.5, UP * 24.0, 11.5),
            lathe(&[(5.0, 33.0), (4.4, 39.0), (7.5, 43.0)]),
            lathe(&[(7.0, 0.0), (3.0, 4.0)]),
        ],
    );
    let glaze = |at: Vec3| {
        let wave = (at.radial_wave(10.0).asin() * 1.7 + 24.0 - at.y).abs() > 1.2;
        let is_black = ((19.0..29.0).contains(&at.y) && wave)
            || (at.y < 15.0 && at.radial_wave(12.0) > (at.y - 11.0) / 4.0)
            || at.y > 40.5
            || (31.0..32.4).contains(&at.y);
        if is_black { IRON.toned(0.55) } else { CLAY.toned(1.15) }
    };
    Model::default().painted(body, glaze).and(
        Model::of(curved_capsule([v(4.5, 38, 0), v(17, 43, 0), v(10.5, 28, 0)], 1.3, 1.3), CLAY).with_mirror_copy(),
    )
}

pub fn keg() -> Model {
    let staves = lathe(&[(10.0, 0.0), (12.0, 8.0), (13.0, 19.0), (12.0, 30.0), (10.0, 38.0), (8.8, 38.0), (8.8, 36.5)]);
    let paint = |at: Vec3| {
        let x = at.x + ((at.y - 15.0) * 0.5).sin() * (at.y - 15.0).max(0.0) * 0.14;
        let y = at.y - 16.5;
        if is_in_drop(x, y + 1.4, 2.3) {
            FLAME.toned(0.5)
        } else if is_in_drop(x, y, 5.0) || is_in_drop(x.abs() - 4.2, y - 1.5, 2.2) {
            FLAME.toned(0.92)
        } else {
            RUBY.toned(if at.radial_wave(13.0) < -0.85 { 0.6 } else { 1.05 })
        }
    };
    let hoop = |radius: f32, height: f32| {
        Model::of(cylinder(radius, 1.4), STEEL.toned(0.7))
            .and(Model::of(sphere(FRONT * radius, 0.8), GOLD).radial_copies(10))
            .at(UP * height)
    };
    Model::default()
        .painted(staves, paint)
        .and(hoop(12.3, 7.0))
        .and(hoop(12.3, 31.0))
        .with(torus(10.0, 1.0).at(UP * 37.8), BRONZE)
        .with(torus(10.0, 1.0).at(UP), BRONZE)
        .with(cylinder(2.4, 2.0).at(v(3, 39, 0)), GOLD)
}
