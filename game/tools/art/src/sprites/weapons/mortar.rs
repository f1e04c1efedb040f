//! The mortar: a fat barrel that spits fire pots from a lion's mouth.

use super::hand::fist;
use super::{aimed, band, shoulder_stock};
use crate::sprites::fire::{fireball, flames, smoke, sparks};
use crate::sprites::sculpture::*;

/// The mortar's pose in one frame.
#[derive(Clone, Copy)]
struct MortarPose {
    /// How far the muzzle is raised, in degrees.
    rise: f32,
    /// How far the gun recoils.
    recoil: f32,
    /// The brightness of the fire inside.
    heat: f32,
}

pub fn first_person(frame: usize) -> Model {
    let poses = [
        MortarPose { rise: 0.0, recoil: 0.0, heat: 0.85 },
        MortarPose { rise: 1.5, recoil: 2.5, heat: 1.25 },
        MortarPose { rise: 7.0, recoil: 7.0, heat: 0.65 },
    ];
    let MortarPose { rise, recoil, heat } = poses[frame];
    let tongue = |index: usize| flames(3.5, 12.0, 0.3 * index as f32).at(UP * 8.0).rolled(index as f32 * 34.0 - 102.0);
    let flame = fireball(v(0, 5, 46), 12.0, 1.15, 30)
        .and(Model::from_fn(7, tongue).at(v(0, 5, 48)))
        .and(sparks(11, 20.0, 0.3, FLAME, 31).at(v(0, 5, 46)))
        .with_light(v(0, 14, 30), 22.0);
    let hand = fist(v(0.65, -0.45, 0.7)).scaled(0.9).rolled(-16.0).yawed(180.0).at(v(-11.5, -0.5, 12));
    let gun = gun(heat)
        .and(hand)
        .and_if(frame == 1, flame)
        .and_if(frame == 2, smoke(v(0, 4, 46), 5.0, 2.8, SMOKE.toned(0.7), 32));
    aimed(gun.pitched(-rise).at(v(0, -rise * 0.35, -recoil)), v(5, -19, -50))
}

pub fn gun(heat: f32) -> Model {
    let profile = [(3.5, -1.5), (6.0, 0.0), (6.8, 3.0), (6.8, 10.0), (5.6, 14.0), (5.4, 26.0)];
    let vent = Model::of(capsule(v(0, 4.6, 6.35), 0.7, v(0, 8.4, 6.35), 0.7), FLAME.toned(heat));
    let barrel = Model::default()
        .painted(lathe(&profile), |at| match at.y {
            y if (14.0..22.0).contains(&y) => RUBY.toned(if at.radial_wave(12.0) > 0.7 { 0.45 } else { 0.75 }),
            y if (2.5..10.5).contains(&y) => IRON,
            _ => OLD_BRONZE,
        })
        .and(vent.radial_copies(14))
        .facing(FRONT);
    barrel
        .and(band(7.0, 2.4))
        .and(band(7.0, 10.6))
        .and(band(6.0, 20.0))
        .and(lion(heat).scaled(1.2).at(v(0, 0.6, 28)).with_light(v(3, 13, 20), 18.0))
        // The lion on the muzzle faces away from the player, so the breech has a second lion.
        .and(lion(heat).scaled(0.56).pitched(-28.0).yawed(180.0).at(v(0, 3.8, -1.2)))
        .with(curved_capsule([v(-5, -3, 12), v(-10, -8, 12), v(-10.6, -3, 12)], 1.0, 1.0), BRONZE)
        .with(capsule(v(-10.6, -3, 12), 1.2, v(-12.5, 3.4, 12), 1.2), BRONZE)
        .and(shoulder_stock().at(v(0, -3, 2)))
}

fn lion(heat: f32) -> Model {
    let tufts = |radius: f32, along: f32, material: Material| {
        let root = v(0, along + 2.0, radius - 2.4);
        let bend = v(0.6, along + 1.0, radius + 0.6);
        let tip = v(-0.5, along - 2.2, radius + 1.2);
        Model::of(curved_capsule([root, bend, tip], 1.5, 0.25), material).radial_copies(14)
    };
    let mane = tufts(6.2, -1.0, GOLD).yawed(13.0).and(tufts(5.4, 1.2, BRONZE.toned(1.2))).facing(FRONT);
    let skull = smooth_union(
        1.2,
        [
            ellipsoid(v(0, 0.8, 3), v(4.6, 4.6, 4.2)),
            capsule(v(0, 2.6, 5), 1.5, v(0, 1.4, 8.6), 1.4),
            ellipsoid(v(0, -4, 6), v(2.6, 1.2, 3.2)),
        ],
    );
    let half = Model::of(ellipsoid(v(1.5, 0.1, 8), v(1.8, 1.3, 2)), GOLD)
        .with(sphere(v(2.1, 2.5, 6.1), 0.8), RED_LIGHT.toned(0.85))
        .with(capsule(v(0.9, 3.2, 6.6), 0.6, v(3.3, 3.9, 5), 0.7), GOLD)
        .with(capsule(v(3, 3.8, 3.8), 1.4, v(4.1, 5.4, 3.8), 0.6).without(sphere(v(3.5, 4.6, 5), 0.9)), GOLD)
        .with(capsule(v(1.9, -0.6, 8.8), 0.6, v(1.8, -2.6, 9), 0.15), MARBLE.toned(1.2));
    Model::of(skull.without(capsule(v(0, -1.7, 4), 2.0, v(0, -1.9, 10), 2.0)), GOLD.toned(0.9))
        .with(sphere(v(0, -1.7, 4.6), 2.1), FLAME.toned(heat * 0.75))
        .with(ellipsoid(v(0, 1.5, 9.6), v(1.2, 0.8, 0.8)), IRON)
        .and(half.with_mirror_copy())
        .and(mane)
}
