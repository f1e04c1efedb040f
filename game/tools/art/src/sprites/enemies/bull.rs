//! The bull: a bronze enemy that charges, with a furnace in its belly.

use super::{EnemyPose, limb, warning_flare, wheel};
use crate::sprites::fire::flames;
use crate::sprites::sculpture::*;

pub fn model(pose: EnemyPose) -> Model {
    let rock = pose.step(0.0, 1.5, 0.0).z;
    let is_rearing = pose == EnemyPose::MeleeWindUp;
    let body_pitch = if is_rearing { -22.0 } else { pose.pick(0.0, 8.0, 4.0, -13.0) };
    let transform = Transform::IDENTITY
        .about(v(0, 38, -18), |transform| transform.pitched(body_pitch).rolled(rock))
        .at(UP * pose.pick(0.0, 0.0, -2.0, 0.0));
    let head = match pose {
        EnemyPose::MeleeStrike => head(pose).pitched(12.0).rolled(-32.0),
        _ => head(pose).pitched(pose.pick(8.0 + rock * 2.0, 26.0, 32.0, -30.0)).rolled(pose.pick(0.0, 0.0, 0.0, 18.0)),
    };
    let tail_tip = pose.pick(v(rock * 3.0, 26, -40), v(3, 62, -38), v(0, 54, -46), v(5, 52, -42));
    let tail = Model::of(curved_capsule([v(0, 47, -30), v(0, 52, -40), tail_tip], 1.7, 1.0), OLD_BRONZE)
        .with(sphere(tail_tip, 2.8), GOLD);
    let mut body = torso(pose)
        .and_head(head.at(pose.pick(v(0, 47, 27), v(0, 41, 28), v(0, 41, 29), v(0, 51, 25))))
        .and_detachable(tail)
        .transformed(&transform);
    for (side, is_front) in [(1.0, true), (-1.0, true), (1.0, false), (-1.0, false)] {
        let row = if is_front { 13.0 } else { -23.0 };
        let lag = if is_front { 0.0 } else { 0.5 };
        let reach = match (pose, is_front) {
            (EnemyPose::WindUp, true) if side > 0.0 => v(2, 11, -9),
            (EnemyPose::WindUp, true) => v(-2, 0, 6),
            (EnemyPose::Release, true) => v(0, 9.0 + side * 4.0, 15.0 + side * 3.0),
            (EnemyPose::Release, false) => v(0, 3.0 + side * 3.0, -15.0 - side * 3.0),
            (EnemyPose::MeleeWindUp, true) => v(side * 5.0, 20.0 + side * 3.0, 12),
            (EnemyPose::Pain, true) => v(side * 2.0, 10.0 + side * 4.0, 7),
            _ => pose.step(lag + 0.25 * side + 0.25, 8.5, 7.0),
        };
        let hip = v(side * if is_front { 13.5 } else { 11.5 }, 37, row).transformed(&transform);
        body = body.and_detachable(leg(hip, v(side * 13.0, 5, row) + reach, is_front, pose.spin()));
    }
    body
}

