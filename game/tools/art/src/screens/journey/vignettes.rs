//! A small model of each place on the journey. A unit is one column of the picture.

use crate::screens::ruins::{self, block, broken_column, column};
use crate::sprites::enemies::{EnemyPose, colossus};
use crate::sprites::fire::{flames, sparks};
use crate::sprites::scenery::furniture::{brazier, lamp, urn};
use crate::sprites::scenery::masonry::statue;
use crate::sprites::scenery::nature::{crystal, cypress, stalagmite};
use crate::sprites::sculpture::*;

pub fn temple() -> Model {
    let hall = Model::of(rounded_box(v(0, 42, -26), v(66, 42, 4), 0.5), STONE.toned(0.45))
        .with(rounded_box(v(0, 30, -20), v(9, 32, 1), 0.5), FLAME.toned(0.85));
    let building = ruins::portico().and(hall).map_materials(|material| material.toned(1.2));
    building.scaled(0.7).rolled(3.0).and(broken_column(50.0, 1).scaled(0.7).rolled(12.0).at(v(-64, 0, 0)))
}

/// A round maze of hedges, with a statue in its middle.
pub fn garden() -> Model {
    let hedge = |ring: usize| {
        let radius = 66.0 - ring as f32 * 20.0;
        let gap = |angle: f32| rounded_box(FRONT * radius, v(6, 20, 9), 0.5).yawed(angle);
        let wall = cylinder(radius, 4.5).without(cylinder(radius - 6.5, 20.0));
        let wall = wall.without(gap([0.0, 48.0, -24.0][ring])).without(gap([140.0, -75.0, 170.0][ring]));
        let leaves = |at: Vec3| LEAF.toned(0.5 + at.y * 0.06 + 0.16 * at.noise(1.6));
        Model::default().painted(wall.displaced(0.7, |at| at.noise(2.2)).at(UP * 4.5), leaves)
    };
    let lawn = ellipsoid(UP * -3.0, v(90, 3, 80)).displaced(0.4, |at| at.noise(5.0));
    let tree = |place: Vec3, size: f32| cypress().scaled(size).at(place);
    Model::of(cylinder(69.0, 1.0), STONE.toned(0.9))
        .painted(lawn, |at| LEAF.toned(0.62 + 0.14 * at.noise(2.5)))
        .and(Model::from_fn(3, hedge))
        .and(statue().scaled(0.55).map_materials(|material| material.toned(1.25)))
        .and(tree(v(-70, 0, -14), 0.3))
        .and(tree(v(-52, 0, -46), 0.25))
        .and(tree(v(74, 0, 0), 0.24))
}

pub fn cave() -> Model {
    let stalactite = |index: usize| {
        let across = index as f32 * 17.0 - 52.0;
        let size = 0.36 + 0.14 * random_point(index, 51).x;
        stalagmite().scaled(size).rolled(180.0).at(v(across, 92.0 - across * across * 0.008, -12))
    };
    pool(80.0)
        .and(Model::from_fn(7, stalactite))
        .and(crystal(0.0).scaled(1.15).at(v(-32, 4, 0)))
        .and(crystal(0.4).mirrored().scaled(0.8).at(v(44, 4, 0)))
        .and(stalagmite().scaled(0.45).at(v(-62, 2, -4)))
        .and(falling_water(v(13, 84, -14), 5.0))
}

/// Water wheels between two sluices.
pub fn tides() -> Model {
    let wheel = |radius: f32| {
        let paddle = Model::of(rounded_box(FRONT * radius, v(1.2, 6, 4.5), 0.3), BRONZE.toned(1.2));
        let spoke = Model::of(capsule(ORIGIN, 1.3, FRONT * radius, 1.1), BRONZE.toned(1.1));
        paddle
            .radial_copies(16)
            .and(spoke.radial_copies(8))
            .with(torus(radius - 3.5, 2.0).at(UP * 5.0), GOLD)
            .with(gear(radius * 0.24, 2.0, 8).at(UP * 5.0), GOLD)
            .facing(FRONT)
    };
    let sluice = block(v(0, 56, -6), v(11, 3, 6))
        .with(rounded_box(v(0, 50, -6), v(8, 5, 3), 0.5), BRONZE)
        .and(falling_water(v(0, 46, -6), 7.0));
    pool(80.0)
        .and(wheel(31.0).at(v(-17, 36, -6)))
        .and(wheel(19.0).at(v(31, 22, -16)))
        .with(gear(10.0, 2.0, 10).facing(FRONT).at(v(24, 58, -16)), GOLD)
        .and(sluice.at(RIGHT * 61.0).with_mirror_copy())
}

