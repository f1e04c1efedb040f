//! The colossus: a giant with a furnace in its chest, a hammer for one arm and a cannon for the other.

use super::{EnemyPose, limb, warning_flare, wheel};
use crate::sprites::fire::{fireball, flames, flare, sparks};
use crate::sprites::sculpture::*;

struct ArmPose {
    elbow: Vec3,
    /// The direction of the forearm.
    direction: Vec3,
}

pub fn model(pose: EnemyPose) -> Model {
    let sway = pose.step(0.0, 1.0, 0.0).z;
    let hips = v(0, pose.pick(73.0 - sway.abs() * 2.5, 72.0, 69.0, 71.0), pose.pick(0, 0, -3, -4));
    let cannon_arm = cannon_arm(pose, sway);
    let hammer_arm = hammer_arm(pose, sway);
    let hammer = hammer().and_if(pose == EnemyPose::MeleeWindUp, warning_flare(30.0).at(v(0, 43, 6)));
    let lean = match pose {
        EnemyPose::MeleeStrike => 22.0,
        EnemyPose::BroodWindUp => -12.0,
        _ => pose.pick(2.0, -4.0, 3.0, -11.0),
    };
    let upper = torso(pose)
        .and_head(head(pose).pitched(pose.pick(4.0, -4.0, 6.0, -24.0)).at(v(0, 143, 5)))
        .and_detachable(shoulder(1.0, cannon_arm.elbow, pose))
        .and_detachable(shoulder(-1.0, hammer_arm.elbow, pose))
        .and_detachable(cannon(pose).facing(cannon_arm.direction).at(cannon_arm.elbow))
        .and_detachable(hammer.facing(hammer_arm.direction).at(hammer_arm.elbow))
        .and_if(pose == EnemyPose::BroodWindUp, flare(36.0, COLD_LIGHT.toned(0.85)).at(v(0, 111, 26)))
        .at(UP * -73.0)
        .pitched(lean)
        .rolled(pose.pick(pose.step(0.25, 2.5, 0.0).z, -3.0, 0.0, 5.0))
        .at(hips);
    let mut body = upper;
    for side in [1.0, -1.0] {
        let stance = v(side * 18.0, 9, side * pose.pick(0.0, 6.0, 12.0, -7.0));
        body =
            body.and_detachable(leg(hips + RIGHT * (side * 10.5), stance + pose.step(0.25 - side * 0.25, 17.0, 12.0)));
    }
    body
}

/// `sway` is the swing of the walk, from -1 to 1.
fn cannon_arm(pose: EnemyPose, sway: f32) -> ArmPose {
    match pose {
        EnemyPose::Stand | EnemyPose::Walk(_) | EnemyPose::MeleeWindUp => {
            ArmPose { elbow: v(42, 99, -3.0 - sway * 6.0), direction: v(0.06, -0.85, 0.6 - sway * 0.25) }
        }
        EnemyPose::WindUp => ArmPose { elbow: v(43, 103, 3), direction: v(-0.12, -0.1, 1) },
        EnemyPose::Release => ArmPose { elbow: v(39, 108, 8), direction: v(-0.3, -0.12, 1) },
        EnemyPose::BroodWindUp => ArmPose { elbow: v(54, 118, 0), direction: v(0.45, 1, 0.25) },
        EnemyPose::Pain | EnemyPose::MeleeStrike => ArmPose { elbow: v(47, 104, -6), direction: v(0.4, -0.7, 0.5) },
    }
}

fn hammer_arm(pose: EnemyPose, sway: f32) -> ArmPose {
    match pose {
        EnemyPose::Stand | EnemyPose::Walk(_) => {
            ArmPose { elbow: v(-42, 99, -3.0 + sway * 6.0), direction: v(-0.08, -0.9, 0.4 + sway * 0.3) }
        }
        EnemyPose::WindUp | EnemyPose::Release => ArmPose { elbow: v(-45, 101, -10), direction: v(-0.2, -1, 0.1) },
        EnemyPose::MeleeWindUp => ArmPose { elbow: v(-50, 137, 3), direction: v(0.3, 1, -0.15) },
        EnemyPose::MeleeStrike => ArmPose { elbow: v(-26, 104, 20), direction: v(0.4, -0.55, 0.8) },
        EnemyPose::BroodWindUp => ArmPose { elbow: v(-54, 118, 0), direction: v(-0.45, 1, 0.25) },
        EnemyPose::Pain => ArmPose { elbow: v(-50, 107, -4), direction: v(-0.3, -0.4, 0.8) },
    }
}

/// Returns the material of bronze that has turned green, except in patches. The green shows against the throne room.
fn weathered(at: Vec3) -> Material {
    let decay = v(at.x, at.y * 0.4, at.z).noise(5.0) + 0.4 * at.noise(1.8);
    if decay > 0.55 { BRONZE } else { VERDIGRIS.toned(1.1 - 0.3 * decay.max(0.0)) }
}