fn torso(pose: EnemyPose) -> Model {
    let heat = pose.pick(0.92, 1.15, 1.1, 1.2);
    let hide = |at: Vec3| match at.z {
        z if (z + 15.5).abs() < 2.4 || (z - 6.5).abs() < 2.4 => RUBY,
        z if z > 8.0 && (z * 1.1 + at.y * 0.35).sin() > 0.8 => OLD_BRONZE.toned(0.7),
        _ => BRONZE.toned(1.05 + 0.12 * at.noise(4.0)),
    };
    let masses = [
        ellipsoid(v(0, 41, 11), v(16, 18, 15)),
        ellipsoid(v(0, 36, -5), v(15.5, 16, 18)),
        ellipsoid(v(0, 40, -22), v(12.5, 12.5, 11)),
        capsule(v(0, 46, 14), 11.0, v(0, 44, 24), 8.5),
    ];
    let casting = smooth_union(5.0, masses)
        .without(rounded_box(v(0, 31, -4.5), v(22, 8.5, 8.5), 4.0))
        .without(sphere(v(0, 30, 24), 7.0));
    let half = |direction: f32| {
        Model::default().painted(casting.clone().clipped(FRONT * (-4.5 - direction), FRONT * direction), hide)
    };
    let collar = Model::of(torus(14.0, 2.6), RUBY)
        .and(Model::of(capsule(FRONT * 14.5, 2.1, v(0, 1, 20.5), 0.3), IVORY).radial_copies(11));
    let stud = |index: usize| {
        Model::of(sphere(v(0, 14.9, 0).rolled(index as f32 * 20.0 - 60.0) + v(0, 38.4, -15.5), 1.2), GOLD)
    };
    let rib = |index: usize| {
        Model::of(
            torus(15.0, 0.95).facing(FRONT).clipped(UP * 6.0, UP * -1.0).at(v(0, 35.5, index as f32 * 4.2 - 8.7)),
            IRON.toned(0.7),
        )
    };
    let chimney = |index: usize| {
        Model::of(lathe(&[(2.6, 0.0), (2.4, 7.0), (3.6, 9.0), (3.6, 10.0)]), IRON)
            .and(flames(2.8, pose.pick(6.0, 14.0, 13.0, 9.0), pose.spin() / 90.0 + index as f32 * 0.4).at(UP * 10.0))
            .pitched(-22.0)
            .at(v(0, 51.0 - index as f32 * 2.5, -1.0 - index as f32 * 10.0))
    };
    let coals = move |at: Vec3| FLAME.toned(heat + 0.2 * at.noise(2.5));
    let bar = |index: usize| {
        Model::of(
            capsule(v(0, 37, 25), 0.8, v(0, 25, 18.5), 0.8).at(RIGHT * (index as f32 * 3.4 - 3.4)),
            IRON.toned(0.7),
        )
    };
    half(1.0)
        .and_detachable(half(-1.0).and(Model::from_fn(7, stud)))
        .and_detachable(collar.facing(v(0, 0.3, 1)).at(v(0, 45, 20)))
        .painted(ellipsoid(v(0, 33, -4.5), v(13, 11.5, 13)), coals)
        .painted(sphere(v(0, 32, 14), 7.8), coals)
        .and(Model::from_fn(3, rib))
        .and(Model::from_fn(3, bar))
        .and_detachable(Model::from_fn(2, chimney))
}

fn head(pose: EnemyPose) -> Model {
    let skull = smooth_union(
        3.0,
        [
            ellipsoid(v(0, 1, 2), v(8.8, 8.5, 8)),
            capsule(v(0, -1, 5), 6.0, v(0, -6, 11), 5.2),
            ellipsoid(v(0, -7.5, 12.5), v(6.4, 4.6, 4.4)),
        ],
    );
    let snort = flames(3.4, 20.0, 0.3).facing(v(1, -0.1, 0.7)).at(v(3, -7.5, 16));
    let half = Model::of(curved_capsule([v(6, 5, 2), v(24, 11, -1), v(16, 18, 15)], 3.4, 0.6), MARBLE.toned(1.1))
        .with(torus(3.3, 1.0).facing(RIGHT).at(v(9, 5, 2)), GOLD)
        .with(ellipsoid(v(11, -0.5, -1), v(4, 1.9, 1.2)), BRONZE)
        .with(ellipsoid(v(5.2, 0.6, 8), v(2.3, 1.7, 2)), FLAME.toned(pose.pick(0.85, 1.1, 1.1, 1.3)))
        .with(capsule(v(2, 1.8, 10), 1.3, v(7.5, 4, 7), 1.4), IRON)
        .with(sphere(v(2.8, -7.5, 15.8), 1.4), FLAME.toned(0.75))
        .and_if(pose == EnemyPose::WindUp, snort)
        .and_if(matches!(pose, EnemyPose::WindUp | EnemyPose::MeleeWindUp), warning_flare(13.0).at(v(17, 17, 14)));
    Model::of(skull, GOLD)
        .with(ellipsoid(v(0, 5, 7), v(3.4, 4, 2.8)), RUBY)
        .with(torus(3.2, 0.85).facing(FRONT).at(v(0, -12.5, 15.5)), GOLD)
        .and(half.with_mirror_copy())
        .scaled(1.12)
}

fn leg(hip: Vec3, ankle: Vec3, is_front: bool, spin: f32) -> Model {
    let knee = two_bone_ik(hip, ankle, 16.6, FRONT * if is_front { 1.0 } else { -1.0 });
    let outwards = RIGHT * hip.x.signum();
    Model::of(capsule(hip, 7.4, knee, 4.4), BRONZE)
        .and(limb(knee, ankle, 4.9, GOLD))
        .and(wheel(hip + outwards * 6.8 + UP, outwards, 6.0, spin, GOLD.toned(0.85)))
        .with(sphere(knee, 4.9), RUBY)
        .with(
            lathe(&[(6.0, -5.0), (4.4, 1.0)]).without(rounded_box(v(0, -3, 5), v(0.5, 3, 3), 0.1)).at(ankle),
            STEEL.toned(0.72),
        )
}
