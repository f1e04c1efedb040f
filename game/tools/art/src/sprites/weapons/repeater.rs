//! The repeater: a crossbow that is fed by a geared drum.

use super::hand::fist;
use super::{aimed, band, shoulder_stock, wood_grain};
use crate::sprites::fire::{sparks, star};
use crate::sprites::sculpture::*;

/// The repeater's pose in one frame.
#[derive(Clone, Copy)]
struct RepeaterPose {
    /// 0 when the bow is cocked, and 1 when it has fired.
    slack: f32,
    /// How far the drum has turned, in degrees.
    spin: f32,
    /// How far the gun recoils.
    recoil: f32,
}

pub fn first_person(frame: usize) -> Model {
    let poses = [
        RepeaterPose { slack: 0.0, spin: 0.0, recoil: 0.0 },
        RepeaterPose { slack: 1.0, spin: 12.0, recoil: 2.5 },
        RepeaterPose { slack: 0.5, spin: 26.0, recoil: 1.2 },
    ];
    let RepeaterPose { slack, spin, recoil } = poses[frame];
    let flash = star(8.0, 12, COLD_LIGHT, 11)
        .and(sparks(9, 10.0, 0.22, COLD_LIGHT, 12))
        .at(v(0, 3.5, 42))
        .with_light(v(0, 7, 28), 26.0);
    let hand = fist(v(0.6, -0.45, 0.75)).scaled(0.85).rolled(-20.0).yawed(180.0).at(v(-11, -2.6, 14));
    let gun = gun(slack, spin).and(hand).with(capsule(v(0, -5, 14), 1.1, v(-10, -6, 14), 1.1), BRONZE);
    aimed(gun.and_if(frame == 1, flash), v(0, -16.5 - recoil * 0.2, -41.0 + recoil))
}

/// The repeater's model. `slack` goes from 0 when the bow is cocked to 1 when it has fired.
pub fn gun(slack: f32, spin: f32) -> Model {
    let tip = v(17.0 + slack * 2.5, 0.5 + slack * 1.5, 23.0 + slack * 8.0);
    let limb = [v(1, 0.5, 35), v(13, 2.5, 38), tip];
    let half = Model::of(curved_capsule(limb, 1.8, 0.85), BRONZE)
        .with(curved_capsule(limb.map(|at| at + v(0, 0.9, -0.9)), 0.9, 0.45), VERDIGRIS)
        .with(torus(1.9, 0.45).facing(RIGHT).at(v(5, 0.6, 35)), GOLD)
        .with(sphere(tip, 1.4), GOLD)
        .with(curved_capsule([tip, tip + v(2.5, 0.5, 0), tip + v(2.5, 3, 2)], 0.9, 0.2), GOLD)
        .with(capsule(tip, 0.24, v(0, 2.3, 13.0 + slack * 18.0), 0.24), MARBLE.toned(1.1))
        .with(rounded_box(v(1.4, 1.3, 24), v(0.45, 0.45, 14), 0.2), GOLD.toned(0.85))
        .with(gear(3.4, 0.5, 12).yawed(spin * 2.0).facing(v(1, 0.35, -0.6)).at(v(5.6, 0.4, 9)), GOLD.toned(0.9))
        .with(sphere(v(5.8, 0.5, 8.8), 0.9), STEEL);
    let bolt = Model::of(capsule(v(0, 2.2, 14), 0.4, v(0, 2.2, 39), 0.4), STEEL)
        .with(capsule(v(0, 2.2, 39), 1.1, v(0, 2.2, 44), 0.1), COLD_LIGHT);
    let chamber = Model::of(capsule(v(0, -3, 3.7), 1.05, v(0, 4, 3.7), 1.05), BRONZE)
        .with(sphere(v(0, -3.7, 3.7), 0.7), COLD_LIGHT.toned(0.9));
    let drum = chamber
        .radial_copies(9)
        .with(cylinder(3.6, 3.6), IRON)
        .with(gear(4.9, 0.5, 18).at(UP * 4.6), STEEL)
        .with(gear(2.0, 0.5, 10).at(UP * -4.2), GOLD)
        .yawed(spin)
        .facing(FRONT)
        .and(band(4.9, 0.6))
        .at(v(0, -1.6, 6.5));
    Model::default()
        .painted(rounded_box(v(0, -0.8, 18), v(2.2, 1.9, 20), 0.7), wood_grain)
        .with(rounded_box(v(0, 0, 35), v(3, 1.7, 2.4), 0.6), BRONZE)
        .with(torus(1.5, 0.28).facing(FRONT).at(v(0, 4.2, 37)), GOLD)
        .and(half.with_mirror_copy())
        .and(drum)
        .and(shoulder_stock())
        .and_if(slack == 0.0, bolt)
}