pub fn torso(pose: EnemyPose) -> Model {
    let heat = pose.pick(0.9, 1.1, 1.0, 1.2);
    let masses = [
        ellipsoid(v(0, 115, -1), v(27, 21, 17)),
        ellipsoid(v(13, 123, 8), v(13, 9, 9.5)),
        ellipsoid(v(-13, 123, 8), v(13, 9, 9.5)),
        ellipsoid(v(0, 100, 0), v(18, 12, 13)),
    ];
    let bar = |index: usize| {
        Model::of(capsule(v(0, -10, 0), 1.0, v(0, 10, 0), 1.0).at(v(index as f32 * 5.0 - 7.5, 0, 2.5)), SOOT.toned(0.6))
    };
    let mouth = Model::of(torus(12.0, 2.2), GOLD)
        .and(Model::of(sphere(v(0, 1.8, 12), 1.2), IRON).radial_copies(10))
        .facing(FRONT);
    let furnace = mouth
        .painted(ellipsoid(ORIGIN, v(11.5, 11.5, 2.5)), move |at| {
            FLAME.toned(heat + 0.18 * at.noise(3.0) - at.y * 0.015)
        })
        .and(Model::from_fn(4, bar))
        .with_light(FRONT * 9.0, 20.0 * heat);
    let hoop = |index: usize| {
        Model::of(torus(12.5 + index as f32 * 0.9, 2.2).at(UP * (85.0 + index as f32 * 4.0)), OLD_BRONZE)
    };
    let strap = Model::of(rounded_box(v(0, -10, 0), v(3.6, 10.5, 1.3), 0.8), RED_CLOTH.toned(0.85))
        .with(rounded_box(v(0, -20, 0), v(3.8, 2, 1.8), 0.8), GOLD);
    let chimney = Model::of(lathe(&[(4.5, 0.0), (4.0, 28.0), (6.0, 32.0), (6.0, 34.0)]), IRON)
        .with(torus(4.6, 1.2).at(UP * 25.0), BRONZE)
        .and(flames(4.8, 14.0 * heat, pose.spin() / 90.0).at(UP * 34.0))
        .rolled(-14.0)
        .at(v(14, 114, -15));
    let belt = Model::of(cylinder(16.5, 3.2).at(UP * 80.0), BRONZE)
        .with(capsule(UP * 70.0, 12.0, UP * 100.0, 12.0), IRON.toned(0.6))
        .and(Model::from_fn(2, hoop))
        .and(wheel(v(0, 80, 17.5), FRONT, 5.4, 0.0, GOLD))
        .and(strap.pitched(-27.0).at(v(0, 79, 16.5)).radial_copies(14));
    Model::default()
        .painted(smooth_union(3.0, masses), weathered)
        .and(furnace.at(v(0, 111, 17.5)))
        .with(torus(10.5, 2.6).at(v(0, 134, 1)), GOLD.toned(0.85))
        .and_detachable(belt)
        .and_detachable(chimney.clone())
        .and_detachable(chimney.mirrored())
        .and_detachable(
            wheel(v(0, 112, -19.5), FRONT, 14.0, pose.spin(), GOLD.toned(0.85))
                .with(cylinder(10.0, 1.0).facing(FRONT).at(v(0, 112, -17.5)), FLAME.toned(0.8)),
        )
}

pub fn head(pose: EnemyPose) -> Model {
    let sockets = rounded_box(v(0, 1.6, 10), v(7.5, 1.9, 4), 0.5);
    let face = ellipsoid(v(0, 1.5, 0), v(9.2, 11, 9.6)).without(sockets);
    let beard = ellipsoid(v(0, -9, 6), v(7.5, 9, 5)).displaced(0.6, |at| (at.x * 2.0 + (at.y * 1.2).sin()).cos());
    let ray = |index: usize| {
        let spike = capsule(UP * 9.0, 2.2, UP * (23.0 - (index as f32 - 3.0).abs()), 0.4);
        Model::of(spike.rolled(index as f32 * 24.0 - 72.0).at(v(0, 2, 2)), GOLD)
    };
    let half = Model::of(ellipsoid(v(4, 1.5, 7.3), v(2.5, 1.4, 1.6)), FLAME.toned(pose.pick(0.95, 1.2, 1.2, 1.4)))
        .with(capsule(v(1, 3.2, 9.6), 1.3, v(7.5, 5.4, 6.8), 1.3), BRONZE)
        .with(curved_capsule([v(0.8, -4, 10.4), v(5, -4, 10.5), v(6, -9, 9.5)], 1.3, 0.8), VERDIGRIS);
    Model::of(face, BRONZE.toned(1.1))
        .with(sphere(v(0, 1, 0), 7.6), SOOT)
        .with(beard, VERDIGRIS.toned(0.85))
        .with(capsule(v(0, 3, 9), 1.0, v(0, -1.8, 10.6), 1.7), BRONZE.toned(1.15))
        .with(rounded_box(v(0, -6.8, 10), v(2.6, pose.pick(0.7, 1.8, 1.5, 2.2), 1.4), 0.5), FLAME.toned(0.8))
        .with(torus(8.4, 1.4).at(UP * 7.6), GOLD)
        .and(half.with_mirror_copy())
        .and(Model::from_fn(7, ray))
}