/// A furnace, a crucible that pours, and an anvil.
pub fn forge() -> Model {
    let mouth = capsule(v(0, 4, 18), 12.0, v(0, 17, 18), 12.0);
    let kiln = lathe(&[(24.0, 0.0), (23.0, 26.0), (17.0, 42.0), (8.0, 52.0), (7.0, 80.0)]).without(mouth);
    let furnace = Model::default()
        .painted(kiln, |at| CLAY.toned(if at.y % 6.0 < 1.2 { 0.45 } else { 0.85 }))
        .with(torus(19.5, 1.8).at(UP * 37.0), IRON)
        .and(flames(11.0, 32.0, 0.2).at(v(0, 3, 15)));
    let crucible = Model::of(lathe(&[(6.0, -11.0), (11.0, -5.0), (12.5, 10.0)]), IRON.toned(1.3))
        .with(torus(12.5, 1.6).at(UP * 9.0), GOLD)
        .with(ellipsoid(UP * 10.5, v(11, 2.5, 11)), FLAME.toned(1.1))
        .rolled(52.0);
    let outline = [
        (-11.0, 0.0),
        (11.0, 0.0),
        (5.0, 6.0),
        (5.0, 13.0),
        (20.0, 22.0),
        (-14.0, 22.0),
        (-13.0, 16.0),
        (-5.0, 13.0),
        (-5.0, 6.0),
    ];
    furnace
        .at(v(-44, 0, -8))
        .and(crucible.at(v(21, 53, 0)))
        .with(capsule(v(21, 60, 0), 1.0, v(21, 90, 0), 1.0), STEEL)
        .with(curved_capsule([v(6, 52, 6), v(-2, 46, 6), v(-2, 6, 6)], 2.6, 1.8), FLAME.toned(1.15))
        .and(sparks(9, 15.0, 0.8, FLAME, 52).at(v(-2, 9, 12)))
        .painted(rounded_box(UP * 2.0, v(80, 3, 20), 1.0), |at| FLAME.toned(0.8 + 0.25 * at.noise(4.0)))
        .with(extrusion(&outline, 4.0).at(v(46, 6, 10)), STEEL)
        .with_light(v(-2, 18, 26), 60.0)
}

/// Shelves of scrolls, with a lamp between them.
pub fn archive() -> Model {
    let scroll = |index: usize| {
        let random = random_point(index, 53);
        let place = v((index % 7) as f32 * 6.4 - 19.2, (index / 7) as f32 * 13.0 + 6.4, 0);
        let paper = if random.x > 0.7 { RED_CLOTH } else { SAND.toned(1.15 + 0.25 * random.y) };
        let end = move |at: Vec3| if at.radius() < 1.0 { SOOT } else { paper };
        let roll = Model::default().painted(cylinder(2.9, 6.0), end).facing(FRONT);
        let upper = roll.clone().scaled(0.85).at(place + v(2.6, 5, 0));
        Model::default().and_if(random.z > -0.75, roll.at(place)).and_if(random.z > 0.1, upper)
    };
    let board =
        |index: usize| Model::of(rounded_box(UP * (index as f32 * 13.0 + 2.2), v(25, 1.1, 6), 0.3), WOOD.toned(1.3));
    let case = Model::from_fn(35, scroll)
        .and(Model::from_fn(6, board))
        .with(rounded_box(v(0, 36, -7), v(25, 36, 1), 0.3), WOOD.toned(0.3))
        .and(column().scaled(0.5).stretched(v(1, 1.8, 1)).at(v(-27, 0, 3)));
    let open_scroll = Model::of(rounded_box(UP * 25.0, v(9, 6, 0.6), 0.2), MARBLE.toned(1.2))
        .and(Model::of(capsule(v(10, 18, 1), 1.8, v(10, 32, 1), 1.8), SAND.toned(1.3)).with_mirror_copy())
        .with(lathe(&[(7.0, 0.0), (2.0, 4.0), (2.0, 20.0)]), BRONZE);
    case.at(RIGHT * 50.0).with_mirror_copy().and(open_scroll).and(lamp(0.0).scaled(0.75).at(UP * 42.0))
}

/// The colossus, between two braziers.
pub fn seat() -> Model {
    let step = |index: usize| {
        block(FRONT * -10.0, v(50.0 - index as f32 * 7.0, 3.5 + index as f32 * 3.5, 24.0 - index as f32 * 3.0))
    };
    colossus::model(EnemyPose::Stand)
        .scaled(0.76)
        .at(v(0, 7, -6))
        .and(Model::from_fn(2, step))
        .and(brazier(0.3).scaled(0.62).at(v(62, 0, 10)).with_mirror_copy())
}

/// Things that lie buried in the rock, each with its column and row.
pub fn relics() -> [(Model, [f32; 2]); 5] {
    let wheel = |radius: f32, teeth: u8| Model::of(gear(radius, 2.0, teeth).yawed(25.0).facing(FRONT), BRONZE);
    let relics = [
        (wheel(17.0, 12).and(wheel(9.0, 8).at(v(25, -10, 0))), [366.0, 310.0]),
        (urn().scaled(0.7).rolled(58.0), [270.0, 256.0]),
        (broken_column(44.0, 5).scaled(0.9).rolled(-68.0), [196.0, 330.0]),
        (wheel(13.0, 10), [898.0, 216.0]),
        (statue().scaled(0.7).rolled(-62.0), [888.0, 312.0]),
    ];
    relics.map(|(model, place)| (model.map_materials(|material| material.toned(0.42)), place))
}

fn pool(half_width: f32) -> Model {
    let ripples = |at: Vec3| CRYSTAL.toned(0.3 + at.y * 0.045 + 0.12 * v(at.x * 0.25, at.y, 0).noise(1.2));
    Model::default().painted(rounded_box(UP * 4.0, v(half_width, 5, 14), 0.5), ripples)
}

/// A stream that falls from a point to the floor.
fn falling_water(top: Vec3, half_width: f32) -> Model {
    let streaks = |at: Vec3| CRYSTAL.toned(0.7 + 0.3 * v(at.x, at.y * 0.1, 0).noise(1.3));
    let foot = Vec3 { y: 9.0, ..top };
    let splash = ellipsoid(foot, v(half_width * 1.9, 5, 5)).displaced(1.2, |at| at.noise(2.0));
    Model::default()
        .painted(rounded_box(top.lerp(foot, 0.5), v(half_width, (top.y - foot.y) / 2.0, 1.5), 0.5), streaks)
        .with(splash, CRYSTAL.toned(1.2))
}
