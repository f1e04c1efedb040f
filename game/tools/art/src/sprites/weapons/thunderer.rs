//! The thunderer: a flared blunderbuss with a lever at its side.

use super::hand::fist;
use super::{aimed, band, shoulder_stock, wood_grain};
use crate::sprites::fire::{fireball, smoke, sparks, star};
use crate::sprites::sculpture::*;

const PIVOT: Vec3 = Vec3 { x: -3.6, y: -2.5, z: 13.0 };

/// The thunderer's pose in one frame.
#[derive(Clone, Copy)]
struct ThundererPose {
    /// How far the muzzle is raised, in degrees.
    rise: f32,
    roll: f32,
    /// How far the gun recoils.
    recoil: f32,
    /// How far the lever is pulled, from 0 to 1.
    pull: f32,
}

pub fn first_person(frame: usize) -> Model {
    let poses = [
        ThundererPose { rise: 0.0, roll: 0.0, recoil: 0.0, pull: 0.0 },
        ThundererPose { rise: 1.0, roll: 0.0, recoil: 2.0, pull: 0.0 },
        ThundererPose { rise: 9.0, roll: -6.0, recoil: 7.0, pull: 0.0 },
        ThundererPose { rise: 5.0, roll: -16.0, recoil: 1.0, pull: 0.4 },
        ThundererPose { rise: -1.0, roll: -4.0, recoil: 2.0, pull: 1.0 },
    ];
    let ThundererPose { rise, roll, recoil, pull } = poses[frame];
    let flash = fireball(v(0, 2, 52), 9.5, 1.15, 20)
        .and(star(18.0, 14, FLAME, 21).and(sparks(13, 18.0, 0.3, FLAME, 22)).at(v(0, 2, 57)))
        .with_light(v(-2, 9, 30), 34.0);
    let hand = fist(v(0.7, -0.5, 0.65)).scaled(0.85).rolled(-14.0).yawed(180.0).at(grip(pull));
    let gun = gun(pull)
        .and(hand)
        .and_if(frame == 1, flash)
        .and_if(frame == 2, smoke(v(0, 1, 52), 4.2, 2.2, SMOKE.toned(1.25), 23));
    aimed(gun.rolled(roll).pitched(-rise).at(v(0, -rise * 0.35, -recoil)), v(4.5, -17, -37))
}

fn grip(pull: f32) -> Vec3 {
    PIVOT + v(-5, 0, 8).pitched(-pull * 18.0) + v(-pull, 0, -pull * 9.0)
}

/// The thunderer's model. `pull` goes from 0 to 1 as the lever opens the breech.
pub fn gun(pull: f32) -> Model {
    let bell = [
        (3.1, 0.0),
        (3.1, 12.0),
        (2.5, 14.0),
        (2.4, 28.0),
        (2.9, 34.0),
        (4.0, 38.5),
        (5.8, 42.0),
        (5.0, 42.0),
        (2.0, 35.0),
    ];
    let chased = |at: Vec3| match at.y {
        y if (15.5..26.0).contains(&y) => STEEL.toned(0.62 + 0.2 * at.radial_wave(12.0)),
        y if y > 29.0 && at.radial_wave(14.0) > 0.8 => OLD_BRONZE,
        _ => BRONZE,
    };
    let barrel = Model::default()
        .painted(lathe(&bell), chased)
        .with(torus(5.6, 0.55).at(UP * 42.0), GOLD)
        .with(ellipsoid(ORIGIN, v(3, 2.2, 3)).displaced(0.1, |at| at.radial_wave(12.0)), BRONZE)
        .with(sphere(UP * -2.4, 0.9), GOLD)
        .facing(FRONT);
    let cock = Model::of(curved_capsule([v(3.4, 0, 3), v(4, 4, 0), v(3.2, 4.2, 5)], 0.8, 0.55), STEEL)
        .with(sphere(v(3.2, 4.2, 5.2), 0.75), RUBY);
    let port = Model::of(rounded_box(v(0, 2.75, 7), v(1.3, 0.45, 3.2), 0.3), FLAME.toned(0.8))
        .with(rounded_box(v(0, 3, 7.0 - pull * 5.0), v(1.6, 0.55, 3.5), 0.4), LAPIS.toned(0.85))
        .with(sphere(v(0, 3.4, 7.0 - pull * 5.0), 0.7), GOLD);
    barrel
        .painted(rounded_box(v(0, -2.8, 13), v(3, 2.3, 15), 1.6), wood_grain)
        .and(band(3.4, 1.5))
        .and(band(3.4, 12.0))
        .and(band(2.8, 27.5))
        .with(sphere(v(0, 6.3, 41.6), 0.55), GOLD)
        .with(gear(2.8, 0.5, 12).yawed(pull * 70.0).facing(v(-1, 0.3, -0.3)).at(PIVOT + v(0, 1.5, -6)), GOLD)
        .with(curved_capsule([PIVOT, grip(pull) + v(2, -6, -2), grip(pull) - UP * 3.0], 0.8, 0.8), STEEL)
        .with(capsule(grip(pull) - UP * 3.0, 1.1, grip(pull) + v(-0.9, 3.6, 0), 1.1), BRONZE)
        .and(cock)
        .and(port)
        .and(shoulder_stock())
}