pub fn shoulder(side: f32, elbow: Vec3, pose: EnemyPose) -> Model {
    let root = v(side * 32.0, 124, 0);
    let armour_plate = |index: usize| {
        let size = 13.5 - index as f32 * 1.6;
        Model::default()
            .painted(ellipsoid(ORIGIN, v(size, 11, size)).clipped(ORIGIN, UP), weathered)
            .with(torus(size, 1.2), GOLD)
            .at(UP * (index as f32 * -5.0))
    };
    Model::from_fn(2, armour_plate)
        .with(capsule(UP * 9.0, 3.0, UP * 19.0, 0.4), STEEL)
        .rolled(-side * 28.0)
        .at(root + UP)
        .and(limb(root, elbow, 8.5, VERDIGRIS.toned(0.72)))
        .with(sphere(elbow, 7.0), IRON)
        .and(wheel(elbow + RIGHT * (side * 7.0), RIGHT, 6.0, pose.spin(), GOLD))
}

pub fn cannon(pose: EnemyPose) -> Model {
    let barrel = lathe(&[
        (6.0, 2.0),
        (10.5, 7.0),
        (10.5, 18.0),
        (8.0, 22.0),
        (7.6, 36.0),
        (11.0, 42.0),
        (11.0, 45.0),
        (7.0, 45.0),
        (6.0, 36.0),
    ]);
    let muzzle = UP * 52.0;
    let is_hot = matches!(pose, EnemyPose::WindUp | EnemyPose::Release);
    Model::default()
        .painted(barrel, |at| if (21.0..37.0).contains(&at.y) { IRON } else { BRONZE })
        .with(torus(10.6, 1.4).at(UP * 8.0), GOLD)
        .with(torus(10.4, 1.4).at(UP * 18.0), GOLD)
        .with(torus(8.0, 1.2).at(UP * 29.0), BRONZE)
        .and(Model::of(capsule(v(0, 11.5, 9.8), 1.3, v(0, 14.5, 9.8), 1.3), FLAME.toned(0.9)).radial_copies(10))
        .with(sphere(UP * if is_hot { 41.0 } else { 35.0 }, 6.6), FLAME.toned(if is_hot { 1.2 } else { 0.6 }))
        .and_if(pose == EnemyPose::WindUp, warning_flare(30.0).pitched(-90.0).at(muzzle))
        .and_if(
            pose == EnemyPose::Release,
            fireball(muzzle, 18.0, 1.1, 9)
                .and(sparks(9, 25.0, 1.0, FLAME, 8).pitched(90.0).at(muzzle))
                .with_light(muzzle, 70.0),
        )
}

pub fn hammer() -> Model {
    let face = Model::of(rounded_box(v(13.5, 41, 0), v(2.5, 10.5, 10.5), 1.8), STEEL)
        .with(rounded_box(v(6.5, 41, 0), v(1.4, 9.6, 9.6), 0.8), GOLD);
    limb(ORIGIN, UP * 34.0, 9.0, BRONZE)
        .with(rounded_box(UP * 41.0, v(13, 8.6, 8.6), 1.5), STEEL.toned(0.7))
        .with(ellipsoid(UP * 41.0, v(2.8, 4, 9.6)), FLAME.toned(0.85))
        .and(face.with_mirror_copy())
        .yawed(35.0)
}

pub fn leg(hip: Vec3, ankle: Vec3) -> Model {
    let knee = two_bone_ik(hip, ankle, 32.8, v(hip.x * 0.02, 0, 1));
    let toe = |index: usize| {
        Model::of(capsule(v(0, -4, 6), 3.2, v(0, -6, 15), 2.8).at(ankle + RIGHT * (index as f32 * 5.6 - 5.6)), BRONZE)
    };
    let shin = limb(knee, ankle, 10.0, BRONZE)
        .with(ellipsoid(knee + FRONT * 5.0, v(6.8, 8, 5)), GOLD.toned(0.9))
        .with(capsule(knee + v(0, -10, 8.5), 1.8, ankle + v(0, 6, 6.5), 1.2), VERDIGRIS)
        .with(torus(7.8, 1.5).at(ankle + UP * 3.5), GOLD)
        .with(rounded_box(ankle + v(0, -4, 1), v(9, 5, 11), 3.0), OLD_BRONZE)
        .and(Model::from_fn(3, toe));
    limb(hip, knee, 10.5, VERDIGRIS.toned(0.72)).with(sphere(knee, 7.6), IRON).and_detachable(shin)
}
